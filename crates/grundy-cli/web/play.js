// A game against grundy. The address holds the start and the moves, and the server replays them.

import { Job, request } from "./api.js";
import * as boards from "./boards.js";
import { element, fill, make, onSubmit, show } from "./dom.js";
import { get, isOn, set } from "./state.js";
import { say } from "./words.js";

/**
 * @typedef {import("./boards.js").Step} Step
 * @typedef {{ start: string[], position: string[], played: Step[], legal_moves: Step[],
 *   has_more_moves: boolean, misere: boolean, picture: string | null, verdict: import("./api.js").Verdict }} Play
 */

/** @satisfies {Record<string, { game: string, position: string, draw: import("./boards.js").Drawing }>} */
const KINDS = {
  bash: { game: "bash:3", position: "23", draw: boards.stones },
  nim: { game: "nim", position: "3 4 5", draw: boards.stones },
  wythoff: { game: "wythoff", position: "12 8", draw: boards.queen },
  kayles: { game: "kayles", position: "11", draw: boards.pins },
  cram: { game: "cram", position: "4x5", draw: boards.dominoes },
  chomp: { game: "chomp", position: "4x7", draw: boards.bar },
  other: { game: "subtract:1,3,4", position: "20", draw: () => null },
};
const NAMES = /** @type {(keyof typeof KINDS)[]} */ (Object.keys(KINDS));
/** How long the person's move shows before the reply. */
const PAUSE = 450;
const AFRESH = { moves: false, second: false };

const job = new Job("play-job");
/** @type {Play | undefined} */
let current;
/** The entries of Wythoff's table, for the reason. @type {{ upto: number, entries: number[] } | undefined} */
let losing;
let pending = 0;

function setup() {
  const game = get("game", "nim");
  const name =
    NAMES.find((known) => known === game.split(":")[0] && (known === "bash" || known === game)) ??
    "other";
  const position = get("position", KINDS[name].position);
  return { game, position, kind: /\s\+\s/.test(position) ? "other" : name, misere: isOn("misere") };
}

const moves = () => get("moves").split(";").filter(Boolean);

/** The words that name a move. Text may hold the mark that parts moves, so its wide twin stands in. @param {Step} step */
const typed = (step) => (step.typed ?? `to ${step.to.join(" ")}`).replaceAll(";", "；");

/** Whether the move with this index is the person's. @param {number} index */
const isYours = (index) => index % 2 === Number(isOn("second"));

/** @param {string[]} sofar @param {boolean} [reply] */
function advance(sofar, reply = false) {
  const { game, position, misere } = setup();
  const hadFocus = element("play-board").contains(document.activeElement);
  clearTimeout(pending);
  job.ask("play", { game, position, misere, moves: sofar, reply }, (/** @type {Play} */ answer) => {
    set({ moves: answer.played.map(typed).join(";") || false });
    current = answer;
    draw();
    if (hadFocus)
      Object.assign(element("play-board"), { tabIndex: -1 }).focus({ preventScroll: true });
    if (!isYours(answer.played.length) && answer.legal_moves.length > 0) {
      pending = setTimeout(() => advance(moves(), true), PAUSE);
    }
  });
}

/** @param {string} text */
function play(text) {
  if (current && isYours(current.played.length)) advance([...moves(), text]);
}

