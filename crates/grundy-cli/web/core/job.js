// A question with its answer in one place of the page. The answer goes as soon as the question
// changes, so it never stands under another.

import { all, box, button, fill, listing, make, refill } from "./dom.js";
import { request } from "./engine.js";
import { forPage, language, paragraph, say } from "./words.js";

/**
 * @typedef {{ kind?: string, message: string, messages?: Record<string, string>, hint?: string,
 *   excerpt?: string, place?: { line: number, column: number } }} Fault
 * @typedef {import("./dom.js").Child} Child
 */

/** Quick work shows no progress bar. */
const MOMENT = 300;

/** @type {Set<Job>} */
const running = new Set();
let pause = 0;

/**
 * What `update` asks is sent after `milliseconds`, or if those are infinite, not until it is asked again.
 * @param {number} milliseconds @param {() => void} update
 */
export function askingAfter(milliseconds, update) {
  pause = milliseconds;
  update();
  pause = 0;
}

/** Stops all work. Whatever is asked again starts anew. */
export const suspendAll = () => running.forEach((job) => job.reset());

export class Job {
  /** Its latest answer, if that is to the question as it stands. @type {any} */
  answer;
  /** @type {Fault | undefined} */
  fault;
  #asked = "";
  #drawn = "";
  #retry = () => {};
  #work = new AbortController();
  #status = box("stack status");
  #shown = make("div", { className: "stack", ariaLive: "polite" });

  /**
   * @param {HTMLElement} place @param {string} route
   * @param {(answer: any) => Child[] | void} render
   * @param {{ changed?: () => void, looks?: () => unknown, isQuiet?: boolean }} [options] `changed` hears
   *   when an answer or a fault has come. `looks` is what `render` reads besides the answer. A quiet
   *   job shows no fault.
   */
  constructor(
    place,
    route,
    render,
    { changed = () => {}, looks = () => {}, isQuiet = false } = {},
  ) {
    place.classList.add("job");
    this.place = fill(place, this.#status, this.#shown);
    this.route = route;
    this.render = render;
    this.changed = changed;
    this.looks = looks;
    this.isQuiet = isQuiet;
  }

  reset() {
    this.#work.abort();
    running.delete(this);
    [this.#asked, this.#drawn, this.answer, this.fault] = ["", "", undefined, undefined];
    this.#tell();
    fill(this.#shown);
  }

  /** Asks `question`, unless it is asked already. @param {object | false | undefined} question */
  ask(question, delay = pause) {
    const asked = question && { ...question, lang: language() };
    if (JSON.stringify(asked) === this.#asked) return this.#draw();
    this.reset();
    if (!asked || delay === Infinity) return;
    this.#asked = JSON.stringify(asked);
    this.#run(asked, delay);
  }

  /** Shows the answer, unless it shows already with these looks. */
  #draw() {
    const looks = JSON.stringify([this.looks()]);
    if (!this.answer || looks === this.#drawn) return;
    this.#drawn = looks;
    refill(this.#shown, this.render(this.answer) ?? []);
  }

  /** @param {object} question @param {number} delay */
  async #run(question, delay) {
    const { signal } = (this.#work = new AbortController());
    const [bar, count] = [
      make("progress", { ariaLabel: say("working") }),
      box("muted", say("working")),
    ];
    const cancel = button(say("cancel"), () => running.forEach((job) => job.#cancel()));
    this.#retry = () => this.#run(question, 0);
    this.fault = undefined;
    running.add(this);
    this.#tell();
    if (delay > 0) await new Promise((resolve) => setTimeout(resolve, delay));
    if (signal.aborted) return;
    const timer = setTimeout(
      () => signal.aborted || this.#tell(box("row", bar, count, cancel)),
      MOMENT,
    );
    const answer = await request(this.route, question, signal, ({ labels, done, total }) => {
      count.textContent = `${done.toLocaleString()} ${labels[language()]}`;
      if (total) bar.value = done / total;
      else bar.removeAttribute("value");
    }).catch(({ word = "offline" }) => ({ error: { message: say(word) } }));
    clearTimeout(timer);
    if (signal.aborted) return;
    running.delete(this);
    [this.answer, this.fault] = answer.error ? [undefined, answer.error] : [answer, undefined];
    const fault = this.fault && !this.isQuiet && complaint(this.fault, this.#asked, this.#retry);
    this.#tell(fault, ...(answer.warnings ?? []).map(warning));
    this.#draw();
    this.changed();
  }

  #cancel() {
    this.#work.abort();
    running.delete(this);
    const told = make("span", { role: "status" }, say("cancelled"));
    this.#tell(box("row", told, button(say("retry"), this.#retry)));
  }

  /** @param {Child[]} status */
  #tell(...status) {
    this.place.ariaBusy = String(running.has(this));
    const fallback = () => all("button", this.#status)[0] ?? this.place;
    refill(this.#status, status, fallback);
    hideRepeats(this.place.closest("section") ?? this.place);
  }
}

/** @param {string} text */
const warning = (text) =>
  make("div", { className: "warning", role: "status" }, paragraph(forPage(text)));

/** Jobs on one rule have the same warnings, which show once. @param {Element} section */
function hideRepeats(section) {
  const warnings = all(".status > .warning", section);
  const texts = warnings.map((node) => node.textContent);
  warnings.forEach((node, at) => (node.hidden = texts.indexOf(node.textContent) < at));
}

/**
 * Only a fault that is not the question's own may pass.
 * @param {Fault} fault @param {string} asked @param {() => void} retry
 */
function complaint({ kind, message, messages, excerpt, hint }, asked, retry) {
  const quoted = excerpt && listing(excerpt);
  const node = make(
    "div",
    { className: "error", role: "alert" },
    paragraph(forPage(messages?.[language()] ?? message, asked)),
    quoted,
    hint && paragraph(forPage(hint), "muted"),
    kind !== "input" && kind !== "budget" && button(say("retry"), retry),
  );
  if (quoted) requestAnimationFrame(() => showCarets(quoted));
  return node;
}

/** Scrolls a long line to its marked place. @param {HTMLElement} quoted */
function showCarets(quoted) {
  const [line, carets = ""] = (quoted.textContent ?? "").split("\n");
  const share = carets.indexOf("^") / Math.max(line.length, carets.length);
  quoted.scrollLeft = share * quoted.scrollWidth - quoted.clientWidth / 2;
}
