// Draws a position. The library says which cells make which move; a click only names a cell.

import { box, make, range } from "../core/dom.js";
import { say } from "../core/words.js";
import { splitting, taking } from "./amounts.js";

/**
 * @typedef {[board: number, cell: number]} Cell
 * @typedef {{ typed: string, action: string, keys: Cell[], cells: Cell[] }} Click
 * @typedef {{ kind: "grid" | "stones" | "pins" | "amount" | "row" | "tiles", cells: string[], columns?: number,
 *   part: number, heap: number }} Board
 * @typedef {{ games: { game: string, rule: string, is_rule: boolean }[], start: string[], position: string[],
 *   boards: Board[], played: Click[], clicks: Click[], has_more_moves: boolean, misere: boolean }} Scene
 * @typedef {object} Table What the boards are drawn from.
 * @property {Scene} scene
 * @property {Click[]} clicks The person's moves, of which there are none in grundy's turn.
 * @property {string[]} chosen The cells that have been clicked toward a move.
 * @property {Click | null | undefined} hint
 * @property {(index: number) => boolean} isYours Whose the move with this index was.
 * @property {(cell: string) => void} press
 * @property {(text: string) => void} play
 * @property {number} [group] The size of the groups that show a remainder.
 */

/** @param {Cell[] | undefined} cells */
export const ids = (cells = []) => cells.map(String);

/** @param {number} column @returns {string} */
const letter = (column) =>
  (column < 26 ? "" : letter(Math.floor(column / 26) - 1)) +
  String.fromCharCode(97 + (column % 26));

/** @param {Record<string, unknown>} looks */
export const classes = (looks) =>
  Object.keys(looks)
    .filter((name) => looks[name])
    .join(" ");

/** A grid of `columns` cells, after one of names. @param {number} columns @param {Node[]} cells */
export function grid(columns, cells) {
  const drawn = box("grid", ...cells);
  drawn.style.setProperty("--columns", String(columns));
  return box("scroll", drawn);
}

/** @param {string | number} name */
export const axis = (name) => make("span", { className: "axis", ariaHidden: "true" }, String(name));

/** @param {Table} table */
export function drawBoards(table) {
  const { scene, clicks, chosen, hint } = table;
  const live = new Map(clicks.flatMap((click) => ids(click.keys).map((id) => [id, click])));
  const isOnGrid = hint?.keys.some(([at]) => scene.boards[at].kind === "grid");
  const [hinted, last] = [
    ids(isOnGrid ? hint?.keys : hint?.cells),
    ids(scene.played.at(-1)?.cells),
  ];

  /** @param {string} id @param {string} label @param {Record<string, unknown>} looks @param {string} [text] */
  const cell = (id, label, looks, text) =>
    make(
      "button",
      {
        type: "button",
        className: classes({
          cell: true,
          hinted: hinted.includes(id),
          last: last.includes(id),
          ...looks,
        }),
        dataset: { id },
        ariaLabel: hinted.includes(id) ? say("hinted", label) : label,
        ariaDisabled: String(!live.has(id)),
        ariaPressed: looks.stone ? null : String(chosen.includes(id)),
        onclick: () => live.has(id) && table.press(id),
      },
      text,
    );

  /** @param {Board} board @param {Node} pieces */
  const row = ({ heap, cells }, pieces) =>
    box("heap", box("heap-name", `${say("heap", heap)} `, make("b", {}, `(${cells[0]})`)), pieces);

  /** @type {Record<Board["kind"], (board: Board, at: number) => Node | false>} */
  const drawings = {
    stones(board, at) {
      const size = Number(board.cells[0]);
      const stones = range(size).map((left) =>
        cell(`${at},${left}`, say("take", size - left, board.heap), { stone: true }),
      );
      const taken = last.filter((id) => id.startsWith(`${at},`)).map(() => box("stone gone"));
      const { group } = table;
      const groups = range(group ? Math.ceil(size / group) : 0).map(() => stones.splice(0, group));
      const grouped = groups.map((members) =>
        box(members.length === group ? "group" : "group rest", ...members),
      );
      return row(board, box("stones", ...grouped, ...stones, ...taken));
    },
    pins(board, at) {
      const pins = range(Number(board.cells[0])).map((pin) =>
        cell(`${at},${pin}`, say("pin", pin + 1, board.heap), { pin: true }),
      );
      return pins.length > 0 && row(board, box("scroll pins", ...pins));
    },
    amount: (board) => row(board, taking(table.play, board.heap)),
    row: (board) => row(board, splitting(table.play, board.heap, BigInt(board.cells[0]))),
    tiles(board, at) {
      const isNumbered = board.cells.length > 1 && scene.clicks.some(({ keys }) => keys.length > 0);
      const tiles = board.cells.map((text, place) =>
        box(
          "tile",
          cell(`${at},${place}`, say("tile", place + 1, text), {}, text),
          isNumbered && axis(place + 1),
        ),
      );
      return named(board, box("tiles", ...tiles, tiles.length === 0 && box("muted", say("empty"))));
    },
    grid(board, at) {
      const { columns = 1, cells: marks } = board;
      const isChomp = scene.games.some(({ game }) => game === "chomp") && marks[0] === "P";
      const movers = new Map(
        scene.played.flatMap(({ keys }, index) => ids(keys).map((id) => [id, index])),
      );
      const drawn = marks.flatMap((mark, place) => {
        const [id, name] = [
          `${at},${place}`,
          letter(place % columns) + (Math.floor(place / columns) + 1),
        ];
        const mover = mark === "." || isChomp ? undefined : movers.get(id);
        const isJoined = (step = 0) =>
          mover !== undefined && mark === "#" && movers.get(`${at},${place + step}`) === mover;
        const looks = {
          taken: mark === "#",
          gone: mark === " ",
          [table.isYours(mover ?? 0) ? "yours" : "theirs"]: mover !== undefined,
          "joins-right": (place + 1) % columns > 0 && isJoined(1),
          "joins-down": isJoined(columns),
        };
        const text = isChomp && place === 0 ? "☠" : ".# ".includes(mark) ? "" : mark;
        const label = text
          ? say("markedCell", name, text)
          : say(mark === "." ? "cell" : "takenCell", name);
        return [
          ...(place % columns === 0 ? [axis(place / columns + 1)] : []),
          cell(id, label, looks, text),
        ];
      });
      return named(
        board,
        grid(columns, [axis(""), ...range(columns).map(letter).map(axis), ...drawn]),
      );
    },
  };

  /** Moves name a part by its number, if there are several. @param {Board} board @param {Node} pieces */
  const named = ({ part, heap, kind, cells }, pieces) => {
    const isHeap =
      kind === "tiles" && cells.length === 1 && !scene.games.some((game) => game.is_rule);
    const name = box("heap-name", isHeap ? say("heap", heap) : say("part", part));
    return scene.boards.length > 1 ? box("heap", name, pieces) : pieces;
  };

  return scene.boards.map((board, at) => drawings[board.kind](board, at));
}
