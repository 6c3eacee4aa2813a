// Makes a board one stop for the Tab key, within which the arrow keys go from cell to cell.

import { all } from "../core/dom.js";

/** @type {Record<string, [number, number]>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLElement} board */
const cellsOf = (board) => all("button.cell", board);

/** The cell that Tab reaches: the one in focus, or else one that makes a move. @param {HTMLElement} board */
export function chooseStop(board) {
  const cells = cellsOf(board);
  const stop =
    cells.find((cell) => cell === document.activeElement) ??
    cells.find((cell) => cell.ariaDisabled === "false") ??
    cells[0];
  for (const cell of cells) cell.tabIndex = cell === stop ? 0 : -1;
  return stop;
}

/** @param {HTMLElement} board */
export function rove(board) {
  board.addEventListener("focusin", () => chooseStop(board));
  board.addEventListener("keydown", (event) => {
    const [from, direction] = [/** @type {HTMLElement} */ (event.target), DIRECTIONS[event.key]];
    if (!direction || !from.matches("button.cell")) return;
    event.preventDefault();
    const here = from.getBoundingClientRect();
    const ahead = cellsOf(board).flatMap((cell) => {
      const there = cell.getBoundingClientRect();
      const [dx, dy] = [there.x - here.x, there.y - here.y];
      const [forward, aside] = [
        dx * direction[0] + dy * direction[1],
        Math.abs(dx * direction[1] + dy * direction[0]),
      ];
      return forward > 2 ? [{ cell, distance: forward + 3 * aside }] : [];
    });
    ahead.sort((x, y) => x.distance - y.distance)[0]?.cell.focus();
  });
}
