// Builds the page from nodes, never from markup, so that a user's text stays text.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {Child[]} children
 */
export function make(tag, properties = {}, ...children) {
  return fill(Object.assign(document.createElement(tag), properties), ...children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
  return parent;
}

/** An element of the page. Its type is that of the richest. @param {string} id */
export const element = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @param {number} count */
export const range = (count) => Array.from({ length: count }, (_, index) => index);

/** @param {string} id @param {() => void} action */
export function onSubmit(id, action) {
  element(id).onsubmit = (event) => {
    event.preventDefault();
    action();
  };
}

/** Gives a field a value, and leaves the caret alone if it has that. @param {string} id @param {string} value */
export function show(id, value) {
  if (element(id).value !== value) element(id).value = value;
}
