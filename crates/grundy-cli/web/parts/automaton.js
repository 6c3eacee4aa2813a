// Draws an automaton, with its states in columns by their distance from the start.

import { listing, make } from "../core/dom.js";
import { joined, paragraph, say } from "../core/words.js";

/**
 * @typedef {{ state: number, output: number, edges: [number, string][] }} State
 * @typedef {{ digits: string, of: string, states: State[] }} Graph
 * @typedef {{ x: number, y: number }} Point
 */

const [RADIUS, ACROSS, DOWN, MARGIN] = [19, 150, 110, 66];
const MOST_DRAWN = 40;
const LONGEST_LABEL = 11;

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  node.append(...children);
  return node;
}

/** @param {State[]} states */
function layOut(states) {
  const [columns, seen] = [[[states[0]]], new Set([states[0].state])];
  for (const column of columns) {
    const reached = new Set(column.flatMap(({ edges }) => edges.map(([to]) => to)));
    const next = [...reached].flatMap((to) =>
      states.filter(({ state }) => state === to && !seen.has(to)),
    );
    next.forEach(({ state }) => seen.add(state));
    if (next.length > 0) columns.push(next);
  }
  const tallest = Math.max(...columns.map((column) => column.length));
  /** @type {Map<number, Point>} */
  const points = new Map();
  columns.forEach((column, across) =>
    column.forEach(({ state }, down) =>
      points.set(state, {
        x: MARGIN + across * ACROSS,
        y: MARGIN + (down + (tallest - column.length) / 2) * DOWN,
      }),
    ),
  );
  return {
    points,
    width: 2 * MARGIN + (columns.length - 1) * ACROSS,
    height: 2 * MARGIN + (tallest - 1) * DOWN,
  };
}

/** The point on the rim of the circle at `centre` that faces `other`. @param {Point} centre @param {Point} other */
function rim(centre, other) {
  const share = RADIUS / Math.hypot(other.x - centre.x, other.y - centre.y);
  return `${centre.x + (other.x - centre.x) * share},${centre.y + (other.y - centre.y) * share}`;
}

/** An arrow bends to its left, so one back does not cover it, and a long one passes the states between. */
function arrow(/** @type {Point} */ from, /** @type {Point} */ to, /** @type {string} */ letters) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const bend = Math.min(length < 1.4 * ACROSS ? 0.18 : 0.36, (1.7 * MARGIN) / length);
  const pull = { x: from.x + dx / 2 + dy * bend, y: from.y + dy / 2 - dx * bend };
  const [left, right] = [-24, 24].map((side) => ({ x: from.x + side, y: from.y - 54 }));
  // A label stands a third of the way along, since arrows cross in the middle.
  const near = (start = 0, middle = 0, end = 0) => (4 * start + 4 * middle + end) / 9;
  const [path, x, y] =
    length === 0
      ? [
          `M${rim(from, left)} C${left.x},${left.y} ${right.x},${right.y} ${rim(from, right)}`,
          from.x,
          from.y - 50,
        ]
      : [
          `M${rim(from, pull)} Q${pull.x},${pull.y} ${rim(to, pull)}`,
          near(from.x, pull.x, to.x),
          near(from.y, pull.y, to.y),
        ];
  const label =
    letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1)}…` : letters;
  return [shape("path", { d: path }), shape("text", { x, y, class: "letters" }, label)];
}

/** @param {Graph} graph */
function drawing({ states, of }) {
  const { points, width, height } = layOut(states);
  const at = (/** @type {number} */ state) => points.get(state) ?? { x: 0, y: 0 };
  const drawn = states.map(({ state, output, edges }) => {
    const { x, y } = at(state);
    return shape(
      "g",
      { class: of !== "values" && output === 1 ? "losing" : "" },
      ...edges.flatMap(([to, letters]) => arrow(at(state), at(to), letters)),
      shape("circle", { cx: x, cy: y, r: RADIUS }),
      shape("text", { x, y }, `${state}/${output}`),
    );
  });
  const head = {
    id: "head",
    viewBox: "0 0 8 8",
    refX: 8,
    refY: 4,
    markerWidth: 6,
    markerHeight: 6,
    orient: "auto",
  };
  const { x, y } = at(states[0].state);
  const picture = shape(
    "svg",
    {
      viewBox: `0 0 ${width} ${height}`,
      role: "img",
      "aria-label": say("automatonPicture", states.length),
    },
    shape("marker", head, shape("polygon", { points: "0,0 8,4 0,8" })),
    shape("path", { d: `M${x - 2.4 * RADIUS},${y} H${x - RADIUS}` }),
    ...drawn,
  );
  // It shrinks to fit, as far as its letters can be read.
  Object.assign(picture.style, { maxWidth: `${width}px`, minWidth: `${0.75 * width}px` });
  return make("div", { className: "automaton", tabIndex: 0 }, picture);
}

/** The picture if it is small, and the same in text. @param {Graph} graph */
export function automaton(graph) {
  const line = (/** @type {State} */ { state, output, edges }) =>
    `${state}/${output}`.padEnd(8) + edges.map(([to, letters]) => `${letters} → ${to}`).join("   ");
  return [
    paragraph(
      joined(
        say("automatonHelp", graph.digits),
        say(graph.of === "values" ? "outputsValue" : "outputsLoss"),
      ),
      "muted",
    ),
    graph.states.length <= MOST_DRAWN && drawing(graph),
    listing(graph.states.map(line).join("\n")),
  ];
}
