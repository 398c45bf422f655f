// What the board shows for a problem, its reply (if any) and the player's step.

import { indexOf } from "./problem.js";

/** How many steps the player has, where it starts, and what to call each. */
export function timeline(problem, reply) {
  if (reply?.history) return { last: reply.history.length - 1, name: (step) => `turn ${step}` };
  if (reply?.paths) {
    const some = `${reply.paths.length}` === reply.count ? "" : "the first ";
    return { last: reply.paths.length - 1, first: true, name: (step) => `path ${step + 1} of ${some}${reply.paths.length}` };
  }
  const path = reply?.best.path;
  if (!path) return { last: 0 };
  const last = path.length - (problem.mode === "tour" && problem.closed ? 0 : 1);
  return { last, name: (step) => `move ${step} of ${last}` };
}

export function view(problem, reply, step) {
  return problem.mode === "herd" ? herdView(problem, reply, step) : routeView(problem, reply, step);
}

function routeView(problem, reply, step) {
  const squares = (pairs) => (pairs ?? []).map((pair) => indexOf(problem, pair));
  const tour = problem.mode === "tour";
  const whole = squares(reply?.paths ? reply.paths[step] : reply?.best.path);
  const walked = reply?.paths ? whole : whole.slice(0, step + 1);
  const numbers = new Map(walked.map((square, i) => [square, `${i + tour}`]));
  const crowded = tour ? problem.rows * problem.cols > 256 : numbers.size > 2000;
  const tokens = crowded ? [] : [...numbers].map(([square, text]) => [square, "step", text, `step ${text}`]);
  for (const square of tour ? walked.slice(-1) : problem.goals) {
    tokens.push([square, "goal", numbers.get(square) ?? "G", tour ? "the piece" : "goal"]);
  }
  for (const square of whole.length ? whole.slice(0, 1) : problem.start) tokens.push([square, "start", tour ? "1" : "S", "start"]);
  return {
    fills: { wall: problem.walls, shaded: new Set(squares(reply?.shaded)), marked: new Set(squares(reply?.marked)) },
    line: tour && step === whole.length ? [...walked, ...walked.slice(0, 1)] : walked,
    thin: tour,
    tokens,
  };
}

function herdView(problem, reply, step) {
  const now = reply?.history[step];
  const squares = (pairs) => pairs.map(([row, col]) => indexOf(problem, [row + 1, col + 1]));
  const { shepherd, sheep, wolves } = now
    ? { shepherd: squares([now.shepherd]), sheep: squares(now.sheep), wolves: squares(now.wolves) }
    : problem;
  const tokens = (list, kind, letter) => list.map((square) => [square, kind, letter, kind]);
  return {
    fills: { wall: problem.walls },
    tokens: [...tokens(sheep, "sheep", "S"), ...tokens(wolves, "wolf", "W"), ...tokens(shepherd, "shepherd", "P")],
  };
}

/** The reply in words: a headline, a reason, a row for each backend, and whether they agree. */
export function wording(problem, reply) {
  if (reply.history) {
    const names = Object.keys(reply.saved);
    const bad = reply.difference !== null;
    return {
      headline: bad ? "The backends disagree" : `${reply.history.at(-1).saved} of ${problem.sheep.length} sheep saved`,
      reason: reply.history.length <= problem.turns ? `Nothing moves after turn ${reply.history.length - 1}.` : "",
      rows: names.map((name) => [name, `${reply.saved[name]} saved`, "", ""]),
      agreement: bad ? `The histories differ after turn ${reply.difference}.` : `${names.length} backends give identical histories.`,
      bad,
    };
  }
  const { best, count, faults, voices } = reply;
  const verdicts = ["No backend decided.", "Only one independent voice decided."];
  const answer = best.answer + (count ? `, ${count} shortest path${count === "1" ? "" : "s"}` : "");
  return {
    headline: faults.length ? "A backend failed" : answer[0].toUpperCase() + answer.slice(1),
    reason: `${best.backend}, ${best.evidence}, ${best.seconds.toFixed(3)} s${best.reason ? `: ${best.reason}` : ""}.`,
    rows: reply.results.map((r) => [r.backend, r.answer, r.evidence, r.seconds.toFixed(3)]),
    agreement: faults.join(" ") || verdicts[voices] || `${voices} independent backends agree.`,
    bad: faults.length > 0 || voices === 0,
  };
}
