// The grid of squares, the drawing over it, and the pointer and keys that act on it.

import { fileName, inReadingOrder, nameOf, pairOf, squareOf } from "./problem.js";

const UNIT = 100; // of the overlay's coordinates, a square
const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const FILLS = ["wall", "shaded", "marked"];
const SLIP = 12; // the pixels that a pointer may move in a click
const JITTER = 3; // and before a click with a brush becomes a stroke

export class Board {
  /** `press(square)` is a click or Enter; `drag(square)` follows it while `painting`. */
  constructor({ grid, overlay, ranks, files }, { press, drag }) {
    Object.assign(this, { grid, overlay, ranks, files, rows: 0, cols: 0, cursor: null, cells: new Map(), painting: false });
    let down = null;
    // The square is noted at once: leaving a size field may redraw the board before the click ends.
    grid.addEventListener("pointerdown", (event) => {
      if (event.button) return;
      down = { square: this.squareAt(event), x: event.clientX, y: event.clientY, stroke: this.painting && [this.rows, this.cols].join() };
      this.moveCursor(down.square);
      if (down.stroke) press(down.square);
    });
    grid.addEventListener("pointermove", (event) => {
      if (!event.buttons || down?.stroke !== [this.rows, this.cols].join()) return;
      down.isDragged ||= Math.hypot(event.clientX - down.x, event.clientY - down.y) >= JITTER;
      if (!down.isDragged) return;
      const [from, to] = [down.square, this.squareAt(event)].map((square) => pairOf(this, square));
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      for (let i = 1; i <= steps; i++) { // a quick stroke skips no square
        drag((down.square = squareOf(this, from.map((begin, axis) => Math.round(begin + ((to[axis] - begin) * i) / steps)))));
      }
    });
    addEventListener("pointerup", (event) => {
      if (down && !down.stroke && Math.hypot(event.clientX - down.x, event.clientY - down.y) < SLIP) press(down.square);
      down = null;
    });
    addEventListener("pointercancel", () => (down = null));
    grid.addEventListener("click", (event) => { // as a screen reader makes one, with no pointer
      const found = !event.detail && [...this.cells].find(([, cell]) => cell === event.target);
      if (found) press(found[0]);
    });
    grid.addEventListener("keydown", (event) => {
      if (event.key in KEYS && !event.altKey) {
        this.moveCursor(this.clamped(pairOf(this, this.cursor).map((x, axis) => x + KEYS[event.key][axis])));
      } else if (event.key === "Enter" || event.key === " ") press(this.cursor);
      else return;
      event.preventDefault();
    });
  }

  clamped([row, col]) {
    return squareOf(this, [Math.min(Math.max(row, 1), this.rows), Math.min(Math.max(col, 1), this.cols)]);
  }

  squareAt({ clientX, clientY }) {
    const box = this.grid.getBoundingClientRect();
    const along = (offset, length, count) => 1 + Math.floor((offset / length) * count);
    return this.clamped([along(clientY - box.top, box.height, this.rows), along(clientX - box.left, box.width, this.cols)]);
  }

  moveCursor(square) {
    this.cells.get(this.cursor)?.classList.remove("cursor");
    this.cursor = square;
    this.cells.get(square).classList.add("cursor");
    this.grid.setAttribute("aria-activedescendant", this.cells.get(square).id);
  }

  setPainting(on) {
    this.painting = on;
    this.grid.classList.toggle("painting", on);
  }

