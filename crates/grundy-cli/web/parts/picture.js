// A table of positions as a picture, with its axes. Only the cells in view are painted, so any zoom is quick.

import { box, fill, make, range } from "../core/dom.js";
import { say } from "../core/words.js";

/** @typedef {{ arity: number, upto: number, names: string[], entries: number[] }} Table */

export const [WIN, DRAW, EXCLUDED] = [-1, -2, -3];
const SMALLEST_LABELLED = 20;
const TALLEST = 460;
/** The room for the names of the columns, and the width of a letter in a name. */
const [HEAD, LETTER] = [20, 7.5];

/** @param {number} entry @param {number} largest */
export function shade(entry, largest) {
  if (entry === 0) return { colour: "#f0a042", ink: "#000" };
  if (entry === DRAW) return { colour: "#9a8fd0", ink: "#000" };
  const lightness = entry === WIN ? 80 : 88 - (66 * entry) / largest;
  return { colour: `hsl(172 42% ${lightness}%)`, ink: lightness > 42 ? "#000" : "#fff" };
}

/** @param {number} entry */
export function meaning(entry) {
  if (entry > 0) return `${say("first")}${say("comma")}${say("value", entry)}`;
  return say(["second", "first", "draw", "excluded"][-entry]);
}

export class Picture {
  #canvas = make("canvas", { tabIndex: 0, role: "img", ariaLabel: say("picture") });
  #space = box("", this.#canvas);
  #frame = make("div", { className: "picture", tabIndex: -1 }, this.#space);
  #readout = make("p", { className: "readout", role: "status" }, say("pointAtCell"));
  #axes = make("p", { className: "muted" });
  #cursor = -1;
  node = box("stack close", this.#readout, this.#frame, this.#axes);

  /**
   * @param {Table} table
   * @param {() => { width?: number, zoom?: number, least?: number }} settings Any number of columns for a
   *   single heap, and any side of a cell in pixels, or else the least side.
   */
  constructor(table, settings) {
    this.table = table;
    this.settings = settings;
    this.isOfWinners = table.entries.includes(WIN) && !table.entries.some((entry) => entry > 0);
    this.largest = table.entries.reduce((x, y) => Math.max(x, y), 1);
    this.#frame.onscroll = () => this.paint();
    this.#canvas.onpointermove = this.#canvas.onpointerdown = (event) => this.#point(event);
    this.#canvas.onkeydown = (event) => this.#step(event);
    new ResizeObserver(() => requestAnimationFrame(() => this.paint())).observe(this.#axes);
  }

  /** By default a cell is large enough for its number. */
  layout() {
    const { arity, upto, entries } = this.table;
    const margin =
      10 + LETTER * String(upto).length * Math.ceil(arity / 2) + LETTER * ((arity - 1) >> 1);
    const room = this.#frame.offsetWidth - margin - 16;
    const { width, zoom, least = 26 } = this.settings();
    const columns = arity > 1 ? (upto + 1) ** (arity >> 1) : width || (room < 16 * 26 ? 10 : 16);
    const side = zoom || Math.min(40, Math.max(least, Math.floor(room / columns)));
    return { margin, room, columns, rows: Math.ceil(entries.length / columns), zoom: side };
  }

  /** The last `count` numbers of the position at `index`. @param {number} index @param {number} count */
  #numbers(index, count) {
    const side = this.table.upto + 1;
    return range(count).map((at) => Math.floor(index / side ** (count - 1 - at)) % side);
  }

  paint() {
    const { margin, columns, rows, zoom } = this.layout();
    const { arity, names, entries } = this.table;
    const [down, across] = [Math.ceil(arity / 2), arity >> 1];
    const axes = [names.slice(0, down).join(", "), names.slice(down).join(", ")];
    fill(this.#axes, say(arity > 1 ? "axes" : "oneAxis", ...axes));
    const [wide, tall] = [margin + columns * zoom, HEAD + rows * zoom];
    Object.assign(this.#space.style, { width: `${wide}px`, height: `${tall}px` });
    const [width, height] = [Math.min(this.#frame.clientWidth, wide), Math.min(TALLEST, tall)];
    Object.assign(this.#canvas, {
      width: width * devicePixelRatio,
      height: height * devicePixelRatio,
    });
    Object.assign(this.#canvas.style, { width: `${width}px`, height: `${height}px` });
    const pen = this.#canvas.getContext("2d");
    if (!pen) return;
    const { scrollLeft, scrollTop } = this.#frame;
    const inView = (
      /** @type {number} */ start,
      /** @type {number} */ length,
      /** @type {number} */ count,
    ) =>
      range(Math.ceil(length / zoom) + 1)
        .map((at) => at + Math.floor(start / zoom))
        .filter((at) => at >= 0 && at < count);
    const [shownRows, shownColumns] = [
      inView(scrollTop, height, rows),
      inView(scrollLeft, width, columns),
    ];
    const [x, y] = [
      (column = 0) => margin + column * zoom - scrollLeft,
      (row = 0) => HEAD + row * zoom - scrollTop,
    ];
    const side = zoom - Number(zoom >= 8);

    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, {
      font: `${zoom * 0.46}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    for (const row of shownRows) {
      for (const column of shownColumns) {
        const entry = entries[row * columns + column] ?? EXCLUDED;
        if (entry === EXCLUDED) continue;
        const { colour, ink } = shade(entry, this.largest);
        pen.fillStyle = colour;
        pen.fillRect(x(column), y(row), side, side);
        pen.fillStyle = ink;
        // With no values to show, a cell of one heap has its size.
        const own = arity === 1 ? String(row * columns + column) : "";
        const text =
          entry === DRAW ? "∞" : this.isOfWinners ? own : entry === WIN ? "" : String(entry);
        if (zoom >= SMALLEST_LABELLED) pen.fillText(text, x(column + 0.5), y(row + 0.52), side);
      }
    }
    Object.assign(pen, { lineWidth: 2, strokeStyle: "#d02020" });
    if (this.#cursor >= 0)
      pen.strokeRect(x(this.#cursor % columns), y(Math.floor(this.#cursor / columns)), side, side);

    pen.clearRect(0, 0, width, HEAD);
    pen.clearRect(0, 0, margin, height);
    // This grey can be read on the light page and on the dark one.
    Object.assign(pen, { font: "12px system-ui, sans-serif", fillStyle: "#7d8a8e" });
    const columnName = (column = 0) =>
      arity > 1 ? this.#numbers(column, across).join(",") : String(column);
    const rowName = (row = 0) =>
      arity > 1 ? this.#numbers(row, down).join(",") : String(row * columns);
    const every = (room = 0) =>
      [1, 2, 5, 10, 20, 50, 100].find((step) => step * zoom >= room) ?? 200;
    const [columnStep, rowStep] = [every(LETTER * columnName(columns - 1).length + 2), every(15)];
    for (const column of shownColumns.filter(
      (at) => at % columnStep === 0 && x(at + 0.5) >= margin,
    ))
      pen.fillText(columnName(column), x(column + 0.5), HEAD / 2);
    pen.textAlign = "right";
    for (const row of shownRows.filter((at) => at % rowStep === 0 && y(at + 0.5) >= HEAD))
      pen.fillText(rowName(row), margin - 5, y(row + 0.5));
  }

  /** @param {number} index */
  #read(index) {
    const { arity, names, entries } = this.table;
    if (entries[index] === undefined) return;
    const position = this.#numbers(index, arity).map((number, at) => `${names[at]} = ${number}`);
    fill(this.#readout, position.join(", ") + say("colon") + meaning(entries[index]));
    this.#cursor = index;
    this.paint();
  }

  /** @param {PointerEvent} event */
  #point({ offsetX, offsetY }) {
    const { margin, columns, zoom } = this.layout();
    const column = Math.floor((offsetX - margin + this.#frame.scrollLeft) / zoom);
    const row = Math.floor((offsetY - HEAD + this.#frame.scrollTop) / zoom);
    if (offsetX >= margin && offsetY >= HEAD && column < columns)
      this.#read(row * columns + column);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const { columns, zoom } = this.layout();
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns }[event.key];
    if (!step) return;
    event.preventDefault();
    const index =
      this.#cursor < 0
        ? 0
        : Math.max(0, Math.min(this.table.entries.length - 1, this.#cursor + step));
    this.#frame.scrollTo(
      (index % columns) * zoom - this.#frame.clientWidth / 2,
      Math.floor(index / columns) * zoom - TALLEST / 2,
    );
    this.#read(index);
  }
}
