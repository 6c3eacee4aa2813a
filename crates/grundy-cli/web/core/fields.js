// Keeps each field that has a `data-key` in the state, from its first letter.

import { all, make } from "./dom.js";
import { askingAfter } from "./job.js";
import { get, isOn, set } from "./state.js";

const TYPING_PAUSE = 300;

let update = () => {};
let isComposing = false;

/** @param {() => void} listener Brings the view in sight up to date. */
export const onRefresh = (listener) => (update = listener);

/**
 * Brings the view up to date with the state, and with the answers that have come. Half a word from
 * an input method is no question.
 */
export const refresh = (pause = 0) => askingAfter(isComposing ? Infinity : pause, update);

/**
 * Gives the fields of `section` their values.
 * @param {HTMLElement} section @param {Record<string, string | undefined>} defaults
 */
export function restore(section, defaults) {
  for (const field of all("[data-key]", section)) {
    const key = field.dataset.key ?? "";
    const value = get(key) ?? defaults[key] ?? "";
    if (field instanceof HTMLDetailsElement) field.open = isOn(key);
    else if (field.type === "checkbox") field.checked = value === "1";
    // Setting a value moves the caret, and ends an input method's composition.
    else if (field.value !== value) field.value = value;
  }
}

/** Refreshes whenever a field of `section` changes. @param {HTMLElement} section */
export function watch(section) {
  /** @param {Event & { isComposing?: boolean }} event */
  const keep = (event) => {
    const field = /** @type {HTMLInputElement} */ (event.target);
    const { key } = field.dataset;
    if (!key) return;
    const isTyped = field.matches("textarea, input:not([type])");
    if (field instanceof HTMLDetailsElement) set({ [key]: field.open });
    else if (field.type === "checkbox") set({ [key]: String(Number(field.checked)) });
    else set({ [key]: field.value, ...(isTyped && key[0] !== "_" && { _worked: true }) });
    isComposing = Boolean(event.isComposing);
    refresh(isTyped ? TYPING_PAUSE : 0);
  };
  for (const kind of ["input", "compositionend", "toggle"])
    section.addEventListener(kind, (event) => section.hidden || keep(event), true);
  section.addEventListener("submit", (event) => event.preventDefault());
}

/** Whether a key is Enter, and not the one that picks an input method's word. @param {KeyboardEvent} event */
export const isEnter = (event) =>
  event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

/** What a field for code needs. */
export const PLAIN = {
  spellcheck: false,
  autocapitalize: "off",
  autocomplete: /** @type {const} */ ("off"),
};

/** @param {string} word @param {HTMLElement} field @param {string} [className] */
export const labelled = (word, field, className = "") =>
  make("label", { className }, make("span", { dataset: { text: word } }), field);

/** @param {string} key */
export const textField = (key) => make("input", { ...PLAIN, dataset: { key } });
