// The Explore view: a rule, with its table and its law.

import { chips, element, make, renew } from "../core/dom.js";
import { refresh } from "../core/fields.js";
import { Job } from "../core/job.js";
import { get, isOn, visit } from "../core/state.js";
import { say } from "../core/words.js";
import { GameField, GameMenu } from "../parts/editor.js";
import { exampleOf, GALLERY } from "../parts/gallery.js";
import { lawJob } from "../parts/law.js";
import { helpTable, RULE_HELP } from "../parts/syntax.js";
import { adjustableTable } from "../parts/table.js";
import { begun } from "./play.js";
import { updateTools } from "./tools.js";

/** @typedef {import("../parts/editor.js").Facts} Facts */

/** What is of one rule alone. */
const OF_RULE = [
  "upto",
  "length",
  "zoom",
  "formula",
  "range",
  "heaps",
  "start",
  "where",
  "sum",
  "quotient-upto",
];

const game = new GameField("rule", "set", { isQuiet: false });
const menu = new GameMenu((rule) => explore({ rule }));
const tabling = new Job(element("table-answer"), "table", adjustableTable, { changed: refresh });
const lawing = lawJob(element("law-answer"));

/** Opens another rule. @param {{ rule: string, set?: string }} example */
export function explore({ rule, set }) {
  visit("explore", {
    ...Object.fromEntries(OF_RULE.map((key) => [key, false])),
    rule,
    set: set || false,
  });
}

/** A position to start from. @param {Facts} facts */
function somePosition({ shape, names, example }) {
  const last = tabling.answer?.positions?.at(-1);
  return (
    exampleOf(game.field.value)?.[1].position ??
    example ??
    (shape === "numbers" ? names.map((_, at) => 12 - 2 * (at % 5)).join(" ") : (last ?? ""))
  );
}

/** The lines of a problem on the game, for the person to change. @param {Facts} facts */
function someProblem({ shape, names, free, is_rule: isRule }) {
  const ranged = (/** @type {string[]} */ numbers, most = 1000) =>
    numbers.map((name) => `1 <= ${name} <= ${most}`);
  const [input, ...bounds] = {
    numbers: [names.join(" "), ...ranged(names, [1000, 100][names.length - 1] ?? 20)],
    mixed: [names.join(" ")],
    list: ["n a[n]", ...ranged(["n", "a"], 5)],
    text: ["s:text", "len(s) <= 10"],
    grid: ["n m", ...ranged(["n", "m"], 4)],
  }[shape];
  const rule = isRule ? game.field.value.trim() : `game ${game.field.value.trim()}`;
  const all = ["1 <= T <= 100", ...bounds, ...ranged(free, 10)].join(", ");
  return `${rule}\ninput T {${[input, ...free].join(" ")}}\nbounds ${all}\nwin Alice\nlose Bob${isOn("rule-misere") ? "\nmisere" : ""}`;
}

/** @param {(facts: Facts, asked: { game: string, set: string }) => void} go */
const withGame = (go) => () => game.facts && game.question && go(game.facts, game.question);

element("to-play").onclick = withGame((facts, asked) =>
  visit("play", begun({ ...asked, position: somePosition(facts), misere: get("rule-misere") })),
);
element("to-solve").onclick = withGame((facts, { game: ask, set }) =>
  visit("solve", { ask, set, at: somePosition(facts), "ask-misere": isOn("rule-misere") }),
);
element("to-contest").onclick = withGame((facts, { set }) =>
  visit("contest", { problem: someProblem(facts), set, input: false }),
);

function drawGallery() {
  const chosen = exampleOf(game.field.value)?.[0];
  const groups = Object.entries(GALLERY).map(([group, examples]) =>
    make(
      "div",
      { className: "row chips", role: "group", ariaLabel: say(group) },
      make("span", { className: "label", ariaHidden: "true" }, say(group)),
      ...chips(Object.keys(examples), say, chosen, (id) => explore(examples[id])),
    ),
  );
  renew(element("gallery"), groups);
}

export const defaults = () => ({ rule: GALLERY.tuples.wythoff.rule, "check-of": "losing" });

export function update() {
  drawGallery();
  menu.update();
  game.update();
  // A fault in the text shows once, beside it.
  const asked = game.facts !== undefined && game.question;
  const question = asked && { ...asked, losing: isOn("losing"), misere: isOn("rule-misere") };
  tabling.ask(question && { ...question, upto: get("upto"), length: get("length") });
  lawing.ask(question);
  game.mark(game.reading.fault ?? tabling.fault ?? lawing.fault);
  updateTools(asked, game.facts);
  element("explore-upto").placeholder = tabling.answer?.upto ?? "";
  element("explore-length").placeholder = tabling.answer?.length ?? "";
  if (game.facts) element("length-field").hidden = game.facts.shape === "numbers" && !get("length");
  element("explore-results").hidden = !game.question;
  element("explore-blank").hidden = Boolean(game.question);
  for (const id of ["to-play", "to-solve", "to-contest"])
    element(id).ariaDisabled = String(!game.facts);
}

element("explore-form").prepend(game.node, game.notes, helpTable(RULE_HELP));
element("explore-options").prepend(game.settingsNode);
element("explore-options").append(menu.node);
