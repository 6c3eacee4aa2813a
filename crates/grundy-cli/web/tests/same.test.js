// The file's WebAssembly, whose indices have 32 bits and whose kernel is its own, answers as the command does.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { GALLERY } from "../parts/gallery.js";
import { instantiate, serve } from "./library.js";

// On one thread a search counts the same nodes, and with time to spare no answer depends on speed.
const [native, wasm] = await Promise.all([
  serve("--threads", "1", "--time-limit", "5m"),
  instantiate(300),
]);
after(native.stop);

const stored = (name) =>
  readFileSync(new URL(`../../tests/stored/${name}`, import.meta.url), "utf8")
    .trim()
    .split("\n");

async function agree(route, question) {
  const expected = native.ask(route, question);
  // Lets the request leave, so that both work at once.
  await new Promise((resolve) => setTimeout(resolve, 2));
  const answer = wasm(route, question);
  assert.deepEqual(answer, await expected, JSON.stringify([route, question]));
  return answer;
}

/** A stored command line as a question for the route of its name. */
function asQuestion([route, game, ...rest], input) {
  const [question, words] = [route === "judge" ? { format: game, input } : { game }, []];
  while (rest.length > 0) {
    const word = rest.shift();
    if (["--set", "--upto", "--heaps", "--mod"].includes(word))
      question[word.slice(2)] = rest.shift();
    else if (route === "check" && ["--value", "--losing"].includes(word))
      question.formula = rest.shift();
    else if (["--moves", "--threads", "--width", "--format", "--emit"].includes(word)) rest.shift();
    else if (!word.startsWith("--")) words.push(word);
    if (["--misere", "--losing"].includes(word)) question[word.slice(2)] = true;
  }
  if (route === "count") question.range = `n=1..${question.upto}`;
  return [route, { ...question, position: words.join(" ") }];
}

test("on the stored questions", async () => {
  for (const { route, question } of stored("routes-v1.jsonl").map((line) => JSON.parse(line)))
    await agree(route, question);
  let answered = 0;
  for (const { arguments: words, input } of stored("answers-v1.jsonl").map((line) =>
    JSON.parse(line),
  )) {
    if (["solve", "table", "law", "check", "count", "judge"].includes(words[0]))
      answered += Number(!(await agree(...asQuestion(words, input))).error);
  }
  assert.ok(answered >= 60, `${answered} were answered`);
});

test("on the tests of a seed", async () => {
  for (const [format] of stored("generated-v1.txt").map((line) => line.split(" ")))
    assert.ok((await agree("gen", { format, seed: 1 })).input);
});

test("on numbers around 2^32", async () => {
  for (const big of ["4294967295", "4294967296", "4294967301", "1000000000003"]) {
    for (const game of [
      "wythoff",
      "kayles",
      `moore:${big}`,
      `subtract:3..${big}`,
      "n -> n / k for k in 2..5 if n > 0",
    ])
      assert.ok((await agree("solve", { game, position: `${big} 7` })).winner);
    assert.ok((await agree("count", { game: "wythoff", range: `a=1..${big},b=1..${big}` })).count);
  }
});

test("on random heap games, which the kernels work out", async () => {
  let seed = 1;
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
  for (let round = 0; round < 12; round++) {
    const takes = Array.from({ length: 3 + random(400) }, () => 1 + random(900));
    assert.ok(
      (await agree("table", { game: `subtract:${[...new Set(takes)]}`, upto: 5000 })).entries,
    );
    assert.ok(
      (await agree("table", { game: `0.${random(8)}${random(8)}${1 + random(7)}`, upto: 30_000 }))
        .entries,
    );
  }
  await agree("table", { game: "0.6", upto: 100_000 });
  // Here the estimate of the sparse method's cost passes 32 bits.
  assert.ok((await agree("table", { game: "0.007", upto: 60_000 })).entries);
});

test("on the gallery, each of whose rules has a table and can be played", async () => {
  for (const { rule: game, set, position } of Object.values(GALLERY).flatMap(Object.values)) {
    assert.ok((await agree("table", { game, set })).entries, game);
    const scene = await agree("scene", { game, set, position, advice: true });
    assert.ok(scene.clicks.length > 0 && scene.warnings.length === 0, game);
  }
});
