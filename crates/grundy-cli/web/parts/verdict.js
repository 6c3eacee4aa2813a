// Who wins a position, by which moves, and why.

import { box, listing, make } from "../core/dom.js";
import { paragraph, say, sentence } from "../core/words.js";
import { badge } from "./law.js";

/**
 * @typedef {{ text: string, picture?: string }} WinningMove
 * @typedef {{ winner: "first" | "second" | "draw", value: string | null, misere_value?: string,
 *   misere?: boolean, certainty: string, winning_move_count: string | null,
 *   winning_moves: WinningMove[], reason: string, explanation?: string }} Verdict
 */

/** Joins the lines of prose, which were broken for a terminal. @param {string} text */
const reflowed = (text) =>
  text
    .replace(/(?<=^\S.{70,})\n(?=\S)/gm, " ")
    .replace(/(?<=[\p{Script=Han}，；。])\n(?=\S)/gu, "");

/** Indented lines are a working, whose columns must stay. @param {string} text */
const explained = (text) =>
  text
    .split("\n\n")
    .map((piece) =>
      /^ /m.test(piece)
        ? make("pre", { className: "working" }, piece)
        : make("p", { className: "prose" }, reflowed(piece)),
    );

/** @param {Verdict} verdict */
function counted({ winning_moves: { length }, winning_move_count: count }) {
  if (count === null) return say("someWinningMoves", length);
  return count === String(length)
    ? say("winningMoves", count)
    : say("firstWinningMoves", length, count);
}

/** @param {Verdict} verdict */
export function verdictCard(verdict) {
  const moves = verdict.winning_moves.map(({ text, picture }) =>
    make("li", {}, text, picture && listing(picture)),
  );
  return [
    box(
      "row",
      make("h3", { className: "verdict" }, say(verdict.winner)),
      badge(verdict.certainty),
      verdict.misere && badge("misere"),
    ),
    verdict.value && paragraph(say("value", verdict.value)),
    verdict.misere_value && paragraph(say("misereValue", verdict.misere_value)),
    moves.length > 0 && make("h4", {}, counted(verdict)),
    moves.length > 0 && make("ul", {}, ...moves),
    make("h4", {}, say("why")),
    make("p", {}, sentence(verdict.reason)),
    ...explained(verdict.explanation ?? ""),
  ];
}
