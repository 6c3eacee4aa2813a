import assert from "node:assert/strict";
import { test } from "node:test";
import {
  both,
  button,
  click,
  field,
  fromDisk,
  PHONE,
  served,
  settled,
  setUp,
  tab,
  text,
} from "./browser.js";

setUp();

const status = (page) => text(page, ".turn strong");
const log = async (page) => (await text(page, ".log li")).split("\n").filter(Boolean);

both("clicking what is hinted wins every kind of board", async (visit) => {
  for (const [game, position] of [
    ["bash:3", "7"],
    ["nim", "1 2 2"],
    ["wythoff", "3 4"],
    ["kayles", "5"],
    ["cram", "2x3"],
    ["chomp", "2x3"],
    ['grid "..." -> "###" turned', "3x3"],
    ['(*l, "++", *r) -> (*l, "--", *r)', "++++"],
    ["(*l, x, y, *r) -> (*l, x + k, y - k, *r) for k in 1..y", "0 2 1"],
    ["{x, x, *rest} -> {*rest}", "1 1 1 2"],
  ]) {
    const page = await visit({ game, position });
    while ((await status(page)) === "Your move") {
      const before = (await log(page)).length;
      await click(page, "Hint");
      const hint = await text(page, ".hint");
      const marked = page.locator(game === "wythoff" ? ".grid .hinted" : ".hinted");
      const cells = await marked.evaluateAll((nodes) => nodes.map((node) => node.dataset.id));
      for (const id of cells) {
        if ((await log(page)).length === before) await page.click(`[data-id="${id}"]`);
      }
      const offers = await page.locator(".offers button").allInnerTexts();
      const offer = offers.find((action) => hint === `Try: ${action}.`);
      if ((await log(page)).length === before) await click(page, offer);
    }
    assert.equal(await status(page), "You win!", game);
    await page.close();
  }
});

both("a click takes the pin that was clicked", async (visit) => {
  for (const [position, pin, left] of [
    ["5 5", "Pin 5 of heap 2", /heap 2/],
    ["11", "Pin 9 of heap 1", /take 1/],
  ]) {
    const page = await visit({ game: "kayles", position });
    await click(page, pin, pin);
    assert.match((await log(page))[0], left);
    if (position === "11") await page.waitForURL(/moves=to\+8\+2/);
  }
});

both("a hint says only what is known", async (visit) => {
  const page = await visit({ game: "cram", position: "6x7" });
  await button(page, "Cell a1").waitFor();
  await button(page, "Hint").click();
  await button(page, "Cancel").click();
  assert.equal(await text(page, ".hint"), "");
  await field(page, "Position").fill("six");
  assert.equal(await text(page, ".board, section:visible .hint"), "");
  assert.ok(await button(page, "Hint").isDisabled());
  await field(page, "Position").fill("2x2");
  await click(page, "Hint");
  assert.equal(await text(page, ".hint"), "No move wins from here.");
});

both("a game outlasts chips, Misère, tabs, the language, a reload and New game", async (visit) => {
  const page = await visit({});
  await click(page, "Take 1 from heap 3");
  const played = await log(page);
  assert.equal(played.length, 2);
  await click(page, "Cram", "Nim");
  await field(page, "Misère play").check();
  await field(page, "Type a move").fill("take");
  await tab(page, "Solve");
  await page.goBack();
  await click(page, "中文", "English");
  await page.reload();
  await page.locator(".log li").first().waitFor();
  assert.deepEqual(await log(page), played);
  assert.equal(await field(page, "Type a move").inputValue(), "take");
  await click(page, "New game");
  assert.match(await text(page, ".match"), /cannot move wins/);
  assert.deepEqual(await log(page), []);
  await click(page, "中文");
  await page.goBack();
  await page.locator(".log li").first().waitFor();
  assert.match((await log(page))[0], /^你：从第 3 堆取 1 颗/);
});

test("a slow reload keeps what the address had yet to show", async () => {
  const page = await served({});
  await field(page, "Type a move").fill("take");
  await page.route(/\/$/, (route) => setTimeout(() => route.continue(), 1000));
  await page.evaluate(() => {
    // Of two quick changes, the second reaches the address only during the reload.
    const change = () => document.getElementById("language").click();
    setTimeout(() => (change(), change(), location.reload()), 800);
  });
  await page.waitForEvent("load");
  await page.locator(".board button").first().waitFor();
  assert.equal(await page.locator("#language").innerText(), "中文");
  assert.equal(await field(page, "Type a move").inputValue(), "take");
});

both("no step of the history loses work", async (visit) => {
  const page = await visit({ view: "explore", rule: "nim" });
  await tab(page, "Solve");
  await tab(page, "Explore");
  await field(page, "Game or rule").fill("bash:7");
  await page.goBack();
  await page.goBack();
  assert.equal(await field(page, "Game or rule").inputValue(), "bash:7");
  await click(page, "Bash");
  await page.locator("section:visible .menu").selectOption("lasker 3 4 8");
  await click(page, "Bring it back");
  assert.equal(await field(page, "Game or rule").inputValue(), "bash:7");
  await tab(page, "Learn");
  await click(page, "Next: Winning and losing", "Take 1 from heap 1");
  await page.goBack();
  await click(page, "Next: Winning and losing");
  assert.equal((await log(page)).length, 2);
});

