// Fields for the moves of heaps that are too large to draw. They only word a move, which the library reads.

import { box, button, make } from "../core/dom.js";
import { isEnter, PLAIN } from "../core/fields.js";
import { say } from "../core/words.js";

/** @param {string} ariaLabel @param {string} [placeholder] */
const field = (ariaLabel, placeholder = "") =>
  make("input", { ...PLAIN, ariaLabel, placeholder, dataset: { id: ariaLabel } });

/** @param {HTMLInputElement[]} fields @param {string} text @param {(values: string[]) => void} send */
function form(fields, text, send) {
  const onclick = () =>
    fields.some(({ value }) => value.trim()) && send(fields.map(({ value }) => value.trim()));
  for (const input of fields) input.onkeydown = (event) => void (isEnter(event) && onclick());
  return box("row", ...fields, button(text, onclick, `${fields[0].dataset.id}.`));
}

/** @param {(text: string) => void} play @param {string} from @param {(amount: string) => string} move */
export const taking = (play, from, move) =>
  form([field(say("amountFrom", from))], say("takeAmount"), ([amount]) => play(move(amount)));

/** @param {(text: string) => void} play @param {number} heap @param {bigint} size */
export function splitting(play, heap, size) {
  const from = say("heap", heap);
  const fields = [
    field(say("amountFrom", from), say("takeAmount")),
    field(say("leftOf", from), say("onLeft")),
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
