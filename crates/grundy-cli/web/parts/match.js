// A game against grundy. The state holds the moves, and the library replays them from the start.

import { all, box, fill, listing, make, refill } from "../core/dom.js";
import { labelled, refresh, textField } from "../core/fields.js";
import { Job } from "../core/job.js";
import { get, isOn, set } from "../core/state.js";
import { joined, language, paragraph, say } from "../core/words.js";
import { Advice } from "./advice.js";
import { queenBoard, soleGame } from "./aids.js";
import { drawBoards } from "./boards.js";
import { afterPress, offers } from "./choosing.js";
import { chooseStop, rove } from "./roving.js";

/** @typedef {import("./boards.js").Scene} Scene */
/** @typedef {{ game: string, position: string, set?: string }} Setup */

/** How long the person's move shows before the reply. */
const PAUSE = 500;

/** It stays in reach of the keyboard while it does nothing. @param {string} text @param {() => void} action */
function control(text, action) {
  const node = make("button", { type: "button", className: "quiet", dataset: { text } });
  node.onclick = () => node.ariaDisabled !== "true" && action();
  return node;
}

export class Match {
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Setup | false} */
  #setup = false;
  /** What the scene is of, and what has been asked since. */
  #basis = "";
  #next = { moves: /** @type {string[]} */ ([]), reply: false };
  /** @type {string[]} */
  #chosen = [];
  #wantsHint = false;
  #prefix = "";
  #drawn = "";

  job = new Job(box(""), "scene", (scene) => this.#take(scene), { changed: refresh });
  #advice = new Advice();
  #status = make("p", { className: "turn", role: "status" });
  #rule = box("stack close muted");
  #board = make("div", { className: "board", role: "group", dataset: { label: "board" } });
  #log = make("ol");
  #typed = textField("_move");
  #hint = control("hint", () => this.#change(() => (this.#wantsHint = true)));
  #undo = control("undo", () => this.#back());
  #pass = control("youStart", () => this.#change(() => set({ [this.#key("second")]: true })));
  #guess = control("anyMove", () =>
    this.#send([...this.moves, this.#scene?.clicks[0].typed ?? ""]),
  );

  constructor() {
    const form = make(
      "form",
      { className: "row" },
      labelled("typeMove", this.#typed, "wide"),
      make("button", { className: "quiet", dataset: { text: "move" } }),
    );
    form.onsubmit = () => void (this.#typed.value.trim() && this.#play(this.#typed.value));
    const why = make("input", { type: "checkbox", role: "switch", dataset: { key: "why" } });
    const log = box(
      "stack close log",
      make("p", { className: "label", dataset: { text: "moves" } }),
      this.#log,
    );
    this.node = box(
      "match",
      box("stack", this.#status, this.#rule, this.#board, this.job.place, this.#guess, form),
      box(
        "stack",
        box("row", this.#hint, this.#undo, this.#pass),
        labelled("showReason", why, "check"),
        this.#advice.node,
        log,
      ),
    );
    rove(this.#board);
    this.#board.onkeydown = ({ key }) => void (key === "Escape" && this.#choose([]));
  }

  /** @param {string} name */
  #key(name) {
    return this.#prefix + name;
  }

  get moves() {
    return (get(this.#key("moves")) ?? "").split(";").filter(Boolean);
  }

  /** Whether the move with this index is the person's. */
  #isYours = (/** @type {number} */ index) => index % 2 === Number(isOn(this.#key("second")));

  get #isOver() {
    return this.#scene?.clicks.length === 0 && !this.#scene.has_more_moves;
  }

  get #isTurn() {
    return this.#scene !== undefined && !this.#isOver && this.#isYours(this.#scene.played.length);
  }

  #described() {
    return JSON.stringify([this.#setup, this.#prefix, this.moves, this.#isYours(0), language()]);
  }

  /** @param {Setup | false} setup The game and its start. @param {string} prefix That of its keys in the state. */
  update(setup, prefix = "") {
    [this.#setup, this.#prefix] = [setup, prefix];
    if (this.#basis !== this.#described()) {
      [this.#basis, this.#scene, this.#next] = [
        this.#described(),
        undefined,
        { moves: this.moves, reply: false },
      ];
      this.job.reset();
    }
    if (this.#scene && !this.#isOver && !this.#isTurn && this.job.answer)
      this.#next = { moves: this.moves, reply: true };
    this.job.ask(setup && { ...setup, ...this.#next }, this.#next.reply ? PAUSE : undefined);
    const wanted = { hint: this.#wantsHint, reason: isOn("why") };
    this.#advice.update(this.#isTurn && { ...setup, moves: this.moves }, this.#scene, wanted);
    this.#draw();
  }

  /** @param {() => void} change */
  #change(change) {
    change();
    refresh();
  }

  /** @param {string[]} cells */
  #choose(cells) {
    this.#chosen = cells;
    refresh();
  }

  /** @param {string[]} moves */
  #send(moves) {
    this.job.reset();
    this.#next = { moves, reply: false };
    this.#choose([]);
  }

  #play = (/** @type {string} */ text) => {
    if (this.#isTurn) this.#send([...this.moves, text]);
  };

  #back() {
    const last = Math.max(...this.moves.map((_, index) => (this.#isYours(index) ? index : -1)));
    if (last >= 0) this.#send(this.moves.slice(0, last));
    else this.#change(() => set({ [this.#key("second")]: false, [this.#key("moves")]: false }));
  }

  /** Text may hold the mark that parts moves, so its wide twin stands in. @param {Scene} scene */
  #take(scene) {
    const moves = scene.played.map(({ typed }) => typed.replaceAll(";", "；"));
    const hasMoved = moves.length > this.moves.length && !this.#next.reply;
    const spent = all("[data-key]", this.#board).map(({ dataset }) => [dataset.key, false]);
    if (this.#next.moves.at(-1) === this.#typed.value) spent.push(["_move", false]);
    set({
      [this.#key("moves")]: moves.join(";") || false,
      ...(moves.length > 0 && { _worked: true }),
      ...(hasMoved && Object.fromEntries(spent)),
    });
    [this.#chosen, this.#wantsHint] = [[], false];
    [this.#scene, this.#basis] = [scene, this.#described()];
  }

  #draw() {
    const scene = this.#scene;
    const isStuck = Boolean(this.#next.reply && this.job.fault?.kind === "budget");
    this.#hint.ariaDisabled = String(!this.#isTurn);
    this.#undo.ariaDisabled = String(this.moves.length === 0 && this.#isYours(0));
    this.#pass.ariaDisabled = String(!this.#isTurn || this.moves.length > 0);
    this.#guess.hidden = !isStuck || !scene?.clicks.length;
    this.#board.ariaBusy = String(!this.#isTurn && !this.#isOver);
    const { hint, entries } = this.#advice;
    // Typing must not redraw the board, whose own fields would lose their caret.
    const drawn = JSON.stringify([
      this.#basis,
      Boolean(scene),
      this.#chosen,
      hint,
      Boolean(entries),
      isOn("why"),
    ]);
    if (drawn === this.#drawn) return;
    this.#drawn = drawn;
    const fallback = () => (!this.#isOver && chooseStop(this.#board)) || this.#status;
    refill(this.#board, scene ? this.#boards(scene) : [], fallback);
    chooseStop(this.#board);
    fill(this.#status, ...(scene ? this.#standing(scene) : []));
    fill(this.#rule, ...(scene && this.#setup ? rules(scene, this.#setup) : []));
    const example = scene?.clicks.at(-1)?.action;
    this.#typed.placeholder = example ? say("forExample", example) : "";
    fill(
      this.#log,
      ...(scene?.played ?? []).map((_, index) => make("li", {}, ...this.#told(index))),
    );
  }

  /** @param {number} index */
  #told(index) {
    return [
      make("b", {}, this.#isYours(index) ? say("you") : "grundy"),
      say("colon") + this.#scene?.played[index].action,
    ];
  }

  /** @param {Scene} scene */
  #standing({ played: { length }, misere }) {
    const ending = this.#isYours(length) === misere ? "youWin" : "youLose";
    const word = this.#isOver ? ending : this.#isTurn ? "yourMove" : "itsMove";
    return [
      make("strong", {}, say(word)),
      " ",
      length > 0 && make("span", {}, ...this.#told(length - 1)),
    ];
  }

  /** @param {Scene} scene @returns {import("../core/dom.js").Child[]} */
  #boards(scene) {
    const most = Number(soleGame(scene).match(/^bash:(\d+)$/)?.[1]);
    /** @type {import("./boards.js").Table} */
    const table = {
      scene,
      clicks: this.#isTurn ? scene.clicks : [],
      chosen: this.#chosen,
      hint: this.#advice.hint,
      isYours: this.#isYours,
      play: this.#play,
      press: (cell) => {
        const { move, chosen } = afterPress(scene.clicks, this.#chosen, cell);
        if (move) this.#play(move.typed);
        else this.#choose(chosen);
      },
      group: isOn("why") && most && !scene.misere ? most + 1 : undefined,
    };
    return [
      scene.boards.length === 0 && make("p", { className: "mono" }, scene.position.join(" ")),
      ...drawBoards(table),
      queenBoard(table, this.#advice.entries),
      ...(this.#isTurn ? offers(table, () => this.#choose([])) : []),
    ];
  }
}

/** The game's moves, how it ends, and how the boards that are drawn take a move. @param {Scene} scene @param {Setup} setup */
function rules({ games, boards, misere, clicks }, { game, set }) {
  const canClick = clicks.some(({ keys }) => keys.length > 0);
  const kinds = new Set(
    boards
      .map(({ kind }) => kind)
      .filter((kind) => canClick || kind === "amount" || kind === "row"),
  );
  const written = [game.trim(), set].filter(Boolean).join("\n");
  // A built-in game's own words may say who wins in normal play.
  const ending = !misere
    ? "normalEnd"
    : games.some(({ is_rule: isRule }) => !isRule)
      ? "misereReverses"
      : "misereEnd";
  return [
    ...games.map(({ rule, is_rule: isRule }, at) =>
      isRule ? listing(at === 0 ? written : rule) : paragraph(rule),
    ),
    paragraph(joined(say(ending), ...[...kinds].map((kind) => say(`${kind}Help`)))),
  ];
}