function draw() {
  const { game, kind } = setup();
  // A name such as anti-nim asks for misère play too.
  const misere = setup().misere || Boolean(current?.misere);
  const most = game.split(":")[1] ?? "";
  element("play-rule").textContent =
    `${say(`${kind}Rule`, most)} ${say(misere ? "misereEnd" : "normalEnd")}`;
  element("play-undo").disabled = !current?.played.some((_, index) => isYours(index));
  element("play-pass").disabled = current?.played.length !== 0;
  if (!current)
    return ["play-status", "play-board", "play-reason", "play-log"].forEach((id) =>
      fill(element(id)),
    );

  const { start, position, played, legal_moves: legal, verdict } = current;
  const [isTurn, why, table] = [isYours(played.length), isOn("why"), losing];
  element("play-status").textContent = say(
    legal.length > 0 ? (isTurn ? "yourMove" : "working") : isTurn === misere ? "youWin" : "youLose",
  );
  element("play-hint").disabled = !isTurn || legal.length === 0;
  element("play-board").ariaBusy = String(!isTurn && legal.length > 0);
  const group =
    why && kind === "bash" && !misere && position.length === 1 ? Number(most) + 1 : undefined;
  const loses =
    why && table
      ? (/** @type {number} */ x, /** @type {number} */ y) =>
          table.entries[x * (table.upto + 1) + y] === 0
      : undefined;
  const drawn = KINDS[kind].draw({ start, position, legal, play, group, loses });
  fill(element("play-board"), ...(drawn ?? listed(current)));
  fill(
    element("play-log"),
    ...played.map((step, index) =>
      make(
        "li",
        {},
        make("b", {}, isYours(index) ? say("you") : "grundy"),
        say("colon") + step.action,
      ),
    ),
  );
  if (!why) return fill(element("play-reason"));

  const lesson =
    drawn && group
      ? [make("p", {}, say("bashWhy", position[0], Number(position[0]) % group, group))]
      : drawn && kind === "nim" && !misere
        ? [make("p", {}, say("nimWhy")), boards.binaryColumns(position)]
        : drawn && kind === "wythoff" && position.length === 2
          ? [make("p", {}, say("wythoffWhy"))]
          : [make("p", {}, verdict.reason)];
  fill(element("play-reason"), make("p", {}, make("b", {}, say(verdict.winner))), ...lesson);
}

/** @param {Play} state */
function listed({ position, picture, legal_moves: legal, has_more_moves: hasMore }) {
  const button = (/** @type {Step} */ step) =>
    make(
      "button",
      { className: "quiet", onclick: () => play(typed(step)) },
      `${step.action} → ${step.to.join(" ") || "0"}`,
    );
  return [
    make("pre", {}, picture ?? (position.join(" ") || "0")),
    make("div", { className: "row" }, ...legal.map(button)),
    hasMore && make("p", { className: "muted" }, say("moreMoves")),
  ];
}

/** @param {Record<string, string | boolean>} changes */
function restart(changes) {
  set({ ...AFRESH, ...changes });
  open();
}

export function open() {
  const { game, position, kind, misere } = setup();
  const chip = (/** @type {keyof typeof KINDS} */ name) =>
    make(
      "button",
      {
        id: `game-${name}`,
        ariaPressed: String(name === kind),
        onclick: () => {
          restart({ game: KINDS[name].game, position: false });
          element(`game-${name}`).focus();
        },
      },
      say(name),
    );
  fill(element("play-games"), ...NAMES.map(chip));
  show("play-game", game);
  show("play-position", position);
  element("play-game-field").hidden = kind !== "other" && kind !== "bash";
  element("play-misere").checked = misere;
  element("play-why").checked = isOn("why");
  current = losing = undefined;
  draw();
  advance(moves());
  if (kind !== "wythoff") return;
  request("table", { game, misere, losing: true, upto: 30 }).then(
    (table) => {
      losing = table.entries && table;
      if (isOn("why")) draw();
    },
    () => {},
  );
}

export function close() {
  clearTimeout(pending);
  job.cancel();
}

const start = () =>
  restart({
    game: element("play-game").value.trim(),
    position: element("play-position").value,
    misere: element("play-misere").checked,
  });
onSubmit("play-form", start);
element("play-misere").onchange = start;
onSubmit("move-form", () => {
  play(element("move-text").value);
  element("move-text").select();
});
element("play-pass").onclick = () => restart({ second: true });
element("play-undo").onclick = () =>
  advance(
    moves().slice(
      0,
      moves().findLastIndex((_, index) => isYours(index)),
    ),
  );
element("play-why").onchange = () => {
  set({ why: element("play-why").checked });
  draw();
};
element("play-hint").onclick = () => {
  const best = current?.verdict.winning_moves[0];
  const advice = best ? say("tryMove", best.action) : say("noWin");
  draw();
  element("play-reason").append(make("p", { className: "badge proved" }, advice));
};
