// What an accepted program prints.

import { box, download, listing, make } from "../core/dom.js";
import { paragraph, say } from "../core/words.js";

const LONGEST_SHOWN = 2000;

/** The start of a text that may be long. @param {string} text */
export const excerpt = (text) => [
  listing(text.slice(0, LONGEST_SHOWN)),
  text.length > LONGEST_SHOWN && paragraph(say("onlyStart"), "muted"),
];

/** @param {{ output: string, cases: number }} answer */
export const judged = ({ output, cases }) => [
  box(
    "row",
    make("p", { className: "label" }, say("cases", cases)),
    download("answers.out", output, say("download", "answers.out")),
  ),
  ...excerpt(output),
];
