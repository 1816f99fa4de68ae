// The grid of starting hands, painted by pointer or by key.

import { brushWeight, underBrush } from "./brush.js";
import { element } from "./dom.js";
import { count } from "./format.js";
import { matrix } from "./matrix.js";

const STEP_PIXELS = 4;

export function rangeGrid(game, ariaLabel, range) {
  const combosOf = new Map();
  const rows = game.grid.map((row) => row.map(({ name, combos }) => {
    const cell = element("button", { value: name }, name);
    combosOf.set(cell, combos);
    return cell;
  }));
  const node = matrix({ className: "hands range", ariaLabel, ariaMultiSelectable: true }, rows, movedByKey);
  node.setAttribute("aria-describedby", "paint-help");
  let drag = null;
  let keyStroke = null;

  /** A stroke erases if it starts on what it would paint. */
  function strokeFrom(cell) {
    const combos = underBrush(combosOf.get(cell));
    const erases = combos.length > 0 && combos.every((combo) => range.weightOf(combo) === brushWeight());
    return { weight: erases ? 0 : brushWeight(), crossed: new Set() };
  }

  function extend(stroke, cells) {
    const fresh = [...new Set(cells)].filter((cell) => combosOf.has(cell) && !stroke.crossed.has(cell));
    for (const cell of fresh) stroke.crossed.add(cell);
    const combos = underBrush(fresh.flatMap((cell) => combosOf.get(cell)));
    if (combos.length) range.paint(combos, stroke.weight, stroke);
  }

  function movedByKey(from, to, { shiftKey }) {
    keyStroke = shiftKey ? keyStroke ?? strokeFrom(from) : null;
    if (keyStroke) extend(keyStroke, [from, to]);
  }

  node.onkeyup = ({ key }) => {
    if (key === "Shift") keyStroke = null;
  };
  node.onclick = ({ target, detail }) => {
    if (detail === 0 && combosOf.has(target)) extend(strokeFrom(target), [target]); // not a pointer's click
  };
  node.onpointerdown = ({ target, button, pointerId, clientX: x, clientY: y }) => {
    if (button !== 0 || !combosOf.has(target)) return;
    node.setPointerCapture(pointerId);
    drag = { stroke: strokeFrom(target), pointerId, x, y };
    extend(drag.stroke, [target]);
  };
  // A quick hand crosses several cells between two events.
  node.onpointermove = ({ pointerId, clientX: x, clientY: y }) => {
    if (drag?.pointerId !== pointerId) return;
    const length = Math.ceil(Math.hypot(x - drag.x, y - drag.y) / STEP_PIXELS);
    const crossed = Array.from({ length }, (_, step) =>
      document.elementFromPoint(x + ((drag.x - x) * step) / length, y + ((drag.y - y) * step) / length));
    Object.assign(drag, { x, y });
    extend(drag.stroke, crossed);
  };
  node.onlostpointercapture = () => (drag = null);

  function show() {
    for (const [cell, combos] of combosOf) {
      const weights = combos.map((combo) => range.weightOf(combo));
      const even = weights.every((weight) => weight === weights[0]);
      const share = (weight) => `${count(100 * weight)}%`;
      const title = even
        ? `${cell.value}: ${share(weights[0])}`
        : `${cell.value}: ${combos.flatMap((combo, at) => (weights[at] ? `${combo} ${share(weights[at])}` : [])).join(", ")}`;
      if (title === cell.title) continue;
      const mean = weights.reduce((sum, weight) => sum + weight) / weights.length;
      Object.assign(cell, { title, ariaLabel: title, ariaSelected: mean > 0, className: even ? "" : "uneven" });
      cell.style.setProperty("--fill", `${mean && Math.max(100 * mean, 8)}%`);
    }
  }

  return { node, show };
}
