// One position, or a judge's input.

import { Job } from "./api.js";
import { element, fill, make, onSubmit, show } from "./dom.js";
import { get, isOn, set } from "./state.js";
import { say } from "./words.js";

/** A longer input would not fit in a link. */
const LONGEST_LINKED = 4000;

const [solving, judging] = [new Job("solve-job"), new Job("judge-job")];

/** Joins the lines of prose, which were broken for a terminal. @param {string} text */
const reflowed = (text) => text.replace(/(?<=^\S.{70,})\n(?=\S)/gm, " ");

function solve() {
  const question = {
    game: element("solve-game").value.trim(),
    position: element("solve-position").value,
    misere: element("solve-misere").checked,
  };
  fill(element("solve-answer"));
  solving.ask("solve", question, (/** @type {import("./api.js").Verdict} */ verdict) => {
    const moves = verdict.winning_moves.map(({ text, picture }) =>
      make("li", {}, text, picture && make("pre", {}, picture)),
    );
    fill(
      element("solve-answer"),
      make("h2", {}, say(verdict.winner)),
      verdict.value && make("p", {}, say("value", verdict.value)),
      moves.length > 0 &&
        make("h3", {}, say("winningMoves", verdict.winning_move_count ?? `≥ ${moves.length}`)),
      moves.length > 0 && make("ul", {}, ...moves),
      make("h3", {}, say("why")),
      make("p", {}, verdict.reason),
      verdict.explanation && make("pre", { tabIndex: 0 }, reflowed(verdict.explanation)),
    );
  });
}

function judge() {
  fill(element("judge-answer"));
  const question = { format: element("judge-format").value, input: element("judge-input").value };
  judging.ask("judge", question, (/** @type {{ output: string, cases: number }} */ judged) =>
    fill(
      element("judge-answer"),
      make("h3", {}, say("cases", judged.cases)),
      make("pre", { tabIndex: 0 }, judged.output),
    ),
  );
}

export function open() {
  show("solve-game", get("ask", "wythoff"));
  show("solve-position", get("at", "10^9 2*10^9"));
  element("solve-misere").checked = isOn("ask-misere");
  show("judge-format", get("format", "hdu-1527"));
  show("judge-input", get("input", element("judge-input").value || "2 1\n8 4\n4 7"));
  solve();
  if (get("format")) judge();
}

export function close() {
  solving.cancel();
  judging.cancel();
}

onSubmit("solve-form", () => {
  set({
    ask: element("solve-game").value,
    at: element("solve-position").value,
    "ask-misere": element("solve-misere").checked,
  });
  solve();
});
onSubmit("judge-form", () => {
  const input = element("judge-input").value;
  set({ format: element("judge-format").value, input: input.length <= LONGEST_LINKED && input });
  judge();
});
