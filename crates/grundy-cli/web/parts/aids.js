// What the three main games have beside their stones: Wythoff's queen, and Nim's binary columns.

import { box, make, range } from "../core/dom.js";
import { joined, say } from "../core/words.js";
import { taking } from "./amounts.js";
import { axis, classes, grid } from "./boards.js";

export const LONGEST_SIDE = 40;
const MOST_BITS = 10;

/** The game's name, if the position is one of a single game. @param {import("./boards.js").Scene} scene */
export const soleGame = ({ games }) =>
  games.length === 1 ? games[0].game.replace("misere-", "") : "";

/** @param {import("./boards.js").Scene} scene */
const isWythoff = (scene) => soleGame(scene) === "wythoff" && scene.position.length === 2;

/** @param {import("./boards.js").Scene} scene */
export const hasQueen = (scene) =>
  isWythoff(scene) && scene.position.every((heap) => Number(heap) <= LONGEST_SIDE);

/**
 * Wythoff's two heaps as a queen on a board, or if they are too large, a field for a take from both.
 * @param {import("./boards.js").Table} table @param {number[] | undefined} entries Those of its table.
 */
export function queenBoard(table, entries) {
  const { scene, clicks, hint } = table;
  if (!isWythoff(scene)) return false;
  if (!hasQueen(scene))
    return box("heap", box("heap-name", say("bothHeaps")), taking(table.play, "both"));
  const [width, height] = scene.start.map((side) => Math.min(Number(side), LONGEST_SIDE) + 1);
  const heaps = scene.position.map(Number);
  /** Where a move takes the queen, or with `sign` 1, took her from. @param {import("./boards.js").Click} click */
  const end = ({ cells }, sign = -1) =>
    String(heaps.map((size, heap) => size + sign * cells.filter(([at]) => at === heap).length));
  const moves = new Map(clicks.map((click) => [end(click), click]));
  const last = scene.played.at(-1);
  const cell = (/** @type {number} */ x, /** @type {number} */ y) => {
    const [id, loses] = [`${x},${y}`, entries?.[x * (LONGEST_SIDE + 1) + y] === 0];
    const [move, queen, hinted] = [moves.get(id), id === String(heaps), hint && end(hint) === id];
    const className = classes({
      cell: true,
      queen,
      losing: loses,
      hinted,
      last: last && end(last, 1) === id && !queen,
    });
    if (!move) return make("span", { className, ariaHidden: "true" }, queen && "♛");
    const label = say(loses ? "queenToLosing" : "queenTo", `${x}, ${y}`);
    const [ariaLabel, onclick] = [
      hinted ? say("hinted", label) : label,
      () => table.play(move.typed),
    ];
    return make("button", {
      className,
      ariaLabel,
      onclick,
      ariaDisabled: "false",
      dataset: { id: `queen ${id}` },
    });
  };
  const rows = range(height)
    .reverse()
    .flatMap((y) => [axis(y), ...range(width).map((x) => cell(x, y))]);
  const board = grid(width, [...rows, axis(""), ...range(width).map(axis)]);
  requestAnimationFrame(
    () =>
      (board.scrollLeft = ((heaps[0] + 3) / (width + 1)) * board.scrollWidth - board.clientWidth),
  );
  board.tabIndex = 0;
  return box(
    "stack close",
    box("muted", joined(say("queenHelp"), entries && say("dotsLose"))),
    board,
  );
}

/** The heaps in binary, over their xor. @param {string[]} position */
export function binaryColumns(position) {
  if (position.some((heap) => !(Number(heap) < 2 ** MOST_BITS))) return false;
  const heaps = position.map(Number);
  const sum = heaps.reduce((x, y) => x ^ y, 0);
  const width = Math.max(...heaps.map((heap) => heap.toString(2).length));
  const bits = (/** @type {number} */ number) => [...number.toString(2).padStart(width, "0")];
  const row = (/** @type {string} */ name, /** @type {number} */ number) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...bits(number).map((bit, at) =>
        make("td", { className: bits(sum)[at] === "1" ? "odd" : "" }, bit),
      ),
    );
  return make(
    "table",
    { className: "bits" },
    ...heaps.map((heap) => row(String(heap), heap)),
    row("xor", sum),
  );
}
