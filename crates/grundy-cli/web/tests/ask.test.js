// The views that answer a question: Solve, Explore and Contest.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { both, button, click, field, FILE, launch, settled, setUp, tab, text } from "./browser.js";

setUp();

/** What `selector` holds at the very moment that `input` has changed. */
const afterTyping = (page, input, selector) =>
  input.evaluate((node, selector) => {
    node.value += "1";
    node.dispatchEvent(new InputEvent("input", { bubbles: true }));
    return document.querySelector(selector).innerText;
  }, selector);

both("Solve answers what is typed, and nothing else", async (visit) => {
  const page = await visit({ view: "solve" });
  assert.equal(await text(page, "#judge-answer pre"), "0\n1\n0\n");
  assert.equal(await afterTyping(page, field(page, "Position"), "#solve-answer"), "");
  assert.equal(await afterTyping(page, field(page, "Input"), "#judge-answer"), "");
  for (const [game, position, answer] of [
    ["nim", "10^100 + 5 10^100+5", /The player to move loses/],
    ["nim", "3 + bash:2 4", /Value: 2/],
    ["nim", "1 ".repeat(31), /The first 20 of 31 winning moves/],
    ["n -> n - 1\nn -> n - 2", "6", /The player to move loses/],
    ["nim", "--ab", /^--ab is not a number/],
    ["nim 5 7 9", "1", /the game is nim alone, and 5 7 9 is its position/],
    ["n -> n - k for k in 1..m", "6", /m=3 under “Parameters”/],
  ]) {
    await field(page, "Game or rule").fill(game);
    await field(page, "Position").fill(position);
    assert.match(await text(page, "#solve-answer"), answer);
  }
  await field(page, "Parameters").fill("m=2");
  await field(page, "Misère play").check();
  assert.match(await text(page, "#solve-answer"), /wins\sProved\sMisère play/);
});

both("a long input outlasts a reload, and a link says that it lacks it", async (visit) => {
  const page = await visit({ view: "solve", format: "hdu-1850" });
  assert.equal(await field(page, "Input").inputValue(), "");
  await field(page, "Input").fill("2 1 2\n".repeat(1000));
  await page.waitForURL(/omitted/);
  const link = await visit(page.url());
  assert.ok(await link.getByText("was left out").isVisible());
  assert.equal(await text(link, "#judge-answer"), "");
  await page.reload();
  await page.getByText("Cases: 1000").waitFor();
});

both(
  "a rule's fault is marked, its law has a badge, and its link shows the same",
  async (visit) => {
    const page = await visit({ view: "explore", rule: "n -> n - <img src=x>" });
    assert.equal(await text(page, "mark"), "=");
    assert.equal(await page.locator("main img").count(), 0);
    await field(page, "Game or rule").fill("n -> n - k for k in 1..5000");
    assert.match(await text(page, "#law-answer"), /^Proved[^]*n % 5001/);
    await page.getByLabel("Wrap width").fill("5");
    await page.waitForURL(/width=5/);
    const shared = await visit(page.url());
    await shared.locator("canvas").focus();
    for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await shared.keyboard.press(key);
    assert.equal(await text(shared, ".readout"), "n = 6: The player to move wins. Value: 6");
    await page.fill("#explore-upto", "-1");
    assert.match(await text(page, "#table-answer"), /^Up to: /);
    await page.fill("#explore-upto", "10^5");
    await settled(page);
    assert.equal(await page.getAttribute("#explore-upto", "placeholder"), "100000");
    await field(page, "Game or rule").fill("n -> n - 1 if 1000 / (n - 1000) != 7");
    assert.match(await text(page, "#law-answer"), /division by zero/);
  },
);

both("long work shows progress, blocks nothing, and one Cancel stops it all", async (visit) => {
  const page = await visit({ view: "explore", rule: "bash:3" });
  await settled(page);
  await field(page, "Game or rule").fill("n -> n + k for k in 1..3");
  await page.getByText("can only grow").waitFor({ timeout: 10_000 });
  await page
    .locator("#table-answer")
    .getByText(/\d positions/)
    .waitFor();
  await page.locator("#law-answer").getByRole("button", { name: "Cancel" }).click();
  assert.equal(await page.getByText("Cancelled.").count(), 2);
  assert.equal(await page.locator("#explore canvas").count(), 0);
  await tab(page, "Solve");
  assert.match(await text(page, "#solve-answer"), /wins/);
});

