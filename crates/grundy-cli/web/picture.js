// A table as a picture. Only the cells in view are painted, so any zoom is quick.

import { element, fill, make, show } from "./dom.js";
import { get, set } from "./state.js";
import { say } from "./words.js";

/** @typedef {{ arity: number, upto: number, entries: number[], positions?: string[] }} Table */

const [WIN, DRAW, EXCLUDED] = [-1, -2, -3];
const LOSING_COLOUR = "#f0a042";
const SMALLEST_LABELLED = 20;
const TALLEST = 480;

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("picture"));
const frame = element("picture-frame");
/** @type {Table} */
let table = { arity: 1, upto: 0, entries: [] };
let [largest, cursor] = [1, -1];

function layout() {
  const wrap = Math.max(1, Math.floor(Number(get("width"))) || 16);
  const columns = table.arity === 1 ? wrap : (table.upto + 1) ** (table.arity >> 1);
  const zoom = Math.min(
    48,
    Math.max(1, Number(get("zoom")) || Math.floor((frame.offsetWidth - 16) / columns)),
  );
  return { columns, rows: Math.ceil(table.entries.length / columns), zoom };
}

/** @param {number} entry */
function shade(entry) {
  if (entry === 0) return { colour: LOSING_COLOUR, ink: "#000" };
  if (entry === DRAW) return { colour: "#9a8fd0", ink: "#000" };
  const lightness = entry === WIN ? 30 : 88 - (66 * entry) / largest;
  return { colour: `hsl(172 42% ${lightness}%)`, ink: lightness > 45 ? "#000" : "#fff" };
}

export function paint() {
  const { columns, rows, zoom } = layout();
  show("zoom", String(zoom));
  show("width", String(columns));
  show("width-shown", String(columns));
  element("width-field").hidden = table.arity > 1;
  Object.assign(element("picture-space").style, {
    width: `${columns * zoom}px`,
    height: `${rows * zoom}px`,
  });
  const [width, height] = [
    Math.min(frame.clientWidth, columns * zoom),
    Math.min(TALLEST, rows * zoom),
  ];
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  const pen = canvas.getContext("2d");
  if (!pen) return;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(-frame.scrollLeft, -frame.scrollTop);
  Object.assign(pen, {
    font: `${zoom * 0.42}px system-ui`,
    textAlign: "center",
    textBaseline: "middle",
    lineWidth: 2,
    strokeStyle: "#d02020",
  });
  const side = zoom - Number(zoom >= 8);
  for (let row = Math.floor(frame.scrollTop / zoom); row * zoom < frame.scrollTop + height; row++) {
    for (
      let column = Math.floor(frame.scrollLeft / zoom);
      column < columns && column * zoom < frame.scrollLeft + width;
      column++
    ) {
      const entry = table.entries[row * columns + column] ?? EXCLUDED;
      if (entry === EXCLUDED) continue;
      const { colour, ink } = shade(entry);
      pen.fillStyle = colour;
      pen.fillRect(column * zoom, row * zoom, side, side);
      pen.fillStyle = ink;
      if (zoom >= SMALLEST_LABELLED && entry >= 0)
        pen.fillText(String(entry), (column + 0.5) * zoom, (row + 0.52) * zoom, side);
    }
  }
  if (cursor >= 0)
    pen.strokeRect((cursor % columns) * zoom, Math.floor(cursor / columns) * zoom, side, side);
}

/** @param {number} index */
function read(index) {
  const entry = table.entries[index];
  if (entry === undefined) return;
  const side = table.upto + 1;
  const numbers = Array.from(
    { length: table.arity },
    (_, at) => Math.floor(index / side ** (table.arity - 1 - at)) % side,
  );
  element("readout").textContent = `(${numbers.join(", ")})  ${meaning(entry)}`;
}

/** @param {number} entry */
function meaning(entry) {
  if (entry >= 0) return entry === 0 ? say("second") : say("value", entry);
  return say(entry === WIN ? "first" : entry === DRAW ? "draw" : "excluded");
}

/** Lists, text and grids fill no box, so each gets a line. @param {Table} listed */
function showLines({ positions = [], entries }) {
  const line = (/** @type {string} */ position, /** @type {number} */ at) =>
    make(
      "li",
      { className: entries[at] === 0 ? "losing" : "" },
      `${position}  ${meaning(entries[at])}`,
    );
  fill(element("table-lines"), ...positions.map(line));
}

/** @param {Table} [next] */
export function showTable(next = { arity: 1, upto: 0, entries: [] }) {
  element("table-lines").hidden = !next.positions;
  element("table-picture").hidden = Boolean(next.positions);
  showLines(next);
  if (next.positions) return;
  [table, largest, cursor] = [next, next.entries.reduce((x, y) => Math.max(x, y), 1), -1];
  element("readout").textContent = say("pointAtCell");
  paint();
}

/** @param {PointerEvent} event */
function point({ offsetX, offsetY }) {
  const { columns, zoom } = layout();
  read(
    Math.floor((offsetY + frame.scrollTop) / zoom) * columns +
      Math.floor((offsetX + frame.scrollLeft) / zoom),
  );
}

canvas.addEventListener("pointermove", point);
canvas.addEventListener("pointerdown", point);
canvas.addEventListener("keydown", (event) => {
  const { columns, zoom } = layout();
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
  if (!step) return;
  event.preventDefault();
  cursor = cursor < 0 ? 0 : Math.max(0, Math.min(table.entries.length - 1, cursor + step));
  frame.scrollTo(
    (cursor % columns) * zoom - frame.clientWidth / 2,
    Math.floor(cursor / columns) * zoom - TALLEST / 2,
  );
  read(cursor);
  paint();
});
for (const id of ["zoom", "width"]) {
  element(id).oninput = () => {
    set({ [id]: element(id).value });
    paint();
  };
}
frame.onscroll = paint;
addEventListener("resize", paint);
