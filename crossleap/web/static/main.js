// Wires the controls to the problem, and the problem to the server.

import { Board } from "./board.js";
import * as problems from "./problem.js";
import { timeline, view, wording } from "./views.js";

const $ = (id) => document.getElementById(id);
const radio = (name, value) => document.querySelector(`[name="${name}"][value="${value}"]`);
const FIRST_TOOL = { path: "route", reach: "route", tour: "start", herd: "shepherd" };

let problem = problems.blank();
let tool = "route";
let reply = null;
let asking = null; // the AbortController of the one request whose reply still matters
let step = 0;
let playing = null;
let walling = true; // whether the stroke under way adds walls or removes them

const board = new Board($("board"), $("overlay"), { press, drag: paint });

function press(square) {
  if (tool === "wall") {
    walling = !problem.walls.has(square);
    return paint(square);
  }
  problem.walls.delete(square);
  const without = (list) => list.filter((other) => other !== square);
  const toggled = (list) => (list.includes(square) ? without(list) : [...list, square]);
  if (tool === "route") problem[problem.start.length ? "goals" : "start"] = [square];
  else if (tool === "goal") problem.goals = toggled(problem.goals);
  else if (tool === "start") problem.start = problem.start[0] === square ? [] : [square];
  else {
    const placed = tool === "shepherd" ? [square] : toggled(problem[tool]);
    for (const who of ["shepherd", "sheep", "wolves"]) problem[who] = who === tool ? placed : without(problem[who]);
    if (tool === "shepherd" && !problem.sheep.length) setTool("sheep");
  }
  changed();
}

function paint(square) {
  problems.setWall(problem, square, walling);
  changed(false, 120);
}

function setTool(name) {
  tool = name;
  radio("tool", name).checked = true;
  board.setPainting(name === "wall");
}

function say(text, bad = false) {
  $("status").textContent = text;
  $("status").classList.toggle("bad", bad);
}

function whatIsMissing() {
  if (problem.mode === "herd") return problem.shepherd.length ? "" : "Click a square to place the shepherd.";
  if (problem.mode === "tour") return "";
  if (!problem.start.length) return "Click a square to place the piece.";
  return problem.goals.length ? "" : "Now click a target.";
}

/** Forget the old answer, show the problem as it now is, and ask again after `delay` ms. */
async function changed(compare = false, delay = 0) {
  asking?.abort();
  const mine = (asking = new AbortController());
  const missing = whatIsMissing();
  showReply(null);
  $("compare").disabled = $("share").hidden = Boolean(missing);
  $("cancel").hidden = true;
  say(missing || "Solving…");
  if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
  if (mine.signal.aborted) return;
  history.replaceState(null, "", problems.toAddress(problem));
  if (missing) return;
  const backend = compare ? "all" : problem.backend || null;
  const herd = problem.mode === "herd";
  const body = herd ? { grid: problems.toGrid(problem), turns: problem.turns } : { case: problems.toCase(problem) };
  share(backend, herd ? "field.txt" : "case.json", body.grid ?? `${JSON.stringify(body.case)}\n`);
  const slow = setTimeout(() => ($("cancel").hidden = mine.signal.aborted), 300);
  try {
    const request = { method: "POST", signal: mine.signal, headers: { "Content-Type": "application/json" } };
    const response = await fetch(herd ? "api/herd" : "api/solve", { ...request, body: JSON.stringify({ ...body, backend }) });
    const answer = await response.json();
    if (mine.signal.aborted) return;
    if (response.ok) showReply(answer, compare);
    else say(answer.error, true);
  } catch {
    if (!mine.signal.aborted) say("The server does not answer. Is crossleap serve still running?", true);
  } finally {
    clearTimeout(slow);
    if (asking === mine) $("cancel").hidden = true;
  }
}

function share(backend, name, text) {
  $("command").textContent = problems.toCommand(problem, backend);
  URL.revokeObjectURL($("download").href);
  Object.assign($("download"), { download: name, href: URL.createObjectURL(new Blob([text])), textContent: `Download ${name}` });
}

function showReply(answer, compare = false) {
  reply = answer;
  const words = answer && wording(problem, answer);
  $("reason").textContent = words?.reason ?? "";
  $("comparison").hidden = !(words && (compare || answer.faults?.length));
  if (words) {
    say(words.headline, words.bad);
    const body = $("comparison").querySelector("tbody");
    body.replaceChildren();
    for (const cells of words.rows) {
      const row = body.insertRow();
      for (const text of cells) row.insertCell().textContent = text;
    }
    $("agreement").textContent = words.agreement;
    $("agreement").classList.toggle("bad", words.bad);
  }
  const { last, first } = timeline(problem, reply);
  $("player").hidden = !last;
  $("step").max = last;
  pause();
  // A herd opens on its first turn, where the next click will place someone.
  goTo(first || problem.mode === "herd" ? 0 : last);
}

