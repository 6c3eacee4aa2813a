// The further questions of the Explore view: a formula, a count and a quotient. Each is asked while it is open.

import { box, download, element, make } from "../core/dom.js";
import { Job } from "../core/job.js";
import { get, isOn } from "../core/state.js";
import { forPage, paragraph, say, sentence } from "../core/words.js";
import { badge, grounds } from "../parts/law.js";
import { quotientTables } from "../parts/quotient.js";

/**
 * @typedef {{ position: string, explanation: string, move: { text: string } | null }} Counterexample
 * @typedef {{ certainty: string, range: string, basis: string, free: string[], certificate: object | null,
 *   counterexample: Counterexample | null }} Report
 */

/** @param {Report} report */
function checked(report) {
  const { counterexample: wrong, certificate } = report;
  if (wrong) {
    return [
      box("row", badge("refuted")),
      paragraph(say("failsAt", wrong.position)),
      make("p", {}, sentence(wrong.explanation)),
      wrong.move && make("p", {}, say("shownBy", wrong.move.text)),
    ];
  }
  const isProved = report.certainty === "proved";
  return [
    box(
      "row",
      badge(report.certainty),
      certificate && download("certificate.json", JSON.stringify(certificate), say("certificate")),
    ),
    paragraph(isProved ? say("holdsAlways") : say("holdsFor", report.range)),
    ...grounds(isProved ? report : { ...report, free: [] }),
  ];
}

/** @param {{ count: string, sum?: string, certainty: string, method: string }} answer */
const counted = ({ count, sum, certainty, method }) => [
  box("row", badge(certainty), make("span", { className: "muted" }, say("method", method))),
  make(
    "p",
    { className: "statement" },
    say(isOn("winning") ? "winningCount" : "losingCount", count),
  ),
  sum && make("p", { className: "statement" }, say("theirSum", sum)),
];

/** Its text starts with a summary, which the tables follow. @param {import("../parts/quotient.js").Quotient & { text: string }} quotient */
const presented = (quotient) => [
  ...quotient.text
    .split("\n")
    .filter((line, at, lines) => at < lines.findIndex((next) => next.includes("[n]")))
    .map((line) => paragraph(forPage(line))),
  ...quotientTables(quotient),
];

const checking = new Job(element("check-answer"), "check", checked);
const counting = new Job(element("count-answer"), "count", counted);
const dividing = new Job(element("quotient-answer"), "quotient", presented);

/** @param {{ game: string, set: string } | false} game @param {import("../parts/editor.js").Facts | undefined} facts */
export function updateTools(game, facts) {
  const [misere, formula] = [isOn("rule-misere"), get("formula") ?? ""];
  const names = facts?.shape === "numbers" ? facts.names : ["a"];
  const losing = element("check-of").value === "losing";
  element("formula").placeholder =
    `${facts?.shape === "numbers" ? names[0] : "len(a)"} % 4${losing ? " == 0" : ""}`;
  checking.ask(
    isOn("checking") && formula.trim() !== "" && game && { ...game, misere, losing, formula },
  );

  const fields = ["range", "heaps", "start", "where", "sum", "mod"].map((key) => [
    key,
    get(key) ?? "",
  ]);
  const { range, ...rest } = Object.fromEntries(fields);
  const usual = names.map((name) => `${name}=1..${names.length > 2 ? 20 : 1000}`).join(",");
  element("count-range").placeholder = usual;
  const count = {
    ...rest,
    range: range.trim() || usual,
    winning: isOn("winning"),
    conjecture: isOn("conjecture"),
  };
  counting.ask(isOn("counting") && game && { ...game, misere, ...count });
  dividing.ask(isOn("dividing") && game && { ...game, upto: get("quotient-upto") });
}