  resize(rows, cols) {
    if (rows === this.rows && cols === this.cols) return;
    Object.assign(this, { rows, cols, cells: new Map(), states: new Map() });
    const frame = this.ranks.parentElement;
    frame.style.setProperty("--rows", rows);
    frame.style.setProperty("--cols", cols);
    this.overlay.setAttribute("viewBox", `0 0 ${cols * UNIT} ${rows * UNIT}`);
    this.grid.replaceChildren();
    let line;
    for (const square of inReadingOrder(this)) {
      const [row, col] = pairOf(this, square);
      if (col === 1) (line = this.grid.appendChild(document.createElement("div"))).setAttribute("role", "row");
      const cell = line.appendChild(document.createElement("div"));
      Object.assign(cell, { id: `square-${row}-${col}`, title: `${nameOf(square)} (${row},${col})`, className: (rows - row + col) % 2 ? "dark" : "" });
      cell.setAttribute("role", "gridcell");
      this.cells.set(square, cell);
    }
    const every = Math.max(rows, cols) <= 20 ? 1 : Math.max(rows, cols) <= 50 ? 5 : 10;
    const label = (n, text) => Object.assign(document.createElement("span"), { textContent: n === 1 || n % every === 0 ? text : "" });
    this.ranks.replaceChildren(...Array.from({ length: rows }, (_, i) => label(rows - i, rows - i)));
    this.files.replaceChildren(...Array.from({ length: cols }, (_, i) => label(i + 1, fileName(i + 1))));
    this.moveCursor(squareOf(this, [1, 1]));
  }

  /**
   * `fills` maps a class to a set of squares, and `costs` a square to its cost. `lines` are
   * [class, pairs], which are cut off at the edges, and `tokens` are [square, class, lines of text, description].
   */
  show({ fills, costs = new Map(), lines = [], thin = false, tokens }) {
    const standing = new Map();
    for (const token of tokens) standing.set(token[0], [...(standing.get(token[0]) ?? []), token]);
    const dearest = Math.max(9, ...costs.values());
    for (const [square, cell] of this.cells) {
      const classes = FILLS.filter((name) => fills[name]?.has(square));
      const cost = costs.has(square) ? `cost ${costs.get(square)}` : "";
      const state = [cell.title, ...classes, cost, ...(standing.get(square) ?? []).map((token) => token[3])].filter(Boolean).join(" ");
      if (`${state} ${dearest}` === this.states.get(square)) continue;
      this.states.set(square, `${state} ${dearest}`);
      for (const name of FILLS) cell.classList.toggle(name, classes.includes(name));
      cell.classList.toggle("priced", Boolean(cost));
      cell.style.setProperty("--share", cost ? 0.15 + (0.75 * costs.get(square)) / dearest : 0);
      cell.setAttribute("aria-label", state);
    }
    const side = Math.max(this.rows, this.cols);
    const point = ([row, col]) => [(col - 0.5) * UNIT, (row - 0.5) * UNIT];
    const centre = (square) => point(pairOf(this, square));
    const width = thin ? 5 + side / 10 : 7 + side / 4;
    const clipped = shape("svg", { width: this.cols * UNIT, height: this.rows * UNIT, overflow: "hidden" });
    clipped.append(...lines.map(([kind, pairs]) => shape("polyline", { class: kind, points: pairs.map(point).join(" "), "stroke-width": width })));
    const shapes = [clipped];
    for (const [square, here] of standing) {
      here.forEach(([, kind, text], i) => {
        const apart = here.length > 1 ? 24 : 0;
        const turn = (2 * Math.PI * i) / here.length;
        const [x, y] = centre(square).map((middle, axis) => middle - apart * (axis ? Math.sin(turn) : Math.cos(turn)));
        const r = apart ? 25 : kind === "step" && text.length < 2 ? (thin ? 27 : 32) : Math.max(text.length > 1 ? 44 : 38, side);
        const size = Math.min((text.length > 1 ? 0.72 : 1.15) * r, (2.7 * r) / Math.max(...text.map((line) => line.length)));
        shapes.push(shape("circle", { cx: x, cy: y, r, class: kind }));
        for (const [n, line] of side <= 40 ? text.entries() : []) {
          shapes.push(shape("text", { x, y: y + (n - (text.length - 1) / 2) * size, "font-size": size }, line));
        }
      });
    }
    for (const [square, cost] of side <= 30 ? costs : []) {
      const [x, y] = centre(square);
      const kind = standing.has(square) ? "cost over" : "cost";
      if (!fills.wall.has(square)) shapes.push(shape("text", { class: kind, x: x - 46, y: y - 34, "font-size": 26 }, cost));
    }
    this.overlay.replaceChildren(...shapes);
  }
}

function shape(tag, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}