function goTo(wanted) {
  const { last, name } = timeline(problem, reply);
  $("step").value = step = Math.min(Math.max(wanted, 0), last);
  $("step-label").textContent = name?.(step) ?? "";
  board.resize(problem.rows, problem.cols);
  board.show(view(problem, reply, step));
  if (step === last) pause();
}

function pause() {
  clearInterval(playing);
  playing = null;
  $("play").textContent = "Play";
}

function play() {
  if (playing) return pause();
  const { last } = timeline(problem, reply);
  if (step === last) goTo(0);
  $("play").textContent = "Pause";
  const stride = Math.ceil(last / 600);
  playing = setInterval(() => goTo(step + stride), Math.min(500, Math.max(50, 12000 / last)));
}

/** Make the controls say what the problem is. */
function showControls() {
  radio("mode", problem.mode).checked = true;
  for (const part of document.querySelectorAll("[data-modes]")) part.hidden = !part.dataset.modes.includes(problem.mode);
  if (radio("tool", tool).parentElement.hidden) tool = FIRST_TOOL[problem.mode];
  setTool(tool);
  for (const name of Object.keys(problems.RANGES)) {
    $(name).value = problem[name];
    complain(name, "");
  }
  for (const name of ["all", "within", "closed"]) $(name).checked = problem[name];
  const listed = (id, value) => [...$(id).options].some((option) => option.value === value);
  if (!listed("backend", problem.backend)) $("backend").add(new Option(problem.backend));
  $("backend").value = problem.backend;
  $("piece").value = listed("piece", problem.piece) ? problem.piece : "";
  $("custom").value = $("piece").value ? "2,5" : problem.piece;
  $("custom-field").hidden = Boolean($("piece").value) || problem.mode === "herd";
}

function complain(name, text) {
  $(`${name}-error`).textContent = text;
  $(name).setAttribute("aria-invalid", Boolean(text));
}

function openAddress() {
  let damage = "";
  try {
    problem = problems.fromAddress(location.hash);
  } catch (error) {
    [problem, damage] = [problems.blank(), error.message];
  }
  showControls();
  changed();
  if (damage) say(`${damage} This is an empty board.`, true);
}

function listen(target, type, action, delay = 0) {
  target.addEventListener(type, (event) => action(event.target) !== false && changed(false, delay));
}

for (const [name, [min, max]] of Object.entries(problems.RANGES)) {
  Object.assign($(name), { min, max });
  const accept = ({ value }) => {
    const fine = problems.inRange(name, value);
    complain(name, fine ? "" : `Use a whole number from ${min} to ${max}.`);
    if (!fine || Number(value) === problem[name]) return false;
    problem = problems.resized(problem, { [name]: Number(value) });
  };
  // Typing 100 passes through 10, which would cut squares off the board: wait for a pause.
  let typing;
  $(name).addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(() => accept($(name)) !== false && changed(), 500);
  });
  listen($(name), "change", accept);
}
for (const name of ["all", "within", "closed"]) listen($(name), "change", (box) => void (problem[name] = box.checked));
for (const input of document.getElementsByName("tool")) input.addEventListener("change", () => setTool(input.value));
for (const input of document.getElementsByName("mode")) {
  listen(input, "change", () => {
    problem.mode = input.value;
    tool = FIRST_TOOL[problem.mode];
    showControls();
  });
}
listen($("backend"), "change", (select) => void (problem.backend = select.value));
listen($("custom"), "input", (input) => void (problem.piece = input.value), 300);
listen($("piece"), "change", (select) => {
  problem.piece = select.value || $("custom").value;
  $("custom-field").hidden = Boolean(select.value);
});
listen($("again"), "click", () => {
  Object.assign(problem, problems.emptyBoard());
  setTool(FIRST_TOOL[problem.mode]);
});
$("compare").addEventListener("click", () => changed(true));
$("cancel").addEventListener("click", () => {
  asking.abort();
  say("Cancelled.");
});
$("play").addEventListener("click", play);
$("back").addEventListener("click", () => (pause(), goTo(step - 1)));
$("forward").addEventListener("click", () => (pause(), goTo(step + 1)));
$("step").addEventListener("input", () => (pause(), goTo(Number($("step").value))));
addEventListener("hashchange", openAddress);

const about = await (await fetch("api/about")).json();
$("piece").append(...about.pieces.map((name) => new Option(name)), new Option("other…", ""));
$("backend").append(new Option("the best one", ""), ...about.backends.map((name) => new Option(name)));
openAddress();
