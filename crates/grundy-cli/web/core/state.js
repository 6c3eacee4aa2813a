// What was typed and played. Each view keeps its own, and the address shows that of the one in
// sight, so a link opens the same. A key that starts with `_` stays out of the address.

/** @typedef {Record<string, string>} Values @typedef {Record<string, string | boolean>} Changes */

/** These belong to the person and not to a view, so Back leaves them alone. */
const PREFERENCES = ["lang", "theme", "code"];
const LONGEST_LINKED = 4000;
/** Browsers refuse to change the address much more often. */
const BETWEEN_WRITES = 350;

/** Storage may be forbidden or full, and the page works without it. */
const storage = {
  /** @param {"localStorage" | "sessionStorage"} kind */
  read(kind) {
    try {
      return JSON.parse(window[kind].getItem("grundy") ?? "null");
    } catch {
      return null;
    }
  },
  /** @param {"localStorage" | "sessionStorage"} kind @param {object} value */
  write(kind, value) {
    try {
      window[kind].setItem("grundy", JSON.stringify(value));
    } catch {
      // The history still has the view in sight.
    }
  },
};

/** @type {Values} */
const preferences = storage.read("localStorage") ?? {};
/** @type {Map<string, Values>} */
const views = new Map(Object.entries(storage.read("sessionStorage") ?? {}));
let [shown, timer, isBehind] = ["play", 0, false];
let moved = () => {};

export const view = () => shown;

/** @param {string} key @returns {string | undefined} */
export const get = (key) => (PREFERENCES.includes(key) ? preferences : views.get(shown))?.[key];

/** @param {string} key */
export const isOn = (key) => get(key) === "1";

/** The address of a view as it stands. `omitted` names what is too long for it. @param {string} name */
export function address(name) {
  const linked = new URLSearchParams({ view: name });
  for (const [key, value] of Object.entries({ ...views.get(name), ...preferences })) {
    if (key.startsWith("_") || key === "theme") continue;
    if (value.length <= LONGEST_LINKED) linked.append(key, value);
    else linked.append("omitted", key);
  }
  return `#${linked}`;
}

const entry = () => ({ view: shown, values: views.get(shown) ?? {} });

function write() {
  isBehind = timer !== 0;
  if (isBehind) return;
  history.replaceState(entry(), "", address(shown));
  timer = window.setTimeout(() => {
    timer = 0;
    if (isBehind) write();
  }, BETWEEN_WRITES);
}

/** @param {Changes} changes */
function apply(changes) {
  const values = { ...views.get(shown) };
  for (const [key, value] of Object.entries(changes)) {
    const target = PREFERENCES.includes(key) ? preferences : values;
    if (value === false) delete target[key];
    else target[key] = value === true ? "1" : value;
  }
  views.set(shown, values);
  storage.write("localStorage", preferences);
  storage.write("sessionStorage", Object.fromEntries(views));
}

/** `false` removes a key. @param {Changes} changes */
export function set(changes) {
  apply(changes);
  write();
}

/** Goes to a view in a step that Back undoes. @param {string} name @param {Changes} [changes] */
export function visit(name, changes = {}) {
  if (isBehind) history.replaceState(entry(), "", address(shown));
  shown = name;
  apply(changes);
  history.pushState(entry(), "", address(shown));
  moved();
}

/** Takes up a step of the history, or a link. What the link had to leave out is blank. */
function arrive() {
  const linked = new URLSearchParams(location.hash.slice(1));
  const blanks = linked.getAll("omitted").map((key) => [key, ""]);
  const { view = "play", ...values } = Object.fromEntries([...linked, ...blanks]);
  shown = history.state?.view ?? view;
  views.delete(shown);
  set(history.state?.values ?? values);
}

/** @param {() => void} listener Hears of each change of view, and of each step in the history. */
export function start(listener) {
  moved = listener;
  addEventListener("popstate", () => {
    arrive();
    moved();
  });
  // After a reload, the stored values may be newer than the address.
  if (history.state && views.has(history.state.view) && isReload()) shown = history.state.view;
  else arrive();
}

function isReload() {
  const [navigation] = performance.getEntriesByType("navigation");
  return /** @type {PerformanceNavigationTiming | undefined} */ (navigation)?.type === "reload";
}
