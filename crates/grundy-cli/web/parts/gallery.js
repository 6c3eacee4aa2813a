// Rules to start from.

/** @typedef {{ rule: string, position: string, set?: string }} Example */

/** By the ids of their names, in groups. @type {Record<string, Record<string, Example>>} */
export const GALLERY = {
  oneHeap: {
    bash: { rule: "n -> n - k for k in 1..m", set: "m=3", position: "23" },
    halving: { rule: "n -> n - 1\nn -> n / 2 if n > 0", position: "20" },
    squares: { rule: "n -> n - s for s in squares(n)", position: "30" },
    kayles: { rule: "n -> [a, n - k - a] for k in 1..2 for a in 0..n - k", position: "11" },
    opening: {
      rule: "start n -> (n - t, 2 * t) for t in 1..n - 1\n(n, most) -> (n - t, 2 * t) for t in 1..min(n, most)",
      position: "20",
    },
    cycles: {
      rule: "where n <= 600\nn -> n + sign * isqrt(n) ** 2 if n > 0 for sign in {-1, 1}",
      position: "11",
    },
  },
  tuples: {
    nim: {
      rule: "(a, b) -> (a - k, b) for k in 1..a\n(a, b) -> (a, b - k) for k in 1..b",
      position: "5 8",
    },
    wythoff: {
      rule: "(a, b) -> (a - k, b) for k in 1..a\n(a, b) -> (a, b - k) for k in 1..b\n(a, b) -> (a - k, b - k) for k in 1..min(a, b)",
      position: "5 8",
    },
    knight: {
      rule: "(x, y) -> (x - 2, y + side) for side in {-1, 1}\n(x, y) -> (x + side, y - 2) for side in {-1, 1}",
      position: "7 6",
    },
  },
  lists: {
    list: { rule: "(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y", position: "0 2 1 4" },
    bag: {
      rule: "{x, x, *rest} -> {*rest}\n{x, *rest} -> {x - 1, *rest} if x > 0",
      position: "1 2 2 3",
    },
    text: { rule: '(*l, "++", *r) -> (*l, "--", *r)', position: "++++++-++++" },
    pairs: { rule: '(*l, x, x, *r) -> (*l, *r)\n(*l, "ab", *r) -> (*l, *r)', position: "baabab" },
  },
  grids: {
    grid: { rule: 'grid ".." -> "##" turned', position: "4x4" },
    trominoes: { rule: 'grid "../.?" -> "##/#?" turned', position: "4x5" },
    pegs: { rule: 'grid "oo." -> "..o" turned', position: ".oo./oooo/.oo." },
  },
};

/** The example that has this rule, with its id. @param {string} rule */
export const exampleOf = (rule) =>
  Object.values(GALLERY)
    .flatMap((group) => Object.entries(group))
    .find(([, example]) => example.rule === rule);
