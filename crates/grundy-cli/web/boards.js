// Draws positions. The server says which moves are legal; a click only names one.

import { make, range } from "./dom.js";
import { say } from "./words.js";

/**
 * @typedef {{ action: string, to: string[], typed?: string }} Step
 * @typedef {object} Scene
 * @property {string[]} start
 * @property {string[]} position
 * @property {Step[]} legal
 * @property {(text: string) => void} play
 * @property {number} [group] The size of the groups that show a remainder.
 * @property {(x: number, y: number) => boolean} [loses]
 * @typedef {(scene: Scene) => Node[] | null} Drawing It is null for a position that is too large.
 */

const MOST_STONES = 200;
const LONGEST_SIDE = 30;

/** @param {Scene} scene @param {(string | number)[]} to */
const allows = (scene, to) => scene.legal.some((step) => step.to.join(" ") === to.join(" "));

/** @param {Scene} scene */
function heapsOf(scene) {
  const heaps = scene.position.map(Number);
  return heaps.reduce((sum, heap) => sum + Math.max(heap, 1), 0) <= MOST_STONES ? heaps : null;
}

/** @param {number} index @param {number} size @param {string} className @param {Node[]} pieces */
function heapRow(index, size, className, pieces) {
  const name = make(
    "span",
    { className: "heap-name" },
    `${say("heap", index + 1)} `,
    make("b", {}, `(${size})`),
  );
  return make("div", { className: "heap" }, name, make("div", { className }, ...pieces));
}

/** @param {number} columns @param {Node[]} cells */
function grid(columns, cells) {
  const drawn = make("div", { className: "grid" }, ...cells);
  drawn.style.setProperty("--columns", String(columns));
  return drawn;
}

/** @param {number} row @param {number} column */
const cellName = (row, column) => `${String.fromCharCode(97 + column)}${row + 1}`;

/**
 * A move of two clicks. `finish` returns whether the pair was one; if not, the second starts anew.
 * @template Item
 * @param {(first: Item, second: Item) => boolean} finish
 */
function pairing(finish) {
  /** @type {{ item: Item, button: HTMLElement } | undefined} */
  let held;
  return (/** @type {Item} */ item) => (/** @type {Event} */ event) => {
    const [before, button] = [held, /** @type {HTMLElement} */ (event.currentTarget)];
    if (before) before.button.ariaPressed = "false";
    held =
      before && (finish(before.item, item) || before.button === button)
        ? undefined
        : { item, button };
    if (held) button.ariaPressed = "true";
  };
}

/** @type {Drawing} */
export function stones(scene) {
  const heaps = heapsOf(scene);
  return (
    heaps &&
    heaps.map((size, index) => {
      const buttons = range(size).map((left) => {
        const to = heaps.with(index, left);
        const onclick = () => scene.play(`to ${to.join(" ")}`);
        return make("button", {
          className: "stone",
          ariaLabel: say("take", size - left, index + 1),
          disabled: !allows(scene, to),
          onclick,
        });
      });
      const { group } = scene;
      if (!group) return heapRow(index, size, "stones takes", buttons);
      const groups = range(Math.ceil(size / group)).map((at) =>
        buttons.slice(at * group, (at + 1) * group),
      );
      return heapRow(
        index,
        size,
        "stones takes",
        groups.map((members) =>
          make("span", { className: members.length < group ? "group rest" : "group" }, ...members),
        ),
      );
    })
  );
}

/** @type {Drawing} */
export function queen(scene) {
  const [[width, height], [across, up]] = [
    scene.start.map((side) => Number(side) + 1),
    scene.position.map(Number),
  ];
  if (scene.position.length !== 2 || Math.max(width, height) > LONGEST_SIDE) return stones(scene);
  const cells = range(width * height).map((at) => {
    const [x, y] = [at % width, height - 1 - Math.floor(at / width)];
    const [isQueen, loses] = [x === across && y === up, scene.loses?.(x, y)];
    const className = `cell${isQueen ? " queen" : ""}${loses ? " losing" : ""}`;
    const ariaLabel = say("queenTo", `${x}, ${y}`) + (loses ? ` (${say("losingCell")})` : "");
    const disabled = !allows(scene, [x, y]);
    return make(
      "button",
      {
        className,
        ariaLabel,
        title: `${x}, ${y}`,
        disabled,
        ariaHidden: String(disabled),
        onclick: () => scene.play(`to ${x} ${y}`),
      },
      isQueen && "♛",
    );
  });
  return [...(stones(scene) ?? []), grid(width, cells)];
}

