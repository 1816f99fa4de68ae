// Which tool is in sight.

import { findAll } from "../core/dom.js";
import { state, update, watch } from "../core/state.js";

const tabs = findAll("nav button");
let shown = "";

for (const tab of tabs) tab.onclick = () => update({ tab: tab.value });

watch(() => {
  if (state.tab !== shown) scrollTo(0, 0);
  shown = state.tab;
  const current = tabs.find((tab) => tab.value === state.tab);
  for (const tab of tabs) tab.ariaCurrent = tab === current ? "page" : null;
  for (const view of findAll("[data-tabs]")) {
    const hadFocus = view.contains(document.activeElement);
    view.hidden = !view.dataset.tabs?.split(" ").includes(state.tab);
    if (view.hidden && hadFocus) current?.focus();
  }
  document.title = current ? `${current.textContent} · Poker equity` : "Poker equity";
});
