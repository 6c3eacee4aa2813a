// The Play view. Its form is a draft, which does not touch a game in progress until New game.

import { box, chips, element, make, renew } from "../core/dom.js";
import { labelled, textField } from "../core/fields.js";
import { get, isOn, set, visit } from "../core/state.js";
import { say } from "../core/words.js";
import { GameField, GameMenu } from "../parts/editor.js";
import { Match } from "../parts/match.js";

/** Each chip's game and position. @type {Record<string, [string, string]>} */
const KINDS = {
  bash: ["bash:3", "23"],
  nim: ["nim", "3 4 5"],
  wythoff: ["wythoff", "11 8"],
  kayles: ["kayles", "11"],
  cram: ["cram", "4x5"],
  chomp: ["chomp", "4x7"],
  other: ["subtract:1,3,4", "20"],
};
const PROGRESS = ["moves", "second"];
const KEYS = [
  ...["game", "position", "set", "misere"].flatMap((key) => [key, `_${key}`]),
  ...PROGRESS,
];

const match = new Match();
const game = new GameField("_game", "_set", { submit: restart, isDescribed: false });
const [position, misere] = [
  textField("_position"),
  make("input", { type: "checkbox", dataset: { key: "_misere" } }),
];
const menu = new GameMenu((game, position) => switchTo({ game, position }));

/** The changes that leave just `values`. @param {Record<string, string | undefined>} values */
export const begun = (values) => Object.fromEntries(KEYS.map((key) => [key, values[key] ?? false]));

function kind(name = get("game") ?? "nim") {
  return /^bash:\d+$/.test(name) ? "bash" : Object.hasOwn(KINDS, name) ? name : "other";
}

const active = () => ({
  game: get("game") ?? "nim",
  position: get("position") ?? KINDS[kind()][1],
  set: get("set") ?? "",
  misere: isOn("misere"),
});

const draft = () => ({
  game: game.field.value,
  position: position.value,
  set: game.settings.value,
  misere: misere.checked,
});

function restart() {
  visit("play", { ...begun({}), ...draft() });
}

/** Each chip keeps its own game, and its draft. @param {Record<string, string>} next */
function switchTo(next) {
  const kept = JSON.stringify(Object.fromEntries(KEYS.map((key) => [key, get(key)])));
  // What its chip still has need not be offered back.
  const isKept = kind(next.game) !== kind();
  visit("play", { ...begun(next), ...(isKept && { [`_kept-${kind()}`]: kept, _replaced: false }) });
}

/** @param {string} chip */
function choose(chip) {
  if (chip !== kind())
    switchTo({ game: KINDS[chip][0], ...JSON.parse(get(`_kept-${chip}`) ?? "{}") });
}

export function defaults() {
  const { game, position, set, misere } = active();
  return { _game: game, _position: position, _set: set, _misere: String(Number(misere)) };
}

export function update() {
  const isEdited = JSON.stringify(draft()) !== JSON.stringify(active());
  const isInProgress = PROGRESS.some((key) => get(key) !== undefined);
  if (isEdited && !isInProgress) set({ ...draft(), set: draft().set || false, _worked: true });
  element("play-draft").hidden = !isEdited || !isInProgress;
  renew(element("play-games"), chips(Object.keys(KINDS), say, kind(), choose));
  menu.update();
  game.update();
  match.update(active().game.trim() !== "" && active());
  game.mark(isEdited && isInProgress ? game.reading.fault : match.job.fault);
}

element("play-games").after(menu.node);
element("play-form").prepend(
  game.node,
  labelled("position", position, "wide"),
  game.settingsNode,
  labelled("misere", misere, "check"),
);
element("play-form").onsubmit = restart;
element("play-draft").after(game.notes, box("card", match.node));
