// The grid of starting hands, painted by pointer or by key.

import { element } from "../core/dom.js";
import { count } from "../core/format.js";
import { brushWeight, underBrush } from "./brush.js";
import { onDrag } from "./drags.js";
import { matrix } from "./matrix.js";
import { cellsAlong } from "./stroke.js";

export function rangeGrid(game, ariaLabel, range) {
  const combosOf = new Map();
  const rows = game.grid.map((row) => row.map(({ name, combos }) => {
    const cell = element("button", { value: name }, name);
    combosOf.set(cell, combos);
    return cell;
  }));
  const node = matrix({ className: "hands range", ariaLabel, ariaMultiSelectable: true }, rows, movedByKey);
  node.setAttribute("aria-describedby", "paint-help");
  /** @type {?{ cover: (cells: Element[]) => void, cells: Element[] }} */ let keyStroke = null;

  /** A stroke erases if it starts on what it would paint. Returns what takes all of its cells so far. */
  function strokeFrom(start) {
    const first = underBrush(combosOf.get(start));
    const erases = first.length > 0 && first.every((combo) => range.weightOf(combo) === brushWeight());
    const [weight, gesture] = [erases ? 0 : brushWeight(), {}];
    let painted = [];
    return (cells) => {
      const combos = underBrush([...new Set(cells)].flatMap((cell) => combosOf.get(cell) ?? []));
      if (`${combos}` !== `${painted}`) range.paint(combos, weight, gesture);
      painted = combos;
    };
  }

  /** A place on the screen, counted in cells from the centre of the first. */
  function pointAt({ clientX, clientY }) {
    const [first, last] = [rows[0][0], rows.at(-1).at(-1)].map((cell) => cell.getBoundingClientRect());
    const across = (clientX - first.x - first.width / 2) / (last.x - first.x);
    const down = (clientY - first.y - first.height / 2) / (last.y - first.y);
    return [across, down].map((share) => share * (rows.length - 1));
  }

  function movedByKey(from, to, { shiftKey }) {
    keyStroke = shiftKey ? keyStroke ?? { cover: strokeFrom(from), cells: [] } : null;
    keyStroke?.cells.push(from, to);
    keyStroke?.cover(keyStroke.cells);
  }

  node.onkeyup = ({ key }) => {
    if (key === "Shift") keyStroke = null;
  };
  node.onclick = ({ target, detail }) => {
    if (detail === 0 && combosOf.has(target)) strokeFrom(target)([target]); // not a pointer's click
  };
  onDrag(node, (press) => {
    const path = [pointAt(press)];
    const cells = () => cellsAlong(path).map(([column, row]) => rows[row]?.[column]);
    const [start] = cells(); // the nearest, if the press is between two
    if (!start) return null;
    const cover = strokeFrom(start);
    cover([start]);
    return (move) => {
      path.push(pointAt(move));
      cover(cells());
    };
  });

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
