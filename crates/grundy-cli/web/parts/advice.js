// What grundy can say of the position in a match. Nothing is said until it has been solved.

import { box, make } from "../core/dom.js";
import { refresh } from "../core/fields.js";
import { Job } from "../core/job.js";
import { say, sentence } from "../core/words.js";
import { binaryColumns, hasQueen, LONGEST_SIDE, soleGame } from "./aids.js";

/**
 * @typedef {import("./boards.js").Scene} Scene
 * @typedef {Scene & { verdict: import("./verdict.js").Verdict, hint: import("./boards.js").Click | null }} Advised
 */

export class Advice {
  #wanted = { hint: false, reason: false };
  #solving = new Job(box(""), "scene", (scene) => this.#render(scene), {
    changed: refresh,
    looks: () => this.#wanted,
  });
  #losing = new Job(box(""), "table", () => {}, { changed: refresh });
  node = this.#solving.place;

  /**
   * @param {object | false} question That of the scene, if it is the person's turn.
   * @param {Scene | undefined} scene @param {{ hint: boolean, reason: boolean }} wanted
   */
  update(question, scene, wanted) {
    this.#wanted = wanted;
    this.#solving.ask((wanted.hint || wanted.reason) && question && { ...question, advice: true });
    const hasDots = wanted.reason && scene && hasQueen(scene);
    this.#losing.ask(
      hasDots && { game: "wythoff", misere: scene.misere, losing: true, upto: LONGEST_SIDE },
    );
  }

  /** @returns {Advised["hint"] | undefined} */
  get hint() {
    return this.#wanted.hint ? this.#solving.answer?.hint : undefined;
  }

  /** The entries of Wythoff's table. @returns {number[] | undefined} */
  get entries() {
    return this.#losing.answer?.entries;
  }

  /** @param {Advised} scene */
  #render(scene) {
    const { verdict, hint, misere } = scene;
    const without = { first: "winsSomehow", second: "noWin", draw: "holdsDraw" }[verdict.winner];
    const isNim = soleGame(scene) === "nim" && !misere;
    const reason = [
      make("p", {}, make("b", {}, say(verdict.winner))),
      make("p", {}, sentence(verdict.reason)),
      isNim && binaryColumns(scene.position),
    ];
    return [
      this.#wanted.hint &&
        make("p", { className: "hint" }, hint ? say("tryMove", hint.action) : say(without)),
      ...(this.#wanted.reason ? reason : []),
    ];
  }
}
