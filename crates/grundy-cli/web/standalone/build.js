// `node build.js FOLDER FILE` writes the page as one file. FOLDER has what wasm-bindgen made,
// and the licences of what is in that.

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const [folder, file] = process.argv.slice(2);
const glue = resolve(folder, "grundy_wasm.js");
const wasm = readFileSync(resolve(folder, "grundy_wasm_bg.wasm"));

/** @param {string} name */
const own = (name) => fileURLToPath(new URL(name, import.meta.url));

/** @param {string} name @param {import("esbuild").BuildOptions} [options] */
async function bundle(name, options) {
  const settings = { bundle: true, minify: true, charset: /** @type {const} */ ("utf8") };
  const built = await build({ ...settings, ...options, entryPoints: [own(name)], write: false });
  return built.outputFiles[0].text;
}

/** The words come from the library now, so that the page shows before that has loaded. */
async function words() {
  /** @type {import("grundy-wasm")} */
  const library = await import(
    `data:text/javascript,${encodeURIComponent(readFileSync(glue, "utf8"))}`
  );
  library.initSync({ module: wasm });
  return library.answer("words", "", 1, 1) ?? "";
}

/** @type {import("esbuild").Plugin} */
const withNoServer = {
  name: "engine",
  setup: ({ onResolve }) =>
    onResolve({ filter: /\/engine\.js$/ }, () => ({ path: own("engine.js") })),
};

const worker = await bundle("worker.js", {
  format: "iife",
  alias: { "grundy-wasm": glue },
  define: { "import.meta.url": '""' },
});
const script = await bundle("../main.js", {
  format: "esm",
  plugins: [withNoServer],
  define: { WORDS: await words(), WORKER_CODE: JSON.stringify(worker) },
});
const style = await bundle("../style.css");
const icon = `data:image/svg+xml;base64,${readFileSync(own("../icon.svg"), "base64")}`;

/** @param {string} text */
const digest = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = [
  "default-src 'none'",
  `script-src ${digest(script)} 'wasm-unsafe-eval'`,
  `style-src ${digest(style)}`,
  "worker-src blob:",
  "img-src data:",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
const packed = gzipSync(wasm, { level: 9, memLevel: 9 }).toString("base64");
const notices = readFileSync(resolve(folder, "notices.txt"), "utf8").replaceAll("--", "- ");

const page = readFileSync(own("../index.html"), "utf8")
  .replace("<title>", `<meta http-equiv="Content-Security-Policy" content="${policy}">\n  <title>`)
  .replaceAll('"icon.svg"', `"${icon}"`)
  .replace(/<link rel="stylesheet".*/, () => `<style>${style}</style>`)
  .replace(/<script type="module".*/, () => `<script type="module">${script}</script>`)
  .replace(
    /<\/body>\s*<\/html>/,
    (end) => `<script id="library" type="text/plain">${packed}</script>\n${end}`,
  );
writeFileSync(file, `${page}<!--\n${notices}-->\n`);
