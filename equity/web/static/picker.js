// The deck, to pick cards from.

import { cards, element } from "./dom.js";
import { bySuit } from "./games.js";
import { matrix } from "./matrix.js";

export function picker(game, ariaLabel, toggle) {
  const button = (card) => {
    const face = cards(card);
    const [rank, ...suit] = face.textContent;
    const node = element("button", { value: card, className: card[1], ariaLabel: face.ariaLabel }, rank, element("small", {}, suit));
    node.onclick = () => node.ariaDisabled === "true" || toggle(card);
    return node;
  };
  const rows = bySuit(game).map((row) => row.map(button));
  return {
    node: matrix({ className: "picker", ariaLabel, ariaMultiSelectable: true }, rows),
    show(chosen, barred) {
      for (const node of rows.flat()) {
        node.ariaSelected = chosen.includes(node.value);
        node.ariaDisabled = !chosen.includes(node.value) && barred.includes(node.value);
      }
    },
  };
}

/** Large cards, each of which a click takes back, then empty places up to `size`. `remove(card, at)` hears of it. */
export function slots(chosen, size, remove) {
  const held = (card, at) => {
    const face = cards(card);
    const ariaLabel = `Remove the ${face.ariaLabel}`;
    return element("button", { className: "slot", tabIndex: -1, ariaLabel, onclick: () => remove(card, at) }, face);
  };
  const empty = Array.from({ length: Math.max(0, size - chosen.length) }, () => element("span", { className: "slot" }));
  return element("div", { className: "slots" }, chosen.map(held), empty);
}
