// What each tool does to the problem when it is used on a square.

import { firstClue, hasClues, isSimple, nameOf, vacate, visible } from "./problem.js";

const FIGURES = ["shepherd", "sheep", "wolves"];
const without = (list, square) => list.filter((other) => other !== square);
const toggled = (list, square) => (list.includes(square) ? without(list, square) : [...list, square]);

/** The tools that can be dragged. Given a stroke's first square, each returns what it does to every square. */
export const BRUSHES = {
  wall(problem, first) {
    if (problem.walls.has(first)) return (square) => problem.walls.delete(square);
    return (square) => {
      vacate(problem, square);
      problem.walls.add(square);
    };
  },
  cost(problem, first) {
    if (problem.brush === 1 || problem.costs.get(first) === problem.brush) return (square) => problem.costs.delete(square);
    if (problem.mode === "tour") Object.assign(problem, { cheapest: true, count: false });
    return (square) => problem.costs.set(square, problem.brush);
  },
  erase(problem) {
    return (square) => {
      vacate(problem, square);
      problem.costs.delete(square);
    };
  },
};

/** Why a tool cannot be used on a square, or "". */
export function objection(tool, problem, square) {
  if (tool !== "start" || !hasClues(problem)) return "";
  if (firstClue(visible(problem)) !== undefined) return "Clue 1 is the start. To begin elsewhere, erase that clue.";
  return problem.clues.has(square) ? `This square is step ${problem.clues.get(square)}, so the tour cannot begin here.` : "";
}

export function click(tool, problem, square) {
  const start = firstClue(visible(problem)) ?? visible(problem).start[0];
  if (tool === "own") {
    const names = problem.own.trim() || (start === undefined || start === square ? "" : nameOf(start));
    problem.own = `${names} ${nameOf(square)}`.trim();
    return;
  }
  problem.walls.delete(square);
  if (tool === "route") problem[start === undefined ? "start" : "goals"] = [square];
  else if (tool === "start") problem.start = start === square ? [] : [square];
  else if (tool === "goal") problem.goals = toggled(problem.goals, square).slice(isSimple(problem) ? -1 : 0);
  else if (tool === "clue") placeClue(problem, square);
  else {
    const placed = tool === "shepherd" ? [square] : toggled(problem[tool], square);
    for (const who of FIGURES) problem[who] = who === tool ? placed : without(problem[who], square);
  }
}

/** A click on a clue removes it. A number that stands elsewhere moves here. */
function placeClue(problem, square) {
  if (problem.clues.delete(square)) return;
  problem.clues = new Map([...problem.clues].filter(([, number]) => number !== problem.clue)).set(square, problem.clue);
  problem.start = problem.clue === 1 ? [] : without(problem.start, square);
  problem.clue = Math.min(problem.clue + 1, problem.rows * problem.cols);
}
