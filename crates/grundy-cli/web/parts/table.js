// A game's table, with a key to its colours.

import { box, button, make } from "../core/dom.js";
import { get, set } from "../core/state.js";
import { say } from "../core/words.js";
import { DRAW, EXCLUDED, meaning, Picture, shade, WIN } from "./picture.js";

/** @typedef {import("./picture.js").Table & { positions?: string[], length?: number }} Table */

const [LARGEST_ZOOM, WIDEST] = [48, 128];

/** @param {Table} table */
function key({ entries }) {
  const item = (/** @type {string} */ word, /** @type {number} */ entry) => {
    const swatch = make("span", { className: "swatch" });
    if (entry !== EXCLUDED) swatch.style.background = shade(entry, 3).colour;
    return make("li", {}, swatch, say(word));
  };
  return make(
    "ul",
    { className: "items key" },
    entries.includes(0) && item("second", 0),
    entries.some((entry) => entry > 0)
      ? item("winsByValue", 1)
      : entries.includes(WIN) && item("first", WIN),
    entries.includes(DRAW) && item("draw", DRAW),
    entries.includes(EXCLUDED) && item("excluded", EXCLUDED),
  );
}

/** Lists, text and grids fill no box, so each gets a line. @param {Table} table */
function lines({ positions = [], entries }) {
  const line = (/** @type {string} */ position, /** @type {number} */ at) =>
    make(
      "li",
      { className: entries[at] === 0 ? "losing" : "" },
      make("code", {}, position),
      " ",
      meaning(entries[at]),
    );
  return make(
    "ul",
    { className: "lines", tabIndex: 0, ariaLabel: say("table") },
    ...positions.map(line),
  );
}

/** A small table, which fits its place. @param {Table} table @param {{ width?: number, hasOwnKey?: boolean }} looks */
export const plainTable = (table, { width, hasOwnKey }) =>
  table.positions
    ? [lines(table)]
    : [new Picture(table, () => ({ width, least: 20 })).node, !hasOwnKey && key(table)];

/** A table whose zoom and width the person sets. @param {Table} table */
export function adjustableTable(table) {
  if (table.positions) return [lines(table)];
  const setting = (/** @type {string} */ name, /** @type {number} */ most) =>
    Math.min(most, Math.max(0, Math.floor(Number(get(name))) || 0));
  const picture = new Picture(table, () => ({
    width: setting("width", WIDEST),
    zoom: setting("zoom", LARGEST_ZOOM),
  }));
  const [zoom, width] = [LARGEST_ZOOM, WIDEST].map((most) =>
    make("input", { type: "range", min: "1", max: String(most) }),
  );
  const shownWidth = make("span", { ariaHidden: "true" });
  const change = (/** @type {Record<string, string>} */ changes) => {
    set(changes);
    const layout = picture.layout();
    zoom.value = String(layout.zoom);
    width.value = shownWidth.textContent = String(layout.columns);
    picture.paint();
  };
  zoom.oninput = () => change({ zoom: zoom.value });
  width.oninput = () => change({ width: width.value });
  requestAnimationFrame(() => zoom.isConnected && change({}));
  const fit = () =>
    change({
      zoom: String(Math.max(1, Math.floor(picture.layout().room / picture.layout().columns))),
    });
  const controls = box(
    "row",
    make("label", {}, say("zoom"), zoom),
    table.arity === 1 && make("label", {}, make("span", {}, say("width"), " ", shownWidth), width),
    button(say("fit"), fit),
  );
  return [controls, picture.node, key(table)];
}
