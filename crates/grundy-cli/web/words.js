// The page's words, from the library's catalogues. {0} and {1} stand for values.

import { get } from "./state.js";

/** @type {Record<string, Record<string, string>>} */
const WORDS = await (await fetch("words.json")).json();
const LANGUAGES = Object.keys(WORDS);

export const language = () =>
  LANGUAGES.find((tag) => get("lang", navigator.language).startsWith(tag)) ?? "en";

/** The language that the page's button changes to. */
export const nextLanguage = () => LANGUAGES[(LANGUAGES.indexOf(language()) + 1) % LANGUAGES.length];

/** @param {string} tag @param {string} word */
export const sayIn = (tag, word) => WORDS[tag][word];

/** @param {string} word @param {(string | number | bigint)[]} values */
export const say = (word, ...values) =>
  sayIn(language(), word).replace(/\{(\d)\}/g, (_, index) => String(values[index]));
