// The library twice over: as the file's WebAssembly, and as the command's server.
// GRUNDY is the command, and PAGE the file, beside which is what it was made from.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { dirname } from "node:path";

export async function serve(...flags) {
  const server = spawn(process.env.GRUNDY, ["serve", "--port", "0", ...flags]);
  const base = String((await once(server.stdout, "data"))[0]).match(/http:\S+/)[0];
  const ask = async (route, question) =>
    (await fetch(`${base}api/${route}`, { method: "POST", body: JSON.stringify(question) })).json();
  return { base, ask, stop: () => server.kill() };
}

export async function instantiate(seconds) {
  const read = (name) => readFileSync(`${dirname(process.env.PAGE)}/${name}`);
  globalThis.listener = { isDue: () => false };
  const glue = `${read("grundy_wasm.js")}// ${performance.now()}`;
  const { initSync, answer } = await import(`data:text/javascript,${encodeURIComponent(glue)}`);
  initSync({ module: read("grundy_wasm_bg.wasm") });
  return (route, question) => JSON.parse(answer(route, JSON.stringify(question), seconds, 512));
}