both("a long row is split by its fields", async (visit) => {
  for (const [game, taken, action] of [
    ["kayles", "2", "take 2 and split the rest into 30 and 168"],
    ["grundys-game", "", "split the heap into 30 and 170"],
  ]) {
    const page = await visit({ game, position: "200" });
    await field(page, "Heap 1: how many to take").fill(taken);
    await field(page, "Heap 1: how many stay on the left").fill("30");
    await page.keyboard.press("Enter");
    assert.equal((await log(page))[0], `You: ${action}`);
  }
});

both("an amount stays until a move is made", async (visit) => {
  const page = await visit({ game: "wythoff", position: "100 200" });
  const amounts = ["Heap 2", "Both heaps"].map((name) => field(page, `${name}: how many to take`));
  const values = () => Promise.all(amounts.map((amount) => amount.inputValue()));
  await amounts[0].fill("15");
  await amounts[1].fill("7");
  await click(page, "中文", "English", "Hint");
  await page.reload();
  assert.deepEqual(await values(), ["15", "7"]);
  await amounts[1].press("Enter");
  assert.match((await log(page))[0], /^You: take 7 from both/);
  assert.deepEqual(await values(), ["", ""]);
});

both("a chip takes a click during which an answer comes", async (visit) => {
  const page = await visit({});
  await field(page, "Position").fill("1 2");
  await button(page, "Cram").hover();
  await page.mouse.down();
  await settled(page);
  await page.mouse.up();
  assert.equal(await field(page, "Game or rule").inputValue(), "cram");
});

both("a hint keeps the backticks of a move", async (visit) => {
  const page = await visit({ game: '(*l, "ab", *r) -> (*l, "`", *r)', position: "ab" });
  await click(page, "Hint");
  assert.match(await text(page, ".hint"), /by "`"/);
});

both("Enter after a rule's condition starts a line", async (visit) => {
  const rule = field(await visit({}), "Game or rule");
  await rule.fill("where n <= 9");
  await rule.press("Enter");
  assert.equal(await rule.inputValue(), "where n <= 9\n");
});

both("grundy starts from the typed position, and the focus is never lost", async (visit) => {
  const page = await visit({ game: "bash:3", position: "9" });
  const focused = async () => (
    await settled(page),
    page.evaluate(() => document.activeElement.innerText.slice(0, 16))
  );
  await field(page, "Position").fill("6");
  await settled(page);
  await button(page, "Let grundy start").press("Enter");
  assert.deepEqual(await log(page), ["grundy: take 2"]);
  assert.equal(await focused(), "Let grundy start");
  await button(page, "Undo").press("Enter");
  assert.equal(await focused(), "Undo");
  await page.locator(".stone[tabindex='0']").press("ArrowRight");
  await page.keyboard.press("Enter");
  assert.equal((await log(page))[0], "You: take 2");
  await page.keyboard.press("Enter");
  assert.match(await focused(), /^You win!/);
});

both("large heaps have fields, and any game says its rule", async (visit) => {
  const page = await visit({ game: "nim", position: "100 200 10^30" });
  await field(page, "Heap 2: how many to take").fill("150");
  await page.keyboard.press("Enter");
  assert.equal((await log(page))[0], "You: take 150 from heap 2");
  const queen = await visit({ game: "wythoff", position: "30 20" }, PHONE);
  assert.ok((await button(queen, "Move the queen to 29, 19").boundingBox()).width >= 24);
  assert.doesNotMatch(
    await text(await visit({ game: "wythoff", position: "300 20", why: 1 }), ".match"),
    /queen|dot/,
  );
  assert.match(
    await text(await visit({ game: "dawson", position: "9" }), ".match"),
    /Knock down a pin with its neighbours/,
  );
  const pins = await visit({ game: "kayles" }, PHONE);
  const [first, last] = await Promise.all(
    [1, 11].map((pin) => button(pins, `Pin ${pin} of heap 1`).boundingBox()),
  );
  assert.ok(first.y === last.y && last.x + last.width < PHONE.viewport.width);
});

test("a Chinese hint can be typed, and an input method's Enter sends nothing", async () => {
  const page = await fromDisk({}, { locale: "zh-CN" });
  await click(page, "提示");
  const hint = (await text(page, ".hint")).replace("试试：", "");
  const input = await page.context().newCDPSession(page);
  await field(page, "游戏或规则").fill("");
  await input.send("Input.imeSetComposition", {
    text: "ni'mu",
    selectionStart: 5,
    selectionEnd: 5,
  });
  const steps = await page.evaluate(() => history.length);
  await field(page, "游戏或规则").dispatchEvent("keydown", { key: "Enter", isComposing: true });
  await page.waitForTimeout(600);
  assert.equal(await text(page, ".error"), "");
  assert.equal(await page.evaluate(() => history.length), steps);
  await input.send("Input.insertText", { text: "尼姆" });
  assert.equal(await field(page, "游戏或规则").inputValue(), "尼姆");
  assert.equal(await status(page), "轮到你走");
  await field(page, "输入走法").fill(hint);
  await page.keyboard.press("Enter");
  assert.equal((await log(page))[0], "你：从第 1 堆取 2 颗");
  assert.equal(await field(page, "输入走法").inputValue(), "");
});

test("a move that the connection dropped can be sent again", async () => {
  const page = await served({});
  await settled(page);
  await page.context().setOffline(true);
  await click(page, "Take 1 from heap 1");
  assert.match(await text(page, ".error"), /does not answer/);
  await page.context().setOffline(false);
  await click(page, "Try again");
  assert.equal((await log(page)).length, 2);
});
