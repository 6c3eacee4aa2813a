// The Learn view. Each lesson has its words under ids that start with its own.

import { all, button, chips, element, fill, make, refill } from "../core/dom.js";
import { labelled, textField } from "../core/fields.js";
import { Job } from "../core/job.js";
import { get, visit } from "../core/state.js";
import { isWord, language, marked, paragraph, say } from "../core/words.js";
import { GameField } from "../parts/editor.js";
import { GALLERY } from "../parts/gallery.js";
import { lawJob } from "../parts/law.js";
import { Match } from "../parts/match.js";
import { Program } from "../parts/program.js";
import { helpTable, RULE_HELP } from "../parts/syntax.js";
import { plainTable } from "../parts/table.js";
import { explore } from "./explore.js";

/**
 * @typedef {object} Lesson
 * @property {string} game @property {string} position
 * @property {{ game?: string, upto?: number, losing?: boolean }} [table]
 * @property {number} [width] That of the table, at which its pattern shows.
 * @property {boolean} [hasOwnKey] Whether its words say what the table shows, in place of a key.
 * @property {string} [problem]
 */

/** @type {Record<string, Lesson>} */
const LESSONS = {
  games: { game: "bash:2", position: "7" },
  positions: {
    game: "subtract:1,3,4",
    position: "10",
    table: { upto: 27, losing: true },
    width: 7,
  },
  bash: {
    game: "bash:3",
    position: "21",
    table: { upto: 23, losing: true },
    width: 4,
    problem: "hdu-1846",
  },
  nim: {
    game: "nim",
    position: "3 4 5",
    table: { game: GALLERY.tuples.nim.rule, upto: 7 },
    hasOwnKey: true,
    problem: "hdu-1850",
  },
  wythoff: {
    game: "wythoff",
    position: "11 8",
    table: { upto: 13, losing: true },
    problem: "hdu-1527",
  },
  sums: { game: "subtract:1,3,4", position: "5 9 11", table: { upto: 27 }, width: 7 },
  own: { game: "n -> n - k for k in {1, 2, 6}", position: "15", table: {} },
};
const IDS = Object.keys(LESSONS);

const [match, program] = [new Match(), new Program()];
const [game, position] = [new GameField("rule", "set", { isQuiet: false }), textField("position")];
const tabling = new Job(element("lesson-table-answer"), "table", (table) =>
  plainTable(table, LESSONS[current()]),
);
const lawing = lawJob(element("lesson-law-answer"));
let written = "";

const current = () => IDS.find((id) => id === get("lesson")) ?? IDS[0];

/** @param {string} lesson */
function turnTo(lesson) {
  visit("learn", { lesson });
  element("lesson-title").focus();
}

/** The words of a lesson, with each part hidden that it lacks. @param {string} id */
function write(id) {
  const lines = (/** @type {string} */ part) =>
    isWord(`lesson_${id}_${part}`) ? say(`lesson_${id}_${part}`).split("\n") : [];
  const name = (/** @type {string} */ other) =>
    `${IDS.indexOf(other) + 1}. ${say(`lesson_${other}`)}`;
  refill(element("lessons"), chips(IDS, name, id, turnTo));
  fill(element("lesson-title"), say(`lesson_${id}`));
  for (const place of all("[data-part]"))
    fill(place, ...lines(place.dataset.part ?? "").map((line) => paragraph(line)));
  fill(element("lesson-steps"), ...lines("proof").map((line) => make("li", {}, ...marked(line))));
  element("lesson-proof").hidden = lines("proof").length === 0;
  element("lesson-table").hidden = !LESSONS[id].table;
  element("lesson-problem").hidden = !LESSONS[id].problem;
  element("lesson-own").hidden = element("lesson-law").hidden = id !== "own";
  const [before, after] = [-1, 1].map((step) => IDS[IDS.indexOf(id) + step]);
  const onward = after
    ? button(say("nextLesson", say(`lesson_${after}`)), () => turnTo(after))
    : button(say("toExplore"), () => explore({ rule: game.field.value, set: game.settings.value }));
  onward.className = "";
  const back = before && button(say("lastLesson", say(`lesson_${before}`)), () => turnTo(before));
  refill(element("lesson-turns"), [back, onward]);
}

export const defaults = () => ({ rule: LESSONS.own.game, position: LESSONS.own.position });

function ownGame() {
  game.update();
  game.mark(game.reading.fault);
  return game.facts !== undefined && game.question;
}

/** Each rule and start of the reader's own keeps its moves, so a slip of the keys loses none. */
const ownPrefix = () =>
  `_${[game.field, game.settings, position].map(({ value }) => value.trim())}-`;

export function update() {
  const id = current();
  const lesson = LESSONS[id];
  if (written !== id + language()) write(id);
  written = id + language();
  const asked = id === "own" ? ownGame() : { game: lesson.game };
  match.update(
    asked && { ...asked, position: id === "own" ? position.value : lesson.position },
    id === "own" ? ownPrefix() : `${id}-`,
  );
  tabling.ask(asked && lesson.table && { ...asked, ...lesson.table });
  lawing.ask(id === "own" && asked);
  program.update(lesson.problem !== undefined && { format: lesson.problem });
}

element("lesson-own").append(
  game.node,
  game.notes,
  labelled("position", position),
  game.settingsNode,
  helpTable(RULE_HELP),
);
element("lesson-try").append(match.node);
element("lesson-problem").append(program.node);
