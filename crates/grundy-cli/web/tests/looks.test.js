// Every view, at full width and on a phone, against axe's rules of accessibility.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import axe from "axe-core";
import { both, button, click, fromDisk, PHONE, served, settled, setUp, text } from "./browser.js";

setUp();

const VIEWS = {
  learn: { view: "learn", lesson: "wythoff", why: 1 },
  own: { view: "learn", lesson: "own" },
  nim: { why: 1 },
  cram: { game: "cram", moves: "a1 a2;b1 c1" },
  list: { game: "staircase", position: "0 2 1 4" },
  solve: { view: "solve" },
  explore: {
    view: "explore",
    rule: "n -> n - 1; n -> n / 2 if n > 0",
    checking: 1,
    formula: "n < 3",
    counting: 1,
  },
  quotient: { view: "explore", rule: "kayles", dividing: 1 },
  fault: { view: "explore", rule: "n -> n - 1 if n > 2 and n < 1000 and n != 17 and n ^ 2" },
  contest: { view: "contest", problem: "game nim\ninput n a[n]", input: "2 1 1" },
};

for (const [name, state] of Object.entries(VIEWS)) {
  test(`${name} fits, and can be used with a screen reader`, async () => {
    for (const [size, options] of Object.entries({
      desktop: {},
      phone: { ...PHONE, locale: "zh-CN", colorScheme: "dark" },
    })) {
      const page = await fromDisk(state, options);
      await settled(page);
      await page.evaluate(() =>
        document.querySelectorAll("details:not(.tool)").forEach((node) => (node.open = true)),
      );
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => globalThis.axe.run());
      assert.deepEqual(
        violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${size}, ${id}: ${html}`)),
        [],
      );
      if (process.env.SHOTS)
        await page.screenshot({ path: `${process.env.SHOTS}/${name}-${size}.png`, fullPage: true });
    }
  });
}

test("on a phone, a field for a rule or an expression has room", async () => {
  for (const state of [VIEWS.explore, { game: "kayles", position: "200" }]) {
    for (const locale of ["en", "zh-CN"]) {
      const page = await fromDisk(state, { ...PHONE, locale });
      await settled(page);
      const cramped = await page
        .locator(":is(.wide, .heap) :is(input, textarea):visible")
        .evaluateAll((nodes) =>
          nodes.filter((node) => node.offsetWidth < 200).map((node) => node.dataset.key),
        );
      assert.deepEqual(cramped, []);
    }
  }
});

both("each lesson has a game that the reader can win, and what else it promises", async (visit) => {
  const page = await visit({ view: "learn" });
  const programs = { 3: "n % (m + 1)", 4: "Bouton", 5: "isqrt" };
  for (let lesson = 1; lesson <= 7; lesson++) {
    await page
      .locator("#lessons button")
      .nth(lesson - 1)
      .click();
    await click(page, "Hint");
    assert.match(await text(page, ".hint"), /^Try: /);
    assert.equal(await page.locator("canvas:visible").count(), Number(lesson > 1));
    assert.equal((await page.locator(".steps li:visible").count()) >= 3, lesson > 1 && lesson < 7);
    assert.ok((await text(page, "#lesson-problem")).includes(programs[lesson] ?? ""));
  }
  assert.match(await text(page, "#lesson-law"), /Proved/);
  await button(page, "Explore this rule further").click();
  assert.match(await text(page, "#law-answer"), /Proved/);
});

test("on a static host, the file answers and offers itself", async (context) => {
  const file = readFileSync(process.env.PAGE);
  const host = createServer((_, response) =>
    response.setHeader("Content-Type", "text/html").end(file),
  );
  await once(host.listen(0, "127.0.0.1"), "listening");
  context.after(() => host.close());
  const page = await served(`http://127.0.0.1:${host.address().port}/grundy/#view=solve`);
  assert.match(await text(page, "#solve-answer"), /The player to move wins/);
  const [saved] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.ok(file.equals(readFileSync(await saved.path())));
});

test("the file has at most 4 MB", () => assert.ok(statSync(process.env.PAGE).size <= 4e6));