/** @type {Drawing} */
export function pins(scene) {
  const heaps = heapsOf(scene);
  if (!heaps) return null;
  const click = pairing((/** @type {number[]} */ [row, pin], [otherRow, other]) => {
    if (row !== otherRow || Math.abs(pin - other) > 1) return false;
    scene.play(
      `to ${heaps.toSpliced(row, 1, Math.min(pin, other), heaps[row] - 1 - Math.max(pin, other)).join(" ")}`,
    );
    return true;
  });
  const pin = (/** @type {number} */ row, /** @type {number} */ at) =>
    make("button", {
      className: "stone pin",
      ariaLabel: say("pin", at + 1, row + 1),
      ariaPressed: "false",
      onclick: click([row, at]),
    });
  return heaps.flatMap((size, row) =>
    size
      ? [
          heapRow(
            row,
            size,
            "stones",
            range(size).map((at) => pin(row, at)),
          ),
        ]
      : [],
  );
}

/** @type {Drawing} */
export function dominoes(scene) {
  const [word, ...others] = scene.position;
  const [height, width] = word.split("x").map(Number);
  const rows = word.includes("x") ? range(height).map(() => ".".repeat(width)) : word.split("/");
  if (others.length > 0 || rows.length === 0 || rows[0].length > 26) return null;
  const covering = (/** @type {string[]} */ ...names) =>
    scene.legal.find(({ action }) => names.every((name) => action.split(" ").includes(name)));
  const click = pairing((/** @type {string} */ first, second) => {
    const step = first === second ? undefined : covering(first, second);
    if (step) scene.play(step.action);
    return Boolean(step);
  });
  const cells = rows.flatMap((marks, row) =>
    [...marks].map((mark, column) => {
      const name = cellName(row, column);
      return make("button", {
        className: mark === "#" ? "cell taken" : "cell",
        ariaLabel: say("cell", name),
        ariaPressed: "false",
        disabled: !covering(name),
        onclick: click(name),
      });
    }),
  );
  return [grid(rows[0].length, cells)];
}

/** @type {Drawing} */
export function bar(scene) {
  const [rows, width] = [scene.position.map(Number), Number(scene.start[0])];
  if (Math.max(rows.length, width) > 26) return null;
  const cells = range(rows.length * width).map((at) => {
    const [row, column] = [Math.floor(at / width), at % width];
    const [name, kind] = [
      cellName(row, column),
      at === 0 ? " poison" : column < rows[row] ? "" : " eaten",
    ];
    return make(
      "button",
      {
        className: `cell${kind}`,
        ariaLabel: say("cell", name),
        disabled: kind !== "",
        onclick: () => scene.play(name),
      },
      at === 0 && "☠",
    );
  });
  return [grid(width, cells)];
}

/** The heaps in binary, over their xor. @param {string[]} position */
export function binaryColumns(position) {
  const heaps = position.map(BigInt);
  const sum = heaps.reduce((x, y) => x ^ y, 0n);
  const width = Math.max(...heaps.map((heap) => heap.toString(2).length));
  const bits = (/** @type {bigint} */ number) => [...number.toString(2).padStart(width, "0")];
  const row = (/** @type {string} */ name, /** @type {bigint} */ number) =>
    make(
      "tr",
      {},
      make("th", { scope: "row" }, name),
      ...bits(number).map((bit, at) =>
        make("td", { className: bits(sum)[at] === "1" ? "odd" : "" }, bit),
      ),
    );
  return (
    width <= 10 &&
    make(
      "table",
      { className: "bits" },
      ...heaps.map((heap) => row(String(heap), heap)),
      row("xor", sum),
    )
  );
}
