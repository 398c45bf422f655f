// Boards of clues: which piece a puzzle is for, and why it has no solution.

import { button, notify, post } from "./display.js";
import { starts, toCase, visible } from "./problem.js";

const PUZZLES = { knight: "", wazir: ", as in Numbrix", king: ", as in Hidato" };

/** Each usual piece but the problem's own, as [when it holds, a button's words, the change]. */
function otherPieces(problem) {
  const others = Object.keys(PUZZLES).filter((piece) => piece !== problem.piece);
  return others.map((piece) => [`for the ${piece}`, `Use the ${piece}${PUZZLES[piece]}`, { piece }]);
}

function offer(problem, edited, [, words, change]) {
  return button(words, () => {
    Object.assign(problem, change);
    edited();
  });
}

/** The first piece that the clues do not rule out at a glance. A knight and a wazir change colour with each move. */
function likeliestPiece(clues) {
  const inOrder = clues.toSorted(([a], [b]) => a - b);
  const gaps = inOrder.slice(1).map(([number, [row, col]], i) => {
    const [before, [fromRow, fromCol]] = inOrder[i];
    return { moves: number - before, down: Math.abs(row - fromRow), across: Math.abs(col - fromCol) };
  });
  if (gaps.some(({ moves, down, across }) => (moves + down + across) % 2)) return "king";
  return gaps.every(({ moves, down, across }) => down + across <= moves) ? "wazir" : "knight";
}

/** Set the question that a pasted puzzle asks. Returns what to tell the user. */
export function choosePuzzle(problem, clues, edited) {
  Object.assign(problem, { mode: "tour", closed: false });
  if (!(problem.piece in PUZZLES)) return [];
  const piece = likeliestPiece(clues);
  if (piece === problem.piece) return [];
  problem.piece = piece;
  return [`The clues suit the ${piece}, so that is now the piece. `, ...otherPieces(problem).map((other) => offer(problem, edited, other))];
}

/** Find one change that gives a puzzle a solution, and offer it. */
export async function explainNoTour(problem, edited, signal) {
  const changes = [
    ...(problem.closed ? [["if the tour need not close", "Untick Closed", { closed: false }]] : []),
    ...(starts(problem).length ? [["from another start", "Remove the start", { start: [] }]] : []),
    ...otherPieces(problem),
  ];
  for (const other of changes) {
    const [condition, , change] = other;
    const changed = { ...visible(problem), count: false, cheapest: false, ...change };
    const reply = await post("solve?other", { case: toCase(changed) }, signal);
    signal.throwIfAborted();
    if (reply.best?.path) return notify(`The puzzle has a solution ${condition}. `, offer(problem, edited, other));
  }
  notify("No other usual piece solves it either. Check the clues.");
}
