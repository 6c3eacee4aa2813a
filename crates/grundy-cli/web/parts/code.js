// Emitted code, with a button for each language and one that copies it.

import { box, chips, download, fill, listing, make } from "../core/dom.js";
import { refresh } from "../core/fields.js";
import { get, set } from "../core/state.js";
import { say } from "../core/words.js";

/** Each language's name, and the end of its files' names. @type {Record<string, [string, string]>} */
const LANGUAGES = { cpp: ["C++", "cpp"], python: ["Python", "py"], rust: ["Rust", "rs"] };

export const chosenLanguage = () =>
  Object.keys(LANGUAGES).find((id) => id === get("code")) ?? "cpp";

export function languageChips() {
  const choose = (/** @type {string} */ code) => {
    set({ code });
    refresh();
  };
  return chips(Object.keys(LANGUAGES), (id) => LANGUAGES[id][0], chosenLanguage(), choose);
}

/** @param {string} code @param {import("../core/dom.js").Child[]} beside What stands by its buttons. */
export function codeBlock(code, ...beside) {
  const [text, copy] = [listing(code), make("button", { type: "button" }, say("copy"))];
  copy.onclick = async () => {
    // A page that is not served securely has no clipboard.
    const isCopied = await navigator.clipboard?.writeText(code).then(
      () => true,
      () => false,
    );
    if (!isCopied) getSelection()?.selectAllChildren(text);
    fill(copy, say(isCopied ? "copied" : "selected"));
  };
  const name = `grundy.${LANGUAGES[chosenLanguage()][1]}`;
  return box(
    "stack",
    box("row", copy, download(name, code, say("download", name)), ...beside),
    text,
  );
}
