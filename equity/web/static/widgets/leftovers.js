// Optional values that an example has left in a form, among the user's own figures.

import { element, fill, find, span } from "../core/dom.js";
import { state, update, watch } from "../core/state.js";

const inputOf = (key) => find(`[name="${key}"]`);
const titleOf = (key) => inputOf(key).labels?.[0].textContent.trim();

/** Once any of a form's `keys` is the user's, mark the `optional` ones that are not, and list them in `node`. */
export function pointOutLeftovers(node, keys, optional) {
  let listed = "";
  watch(() => {
    const isExample = (key) => state.fromExample.includes(key);
    const matters = (key) => state[key] && state[key] !== inputOf(key).placeholder;
    const left = keys.every(isExample) ? [] : optional.filter(isExample).filter(matters);
    const items = left.map((key) => [titleOf(key), state[key]]);
    if (`${items}` === listed) return;
    listed = `${items}`;
    for (const key of optional) inputOf(key).classList.toggle("leftover", left.includes(key));
    const onclick = () => update(Object.fromEntries(left.map((key) => [key, ""])));
    fill(node, left.length > 0 && [
      element("p", {}, "Still from the example: ", items.map(([title, value]) => span("", `${title} `, element("b", {}, value), ". "))),
      element("button", { className: "small", ariaLabel: "Clear what is still from the example", onclick }, "Clear"),
    ]);
  });
}
