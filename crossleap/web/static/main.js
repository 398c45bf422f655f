// Wires the controls to the problem, and the problem to the server.

import { Board } from "./board.js";
import { $, Display, notify, post, say } from "./display.js";
import * as past from "./past.js";
import { wirePasting } from "./paste.js";
import * as problems from "./problem.js";
import { explainNoTour } from "./puzzles.js";
import { BRUSHES, click, objection } from "./tools.js";
import { capital, counted, prompt, uncounted, wording } from "./wording.js";

const radio = (name, value) => document.querySelector(`[name="${name}"][value="${value}"]`);
const TYPING_PAUSE = 500;
const STROKE_PAUSE = 120;
const PATIENCE = 300; // the milliseconds after which an answer counts as slow
const TOOL_SETTINGS = { cost: "brush", clue: "clue" }; // each tool's number, which is no part of the question
const SCRATCH = "#map, #legend"; // the fields that are no part of the problem, and keep the browser's own undo

let problem = problems.blank();
let tool = "route";
let asking = null; // the AbortController of the one request whose reply still matters
let comparing = false;
let stroke = null; // what the stroke under way does to a square
let typed = null; // applies a number that has been typed, without waiting for the pause

const board = new Board({ grid: $("board"), overlay: $("overlay"), ranks: $("ranks"), files: $("files") }, { press, drag: paint });
const display = new Display(board);

function press(square) {
  typed?.();
  stroke = null;
  if (!problems.holds(problem, problems.pairOf(problem, square))) return;
  if (problem.mode === "herd" && display.step > 0) {
    display.pause();
    display.goTo(0);
    notify("Figures and walls are placed before the first turn, so this is turn 0 again. Now you can place them.");
    return;
  }
  if (invalidFields().some((input) => input.id === TOOL_SETTINGS[tool])) return;
  const refusal = objection(tool, problem, square);
  if (refusal) return notify(refusal);
  past.endGroup();
  if (tool in BRUSHES) {
    stroke = BRUSHES[tool](problem, square);
    showFlags();
    return paint(square);
  }
  click(tool, problem, square);
  if (tool === "shepherd" && !problem.sheep.length) setTool("sheep");
  for (const name of ["own", "clue"]) $(name).value = problem[name];
  changed();
}

function paint(square) {
  if (!stroke) return;
  stroke(square);
  changed("stroke", STROKE_PAUSE);
}

function setTool(name) {
  tool = name;
  radio("tool", name).checked = true;
  board.setPainting(name in BRUSHES);
  $("brush-field").hidden = name !== "cost";
  $("clue-field").hidden = name !== "clue";
  $("own-panel").open ||= name === "own";
}

function firstTool() {
  if (problem.mode === "herd") return problems.visible(problem).shepherd.length ? "sheep" : "shepherd";
  return problems.isSimple(problem) ? "start" : "route";
}

function changed(group = null, delay = 0) {
  past.remember(problem, group);
  ask(false, delay);
}

const invalidFields = () => [...document.querySelectorAll('[aria-invalid="true"]')].filter((input) => input.offsetParent);

/** Forget the old answer, show the problem as it now is, and ask again after `delay` ms. */
async function ask(compare = false, delay = 0) {
  asking?.abort();
  const { signal } = (asking = new AbortController());
  const seen = problems.visible(problem);
  const hidden = problems.things(problem) - problems.things(seen);
  const invalid = invalidFields().find((input) => !Object.values(TOOL_SETTINGS).includes(input.id));
  const missing = invalid ? `${invalid.labels[0].textContent}: ${$(`${invalid.id}-error`).textContent}` : prompt(seen, tool);
  const own = seen.mode !== "herd" && seen.own.trim() !== "";
  comparing = compare;
  display.show(seen);
  notify(hidden ? `${counted(hidden, "thing")} beyond the edge will be back if the board grows.` : "");
  $("compare").disabled = $("share").hidden = Boolean(missing) || own;
  $("retry").disabled = Boolean(missing);
  $("undo").disabled = !past.canUndo() && !invalid;
  $("redo").disabled = !past.canRedo();
  share(seen, compare);
  showWaiting(false);
  say(missing || "Solving…", Boolean(invalid));
  const slow = setTimeout(() => showWaiting(!signal.aborted && !missing), delay + PATIENCE);
  try {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const error = await offerBackends(seen, signal);
    share(seen, compare);
    if (error && missing && !invalid) say(capital(error), true);
    if (!missing) await (own ? checkOwn(seen, signal) : answer(seen, compare, signal));
  } catch {
    if (!signal.aborted) say("The server does not answer. Is crossleap serve still running?", true);
  } finally {
    clearTimeout(slow);
    if (asking.signal === signal) showWaiting(false);
  }
}

