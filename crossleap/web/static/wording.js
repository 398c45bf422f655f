// A reply in words: a headline, a reason, a row for each backend, and whether they agree.
// A tone is "good", "doubtful" or "bad".

import { isSimple } from "./problem.js";

const CHECKED = { proof: "proved", witness: "its moves", unchecked: "no", rejected: "failed" };
const PLACES = { route: "the piece, then its target", start: "the piece", goal: "a goal", shepherd: "the shepherd", sheep: "a sheep", wolves: "a wolf", wall: "a wall", cost: "a cost", clue: "a clue", erase: "nothing", own: "your route" };

const grouped = (number) => (`${number}`.length > 4 ? `${number}`.replace(/\B(?=(\d{3})+$)/g, ",") : `${number}`);
export const capital = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (number, noun) => `${grouped(number)} ${noun}${`${number}` === "1" ? "" : "s"}`;

/** What must still be placed, and how, given the tool in hand. */
export function prompt(problem, tool) {
  const ask = (tools, text, name) => (tools.includes(tool) ? text : `A click now places ${PLACES[tool]}. To place ${PLACES[tools.at(-1)]}, choose ${name}.`);
  if (isSimple(problem)) return "";
  if (problem.mode === "herd") {
    if (!problem.shepherd.length) return ask(["shepherd"], "Click a square to place the shepherd.", "Shepherd");
    return problem.sheep.length || problem.wolves.length ? "" : ask(["sheep"], "Now click a square to place a sheep.", "Sheep");
  }
  if (!problem.start.length) return ask(["route", "start"], "Click a square to place the piece.", "Piece");
  return problem.goals.length ? "" : ask(["route", "goal"], "Now click a target.", "Goal");
}

export function wording(problem, reply, timeLimit) {
  if (reply.verdict) return ownWording(reply);
  return reply.history ? herdWording(problem, reply, timeLimit) : answerWording(problem, reply, timeLimit);
}

/** For a tour whose count is not known: it is still being made, or `failure` is the reply that lacks it. */
export function uncounted(problem, tour, timeLimit, failure = null) {
  const words = answerWording(problem, tour, timeLimit);
  if (!failure) {
    const reason = `Here is one tour. The page cannot count the tours of a wide board, and stops trying after ${timeLimit} s.`;
    return { ...words, headline: `${words.headline}; counting the tours…`, reason };
  }
  const limit = failure.best.stopped_by === "time" ? `in ${timeLimit} s` : "here";
  return { ...words, headline: `${words.headline}; cannot count the tours`, reason: `Here is one tour. This board is too wide for them all to be counted ${limit}.` };
}

function ownWording({ verdict, message, hint, unfinished }) {
  const headline = { right: "Your answer is right", wrong: "Your answer is wrong", "too-long": "Legal, but not the best", "too-short": "Legal, but not the longest" }[verdict];
  const reason = [message, hint].filter(Boolean).map((text) => `${capital(text)}.`).join(" ");
  return { headline: unfinished ? "Legal so far, but not finished" : headline, reason, rows: [], bad: verdict !== "right" && !unfinished };
}

function verdictOn(voices, agreed, late, timeLimit) {
  const said = ["No backend decided.", "Only one backend decided, so nothing was cross-checked."][voices] ?? agreed;
  const waited = late.length ? ` ${late.join(", ")} had no answer within the limit of ${timeLimit} s, which says nothing about the problem.` : "";
  return { agreement: said + waited, tone: voices > 1 ? "good" : "doubtful" };
}

function herdWording(problem, reply, timeLimit) {
  const [names, late, failed] = [reply.saved, reply.unfinished, reply.failed].map(Object.keys);
  const faults = [...(reply.difference === null ? [] : [`The histories differ after turn ${reply.difference}.`]), ...failed.map((name) => `${name} failed: ${reply.failed[name]}.`)];
  const { sheep } = reply.history[0];
  const settled = reply.history.length <= problem.turns ? ` Nothing moves after turn ${reply.history.length - 1}.` : "";
  return {
    headline: faults.length ? "The backends disagree" : `${reply.history.at(-1).saved} of ${sheep.length} sheep saved`,
    reason: `A sheep is saved if no wolf has eaten it by the last turn.${settled}`,
    rows: [
      ...names.map((name) => ({ cells: [name, `${reply.saved[name]} saved`, "its moves", ""] })),
      ...late.map((name) => ({ cells: [name, "out of time", "", ""] })),
      ...failed.map((name) => ({ cells: [name, "failed", "failed", ""], bad: true })),
    ],
    ...(faults.length ? { agreement: faults.join(" "), tone: "bad" } : verdictOn(names.length, `${names.length} backends give identical histories.`, late, timeLimit)),
    bad: faults.length > 0,
    late: late.length > 0,
  };
}

function answerWording(problem, reply, timeLimit) {
  const { best, faults, voices, results } = reply;
  const noun = problem.mode === "tour" ? "tour" : `${best.answer.startsWith("cost") ? "cheapest" : "shortest"} path`;
  const answer = (result) => {
    if (result.status === "unknown" && result.evidence === "witness") return `${result.answer}, the best found`;
    if (result.stopped_by) return `out of ${result.stopped_by}`;
    const said = { unknown: "gave up", unsupported: "cannot do this", error: "failed" }[result.status] ?? result.answer;
    return said + (result.status === "found" && result.count ? `, ${counted(result.count, noun)}` : "");
  };
  const late = results.filter((result) => result.stopped_by === "time").map((result) => result.backend);
  const failure = results.length > 1 ? "The backends disagree" : "The backend failed";
  const trusted = voices && !reply.blamed.includes(best.backend);
  return {
    headline: faults.length ? failure + (trusted ? `; the checked answer is ${answer(best)}` : "") : capital(answer(best)),
    reason: best.plainly,
    formal: `Answered by ${best.by} in ${best.seconds.toFixed(3)} s; evidence: ${best.evidence}${best.reason ? `. ${capital(best.reason)}` : ""}.`,
    rows: results.map((r) => ({
      cells: [r.backend, answer(r) + (r.by === r.backend ? "" : ", by a shared counting argument"), ["found", "none", "error"].includes(r.status) ? CHECKED[r.evidence] : "", r.seconds.toFixed(3)],
      bad: reply.blamed.includes(r.backend),
    })),
    ...(faults.length ? { agreement: faults.map((fault) => `${fault}.`).join(" "), tone: "bad" } : verdictOn(voices, `${voices} independent backends agree.`, late, timeLimit)),
    bad: faults.length > 0 || (voices === 0 && !best.path),
    late: late.length > 0,
  };
}
