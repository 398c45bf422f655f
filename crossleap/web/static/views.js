// What the board shows for a problem, its reply (if any) and the player's step.

import { goals, holds, isCycle, isSimple, pairOf, squareOf, starts, takesCosts } from "./problem.js";
import { counted } from "./wording.js";

/** How many steps the player has, where it starts, and what to call each. */
export function timeline(problem, reply) {
  if (reply?.history) {
    const last = reply.history.length - 1;
    const left = ({ sheep, wolves }) => `${sheep.length} sheep, ${wolves.length} ${wolves.length === 1 ? "wolf" : "wolves"}`;
    return { last, first: true, name: (step) => `turn ${step} of ${last}: ${left(reply.history[step])}` };
  }
  if (reply?.lengths) {
    const name = (step) => `path ${step + 1} of ${reply.paths.length}: ${problem.costs.size ? "cost" : "length"} ${reply.lengths[step]}`;
    return { last: reply.paths.length - 1, first: true, name };
  }
  if (reply?.paths) {
    const some = `${reply.paths.length}` === reply.count ? "" : "the first ";
    return { last: reply.paths.length - 1, first: true, name: (step) => `path ${step + 1} of ${some}${reply.paths.length}` };
  }
  const path = reply?.best?.path;
  if (!path) return { last: 0 };
  const last = path.length - (isCycle(problem) ? 0 : 1);
  return { last, name: (step) => `move ${step} of ${last}` };
}

/** Beside what `Board.show` takes, `key` lists [class, meaning] for what is on the board. */
export function view(problem, reply, step) {
  return problem.mode === "herd" ? herdView(problem, reply, step) : routeView(problem, reply, step);
}

const MOST_LAPS = 200; // of a move round the edges, beyond which only its two ends are drawn

/** A route as [class, pairs]. `ways` has the rows and columns travelled by each move that crosses an edge. */
function linesOf(problem, squares, kind, ways) {
  const pairs = squares.map((square) => pairOf(problem, square));
  const lines = [[kind, pairs.slice(0, 1)]];
  pairs.slice(1).forEach((head, i) => {
    const way = ways.get(`${pairs[i]} ${head}`);
    if (way) lines.push(...roundTheEdge(problem, pairs[i], way).map((line) => [`${kind} across`, line]), [kind, []]);
    lines.at(-1)[1].push(head);
  });
  return lines;
}

/** The straight line of a move, once for each copy of the board that it passes, moved back onto the board. */
function roundTheEdge(problem, tail, way) {
  const sides = [problem.rows, problem.cols];
  const steps = Math.max(...way.map(Math.abs));
  const samples = steps > MOST_LAPS * Math.min(...sides) ? 1 : 2 * steps;
  const lines = new Map();
  for (let i = 0; i <= samples; i++) {
    const laps = sides.map((side, axis) => Math.floor((tail[axis] - 0.5 + (way[axis] * i) / samples) / side));
    const from = tail.map((place, axis) => place - laps[axis] * sides[axis]);
    lines.set(`${laps}`, [from, from.map((place, axis) => place + way[axis])]);
  }
  return [...lines.values()];
}

/** The moves at which a square is visited, in at most two short lines. */
function visitText(numbers) {
  if (numbers.length <= 2) return numbers.map(String);
  return numbers.length <= 4 ? [numbers.slice(0, 2).join(), numbers.slice(2).join()] : [`${numbers[0]}…${numbers.at(-1)}`, `×${numbers.length}`];
}

/** The start, the goals, the clues and the steps of `walked`, as a map from squares to tokens. */
function routeTokens(problem, walked) {
  const tour = problem.mode === "tour";
  const visits = new Map();
  walked.forEach((square, i) => visits.set(square, [...(visits.get(square) ?? []), tour ? i + 1 : i]));
  const crowded = isSimple(problem) ? problem.rows * problem.cols > 256 : visits.size > 2000;
  const tokens = new Map();
  const place = (square, kind, letter, word) => {
    const numbers = visits.get(square);
    const text = numbers && (numbers.length > 1 || letter !== "S" || tour) ? visitText(numbers) : [letter];
    tokens.set(square, [square, kind, text, [word, numbers && `step ${numbers.join(", ")}`].filter(Boolean).join(" ")]);
  };
  for (const square of crowded ? [] : visits.keys()) place(square, "step");
  for (const square of tour ? walked.slice(-1) : goals(problem)) place(square, "goal", "G", tour ? "the piece" : "goal");
  for (const square of isSimple(problem) ? [...walked, ...starts(problem)].slice(0, 1) : problem.start) place(square, "start", "S", "start");
  for (const [square, number] of tour ? problem.clues : []) {
    const isStart = starts(problem)[0] === square;
    tokens.set(isStart ? "beside the start" : square, [square, "clue", [`${number}`], `clue ${number}`]);
  }
  return tokens;
}