async function checkOwn(seen, signal) {
  const reply = await post("check", { case: problems.toCase(seen.objective === "several" ? { ...seen, objective: "", all: false } : seen), text: seen.own }, signal);
  signal.throwIfAborted();
  if (reply.error) return say(`Your answer cannot be checked: ${reply.error}`, true);
  display.show(seen, reply, wording(seen, reply));
  if (reply.notes.length) notify(reply.notes.map((note) => `${capital(note)}.`).join(" "));
}

async function answer(seen, compare, signal) {
  const backend = compare ? "all" : problem.backend || null;
  const herd = seen.mode === "herd";
  const body = herd ? { grid: problems.toGrid(seen), turns: seen.turns } : { case: problems.toCase(seen), as_command: true };
  const replying = post(herd ? "herd" : "solve", { ...body, backend }, signal);
  const oneTour = seen.mode === "tour" && seen.count && !compare ? showOneTour(seen, replying, signal) : null;
  const reply = await replying;
  const tour = reply.voices === 0 && !reply.faults.length ? await oneTour : null;
  signal.throwIfAborted();
  if (reply.error) return say(capital(reply.error), true);
  const words = wording(seen, reply, about.time_limit);
  display.show(seen, tour ?? reply, tour ? uncounted(seen, tour, about.time_limit, reply) : words, compare);
  if (words.late) $("command").textContent = problems.toCommand(seen, backend, about.time_limit);
  if (reply.best?.status === "none" && problems.hasClues(seen)) explainNoTour(problem, edited, signal).catch(() => {});
}
/** Counting can take the whole time limit, so one tour is shown meanwhile. Returns its reply, if there is one. */
async function showOneTour(seen, counting, signal) {
  let isCounting = true;
  const ended = () => (isCounting = false);
  counting.then(ended, ended);
  const reply = await post("solve?one", { case: problems.toCase({ ...seen, count: false }) }, signal).catch(() => null);
  if (signal.aborted || !reply?.best?.path) return null;
  if (isCounting) display.show(seen, reply, uncounted(seen, reply, about.time_limit));
  return reply;
}

function showWaiting(on) {
  const [shown, hidden] = on ? [$("cancel"), $("retry")] : [$("retry"), $("cancel")];
  const hadFocus = document.activeElement === hidden;
  [shown.hidden, hidden.hidden] = [false, true];
  if (hadFocus) shown.focus();
}

/** List only the backends that take this problem, and drop a choice that does not. Returns what is wrong with it. */
async function offerBackends(seen, signal) {
  const { able, reasons, error } = await post("backends", { case: problems.toSample(seen) }, signal);
  signal.throwIfAborted();
  if (able) past.endGroup("custom"); // a piece that works is a step to come back to
  if (reasons?.[problem.backend]) {
    notify(`${problem.backend} cannot do this (${reasons[problem.backend]}), so the best one answers.`);
    problem.backend = "";
    past.amend(problem);
  }
  const names = ["", ...new Set([...(able ?? about.backends), ...(problem.backend ? [problem.backend] : [])])];
  if (names.join() !== [...$("backend").options].map((option) => option.value).join()) {
    $("backend").replaceChildren(...names.map((name) => new Option(name || "the best one", name)));
  }
  $("backend").value = problem.backend;
  return error;
}

function share(seen, compare) {
  const [name, text] = seen.mode === "herd" ? ["field.txt", problems.toGrid(seen)] : ["case.json", `${JSON.stringify(problems.toCase(seen))}\n`];
  $("command").textContent = problems.toCommand(seen, compare ? "all" : problem.backend);
  URL.revokeObjectURL($("download").href);
  Object.assign($("download"), { download: name, href: URL.createObjectURL(new Blob([text])), textContent: `Download ${name}` });
}

/** Make the controls say what the problem is. */
function showControls() {
  radio("mode", problem.mode).checked = true;
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.includes(problem.mode);
  $("all-field").hidden ||= Boolean(problem.objective);
  $("paths-field").hidden ||= problem.objective !== "several";
  showTools();
  for (const name of Object.keys(problems.RANGES)) {
    $(name).value = problem[name];
    complain(name, "");
  }
  showFlags();
  for (const name of ["wrap", "own", "objective"]) $(name).value = problem[name];
  $("own-panel").open ||= Boolean(problem.own);
  $("piece").value = about.pieces.includes(problem.piece) ? problem.piece : "";
  $("custom").value = $("piece").value ? "2,5" : problem.piece;
  $("custom-field").hidden = Boolean($("piece").value) || problem.mode === "herd";
}

