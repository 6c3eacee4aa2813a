// Runs the library in workers, one for each question. Ending a worker is how its work is cancelled,
// and how the memory of large work comes back.

/* global WORDS, WORKER_CODE -- build.js gives these. */

const MOST_IDLE = 3;
/** A question waits this long for a busy worker, since most are quicker than starting another. */
const PATIENCE = 250;

export const IS_WHOLE = true;

export const loadWords = async () => WORDS;

/** @param {string} word */
const failure = (word) => Object.assign(new Error(word), { word });

const address = URL.createObjectURL(new Blob([WORKER_CODE], { type: "text/javascript" }));
const idle = [new Worker(address)];
/** @type {Set<(worker: Worker) => void>} */
const waiting = new Set();
let busy = 0;
const compiled = compile();

async function compile() {
  try {
    const letters = atob(document.getElementById("library")?.textContent ?? "");
    const packed = new Uint8Array(letters.length);
    for (let at = 0; at < letters.length; at++) packed[at] = letters.charCodeAt(at);
    const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
    const headers = { "Content-Type": "application/wasm" };
    return await WebAssembly.compileStreaming(new Response(bytes, { headers }));
  } catch {
    throw failure("oldBrowser");
  }
}

/** @returns {Promise<Worker>} */
function hire() {
  return new Promise((resolve) => {
    if (idle.length > 0 || busy === 0) resolve(idle.pop() ?? new Worker(address));
    else {
      waiting.add(resolve);
      setTimeout(() => waiting.delete(resolve) && resolve(new Worker(address)), PATIENCE);
    }
    busy += 1;
  });
}

/** @param {Worker} worker @param {boolean} isFit Whether it can be given another question. */
function release(worker, isFit) {
  const [next] = waiting;
  busy -= 1;
  if (isFit && waiting.delete(next)) next(worker);
  else if (isFit && idle.length < MOST_IDLE) idle.push(worker);
  else worker.terminate();
}

/** @type {import("../core/engine.js").Request} */
export async function request(route, question, signal, hear) {
  const module = await compiled;
  const worker = await hire();
  /** @type {{ answer?: string, isLarge?: boolean }} */
  const { answer, isLarge } = await new Promise((resolve) => {
    if (signal?.aborted) return resolve({ answer: "{}" });
    worker.onerror = () => resolve({});
    signal?.addEventListener("abort", () => resolve({}));
    worker.onmessage = ({ data }) =>
      data.progress ? hear?.(JSON.parse(data.progress).progress) : resolve(data);
    worker.postMessage({ module, route, question: JSON.stringify(question) });
  });
  release(worker, answer !== undefined && !isLarge);
  if (answer === undefined) throw failure("exhausted");
  return JSON.parse(answer);
}
