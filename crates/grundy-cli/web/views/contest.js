// The Contest view: a problem's program, its answers, and tests to download.

import { box, download, element, fill, make } from "../core/dom.js";
import { labelled, refresh, textField } from "../core/fields.js";
import { Job } from "../core/job.js";
import { get, isOn, visit } from "../core/state.js";
import { say } from "../core/words.js";
import { Editor } from "../parts/editor.js";
import { excerpt, judged } from "../parts/judged.js";
import { Program } from "../parts/program.js";
import { helpTable, PROBLEM_HELP } from "../parts/syntax.js";

/** @typedef {{ name: string, summary: string, text: string }} File */

const FIRST = "atcoder-arc072-d";
const STARTER = `n -> n - k for k in {1, 3, 4}
input T {n}
bounds 1 <= T <= 100, 1 <= n <= 10^9
win Yes
lose No`;

const editor = new Editor("problem", "problemFile");
const settings = textField("set");
const program = new Program();
const judging = new Job(element("case-answer"), "judge", judged);
const testing = new Job(element("test-answer"), "gen", test);
const listing = new Job(element("problem-listing"), "problems", offer, { changed: refresh });
/** The question for which a test was wanted. */
let tested = "";

/** @returns {File[]} */
const library = () => listing.answer?.problems ?? [];

function offer() {
  const options = library().map(({ name, summary }) =>
    make("option", { value: name }, `${name} · ${summary}`),
  );
  fill(element("problem-library"), make("option", { value: "" }, say("ownProblem")), ...options);
}

/** @param {{ input: string, output: string }} answer */
function test({ input, output }) {
  const link = (/** @type {string} */ end, /** @type {string} */ text) => {
    const name = `${element("test-seed").value.replace(/\W/g, "") || 0}.${end}`;
    return download(name, text, say("download", name));
  };
  return [box("row", link("in", input), link("out", output)), ...excerpt(input)];
}

const problem = () =>
  editor.field.value.trim() !== "" && { format: editor.field.value, set: settings.value };

/** @param {object} more */
const asked = (more) => problem() && { ...problem(), conjecture: isOn("conjecture"), ...more };
const testQuestion = () => asked({ seed: element("test-seed").value });

export const defaults = () => ({
  problem: library().find(({ name }) => name === FIRST)?.text,
  seed: "0",
});

export function update() {
  const input = get("input") ?? "";
  listing.ask({}, 0);
  element("problem-library").value =
    library().find(({ text }) => text === editor.field.value)?.name ?? "";
  program.update(problem());
  editor.mark(program.job.fault);
  judging.ask(input.trim() !== "" && asked({ input }));
  testing.ask(JSON.stringify(testQuestion()) === tested && testQuestion());
}

element("problem-library").onchange = () => {
  const file = library().find(({ name }) => name === element("problem-library").value);
  visit("contest", { problem: file?.text ?? STARTER, set: false, input: false });
};
element("test-form").onsubmit = () => {
  tested = JSON.stringify(testQuestion());
  refresh();
};
element("problem-listing").after(editor.node, helpTable(PROBLEM_HELP));
element("problem-options").prepend(labelled("parameters", settings));
element("program").append(program.node);
