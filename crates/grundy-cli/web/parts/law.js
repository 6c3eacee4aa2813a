// A law, with how sure it is, its automaton and its code.

import { box, make } from "../core/dom.js";
import { refresh } from "../core/fields.js";
import { Job } from "../core/job.js";
import { forPage, paragraph, say, sentence } from "../core/words.js";
import { automaton } from "./automaton.js";
import { chosenLanguage, codeBlock, languageChips } from "./code.js";
import { quotientTables } from "./quotient.js";

/**
 * @typedef {{ max: string | null, positions: string, losing_count: string, first_losing: string[][] }} Summary
 * @typedef {{ certainty: "proved" | "conjectured" | "unknown", kind: string, misere?: boolean,
 *   statement: string, basis: string, free: string[], sums?: string, summary?: Summary,
 *   graph: import("./automaton.js").Graph | null, quotient?: import("./quotient.js").Quotient,
 *   code: Record<string, string | null>, no_code: string | null }} Law
 */

/** @param {string} word @param {string} [look] */
export const badge = (word, look = word) => make("span", { className: `badge ${look}` }, say(word));

/** @param {string} word @param {boolean} open @param {import("../core/dom.js").Child[]} contents */
const folded = (word, open, ...contents) =>
  make("details", { open }, make("summary", {}, say(word)), box("stack", ...contents));

/** What a law or a formula rests on. @param {{ basis: string, free: string[] }} law */
export const grounds = ({ basis, free }) => [
  basis && paragraph(forPage(sentence(basis)), "muted"),
  free.length > 0 && paragraph(say("forAll", free.join(", ")), "muted"),
];

/** @param {Summary} summary */
function seen({ max, positions, losing_count: count, first_losing: first }) {
  const named = first.map((words) => (words.length === 1 ? words[0] : `(${words.join(", ")})`));
  return [
    paragraph(say("losingSeen", count, positions)),
    count !== "0" &&
      make(
        "p",
        { className: "mono" },
        named.join(", ") + (Number(count) > first.length ? ", …" : ""),
      ),
    max && paragraph(say("largestValue", max)),
    paragraph(say("noLawNext"), "muted"),
  ];
}

/** @param {Law} law */
function lawCard(law) {
  const code = law.code[chosenLanguage()];
  return [
    box("row", badge(law.certainty), law.misere && badge("misere")),
    make("p", { className: "statement mono" }, law.statement),
    ...grounds(law),
    law.sums && !law.quotient && paragraph(law.sums),
    ...(law.summary ? seen(law.summary) : []),
    law.graph && folded("automaton", law.kind === "automaton", ...automaton(law.graph)),
    law.quotient && folded("quotient", false, ...quotientTables(law.quotient)),
    box("row chips", ...languageChips()),
    code ? codeBlock(code) : paragraph(say("noCode", forPage(law.no_code ?? "")), "muted"),
  ];
}

/** @param {HTMLElement} place */
export const lawJob = (place) =>
  new Job(place, "law", lawCard, { changed: refresh, looks: chosenLanguage });
