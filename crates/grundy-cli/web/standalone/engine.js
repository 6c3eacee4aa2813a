// Runs the library in workers, one for each question. Ending a worker is how its work is cancelled,
// and how the memory of large work comes back.

/* global WORDS, WORKER_CODE -- build.js gives these. */

const MOST_IDLE = 3;

export const WHERE = "runsHere";

export const loadWords = async () => WORDS;

const address = URL.createObjectURL(new Blob([WORKER_CODE], { type: "text/javascript" }));
const compiled = compile();
/** @type {Worker[]} */
const idle = [];

async function compile() {
  try {
    const letters = atob(document.getElementById("library")?.textContent ?? "");
    const packed = new Uint8Array(letters.length);
    for (let at = 0; at < letters.length; at++) packed[at] = letters.charCodeAt(at);
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    return await WebAssembly.compile(await new Response(bytes).arrayBuffer());
  } catch (cause) {
    throw new Error("oldBrowser", { cause });
  }
}

/** @type {import("../core/engine.js").Request} */
export async function request(route, question, signal, hear) {
  const module = await compiled;
  signal?.throwIfAborted();
  const worker = idle.pop() ?? new Worker(address);
  return new Promise((resolve, reject) => {
    const fail = () => {
      worker.terminate();
      reject(new Error("exhausted"));
    };
    signal?.addEventListener("abort", fail);
    worker.onerror = fail;
    worker.onmessage = ({ data: { progress, answer, isLarge } }) => {
      if (progress) return hear?.(JSON.parse(progress).progress);
      if (!answer) return fail();
      signal?.removeEventListener("abort", fail);
      if (isLarge || idle.length >= MOST_IDLE) worker.terminate();
      else idle.push(worker);
      resolve(JSON.parse(answer));
    };
    worker.postMessage({ module, route, question: JSON.stringify(question) });
  });
}
