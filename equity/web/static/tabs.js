// Which tool is in sight.

import { state, update, watch } from "./state.js";

const tabs = [...document.querySelectorAll("nav button")];
let shown = null;

for (const tab of tabs) tab.onclick = () => update({ tab: tab.value });

watch(() => {
  if (state.tab !== shown) scrollTo(0, 0);
  shown = state.tab;
  for (const tab of tabs) tab.ariaCurrent = tab.value === state.tab ? "page" : null;
  for (const view of document.querySelectorAll("[data-tabs]")) {
    view.hidden = !view.dataset.tabs.split(" ").includes(state.tab);
  }
  const name = tabs.find((tab) => tab.value === state.tab)?.textContent;
  document.title = name ? `${name} · Poker equity` : "Poker equity";
});
