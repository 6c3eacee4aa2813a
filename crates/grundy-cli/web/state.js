// The address holds the whole state, so that a link shows the same view.

const state = () => new URLSearchParams(location.hash.slice(1));

/** @param {string} key @param {string} [fallback] */
export const get = (key, fallback = "") => state().get(key) ?? fallback;

/** @param {string} key */
export const isOn = (key) => get(key) === "1";

/** `false` removes a key. @param {Record<string, string | boolean>} changes */
export function address(changes) {
  const next = state();
  for (const [key, value] of Object.entries(changes)) {
    if (value === false) next.delete(key);
    else next.set(key, value === true ? "1" : value);
  }
  return `#${next}`;
}

/** @param {Record<string, string | boolean>} changes */
export function set(changes) {
  history.replaceState(null, "", address(changes));
}
