// Shows the view that the address names, in its language and colours.

import { all, element } from "./core/dom.js";
import { IS_WHOLE } from "./core/engine.js";
import { onRefresh, restore, watch } from "./core/fields.js";
import { suspendAll } from "./core/job.js";
import { address, bringBack, get, hasReplaced, set, start, view, visit } from "./core/state.js";
import { nextLanguage, say, sayIn, translate } from "./core/words.js";
import * as contest from "./views/contest.js";
import * as explore from "./views/explore.js";
import * as learn from "./views/learn.js";
import * as play from "./views/play.js";
import * as solve from "./views/solve.js";

/**
 * A view has the values of its untouched fields, and asks what its fields say.
 * @type {Record<string, { defaults: () => Record<string, string | undefined>, update: () => void }>}
 */
const VIEWS = { learn, play, solve, explore, contest };
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

const shown = () => (Object.hasOwn(VIEWS, view()) ? view() : "play");
const theme = () => get("theme") ?? (systemIsDark.matches ? "dark" : "light");

function update() {
  restore(element(shown()), VIEWS[shown()].defaults());
  VIEWS[shown()].update();
  for (const link of all("[data-view]")) {
    link.ariaCurrent = link.dataset.view === shown() ? "page" : null;
    link.setAttribute("href", address(link.dataset.view ?? ""));
  }
}

function render() {
  const focused = document.activeElement;
  document.documentElement.dataset.theme = theme();
  element("language").textContent = sayIn(nextLanguage(), "language");
  element("language").lang = sayIn(nextLanguage(), "tag");
  element("omitted").hidden = get("omitted") === undefined;
  set({ omitted: false });
  element("replaced").hidden = !hasReplaced();
  if (element(shown()).hidden) {
    suspendAll();
    scrollTo(0, 0);
  }
  for (const name in VIEWS) element(name).hidden = name !== shown();
  document.title = `${say(shown())} · grundy`;
  translate();
  update();
  // What was pressed may be gone, or in the view that was left.
  const isSeen = document.activeElement?.matches("body :not([hidden] *)");
  if (focused !== document.body && !isSeen) element("main").focus({ preventScroll: true });
}

for (const name in VIEWS) watch(element(name));
for (const link of all("[data-view]")) {
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (link.dataset.view !== view()) visit(link.dataset.view ?? "");
  };
}
element("language").onclick = () => {
  set({ lang: nextLanguage() });
  render();
};
element("theme").onclick = () => {
  set({ theme: theme() === "dark" ? "light" : "dark" });
  render();
};
element("bring-back").onclick = bringBack;
element("where").dataset.text = IS_WHOLE ? "runsHere" : "runsOnServer";
// The browser's own Save would keep the page as it is drawn, and not as it starts.
element("save").hidden = !IS_WHOLE || location.protocol === "file:";
systemIsDark.onchange = render;
onRefresh(update);
start(render);
render();
