// A short tour in Firefox, which Puppeteer can drive as it is installed.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import puppeteer from "puppeteer-core";
import { FILE, program } from "./browser.js";
import { serve } from "./library.js";

let server, browser;

before(async () => {
  server = await serve();
  browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: program("firefox", "firefox-esr"),
  });
});
after(() => Promise.all([server.stop(), browser.close()]));

for (const way of ["served", "from disk"]) {
  test(`Firefox plays, solves, cancels and proves, ${way}`, async () => {
    const [page, faults] = [await browser.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    const shows = (words) =>
      page.waitForFunction(
        (words) => document.body.innerText.includes(words),
        { timeout: 60_000 },
        words,
      );
    const click = async (selector) =>
      (await page.waitForSelector(selector, { visible: true })).click();
    await page.goto(`${way === "served" ? server.base : FILE}#lang=en`);
    await click('[aria-label="Take 2 from heap 1"]');
    await shows("grundy: take");
    await click("[data-view=solve]");
    await shows("take 381966011 from heap 2");
    await page.evaluate(() => (location.hash = "view=explore&rule=0.6"));
    await click("#law-answer .status button");
    await shows("Cancelled.");
    await click("#gallery [data-id=halving]");
    await shows("long long grundy");
    await page.evaluate(() => history.go(-3));
    await shows("You: take 2 from heap 1");
    await click("#language");
    await shows("轮到你走");
    assert.deepEqual(faults, []);
  });
}
