// Asks `grundy serve`. The single file has standalone/engine.js in place of this one.

/**
 * @typedef {{ labels: Record<string, string>, done: number, total: number | null }} Progress
 * @typedef {(route: string, question: object, signal?: AbortSignal,
 *   hear?: (progress: Progress) => void) => Promise<any>} Request
 *   Gives the answer, or an object whose `error` is a fault. Aborting stops the work. If grundy
 *   fails, what is thrown may have the id of the page's `word` for that.
 */

/** Whether the page needs no server. */
export const IS_WHOLE = false;

/** @returns {Promise<Record<string, Record<string, string>>>} */
export const loadWords = async () => (await fetch("words.json")).json();

/** @type {Request} */
export async function request(route, question, signal, hear) {
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers: { Accept: "application/x-ndjson", "Content-Type": "application/json" },
    body: JSON.stringify(question),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let text = "";
  for (let piece = await reader?.read(); piece && !piece.done; piece = await reader?.read()) {
    text += piece.value;
    while (text.startsWith('{"progress"') && text.includes("\n")) {
      const end = text.indexOf("\n");
      hear?.(JSON.parse(text.slice(0, end)).progress);
      text = text.slice(end + 1);
    }
  }
  return JSON.parse(text);
}