function routeView(problem, reply, step) {
  const squares = (pairs) => (pairs ?? []).filter((pair) => holds(problem, pair)).map((pair) => squareOf(problem, pair));
  const tour = problem.mode === "tour";
  const own = reply?.verdict !== undefined;
  const bad = own && !reply.unfinished ? reply.step : null;
  const whole = squares(own ? reply.route.slice(0, bad ?? undefined) : reply?.paths ? reply.paths[step] : reply?.best?.path);
  const walked = own || reply?.paths ? whole : whole.slice(0, step + 1);
  const tokens = routeTokens(problem, walked);
  const ways = new Map((reply?.across ?? []).map(([tail, head, way]) => [`${tail} ${head}`, way]));
  const closed = (route) => (isCycle(problem) ? [...route, ...route.slice(0, 1)] : route);
  const isWhole = own ? reply.verdict !== "wrong" : step === whole.length;
  const wrong = bad === null ? [] : squares([...reply.route, reply.route[0] ?? [0, 0]].slice(Math.max(0, bad - 1), bad + 1));
  const lines = [
    ...linesOf(problem, closed(squares(reply?.better)), "better", ways),
    ...linesOf(problem, isWhole ? closed(walked) : walked, "route", ways),
    ...linesOf(problem, wrong, "wrong", ways),
  ];
  for (const square of wrong.slice(-1)) tokens.set(square, [square, "wrong", ["!"], "the first bad step"]);
  const marked = squares(reply?.marked);
  reply?.numbers?.forEach((number, i) => tokens.set(marked[i], [marked[i], "wrong", [`${number}`], `number ${number}`]));
  const costs = takesCosts(problem) ? problem.costs : new Map();
  const key = [
    [starts(problem).length || whole.length, "start", "start"],
    [tour ? walked.length : goals(problem).length, "goal", tour ? "the piece now" : "goal"],
    [walked.length > 2, "step", tour ? "the order of the squares" : "the move that lands here"],
    [tour && problem.clues.size, "clue", "a clue: this step is given"],
    [reply?.shaded, "shaded", `on some ${costs.size ? "cheapest" : "shortest"} path`],
    [marked.length, "marked", `pink: ${reply?.marks}`],
    [costs.size, "priced", "what landing here costs"],
    [problem.walls.size, "wall", "wall"],
    [lines.some(([kind]) => kind.includes("across")), "across", "a move round the edge"],
    [wrong.length, "wrong", "the first bad step"],
    [reply?.better, "better", `a route of ${counted(closed(reply?.better ?? []).length - 1, "move")}`],
  ];
  return {
    fills: { wall: problem.walls, shaded: new Set(squares(reply?.shaded)), marked: new Set(marked) },
    costs, lines, thin: isSimple(problem), tokens: [...tokens.values()], key: key.filter(([shown]) => shown).map((entry) => entry.slice(1)),
  };
}

function herdView(problem, reply, step) {
  const now = reply?.history[step];
  const squares = (pairs) => pairs.map(([row, col]) => squareOf(problem, [row + 1, col + 1]));
  const { shepherd, sheep, wolves } = now
    ? { shepherd: squares([now.shepherd]), sheep: squares(now.sheep), wolves: squares(now.wolves) }
    : problem;
  const tokens = (list, kind, letter) => [...new Set(list)].map((square) => {
    const many = list.filter((other) => other === square).length;
    return [square, kind, [many > 1 ? `${many}${letter}` : letter], many > 1 ? `${many} of ${kind}` : kind];
  });
  return {
    fills: { wall: problem.walls },
    tokens: [...tokens(shepherd, "shepherd", "P"), ...tokens(sheep, "sheep", "S"), ...tokens(wolves, "wolf", "W")],
    key: [["shepherd", "P shepherd: walks to the nearest sheep"], ["sheep", "S sheep"], ["wolf", "W wolf: eats sheep, and is gone if it meets the shepherd"]],
  };
}
