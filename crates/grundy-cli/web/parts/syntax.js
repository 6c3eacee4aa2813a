// Help on the rule language and on a problem's lines: an example of each form, and the id of its words.

import { make } from "../core/dom.js";

/** @typedef {[example: string, word: string][]} Help */

/** @type {Help} */
export const RULE_HELP = [
  ["n -> n - 1", "syntaxMove"],
  ["n -> n - k for k in 1..3", "syntaxFor"],
  ["n -> n / 2 if n % 2 == 0 and n > 0", "syntaxIf"],
  ["n -> n - k for k in {1, 3, 4}", "syntaxSets"],
  ["(a, b) -> (a - 1, b + 1)", "syntaxTuple"],
  ["n -> [a, n - a] for a in 1..n - 1", "syntaxSplit"],
  ["n -> n - k for k in 1..m", "syntaxParameter"],
  ["where n <= 100", "syntaxWhere"],
  ["(*l, x, y, *r) -> (*l, x + y, *r)", "syntaxList"],
  ["{x, x, *rest} -> {*rest}", "syntaxBag"],
  ['(*l, "ab", *r) -> (*l, "b", *r)', "syntaxText"],
  ['grid ".." -> "##" turned', "syntaxGrid"],
  ["start n -> (n - t, t) for t in 1..n - 1", "syntaxStart"],
  ["+ - * / % ** xor & | == != < and or not", "syntaxOperators"],
];

/** @type {Help} */
export const PROBLEM_HELP = [
  ["game bash:m", "syntaxGame"],
  ["input T {n m}", "syntaxCases"],
  ["input {n a[n]} until 0", "syntaxArrays"],
  ["input n m g:grid[n][m]", "syntaxWords"],
  ["bounds 1 <= n, m <= 10^9", "syntaxBounds"],
  ["position n, n - 1", "syntaxPosition"],
  ["win Case {case}: Alice", "syntaxLines"],
  ["misere", "misereEnd"],
];

/** @param {Help} help */
export function helpTable(help) {
  const rows = help.flatMap(([example, text]) => [
    make("dt", {}, make("code", {}, example)),
    make("dd", { dataset: { text } }),
  ]);
  return make(
    "details",
    {},
    make("summary", { dataset: { text: "syntax" } }),
    make("dl", { className: "syntax" }, ...rows),
  );
}
