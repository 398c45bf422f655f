// The problem on the page, and its other forms: the address, the case file and the command.
// A square is its index in reading order.

export const RANGES = { rows: [4, 100], cols: [4, 100], k: [0, 10000], turns: [0, 10000] };
const MODES = ["path", "reach", "tour", "herd"];
const FLAGS = ["all", "within", "closed"];
const LISTS = ["start", "goals", "shepherd", "sheep", "wolves"];

export function blank() {
  return {
    mode: "path", rows: 8, cols: 8, piece: "knight", backend: "", k: 4, turns: 10,
    all: false, within: false, closed: false, ...emptyBoard(),
  };
}

export function emptyBoard() {
  return { walls: new Set(), ...Object.fromEntries(LISTS.map((name) => [name, []])) };
}

export const pairOf = (problem, index) => [Math.floor(index / problem.cols) + 1, (index % problem.cols) + 1];
export const indexOf = (problem, [row, col]) => (row - 1) * problem.cols + col - 1;
const holds = (problem, [row, col]) => row >= 1 && row <= problem.rows && col >= 1 && col <= problem.cols;

export function inRange(name, text) {
  const [least, most] = RANGES[name];
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
}

export function resized(problem, size) {
  const next = { ...problem, ...size };
  const moved = (squares) =>
    [...squares].map((i) => pairOf(problem, i)).filter((p) => holds(next, p)).map((p) => indexOf(next, p));
  for (const name of LISTS) next[name] = moved(problem[name]);
  next.walls = new Set(moved(problem.walls));
  return next;
}

export function setWall(problem, square, on) {
  if (!on) return void problem.walls.delete(square);
  problem.walls.add(square);
  for (const name of LISTS) problem[name] = problem[name].filter((other) => other !== square);
}

export function toAddress(problem) {
  const fresh = blank();
  const parts = ["mode", "piece", "backend", ...Object.keys(RANGES), ...FLAGS]
    .filter((name) => problem[name] !== fresh[name])
    .map((name) => `${name}=${encodeURIComponent(problem[name])}`);
  for (const name of LISTS.filter((name) => problem[name].length)) {
    parts.push(`${name}=${problem[name].map((i) => pairOf(problem, i)).join(";")}`);
  }
  if (problem.walls.size) {
    const bytes = new Uint8Array(Math.ceil((problem.rows * problem.cols) / 8));
    for (const wall of problem.walls) bytes[wall >> 3] |= 1 << (wall & 7);
    parts.push(`walls=${encodeURIComponent(btoa(String.fromCharCode(...bytes)))}`);
  }
  return `#${parts.join("&")}`;
}

/** The problem in an address. Throws if the address is damaged, rather than guess at another. */
export function fromAddress(hash) {
  const problem = blank();
  const given = new URLSearchParams(hash.slice(1));
  const need = (ok, name) => {
    if (!ok) throw new Error(`The address has a bad value for ${name}.`);
  };
  for (const name of ["mode", "piece", "backend"]) problem[name] = given.get(name) ?? problem[name];
  need(MODES.includes(problem.mode), "mode");
  for (const name of FLAGS) problem[name] = given.get(name) === "true";
  for (const name of Object.keys(RANGES).filter((name) => given.has(name))) {
    need(inRange(name, given.get(name)), name);
    problem[name] = Number(given.get(name));
  }
  for (const name of LISTS.filter((name) => given.has(name))) {
    problem[name] = given.get(name).split(";").map((text) => {
      const pair = text.split(",").map(Number);
      need(/^\d+,\d+$/.test(text) && holds(problem, pair), name);
      return indexOf(problem, pair);
    });
  }
  need(problem.start.length < 2 && problem.shepherd.length < 2, "the start");
  if (given.has("walls")) {
    const size = problem.rows * problem.cols;
    need(/^([\w+/]{4})*([\w+/]{2}==|[\w+/]{3}=)?$/.test(given.get("walls")), "walls");
    const bytes = atob(given.get("walls"));
    need(bytes.length === Math.ceil(size / 8), "walls");
    for (let i = 0; i < size; i++) if (bytes.charCodeAt(i >> 3) & (1 << (i & 7))) problem.walls.add(i);
  }
  return problem;
}

export function toCase(problem) {
  const pairs = (squares) => [...squares].map((i) => pairOf(problem, i));
  const { mode, rows, cols, piece, k, within, closed } = problem;
  const goals = pairs(problem.goals);
  const rest = { path: { goals, count: problem.all }, reach: { goals, k, within }, tour: { closed } };
  const board = { rows, cols, walls: pairs(problem.walls) };
  return { version: 1, kind: mode, board, piece, start: pairs(problem.start)[0], ...rest[mode] };
}

export function toGrid(problem) {
  const cells = Array(problem.rows * problem.cols).fill(".");
  const marks = { "#": problem.walls, S: problem.sheep, W: problem.wolves, P: problem.shepherd };
  for (const [mark, squares] of Object.entries(marks)) for (const i of squares) cells[i] = mark;
  return `${cells.join("").match(new RegExp(`.{${problem.cols}}`, "g")).join("\n")}\n`;
}

export function toCommand(problem, backend) {
  const { mode } = problem;
  const squares = (flag, list) => ([...list].length ? [flag, ...[...list].map((i) => `${pairOf(problem, i)}`)] : []);
  const words = ["crossleap", mode];
  if (mode === "herd") {
    words.push("field.txt", "--turns", problem.turns);
  } else {
    words.push("--board", `${problem.rows}x${problem.cols}`, "--piece", problem.piece);
    words.push(...squares("--from", problem.start), ...squares("--to", mode === "tour" ? [] : problem.goals));
    words.push(...squares("--wall", problem.walls), ...(mode === "reach" ? ["--moves", problem.k] : []));
    const flag = FLAGS[MODES.indexOf(mode)];
    if (problem[flag]) words.push(`--${flag}`);
  }
  if (backend) words.push("--backend", backend);
  const quoted = (word) => (/^[\w,.:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return words.map(String).map(quoted).join(" ");
}
