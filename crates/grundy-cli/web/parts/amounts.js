// Fields for the moves of heaps that are too large to draw. They only word a move, which the library reads.

import { box, button } from "../core/dom.js";
import { isEnter, textField } from "../core/fields.js";
import { get } from "../core/state.js";
import { say } from "../core/words.js";

/** A board is drawn anew at any time, so the state has the text. @param {string} key @param {string} ariaLabel */
function field(key, ariaLabel, placeholder = "") {
  const input = Object.assign(textField(key), { ariaLabel, placeholder, value: get(key) ?? "" });
  input.dataset.id = key;
  return input;
}

/** @param {HTMLInputElement[]} fields @param {string} text @param {(values: string[]) => void} send */
function form(fields, text, send) {
  const onclick = () =>
    fields.some(({ value }) => value.trim()) && send(fields.map(({ value }) => value.trim()));
  for (const input of fields) input.onkeydown = (event) => void (isEnter(event) && onclick());
  return box("row", ...fields, button(text, onclick, `${fields[0].dataset.id}.`));
}

/** @param {(text: string) => void} play @param {number | "both"} heap */
export function taking(play, heap) {
  const [name, from] =
    heap === "both" ? [say("bothHeaps"), heap] : [say("heap", heap), `heap ${heap}`];
  const fields = [field(`_take-${heap}`, say("amountFrom", name))];
  return form(fields, say("takeAmount"), ([amount]) => play(`take ${amount} from ${from}`));
}

/** @param {(text: string) => void} play @param {number} heap @param {bigint} size */
export function splitting(play, heap, size) {
  const from = say("heap", heap);
  const fields = [
    field(`_take-${heap}`, say("amountFrom", from), say("takeAmount")),
    field(`_left-${heap}`, say("leftOf", from), say("onLeft")),
  ];
  return form(fields, say("move"), (values) => {
    const digits = values.map((value) => value.normalize("NFKC"));
    const wrong = fields[digits.findIndex((value) => !/^\d*$/.test(value))];
    fields.forEach((input) => input.setCustomValidity(input === wrong ? say("digitsOnly") : ""));
    if (wrong) return void wrong.reportValidity();
    const [taken, left] = digits.map(BigInt);
    const [take, right] = [`take ${taken} from heap ${heap}`, size - taken - left];
    if (left === 0n || right === 0n) play(take);
    else
      play(`${taken > 0n ? `${take} and split` : `split heap ${heap}`} into ${left} and ${right}`);
  });
}
