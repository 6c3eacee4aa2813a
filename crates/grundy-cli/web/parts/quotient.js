// A misère quotient: its presentation, its losing elements, and the element of each heap.

import { box, make } from "../core/dom.js";
import { paragraph, say } from "../core/words.js";

/**
 * @typedef {{ generators: Record<string, string>, relations: [string, string][], losing: string[],
 *   heaps: (string | null)[], period: string | null }} Quotient
 */

const MOST_SHOWN = 500;

/** An element, with its powers raised. @param {string} name */
const element = (name) =>
  name.split(/\^(\d+)/).map((piece, at) => (at % 2 ? make("sup", {}, piece) : piece));

/** @template Item @param {string} word @param {Item[]} items @param {(item: Item) => (Node | string)[]} show */
function group(word, items, show) {
  const shown = items.slice(0, MOST_SHOWN).map((item) => make("li", {}, ...show(item)));
  return box(
    "stack close",
    make("p", { className: "label" }, say(word)),
    make("ul", { className: "items mono" }, ...shown),
    items.length > MOST_SHOWN && paragraph(say("firstOf", MOST_SHOWN, items.length), "muted"),
  );
}

/** @param {Quotient} quotient */
export function quotientTables({ generators, relations, losing, heaps }) {
  const known = heaps.flatMap((name, heap) => (name === null ? [] : [{ name, heap }]));
  return [
    paragraph(say("quotientHelp")),
    group("generators", Object.entries(generators), ([letter, heap]) => [`${letter} = [${heap}]`]),
    group("relations", relations, ([left, right]) => [...element(left), " = ", ...element(right)]),
    group("losingElements", losing, element),
    group("heapElements", known, ({ name, heap }) => [`[${heap}] = `, ...element(name)]),
  ];
}
