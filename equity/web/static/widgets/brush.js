// The weight and the suits that the grids are painted with.

import { block, choices, element, find, findAll, span } from "../core/dom.js";

const slider = find("input#weight");

function suitSwitch(name, title) {
  const symbols = Object.entries(Theme.SUITS).map(([suit, [symbol, ariaLabel]]) =>
    [suit, element("span", { className: `suit ${suit}`, role: "img", ariaLabel }, `${symbol}\ufe0e`)]);
  const properties = { className: "switch", role: "radiogroup", ariaLabel: `${title}'s suit` };
  return block("suits", span("", title), element("div", properties, choices(name, [["", "Any"], ...symbols])));
}

find("#brush").append(suitSwitch("high-suit", "High card"), suitSwitch("low-suit", "Low card"));
const showWeight = () => (find("#brush output").value = slider.valueAsNumber ? `${slider.value}%` : "Erase");
slider.oninput = showWeight;

export function resetBrush() {
  for (const any of findAll("#brush [type=radio][value='']")) any.checked = true;
  slider.valueAsNumber = 100;
  showWeight();
}

export const brushWeight = () => slider.valueAsNumber / 100;

/** Those of a cell's combos that have the brush's suits. */
export function underBrush(combos) {
  const [high, low] = ["high", "low"].map((card) => find(`[name="${card}-suit"]:checked`).value);
  const fits = (first, second) => first.includes(high) && second.includes(low);
  return combos.filter(([rank1, suit1, rank2, suit2]) => fits(suit1, suit2) || (rank1 === rank2 && fits(suit2, suit1)));
}
