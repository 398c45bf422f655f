// The problem on the page, and its other forms: the address, the case file and the command.
// A square is one number, from its file and rank. So a1 stays a1 whatever the board's size, and
// what a smaller board leaves out is kept, and is there again when the board grows.

export const RANGES = { rows: [4, 100], cols: [4, 100], k: [0, 10000], turns: [0, 10000], brush: [0, 999], clue: [1, 10000], paths: [1, 200] };
export const FLAGS = ["all", "within", "closed", "count", "cheapest"];
const MODES = ["path", "reach", "tour", "longest", "herd"];
const TEXTS = ["mode", "piece", "backend", "wrap", "own", "objective"];
const LISTS = ["start", "goals", "shepherd", "sheep", "wolves"];
const NUMBERED = ["costs", "clues"]; // each maps a square to a number
const SIDE = 100;
const MOST_IN_A_COMMAND = 2000;

export function blank() {
  return {
    mode: "path", rows: 8, cols: 8, piece: "knight", backend: "", wrap: "", k: 4, turns: 10, brush: 5, clue: 1, objective: "", paths: 5,
    ...Object.fromEntries(FLAGS.map((name) => [name, false])), ...emptyBoard(),
  };
}

export function emptyBoard() {
  return { walls: new Set(), costs: new Map(), clues: new Map(), own: "", ...Object.fromEntries(LISTS.map((name) => [name, []])) };
}

export const pairOf = (problem, square) => [problem.rows - Math.floor(square / SIDE), (square % SIDE) + 1];
export const squareOf = (problem, [row, col]) => (problem.rows - row) * SIDE + col - 1;
export const holds = (problem, [row, col]) => row >= 1 && row <= problem.rows && col >= 1 && col <= problem.cols;
export const fileName = (col) => (col > 26 ? fileName(Math.floor((col - 1) / 26)) : "") + String.fromCharCode(97 + ((col - 1) % 26));
export const nameOf = (square) => fileName((square % SIDE) + 1) + (Math.floor(square / SIDE) + 1);

export function inReadingOrder(problem) {
  const { rows, cols } = problem;
  return Array.from({ length: rows * cols }, (_, i) => squareOf(problem, [Math.floor(i / cols) + 1, (i % cols) + 1]));
}

/** Without what lies beyond the board's edges. */
export function visible(problem) {
  const inside = (square) => holds(problem, pairOf(problem, square));
  return {
    ...problem,
    ...Object.fromEntries(LISTS.map((name) => [name, problem[name].filter(inside)])),
    walls: new Set([...problem.walls].filter(inside)),
    ...Object.fromEntries(NUMBERED.map((name) => [name, new Map([...problem[name]].filter(([square]) => inside(square)))])),
  };
}

export const things = (problem) => LISTS.reduce((sum, name) => sum + problem[name].length, problem.walls.size + problem.costs.size + problem.clues.size);

export function inRange(name, text, least = RANGES[name][0]) {
  return /^\d+$/.test(text) && Number(text) >= least && Number(text) <= RANGES[name][1];
}

/** Take away whatever stands on a square. Its cost stays. */
export function vacate(problem, square) {
  problem.walls.delete(square);
  problem.clues.delete(square);
  for (const name of LISTS) problem[name] = problem[name].filter((other) => other !== square);
}

export function toAddress(problem) {
  const fresh = blank();
  const parts = [...TEXTS, ...Object.keys(RANGES), ...FLAGS]
    .filter((name) => problem[name] !== fresh[name])
    .map((name) => `${name}=${encodeURIComponent(problem[name])}`);
  for (const name of LISTS.filter((name) => problem[name].length)) {
    parts.push(`${name}=${problem[name].map((square) => pairOf(problem, square)).join(";")}`);
  }
  if (problem.walls.size) {
    const bytes = new Uint8Array(Math.ceil((problem.rows * problem.cols) / 8));
    inReadingOrder(problem).forEach((square, i) => (bytes[i >> 3] |= problem.walls.has(square) << (i & 7)));
    parts.push(`walls=${encodeURIComponent(btoa(String.fromCharCode(...bytes)))}`);
  }
  for (const name of NUMBERED.filter((name) => problem[name].size)) {
    parts.push(`${name}=${[...problem[name]].map(([square, number]) => [...pairOf(problem, square), number]).join(";")}`);
  }
  return `#${parts.join("&")}`;
}

