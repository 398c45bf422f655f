// The panel that reads a pasted map, field or puzzle. The reader's questions become buttons.

import { $, button, notify, post } from "./display.js";
import { emptyBoard, squareOf } from "./problem.js";
import { choosePuzzle } from "./puzzles.js";
import { capital } from "./wording.js";

const WALKERS = { wazir: "walks", king: "walks diagonally too", knight: "jumps the walls" };

/** `current()` gives the problem, and `edited()` is called when it has been changed. */
export function wirePasting(current, edited) {
  async function read(kind, chosen = "") {
    const body = { text: $("map").value, options: `${$("legend").value} ${chosen}`, kind };
    const map = await post("map", body).catch(() => ({ error: "the server does not answer" }));
    const offer = (choices = []) => choices.map(({ meaning, options }) => button(capital(meaning), () => read(kind, `${chosen} ${options}`)));
    $("map-error").replaceChildren(...(map.error ? [`${capital(map.error)}. `, ...offer(map.choices)] : []));
    if (map.error) return $("map-error").scrollIntoView({ block: "nearest" });
    const notes = map.notes.flatMap((note, i) => [`${capital(note)}. `, ...offer(map.choices[i])]);
    const isMaze = kind === "map" && map.walls.length && current().mode !== "tour";
    // The page begins with a knight, which would jump a maze's walls.
    if (!isMaze || current().piece !== "knight") return use(kind, map, notes);
    const walkers = Object.entries(WALKERS).map(([piece, words]) => button(`The ${piece}, which ${words}`, () => {
      $("map-error").replaceChildren();
      current().piece = piece;
      use(kind, map, notes);
    }));
    $("map-error").replaceChildren("What moves in this maze? ", ...walkers);
    $("map-error").scrollIntoView({ block: "nearest" });
  }

  function use(kind, map, notes) {
    lay(current(), map);
    if (kind === "clues") notes.push(...choosePuzzle(current(), map.clues, edited));
    edited();
    notify(...notes);
    for (const part of ["notice", "frame"]) $(part).scrollIntoView({ block: "nearest" });
  }

  $("map-use").addEventListener("click", () => read(current().mode === "herd" ? "field" : "map"));
  $("clues-use").addEventListener("click", () => read("clues"));
}

function lay(problem, map) {
  Object.assign(problem, emptyBoard(), { rows: map.shape[0], cols: map.shape[1], turns: map.turns ?? problem.turns });
  const squares = (pairs = []) => pairs.map((pair) => squareOf(problem, pair));
  Object.assign(problem, { walls: new Set(squares(map.walls)), start: squares(map.starts) });
  for (const name of ["goals", "shepherd", "sheep", "wolves"]) problem[name] = squares(map[name]);
  problem.clues = new Map((map.clues ?? []).map(([number, pair]) => [squareOf(problem, pair), number]));
}
