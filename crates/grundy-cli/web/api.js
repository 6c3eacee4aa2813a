// Asks the server, with progress. Dropping a request stops its work.

import { element, fill, make } from "./dom.js";
import { language, say } from "./words.js";

/**
 * @typedef {{ message: string, messages?: Record<string, string>, hint?: string, excerpt?: string, place?: { line: number, column: number } }} Fault
 * @typedef {{ labels: Record<string, string>, done: number, total: number | null }} Progress
 * @typedef {{ to: string[], text: string, action: string, picture?: string }} WinningMove
 * @typedef {{ winner: "first" | "second" | "draw", value: string | null, winning_move_count: string | null,
 *   winning_moves: WinningMove[], reason: string, explanation?: string }} Verdict
 */

/** Quick work shows no progress bar. */
const MOMENT = 300;

/**
 * @param {string} route @param {object} question @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [hear]
 * @returns {Promise<any>} The answer, or an object whose `error` is a fault.
 */
export async function request(route, question, signal, hear) {
  const headers = { Accept: "application/x-ndjson", "Content-Type": "application/json" };
  const response = await fetch(`api/${route}`, {
    method: "POST",
    headers,
    body: JSON.stringify({ ...question, lang: language() }),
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

/** One request at a time, with its progress and its errors in one place of the page. */
export class Job {
  /** @param {string} id The place. */
  constructor(id) {
    this.place = element(id);
    this.running = new AbortController();
  }

  cancel() {
    this.running.abort();
    fill(this.place);
  }

  /**
   * Cancels the older request, and hands this one's answer to `use`.
   * @param {string} route @param {object} question @param {(answer: any) => void} use
   * @param {(fault: Fault) => void} [fail]
   */
  async ask(route, question, use, fail) {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    const bar = make("progress", { ariaLabel: say("working") });
    const count = make("span", { className: "muted" }, say("working"));
    const stop = () => {
      this.cancel();
      const retry = make(
        "button",
        { className: "quiet", onclick: () => this.ask(route, question, use, fail) },
        say("retry"),
      );
      fill(
        this.place,
        make("div", { className: "row working", role: "status" }, say("cancelled"), retry),
      );
      retry.focus();
    };
    const working = make(
      "div",
      { className: "row working" },
      bar,
      count,
      make("button", { className: "quiet", onclick: stop }, say("cancel")),
    );
    const timer = setTimeout(() => signal.aborted || fill(this.place, working), MOMENT);
    const answer = await request(route, question, signal, ({ labels, done, total }) => {
      count.textContent = `${done.toLocaleString()} ${labels[language()]}`;
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
    }).catch(() => ({ error: { message: say("offline") } }));
    clearTimeout(timer);
    if (signal.aborted) return;
    fill(this.place, answer.error && complaint(answer.error), ...unseen(answer.warnings ?? []));
    if (answer.error) fail?.(answer.error);
    else use(answer);
  }
}

/** Two jobs on one rule have the same warnings, which show once. @param {string[]} warnings */
function unseen(warnings) {
  const shown = [...document.querySelectorAll(".warning")].map((node) => node.textContent);
  return warnings
    .filter((warning) => !shown.includes(warning))
    .map((warning) => make("p", { className: "warning", role: "status" }, warning));
}

/** @param {Fault} fault */
function complaint({ message, messages, excerpt, hint }) {
  return make(
    "div",
    { className: "error", role: "alert" },
    make("p", {}, messages?.[language()] ?? message),
    excerpt && make("pre", {}, excerpt),
    hint && make("p", { className: "muted" }, hint),
  );
}