/** The problem in an address. Throws if the address is damaged, rather than guess at another. */
export function fromAddress(hash) {
  const problem = blank();
  const given = new URLSearchParams(hash.slice(1).replaceAll("+", "%2B"));
  const need = (ok, name) => {
    if (!ok) throw new Error(`The address has a bad value for ${name}; perhaps it was cut short.`);
  };
  const listed = (name, pattern) => given.get(name).split(";").map((text) => {
    const numbers = text.split(",").map(Number);
    need(pattern.test(text) && holds(problem, numbers), name);
    return [squareOf(problem, numbers), numbers[2]];
  });
  for (const name of TEXTS) problem[name] = given.get(name) ?? problem[name];
  need(MODES.includes(problem.mode), "mode");
  need(["", "rows", "cols", "both"].includes(problem.wrap), "wrap");
  need(["", "several", "minimax", "widest"].includes(problem.objective), "objective");
  for (const name of FLAGS) problem[name] = given.get(name) === "true";
  for (const name of Object.keys(RANGES).filter((name) => given.has(name))) {
    need(inRange(name, given.get(name), Math.min(1, RANGES[name][0])), name); // a pasted map may be thin
    problem[name] = Number(given.get(name));
  }
  for (const name of LISTS.filter((name) => given.has(name))) problem[name] = listed(name, /^\d+,\d+$/).map(([square]) => square);
  need(problem.shepherd.length < 2, "the shepherd");
  if (given.has("costs")) problem.costs = new Map(listed("costs", /^\d+,\d+,\d{1,3}$/));
  if (given.has("clues")) problem.clues = new Map(listed("clues", /^\d+,\d+,\d{1,5}$/));
  if (given.has("walls")) {
    need(/^([A-Za-z\d+/]{4})*([A-Za-z\d+/]{2}==|[A-Za-z\d+/]{3}=)?$/.test(given.get("walls")), "walls");
    const bytes = atob(given.get("walls"));
    need(bytes.length === Math.ceil((problem.rows * problem.cols) / 8), "walls");
    problem.walls = new Set(inReadingOrder(problem).filter((_, i) => bytes.charCodeAt(i >> 3) & (1 << (i & 7))));
  }
  return problem;
}

/** Whether the question looks at costs. */
export const takesCosts = (problem) => ["path", "longest"].includes(problem.mode) || (problem.mode === "tour" && problem.cheapest);
/** Whether the route repeats no square. It then has at most one start and one end, or none. */
export const isSimple = (problem) => ["tour", "longest"].includes(problem.mode);
export const isCycle = (problem) => isSimple(problem) && problem.closed;
/** The square of a tour's clue 1, if it has one. That is its start, wherever the piece was put. */
export const firstClue = (problem) => (hasClues(problem) ? [...problem.clues].find(([, number]) => number === 1)?.[0] : undefined);

export function starts(problem) {
  if (firstClue(problem) !== undefined) return [];
  return isSimple(problem) ? problem.start.slice(0, 1) : problem.start;
}
export function goals(problem) {
  if (!isSimple(problem)) return problem.goals;
  return problem.mode === "longest" && !problem.closed ? problem.goals.slice(0, 1) : [];
}

const isPriced = (problem) => takesCosts(problem) && problem.costs.size > 0;
export const hasClues = (problem) => problem.mode === "tour" && problem.clues.size > 0;

