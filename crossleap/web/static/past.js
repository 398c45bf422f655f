// Undo and redo. The browser keeps too few entries for that, so it holds only the present problem.

import { fromAddress, toAddress, visible } from "./problem.js";

const PAUSE = 150; // browsers refuse to rewrite the address much more often
const entries = [];
let present = -1;
let group = null;
let timer = null;

const text = (problem) => JSON.stringify(problem, (_, value) => (value instanceof Set || value instanceof Map ? [...value] : value));

export const canUndo = () => present > 0;
export const canRedo = () => present < entries.length - 1;

/** Write the address now, if it is due to be written. */
export function flush() {
  if (timer === null) return;
  clearTimeout(timer);
  timer = null;
  history.replaceState({ entry: entries[present] }, "", toAddress(visible(entries[present])));
}

function writeSoon() {
  clearTimeout(timer);
  timer = setTimeout(flush, PAUSE);
}

/** Changes in a row with the same `name`, such as one stroke or one number being typed, are one. */
export function remember(problem, name = null) {
  if (present >= 0 && text(entries[present]) === text(problem)) return;
  const continues = name !== null && name === group;
  group = name;
  if (!continues) present += 1;
  entries.splice(present, Infinity, structuredClone(problem));
  writeSoon();
  if (!continues) flush();
}

/** Correct the present entry, with no step to undo. */
export function amend(problem) {
  entries[present] = structuredClone(problem);
  writeSoon();
}

/** With a `name`, only that group is ended. */
export function endGroup(name = group) {
  if (name === group) group = null;
}

/** Go back (-1), go forward (1) or stay (0), and return the problem there. */
export function go(steps) {
  present = Math.min(Math.max(present + steps, 0), entries.length - 1);
  group = null;
  writeSoon();
  return structuredClone(entries[present]);
}

/** The problem that the browser has come to. Throws if its address is damaged. */
export function recall() {
  clearTimeout(timer);
  timer = null;
  return history.state?.entry ? structuredClone(history.state.entry) : fromAddress(location.hash);
}
