// Shows a problem and its reply: the words, the board, the key and the player.

import { timeline, view } from "./views.js";

export const $ = (id) => document.getElementById(id);

/** The status keeps its height, so that the board stays still. What does not fit is repeated below the board. */
export function say(text, bad = false) {
  const status = Object.assign($("status"), { textContent: text });
  $("whole").textContent = status.scrollHeight > status.clientHeight + 4 ? text : "";
  for (const part of [status, $("whole")]) part.classList.toggle("bad", bad);
}

/** Show words and buttons under the board, in place of the last ones. */
export const notify = (...parts) => $("notice").replaceChildren(...parts);

export function button(text, action) {
  return Object.assign(document.createElement("button"), { textContent: text, onclick: action });
}

const SERVER_FAULT = 500;
const FAULT = "crossleap failed on this problem, which is a fault of its own. The terminal that runs it has the details";

export async function post(route, body, signal) {
  const request = { method: "POST", signal, headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${route}`, request);
  return response.status === SERVER_FAULT ? { error: FAULT } : response.json();
}
export class Display {
  constructor(board) {
    Object.assign(this, { board, step: 0, playing: null });
    const go = (wanted) => () => {
      this.pause();
      this.goTo(wanted());
    };
    $("play").addEventListener("click", () => this.play());
    $("back").addEventListener("click", go(() => this.step - 1));
    $("forward").addEventListener("click", go(() => this.step + 1));
    $("step").addEventListener("input", go(() => Number($("step").value)));
  }

  /** With no reply, only the problem. */
  show(problem, reply = null, words = null, compared = false) {
    Object.assign(this, { problem, reply });
    $("reason").textContent = words?.reason ?? "";
    $("formal").hidden = !words?.formal;
    $("formal-reason").textContent = words?.formal ?? "";
    $("comparison").hidden = !(words?.rows.length && (compared || words.tone === "bad"));
    const body = $("comparison").querySelector("tbody");
    body.replaceChildren();
    for (const { cells, bad } of words?.rows ?? []) {
      const row = body.insertRow();
      row.classList.toggle("bad", Boolean(bad));
      for (const text of cells) row.insertCell().textContent = text;
    }
    Object.assign($("agreement"), { textContent: words?.agreement ?? "", className: words?.tone ?? "" });
    if (words) say(words.headline, words.bad);
    const { last, first } = timeline(problem, reply);
    $("player").classList.toggle("idle", !last && !reply?.history);
    $("step").max = last;
    this.pause();
    this.goTo(first ? 0 : last);
    if (compared) $("comparison").scrollIntoView({ block: "nearest" });
  }

  goTo(wanted) {
    const { last, name } = timeline(this.problem, this.reply);
    $("step").value = this.step = Math.min(Math.max(wanted, 0), last);
    $("step-label").textContent = name?.(this.step) ?? "";
    const seen = view(this.problem, this.reply, this.step);
    this.board.resize(this.problem.rows, this.problem.cols);
    this.board.show(seen);
    $("key").replaceChildren(...seen.key.map(([kind, text]) => Object.assign(document.createElement("li"), { className: `key-${kind}`, textContent: text })));
    if (this.step === last) this.pause();
  }

  pause() {
    clearInterval(this.playing);
    this.playing = null;
    $("play").textContent = "Play";
  }

  play() {
    if (this.playing) return this.pause();
    const { last } = timeline(this.problem, this.reply);
    if (this.step === last) this.goTo(0);
    $("play").textContent = "Pause";
    const stride = Math.ceil(last / 600);
    this.playing = setInterval(() => this.goTo(this.step + stride), Math.min(500, Math.max(50, 12000 / last)));
  }
}