function showTools() {
  if (problem.mode === "longest") radio("tool", "goal").parentElement.hidden = problem.closed;
  setTool(radio("tool", tool).parentElement.hidden ? firstTool() : tool);
}

function showFlags() {
  for (const name of problems.FLAGS) $(name).checked = problem[name];
}

function complain(name, text) {
  $(`${name}-error`).textContent = text;
  $(name).setAttribute("aria-invalid", Boolean(text));
}

function openAddress() {
  let damage = "";
  typed = null;
  try {
    problem = past.recall();
  } catch (error) {
    [problem, damage] = [problems.blank(), error.message];
  }
  past.remember(problem);
  tool = firstTool();
  showControls();
  ask();
  if (damage) say(`${damage} This is an empty board.`, true);
}

/** Undo (-1) or redo (1). A number that was refused is the latest change, and undoing takes back only that. */
function travel(steps) {
  typed?.();
  problem = past.go(steps < 0 && invalidFields().length ? 0 : steps);
  stroke = null;
  showControls();
  ask(false, STROKE_PAUSE);
}

function edit(target, type, action, group = null, delay = 0) {
  target.addEventListener(type, () => {
    typed?.();
    action(target);
    changed(group, delay);
  });
}

for (const [name, [min, max]] of Object.entries(problems.RANGES)) {
  const input = Object.assign($(name), { min, max });
  let timer;
  const apply = () => {
    clearTimeout(timer);
    if (typed !== apply) return;
    typed = null;
    const fine = problems.inRange(name, input.value) || input.value === `${problem[name]}`;
    complain(name, fine ? "" : `Use a whole number from ${min} to ${max}.`);
    if (fine) problem[name] = Number(input.value);
    changed(name);
  };
  input.addEventListener("input", () => {
    if (typed !== apply) typed?.();
    typed = apply;
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE);
  });
  input.addEventListener("change", apply);
  input.addEventListener("blur", () => past.endGroup());
}
for (const name of problems.FLAGS) {
  edit($(name), "change", (box) => {
    problem[name] = box.checked;
    if (problem.count && problem.cheapest) problem[name === "count" ? "cheapest" : "count"] = false;
    showFlags();
    showTools();
  });
}
for (const name of ["backend", "wrap"]) edit($(name), "change", (select) => (problem[name] = select.value));
for (const input of document.getElementsByName("tool")) {
  input.addEventListener("change", () => {
    setTool(input.value);
    if (prompt(problems.visible(problem), tool)) ask();
  });
}
for (const input of document.getElementsByName("mode")) {
  edit(input, "change", () => {
    Object.assign(problem, { mode: input.value, own: "" });
    tool = firstTool();
    showControls();
  });
}
edit($("custom"), "input", (input) => (problem.piece = input.value), "custom", 300);
edit($("own"), "input", (area) => (problem.own = area.value), "own", 300);
for (const name of ["custom", "own"]) $(name).addEventListener("blur", () => past.endGroup());
edit($("objective"), "change", (select) => {
  problem.objective = select.value;
  showControls();
});
edit($("piece"), "change", (select) => {
  problem.piece = select.value || $("custom").value;
  $("custom-field").hidden = Boolean(select.value);
});
for (const [id, emptied] of [["clear", problems.emptyBoard], ["own-clear", () => ({ own: "" })]]) {
  edit($(id), "click", () => {
    Object.assign(problem, emptied());
    tool = firstTool();
    showControls();
  });
}
function edited() {
  showControls();
  changed();
}
wirePasting(() => problem, edited);
$("compare").addEventListener("click", () => (typed?.(), ask(true)));
$("retry").addEventListener("click", () => (typed?.(), ask(comparing)));
$("undo").addEventListener("click", () => travel(-1));
$("redo").addEventListener("click", () => travel(1));
$("cancel").addEventListener("click", () => {
  asking.abort();
  showWaiting(false);
  say("Cancelled. Retry asks again.");
});
addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!["z", "y"].includes(key) || event.target.matches(SCRATCH)) return;
  event.preventDefault();
  travel(key === "y" || event.shiftKey ? 1 : -1);
});
// The browser's own undo would go on from one field into the others.
addEventListener("beforeinput", (event) => {
  if (event.inputType.startsWith("history") && !event.target.matches(SCRATCH)) event.preventDefault();
});
// A page that grew shorter would scroll, and the board would jump under the pointer.
addEventListener("scroll", () => (document.body.style.minHeight = `${Math.floor(scrollY + innerHeight)}px`));
for (const type of ["pointerup", "keyup"]) addEventListener(type, past.flush);

const about = await (await fetch("api/about")).json();
$("piece").append(...about.pieces.map((name) => new Option(name)), new Option("other…", ""));
addEventListener("popstate", openAddress);
openAddress();
