// Drives the page in Chromium, both served and from disk. With SHOTS, screenshots go to that folder.

import assert from "node:assert/strict";
import { execSync } from "node:child_process";
import { after, afterEach, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { serve } from "./library.js";

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const FILE = pathToFileURL(process.env.PAGE).href;

export const program = (...names) =>
  String(execSync(names.map((name) => `command -v ${name}`).join(" || "))).trim();

export const launch = (...args) =>
  chromium.launch({
    executablePath: program("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-gpu",
      "--disable-background-networking",
      "--disable-component-update",
      ...args,
    ],
    chromiumSandbox: process.getuid() !== 0,
  });

let server, browser;
const faults = [];

/** Starts a server and a browser for the tests of a file. */
export function setUp() {
  before(async () => ([server, browser] = await Promise.all([serve(), launch()])));
  afterEach(async () => {
    await Promise.all(browser.contexts().map((context) => context.close()));
    assert.deepEqual(faults.splice(0), []);
  });
  after(() => Promise.all([server.stop(), browser.close()]));
}

async function visit(base, state, options) {
  const page = await browser.newPage({
    viewport: { width: 1120, height: 760 },
    locale: "en",
    offline: base === FILE,
    ...options,
  });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on(
    "console",
    (message) => /Security Policy/.test(message.text()) && faults.push(message.text()),
  );
  await page.goto(typeof state === "string" ? state : `${base}#${new URLSearchParams(state)}`);
  await page.locator("section:visible").waitFor();
  return page;
}

export const served = (state, options) => visit(server.base, state, options);
export const fromDisk = (state, options) => visit(FILE, state, options);

/** A test that runs on the served page and on the file. `body` is given a way to open it. */
export function both(name, body) {
  test(`${name}, served`, () => body(served));
  test(`${name}, from disk`, () => body(fromDisk));
}

/** Waits until the view in sight has all its answers. */
export const settled = (page) =>
  page.waitForFunction(() => !document.querySelector("section:not([hidden]) .job[aria-busy=true]"));

/** The text of what is in sight, once that has settled. */
export async function text(page, selector) {
  await settled(page);
  return (await page.locator(`section:visible ${selector}`).allInnerTexts()).join("\n");
}

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const field = (page, name) =>
  page.locator("section:visible").getByLabel(name, { exact: true });
export const tab = (page, name) => page.getByRole("link", { name, exact: true }).click();

/** Clicks each button in turn, and lets grundy answer. */
export async function click(page, ...names) {
  for (const name of names) {
    await settled(page);
    await button(page, name).click();
  }
  await settled(page);
}
