// From clicked cells to a move.

import { box, button } from "../core/dom.js";
import { paragraph, say } from "../core/words.js";
import { ids } from "./boards.js";

/** @typedef {import("./boards.js").Click} Click */

const MOST_OFFERED = 60;

/** The moves that use all of `chosen`, each once, with the smallest first. @param {Click[]} clicks @param {string[]} chosen */
function fitting(clicks, chosen) {
  const found = clicks.filter(({ keys }) => chosen.every((cell) => ids(keys).includes(cell)));
  if (chosen.length > 0) found.sort((x, y) => x.keys.length - y.keys.length);
  const seen = new Set();
  return found.filter(({ typed }) => !seen.has(typed) && seen.add(typed));
}

/**
 * What a click on `cell` leads to: the move, once no other fits, or else the cells that are chosen.
 * A second click on a cell makes the one move of just the chosen cells, or else lets the cell go.
 * @param {Click[]} clicks @param {string[]} before @param {string} cell
 * @returns {{ move?: Click, chosen: string[] }}
 */
export function afterPress(clicks, before, cell) {
  const isAgain = before.includes(cell);
  const joined = isAgain ? before : [...before, cell];
  const chosen = fitting(clicks, joined).length > 0 ? joined : [cell];
  const moves = fitting(clicks, chosen);
  const exact = moves.filter(({ keys }) => keys.length === chosen.length);
  if (exact.length === 1 && (isAgain || moves.length === 1)) return { move: exact[0], chosen: [] };
  return { chosen: isAgain ? before.filter((other) => other !== cell) : chosen };
}

/**
 * Buttons for the moves that fit the chosen cells. With none chosen, they are all the moves, if those
 * are not plain from the board.
 * @param {import("./boards.js").Table} table @param {() => void} clear
 */
export function offers({ scene, clicks, chosen, play }, clear) {
  const isPlain =
    scene.boards.length > 0 &&
    scene.boards.every(({ kind, cells }) => kind !== "tiles" || cells.length > 2);
  const isOffered = (/** @type {Click} */ { keys }) =>
    chosen.length > 0 ||
    !isPlain ||
    (keys.length === 0 && scene.boards.some(({ kind }) => kind === "tiles"));
  const moves = fitting(clicks.filter(isOffered), chosen);
  const hasFields = scene.boards.some(({ kind }) => kind === "amount" || kind === "row");
  return [
    moves.length > 0 &&
      box(
        "row offers",
        ...moves
          .slice(0, MOST_OFFERED)
          .map(({ typed, action }) => button(action, () => play(typed), typed)),
        chosen.length > 0 && button(say("clear"), clear),
      ),
    (moves.length > MOST_OFFERED || (scene.has_more_moves && !hasFields)) &&
      paragraph(say("moreMoves"), "muted"),
  ];
}