both(
  "a formula is proved or refuted, positions are counted, and a quotient is shown",
  async (visit) => {
    const page = await visit({
      view: "explore",
      rule: "n -> n - k for k in 1..3",
      checking: 1,
      counting: 1,
    });
    await field(page, "Formula").fill("n % 5 == 0");
    assert.match(await text(page, "#check-answer"), /^False\s+The formula first fails at n = 4/);
    await field(page, "Formula").fill("n % 4 == 0");
    assert.match(await text(page, "#check-answer"), /^Proved/);
    await field(page, "Ranges").fill("n=1..10^18");
    assert.match(await text(page, "#count-answer"), /Losing positions: 250000000000000000$/);
    await field(page, "Misère play").check();
    assert.match(await text(page, "#law-answer"), /^Proved\sMisère play[^]*Play is misère/);
    const kayles = await visit({ view: "explore", rule: "kayles", dividing: 1 });
    assert.match(await text(kayles, "#quotient-answer"), /order 40[^]*a2 = 1/);
  },
);

both(
  "an example has an automaton or lines, and leads on to play and to a program",
  async (visit) => {
    const page = await visit({ view: "explore", rule: "bash:3" });
    await click(page, "Halving");
    await page.getByText("The automaton").click();
    assert.ok((await page.locator(".automaton circle").count()) > 2);
    await button(page, "Flipping").click();
    await page.locator(".lines .losing", { hasText: /^\+{5} / }).waitFor();
    await button(page, "Play it").click();
    await click(page, "Place 1: +", "Place 2: +");
    assert.match(await text(page, ".log li"), /^You: replace letters 1 to 2/);
    await page.goBack();
    await button(page, "Squares").click();
    await page.locator("canvas").waitFor();
    await button(page, "Write a contest program").click();
    assert.match(await text(page, "#program"), /int main/);
  },
);

both("a problem gives a program, answers and tests, and none outlives it", async (visit) => {
  const page = await visit({ view: "contest" });
  const problem = field(page, "The rule, the input format, the bounds and the lines to print");
  await page.selectOption("#problem-library", "hdu-1846");
  assert.match(await text(page, "#program pre"), /n % \(m \+ 1\) == 0/);
  await click(page, "Python");
  assert.match(await text(page, "#program pre"), /def main\(\)/);
  assert.equal(await afterTyping(page, problem, "#program .job"), "");
  await problem.fill("n -> n - 1; n -> n - 2\ninput T {n}\nbounds n <= 9\nlose <b>#{case}");
  await field(page, "Input").fill("2\n4\n6");
  assert.equal(await text(page, "#case-answer pre"), "first\n<b>#2\n");
  await click(page, "Make a test");
  const [saved] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Download 0.in").click(),
  ]);
  assert.match(await readFile(await saved.path(), "utf8"), /^\d+\n(\d\n)+$/);
  assert.equal(await afterTyping(page, problem, "#test-answer"), "");
});

both("a law follows the language of code, and a tab's link its fields", async (visit) => {
  const page = await visit({ view: "explore", rule: "nim" });
  await field(page, "Game or rule").fill("bash:3");
  assert.match(await page.getAttribute("[aria-current]", "href"), /rule=bash/);
  assert.match(await text(page, "#law-answer pre"), /long long/);
  await tab(page, "Contest");
  await button(page, "Python").click();
  await tab(page, "Explore");
  assert.match(await text(page, "#law-answer pre"), /def /);
});

both("answers, laws, code and errors come in the page's language", async (visit) => {
  const page = await visit({ view: "solve", ask: "nim", at: "3 4 5" }, { locale: "zh-CN" });
  assert.match(await text(page, "#solve-answer"), /先手必胜/);
  assert.doesNotMatch(await text(page, "#solve-answer"), /[a-z]{4,}/);
  await tab(page, "探索");
  await field(page, "游戏或规则").fill("n -> n -");
  assert.doesNotMatch(await text(page, ".error"), /[a-z]{4,}|^$/);
  await field(page, "游戏或规则").fill("bash:3");
  assert.match(await text(page, "#law-answer"), /已证明[^]*\/\/ .*已证明/);
});

test("the file goes on after the browser's memory has run out", async () => {
  const browser = await launch("--js-flags=--wasm-max-mem-pages=512");
  try {
    const page = await browser.newPage({ locale: "en" });
    await page.goto(`${FILE}#view=solve&ask=chomp&at=13x13`);
    await page.getByText("more than the browser has room for").waitFor();
    await field(page, "Position").fill("2x2");
    assert.match(await text(page, "#solve-answer"), /The player to move wins/);
  } finally {
    await browser.close();
  }
});
