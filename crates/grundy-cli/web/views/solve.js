// The Solve view: one position, or a judge's input.

import { box, element, fill, make } from "../core/dom.js";
import { labelled, refresh, textField } from "../core/fields.js";
import { Job } from "../core/job.js";
import { get, isOn, visit } from "../core/state.js";
import { GameField, GameMenu } from "../parts/editor.js";
import { judged } from "../parts/judged.js";
import { verdictCard } from "../parts/verdict.js";

const [FORMAT, SAMPLE] = ["hdu-1527", "2 1\n8 4\n4 7"];

const game = new GameField("ask", "set");
const position = textField("at");
const menu = new GameMenu((ask, at) => visit("solve", { ask, at, set: false }));
const solving = new Job(element("solve-answer"), "solve", verdictCard, { changed: refresh });
const judging = new Job(element("judge-answer"), "judge", judged);

/** @param {{ formats: string[] }} answer */
function offer({ formats }) {
  const names = new Set([...formats, get("format") ?? FORMAT]);
  fill(element("judge-format"), ...[...names].map((name) => make("option", {}, name)));
}
const listing = new Job(box(""), "games", offer, { changed: refresh });

/** The sample belongs to one problem. */
export const defaults = () => ({
  ask: "wythoff",
  at: "10^9 2*10^9",
  format: FORMAT,
  input: (get("format") ?? FORMAT) === FORMAT ? SAMPLE : "",
});

export function update() {
  const { value: input } = element("judge-input");
  game.update();
  solving.ask(
    position.value.trim() !== "" &&
      game.question && { ...game.question, position: position.value, misere: isOn("ask-misere") },
  );
  game.mark(solving.fault);
  judging.ask(input.trim() !== "" && { format: get("format") ?? FORMAT, input });
  menu.update();
  listing.ask({}, 0);
}

element("solve-form").prepend(
  game.node,
  game.notes,
  labelled("position", position),
  game.settingsNode,
);
element("solve-options").append(menu.node);
