// What was typed and played. Each view has a sheet of values, which the address shows, so a link
// opens the same. A key that starts with `_` stays out of the address.
//
// A step that replaces work starts a new sheet, and the history names sheets and holds no copy of
// them. So Back finds a sheet as it was last left, and no step loses anything.

/** @typedef {Record<string, string>} Sheet @typedef {Record<string, string | boolean>} Changes */

/** These belong to the person and not to a view, so Back leaves them alone. */
const PREFERENCES = ["lang", "theme", "code"];
const LONGEST_LINKED = 4000;
const MOST_SHEETS = 100;
/** Browsers refuse to change the address much more often. */
const BETWEEN_WRITES = 350;

/** Storage may be forbidden or full, and the page works without it. */
const storage = {
  /** @param {"localStorage" | "sessionStorage"} kind */
  read(kind) {
    try {
      return JSON.parse(window[kind].getItem("grundy") ?? "{}");
    } catch {
      return {};
    }
  },
  /** @param {"localStorage" | "sessionStorage"} kind @param {object} value */
  write(kind, value) {
    try {
      window[kind].setItem("grundy", JSON.stringify(value));
    } catch {
      // What is stored is now out of date, so a reload must go by the address.
      if (Object.keys(storage.read(kind)).length > 0) window[kind].removeItem("grundy");
    }
  },
};

/** @type {Sheet} */
const preferences = storage.read("localStorage");
const saved = storage.read("sessionStorage");
/** By their ids, the oldest first. @type {Map<string, Sheet>} */
const sheets = new Map(saved.sheets);
/** The id of each view's sheet. @type {Map<string, string>} */
const current = new Map(saved.current);
let [shown, timer, isBehind] = ["play", 0, false];
let moved = () => {};

const sheetOf = (name = shown) => sheets.get(current.get(name) ?? "") ?? {};

export const view = () => shown;

/** @param {string} key @returns {string | undefined} */
export const get = (key) => (PREFERENCES.includes(key) ? preferences : sheetOf())[key];

/** @param {string} key */
export const isOn = (key) => get(key) === "1";

/** The address of a view as it stands. `omitted` names what is too long for it. @param {string} name */
export function address(name) {
  const linked = new URLSearchParams({ view: name });
  for (const [key, value] of Object.entries({ ...sheetOf(name), ...preferences })) {
    if (key.startsWith("_") || key === "theme") continue;
    if (value.length <= LONGEST_LINKED) linked.append(key, value);
    else linked.append("omitted", key);
  }
  return `#${linked}`;
}

/** All lessons share a sheet, so a step says which it shows. */
const step = () => ({ view: shown, id: current.get(shown), lesson: get("lesson") ?? false });

function write() {
  isBehind = timer !== 0;
  if (isBehind) return;
  history.replaceState(step(), "", address(shown));
  timer = window.setTimeout(() => {
    timer = 0;
    if (isBehind) write();
  }, BETWEEN_WRITES);
}

/** Gives the view another sheet, which remembers the last one that had work on it. @param {string} id */
function turnTo(id) {
  const [left, { _worked, _replaced }] = [current.get(shown), sheetOf()];
  const replaced = _worked ? left : _replaced;
  current.set(shown, id);
  if (left !== id && replaced && replaced !== id) apply({ _replaced: replaced });
}

/** @param {Sheet} values */
function begin(values) {
  const id = `${Date.now()}.${Math.random()}`;
  const unused = [...sheets.keys()].filter((old) => ![...current.values()].includes(old));
  unused.slice(0, -MOST_SHEETS).forEach((old) => sheets.delete(old));
  sheets.set(id, { ...values, _worked: "", _replaced: "" });
  turnTo(id);
}

/** @param {Changes} changes */
function apply(changes) {
  for (const [key, value] of Object.entries(changes)) {
    const target = PREFERENCES.includes(key) ? preferences : sheetOf();
    if (value === false) delete target[key];
    else target[key] = value === true ? "1" : value;
  }
  storage.write("localStorage", preferences);
  storage.write("sessionStorage", { sheets: [...sheets], current: [...current] });
}

/** `false` removes a key. `_worked` says that the person would miss the sheet. @param {Changes} changes */
export function set(changes) {
  apply(changes);
  write();
}

/** @param {string} name @param {() => void} change */
function push(name, change) {
  if (isBehind) history.replaceState(step(), "", address(shown));
  shown = name;
  change();
  history.pushState(step(), "", address(shown));
  moved();
}

/** Goes to a view in a step that Back undoes. @param {string} name @param {Changes} [changes] */
export function visit(name, changes = {}) {
  push(name, () => {
    const isReplaced = Object.keys(changes).some((key) => key !== "lesson");
    if (isReplaced || !current.has(name)) begin(sheetOf());
    apply(changes);
  });
}

/** Whether the sheet in sight took the place of one with work on it. */
export const hasReplaced = () => sheets.has(get("_replaced") ?? "");

export function bringBack() {
  push(shown, () => {
    turnTo(get("_replaced") ?? "");
    apply({});
  });
}

/** Takes up a step of the history, or a link. What the link had to leave out is blank. */
function arrive(isReload = false) {
  const linked = new URLSearchParams(location.hash.slice(1));
  const blanks = linked.getAll("omitted").map((key) => [key, ""]);
  const { view = "play", ...values } = Object.fromEntries([...linked, ...blanks]);
  // If the address changes while a reload is under way, the step is lost and the address is stale.
  const reloaded = isReload && { view, id: current.get(view), lesson: values.lesson ?? false };
  const known = [history.state, reloaded].find((step) => sheets.has(step?.id));
  shown = known?.view ?? view;
  if (known) turnTo(known.id);
  else begin({});
  apply(known ? { lesson: known.lesson } : values);
  history.replaceState(step(), "", address(shown));
}

/** @param {() => void} listener Hears of each change of view, and of each step in the history. */
export function start(listener) {
  moved = listener;
  addEventListener("popstate", () => {
    arrive();
    moved();
  });
  const [loaded] = performance.getEntriesByType("navigation");
  arrive(loaded instanceof PerformanceNavigationTiming && loaded.type === "reload");
}
