// A benchmark, not a test: the same links in Chromium, served on one thread and from disk.

import { statSync } from "node:fs";
import { FILE, launch } from "./browser.js";
import { serve } from "./library.js";

const RUNS = 5;
const WORK = {
  "Opening, to the first answer": null,
  "0.6, 300,000 values": { view: "solve", ask: "0.6", at: "300000" },
  "0.007, 50,000 values": { view: "solve", ask: "0.007", at: "50000" },
  "Squares, 1,000,000 values": { view: "solve", ask: "subtract-square", at: "10^6" },
  "Cram 5x7": { view: "solve", ask: "cram", at: "5x7" },
  "A rule on two heaps, to 300": {
    view: "solve",
    ask: "(a, b) -> (a - k, b - k / 2) for k in 1..a; (a, b) -> (a, b - k) for k in 1..b",
    at: "300 300",
  },
  "A proof by automata": { view: "solve", ask: "n -> n - 1; n -> n / 2 if n > 0", at: "10^30" },
};

const [server, browser] = await Promise.all([serve("--threads", "1"), launch()]);

/** The milliseconds until the answer shows: from opening, or from following a link in the open page. */
async function time(base, state) {
  const page = await browser.newPage();
  const answered = async () =>
    (
      await page.waitForFunction(() => document.querySelector(".verdict") && performance.now(), 0, {
        polling: 10,
      })
    ).jsonValue();
  await page.goto(`${base}#view=solve`, { waitUntil: "commit" });
  let taken = await answered();
  if (state) {
    const follow = (hash) => ((location.hash = hash), performance.now());
    const start = await page.evaluate(follow, String(new URLSearchParams(state)));
    taken = (await answered()) - start;
  }
  await page.close();
  return taken;
}

console.log(`The file has ${statSync(process.env.PAGE).size} bytes. Medians of ${RUNS}:\n`);
console.log("| Work | Served | File | Ratio |\n|---|---|---|---|");
for (const [name, state] of Object.entries(WORK)) {
  const runs = [];
  while (runs.length < RUNS) runs.push([await time(server.base, state), await time(FILE, state)]);
  const [native, wasm] = [0, 1].map(
    (at) => runs.map((run) => run[at]).sort((x, y) => x - y)[RUNS >> 1] / 1000,
  );
  console.log(
    `| ${name} | ${native.toFixed(2)} s | ${wasm.toFixed(2)} s | ${(wasm / native).toFixed(1)} |`,
  );
}
server.stop();
await browser.close();
