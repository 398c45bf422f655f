// The grid of squares, the drawing over it, and the pointer and keys that act on it.

const UNIT = 100; // of the overlay's coordinates, a square
const KEYS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Board {
  /** `press(square)` is a click or Enter; `drag(square)` follows it while `painting`. */
  constructor(grid, overlay, { press, drag }) {
    Object.assign(this, { grid, overlay, rows: 0, cols: 0, cursor: 0, cells: [], painting: false });
    let last = null;
    grid.addEventListener("pointerdown", (event) => {
      if (!this.painting || event.button) return;
      last = this.squareAt(event);
      this.moveCursor(last);
      press(last);
    });
    grid.addEventListener("pointermove", (event) => {
      if (last === null || !this.painting || !event.buttons) return;
      const [from, to] = [last, this.squareAt(event)].map((i) => [Math.floor(i / this.cols), i % this.cols]);
      const steps = Math.max(Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1]));
      for (let i = 1; i <= steps; i++) { // a quick stroke skips no square
        const [row, col] = from.map((begin, axis) => Math.round(begin + ((to[axis] - begin) * i) / steps));
        drag((last = row * this.cols + col));
      }
    });
    addEventListener("pointerup", () => (last = null));
    grid.addEventListener("click", (event) => {
      const square = this.cells.indexOf(event.target);
      if (this.painting || square < 0) return;
      this.moveCursor(square);
      press(square);
    });
    grid.addEventListener("keydown", (event) => {
      if (event.key in KEYS) {
        const [down, right] = KEYS[event.key];
        this.moveCursor(this.clamped(Math.floor(this.cursor / this.cols) + down, (this.cursor % this.cols) + right));
      } else if (event.key === "Enter" || event.key === " ") press(this.cursor);
      else return;
      event.preventDefault();
    });
  }

  clamped(row, col) {
    return Math.min(Math.max(row, 0), this.rows - 1) * this.cols + Math.min(Math.max(col, 0), this.cols - 1);
  }

  squareAt({ clientX, clientY }) {
    const box = this.grid.getBoundingClientRect();
    const along = (offset, length, count) => Math.floor((offset / length) * count);
    return this.clamped(along(clientY - box.top, box.height, this.rows), along(clientX - box.left, box.width, this.cols));
  }

  moveCursor(square) {
    this.cells[this.cursor]?.classList.remove("cursor");
    this.cursor = square;
    this.cells[square].classList.add("cursor");
    this.grid.setAttribute("aria-activedescendant", this.cells[square].id);
  }

  setPainting(on) {
    this.painting = on;
    this.grid.classList.toggle("painting", on);
  }

  resize(rows, cols) {
    if (rows === this.rows && cols === this.cols) return;
    Object.assign(this, { rows, cols, cells: [], states: [] });
    this.grid.parentElement.style.setProperty("--rows", rows);
    this.grid.parentElement.style.setProperty("--cols", cols);
    this.overlay.setAttribute("viewBox", `0 0 ${cols * UNIT} ${rows * UNIT}`);
    this.grid.replaceChildren();
    for (let row = 1; row <= rows; row++) {
      const line = this.grid.appendChild(document.createElement("div"));
      line.setAttribute("role", "row");
      for (let col = 1; col <= cols; col++) {
        const cell = line.appendChild(document.createElement("div"));
        Object.assign(cell, { id: `square-${row}-${col}`, title: `${row},${col}`, className: (row + col) % 2 ? "dark" : "" });
        cell.setAttribute("role", "gridcell");
        this.cells.push(cell);
      }
    }
    this.moveCursor(0);
  }

  /** `fills` maps a class to a set of squares; `tokens` are [square, class, text, description]. */
  show({ fills, line = [], thin = false, tokens }) {
    const said = new Map(tokens.map(([square, , , description]) => [square, description]));
    const names = ["wall", "shaded", "marked"];
    this.cells.forEach((cell, square) => {
      const classes = names.filter((name) => fills[name]?.has(square));
      const state = [cell.title, ...classes, said.get(square) ?? ""].join(" ").trim();
      if (state === this.states[square]) return;
      this.states[square] = state;
      for (const name of names) cell.classList.toggle(name, classes.includes(name));
      cell.setAttribute("aria-label", state);
    });
    const side = Math.max(this.rows, this.cols);
    const centre = (square) => [((square % this.cols) + 0.5) * UNIT, (Math.floor(square / this.cols) + 0.5) * UNIT];
    const shapes = [shape("polyline", { points: line.map(centre).join(" "), "stroke-width": thin ? 5 + side / 10 : 7 + side / 4 })];
    for (const [square, kind, text] of tokens) {
      const [x, y] = centre(square);
      const r = kind === "step" ? (thin ? 27 : 34) : Math.max(40, side);
      shapes.push(shape("circle", { cx: x, cy: y, r, class: kind }));
      if (side <= 40) shapes.push(shape("text", { x, y, "font-size": Math.min(1.15 * r, (2.6 * r) / text.length) }, text));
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
