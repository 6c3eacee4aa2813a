// The page's words, from the library's catalogues. {0} and {1} stand for values.

import { all, fill, make } from "./dom.js";
import { loadWords } from "./engine.js";
import { get } from "./state.js";

const WORDS = await loadWords();
const LANGUAGES = Object.keys(WORDS);

/** The page's own field for each of the command's flags. */
const FIELDS = new Map([
  ["--set", "parameters"],
  ["--upto", "upto"],
  ["--length", "length"],
  ["--misere", "misere"],
  ["--conjecture", "mayConjecture"],
  ["--start", "start"],
  ["--where", "where"],
  ["--sum", "sum"],
  ["--mod", "mod"],
  ["--heaps", "heaps"],
]);

export const language = () =>
  LANGUAGES.find((tag) => (get("lang") ?? navigator.language).startsWith(tag)) ?? "en";

/** The language that the page's button changes to. */
export const nextLanguage = () => LANGUAGES[(LANGUAGES.indexOf(language()) + 1) % LANGUAGES.length];

/** @param {string} word */
export const isWord = (word) => Object.hasOwn(WORDS.en, word);

/** @param {string} tag @param {string} word */
export const sayIn = (tag, word) => WORDS[tag][word];

/** @param {string} word @param {(string | number | bigint)[]} values */
export const say = (word, ...values) =>
  sayIn(language(), word).replace(/\{(\d)\}/g, (gap, index) => String(values[index] ?? gap));

/** A clause of the library's as a sentence. @param {string} clause */
export const sentence = (clause) =>
  say("sentence", clause.replace(/[.。]$/, "")).replace(
    /^[a-z](?=[a-z]*[ ,])(?! [=<>+*-])/,
    (first) => (/^[b-z] /.test(clause) ? first : first.toUpperCase()),
  );

/** Sentences in a row, which Chinese parts with no space. @param {(string | false | undefined)[]} texts */
export const joined = (...texts) => texts.filter(Boolean).join(" ").replaceAll("。 ", "。");

/** Text in which backticks mark code. @param {string} text */
export const marked = (text) =>
  text.split("`").map((piece, at) => (at % 2 ? make("code", {}, piece) : piece));

/** @param {string} text @param {string} [className] */
export const paragraph = (text, className = "") => make("p", { className }, ...marked(text));

/**
 * The library's advice, with the page's fields where it names the command's flags.
 * @param {string} text @param {string} [asked] What it quotes from this is the person's, and no flag.
 */
export const forPage = (text, asked = "") =>
  text.replace(/`([^`]*)`|--[a-z][a-z-]+/g, (whole, quoted = whole) => {
    if (asked.includes(quoted)) return whole;
    const [, name, value] = quoted.match(/^(--[a-z][a-z-]+|grundy [a-z]+)(?: '?(.*?)'?)?$/) ?? [];
    const field = FIELDS.get(name);
    if (!field || value?.includes("@")) return name ? say("ofCommand", quoted) : whole;
    return value ? say("inField", value, say(field)) : say("field", say(field));
  });

/** Gives the fixed parts of the page their words. */
export function translate() {
  document.documentElement.lang = say("tag");
  for (const node of all("[data-text]")) fill(node, ...marked(say(node.dataset.text ?? "")));
  for (const node of all("[data-label]")) node.ariaLabel = say(node.dataset.label ?? "");
}
