// Charts. Their library is large, so it is fetched for the first of them.

import { element, say } from "../core/dom.js";

const latest = new WeakMap();
/** @type {?Promise<Event>} */ let library = null;

export async function chart(/** @type {HTMLElement} */ node, figure) {
  latest.set(node, figure);
  library ??= new Promise((onload, onerror) =>
    document.head.append(element("script", { src: "/lib/plotly.js", onload, onerror })));
  try {
    await library;
  } catch {
    library = null;
    return say(node, "The chart could not be loaded.");
  }
  if (latest.get(node) !== figure) return;
  if (!node.childElementCount) say(node, "");
  await Theme.chart(node, figure);
  if (node.offsetParent) Plotly.Plots.resize(node); // it may have been drawn while hidden
}
