// Fields for a rule or a game's name.

import { box, fill, make } from "../core/dom.js";
import { isEnter, labelled, PLAIN, refresh, textField } from "../core/fields.js";
import { Job } from "../core/job.js";
import { paragraph, say } from "../core/words.js";

/**
 * @typedef {{ rule: string, is_rule: boolean, names: string[], free: string[], is_of_heaps: boolean,
 *   shape: "numbers" | "list" | "text" | "grid" | "mixed", misere: boolean, example: string | null }} Facts
 * @typedef {{ name: string, rule: string, example: string }} BuiltIn
 */

/** A field that grows with its text, and marks the place of a fault. */
export class Editor {
  #marks = make("pre", { ariaHidden: "true" });

  /** @param {string} key @param {string} word Its label. */
  constructor(key, word) {
    this.field = make("textarea", { ...PLAIN, rows: 1, dataset: { key } });
    this.node = labelled(word, box("editor", this.#marks, this.field), "wide");
    this.field.dataset.label = word;
  }

  /** Copies the text behind the field. @param {import("../core/job.js").Fault} [fault] */
  mark(fault) {
    const { line = 0, column = 0 } = (fault?.excerpt && fault.place) || {};
    const pieces = `${this.field.value} `.split("\n").flatMap((text, at) => {
      if (at + 1 !== line) return [`${text}\n`];
      const [before, rest] = [[...text].slice(0, column - 1), [...text].slice(column - 1)];
      const word = rest.join("").match(/^(\w+|.)/u)?.[0] ?? " ";
      return [before.join(""), make("mark", {}, word), `${rest.join("").slice(word.length)}\n`];
    });
    fill(this.#marks, ...pieces);
    this.field.ariaInvalid = String(line > 0);
  }
}

/** Text that may go on to another line. */
const RULE = /->|→|^\s*(where\b|#)/;

/** A game's field, with that of its parameters, and what its text says before anything is solved. */
export class GameField extends Editor {
  /**
   * @param {string} key @param {string} settingsKey
   * @param {{ submit?: () => void, isQuiet?: boolean, isDescribed?: boolean }} [options] Enter submits,
   *   unless the text is a rule. A quiet field leaves its faults to the question that uses it.
   */
  constructor(key, settingsKey, { submit = () => {}, isQuiet = true, isDescribed = true } = {}) {
    super(key, "gameOrRule");
    this.settings = textField(settingsKey);
    this.settingsNode = labelled("parameters", this.settings);
    this.notes = box("");
    const describe = (/** @type {Facts} */ facts) => [
      isDescribed && !facts.is_rule && paragraph(facts.rule, "muted"),
    ];
    this.reading = new Job(this.notes, "game", describe, { changed: refresh, isQuiet });
    this.field.onkeydown = (event) => {
      if (!isEnter(event) || (RULE.test(this.field.value) && !event.ctrlKey)) return;
      event.preventDefault();
      submit();
    };
  }

  /** Nothing, while the field is blank. */
  get question() {
    const game = this.field.value;
    return game.trim() !== "" && { game, set: this.settings.value };
  }

  /** @returns {Facts | undefined} */
  get facts() {
    return this.reading.answer;
  }

  update() {
    this.reading.ask(this.question);
    const free = this.facts?.free ?? [];
    if (free.length > 0) this.settings.placeholder = free.map((name) => `${name}=3`).join(",");
    // It stays while it is in use, and does not flicker while the game is read.
    if (this.settings.value !== "" || free.length > 0) this.settingsNode.hidden = false;
    else if (this.facts && document.activeElement !== this.settings)
      this.settingsNode.hidden = true;
  }
}

/** A menu of the built-in games that need no file. */
export class GameMenu {
  node = make("select", { className: "menu", dataset: { label: "builtIn" } });
  #listing = new Job(box(""), "games", (/** @type {{ games: BuiltIn[] }} */ { games }) => {
    const offered = games.filter(({ example }) => !example.includes("/"));
    fill(
      this.node,
      make("option", { value: "" }, `${say("builtIn")}…`),
      ...offered.map(({ name, rule, example }) =>
        make("option", { value: example }, `${name} · ${rule}`),
      ),
    );
  });

  /** @param {(game: string, position: string) => void} choose */
  constructor(choose) {
    this.node.onchange = () => {
      const [game, ...position] = this.node.value.split(" ");
      if (game) choose(game, position.join(" "));
    };
    this.node.onblur = () => (this.node.value = "");
  }

  update() {
    this.#listing.ask({}, 0);
  }
}
