// A whole program for a contest problem.

import { box, renew } from "../core/dom.js";
import { refresh } from "../core/fields.js";
import { Job } from "../core/job.js";
import { say } from "../core/words.js";
import { chosenLanguage, codeBlock, languageChips } from "./code.js";
import { badge } from "./law.js";

/** @param {{ code: string, law: { certainty: string } | null }} program */
const render = ({ code, law }) => [
  codeBlock(
    code,
    law ? badge(law.certainty) : badge("byRule", "proved"),
    law?.certainty === "conjectured" && say("unprovedProgram"),
  ),
];

export class Program {
  #languages = box("row chips");
  job = new Job(box(""), "program", render, { changed: refresh });
  node = box("stack", this.#languages, this.job.place);

  /** @param {object | false} problem */
  update(problem) {
    renew(this.#languages, languageChips());
    this.job.ask(problem && { ...problem, language: chosenLanguage() });
  }
}
