// Rows of buttons that are one stop for Tab, and are crossed with the arrow keys.

import { element } from "../core/dom.js";

const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  Home: [0, -Infinity],
  End: [0, Infinity],
  PageUp: [-Infinity, 0],
  PageDown: [Infinity, 0],
};

const within = (list, at) => list[Math.max(0, Math.min(at, list.length - 1))];

/** `moved(from, to, event)` hears of each move by key. @param {Function} [moved] */
export function matrix(/** @type {Properties<HTMLDivElement>} */ properties, rows, moved) {
  let current = rows[0][0];
  for (const cell of rows.flat()) Object.assign(cell, { role: "gridcell", tabIndex: cell === current ? 0 : -1 });
  const node = element("div", { role: "grid", ...properties }, rows.map((row) => element("div", { role: "row" }, row)));
  node.classList.add("matrix");
  node.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = target;
    current.tabIndex = 0;
  });
  node.addEventListener("keydown", (event) => {
    if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const from = event.target;
    const row = rows.findIndex((cells) => cells.includes(from));
    const to = within(within(rows, row + down), rows[row].indexOf(from) + across);
    to.focus();
    moved?.(from, to, event);
  });
  return node;
}
