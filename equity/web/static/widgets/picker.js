// The deck, to pick cards from.

import { cards, element } from "../core/dom.js";
import { bySuit, isCard, UNSEEN } from "../core/games.js";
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

/** Large cards, each of which a click takes back, and empty places up to `size`. `remove(card, at)` hears of it. */
export function slots(chosen, size, remove) {
  const slot = (_, at) => {
    const card = chosen[at];
    if (!isCard(card) && card !== UNSEEN) return element("span", { className: card ? "slot gap" : "slot" });
    const face = cards(card);
    const ariaLabel = `Remove the ${face.ariaLabel}`;
    return element("button", { className: "slot", tabIndex: -1, ariaLabel, onclick: () => remove(card, at) }, face);
  };
  return element("div", { className: "slots" }, Array.from({ length: Math.max(size, chosen.length) }, slot));
}
