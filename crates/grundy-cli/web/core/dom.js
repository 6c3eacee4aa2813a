// Builds the page from nodes, never from markup, so that a user's text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "dataset">> & { dataset?: DOMStringMap }} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, { dataset, ...properties } = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  Object.assign(node.dataset, dataset);
  return fill(node, ...children);
}

/** @template {Element} Parent @param {Parent} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/** @param {string} className @param {Child[]} children */
export const box = (className, ...children) => make("div", { className }, ...children);

/** Text that keeps its lines, and that the keyboard can scroll. @param {string} text */
export const listing = (text) => make("pre", { tabIndex: 0 }, text);

/** @param {string} text @param {() => void} onclick @param {string} [id] By which `refill` knows it again. */
export const button = (text, onclick, id = text) =>
  make("button", { type: "button", className: "quiet", dataset: { id }, onclick }, text);

/** An element of the page. Its type is that of the richest. @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} [within] */
export const all = (selector, within = document) =>
  /** @type {HTMLInputElement[]} */ ([...within.querySelectorAll(selector)]);

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/**
 * Fills `place` anew. The focus goes to what has the same `data-id` as before, or else to `fallback`.
 * @param {HTMLElement} place @param {Child[]} children @param {() => HTMLElement} fallback
 */
export function refill(place, children, fallback = () => place) {
  const before = /** @type {HTMLElement} */ (document.activeElement);
  const wasInside = place.contains(before);
  fill(place, ...children);
  if (!wasInside) return;
  const next = all("[data-id]", place).find((node) => node.dataset.id === before.dataset.id);
  const target = next ?? fallback();
  if (target.tabIndex < 0) target.tabIndex = -1;
  target.focus({ preventScroll: true });
}

/**
 * Refills `place` only if that would show, since a button that is replaced while it is held down
 * gets no click. Buttons that look the same must do the same.
 * @param {HTMLElement} place @param {Node[]} nodes
 */
export function renew(place, nodes) {
  const old = [...place.childNodes];
  if (old.length !== nodes.length || nodes.some((node, at) => !node.isEqualNode(old[at])))
    refill(place, nodes);
}

/**
 * Buttons of which at most one is pressed.
 * @param {string[]} ids @param {(id: string) => string} name
 * @param {string | undefined} chosen @param {(id: string) => void} choose
 */
export const chips = (ids, name, chosen, choose) =>
  ids.map((id) =>
    make(
      "button",
      {
        type: "button",
        className: "chip",
        dataset: { id },
        ariaPressed: String(id === chosen),
        onclick: () => choose(id),
      },
      name(id),
    ),
  );

/** A link that saves `text` as a file. @param {string} name @param {string} text @param {string} words */
export function download(name, text, words) {
  const link = make("a", { href: "#", download: name }, words);
  link.onclick = () => {
    const address = (link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" })));
    setTimeout(() => URL.revokeObjectURL(address), 60_000);
  };
  return link;
}