function rowsOf(problem, cell) {
  const cells = inReadingOrder(problem).map(cell);
  return Array.from({ length: problem.rows }, (_, row) => cells.slice(row * problem.cols, (row + 1) * problem.cols));
}

export function toCase(problem) {
  const pairs = (squares) => [...squares].map((square) => pairOf(problem, square));
  const { mode, rows, cols, piece, k, within, closed, count, cheapest, objective } = problem;
  const [from, to] = [pairs(starts(problem)), pairs(goals(problem))];
  const clues = hasClues(problem) ? [...problem.clues].map(([square, number]) => [number, pairOf(problem, square)]) : undefined;
  const question = {
    path: { goals: to, ...({ "": { count: problem.all }, several: { kind: "k-shortest", k: problem.paths } }[objective] ?? { kind: "best-path", objective }) },
    reach: { goals: to, k, within },
    tour: { closed, count, cheapest: cheapest || undefined, clues },
    longest: { kind: "simple-path", longest: true, closed, end: to[0] },
  };
  const costs = isPriced(problem) ? rowsOf(problem, (square) => problem.costs.get(square) ?? 1) : undefined;
  const board = { rows, cols, walls: pairs(problem.walls), wrap: problem.wrap || undefined, costs };
  return { version: 1, kind: mode, board, piece, ...(from.length > 1 ? { starts: from } : { start: from[0] }), ...question[mode] };
}

/** A case of the same sort, with ends even if none are placed yet: to learn who takes it. */
export function toSample(problem) {
  if (isSimple(problem)) return toCase(problem);
  const any = [squareOf(problem, [1, 1])];
  const start = problem.start.length ? problem.start : any;
  const sample = { ...problem, start, goals: any, walls: new Set([...problem.walls].filter((wall) => wall !== any[0])) };
  const herding = { mode: "path", piece: "wazir", wrap: "", objective: "", all: false, costs: new Map(), start: any };
  return toCase(problem.mode === "herd" ? { ...sample, ...herding } : sample);
}

export function toGrid(problem) {
  const marks = [["P", problem.shepherd], ["W", problem.wolves], ["S", problem.sheep]];
  const cell = (square) => marks.find(([, squares]) => squares.includes(square))?.[0] ?? (problem.walls.has(square) ? "#" : ".");
  return rowsOf(problem, cell).map((row) => `${row.join("")}\n`).join("");
}

export function toCommand(problem, backend, timeLimit) {
  const { mode } = problem;
  const squares = (flag, list) => (list.length ? [flag, ...list.map(nameOf)] : []);
  const words = ["crossleap"];
  if (mode === "herd") words.push("herd", "field.txt", "--turns", problem.turns);
  else if (isPriced(problem) || hasClues(problem) || problem.walls.size > MOST_IN_A_COMMAND) words.push("solve", "case.json");
  else {
    words.push(...(mode === "longest" ? ["simple-path", "--longest"] : [mode]), "--board", `${problem.rows}x${problem.cols}`, "--piece", problem.piece);
    words.push(...starts(problem).flatMap((start) => squares("--from", [start])));
    words.push(...squares("--to", goals(problem)), ...squares("--wall", [...problem.walls]));
    if (problem.wrap) words.push("--wrap", problem.wrap);
    if (mode === "reach") words.push("--moves", problem.k, ...(problem.within ? ["--within"] : []));
    const aims = { "": problem.all ? ["--all", "--limit", 200] : [], several: ["--k-shortest", problem.paths] };
    if (mode === "path") words.push(...(aims[problem.objective] ?? ["--objective", problem.objective]));
    const flags = { tour: ["closed", "count", "cheapest"], longest: ["closed"] }[mode] ?? [];
    words.push(...flags.filter((flag) => problem[flag]).map((flag) => `--${flag}`));
  }
  if (backend) words.push("--backend", backend);
  if (timeLimit) words.push("--time-limit", timeLimit);
  const quoted = (word) => (/^[\w,.:+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);
  return words.map(String).map(quoted).join(" ");
}
