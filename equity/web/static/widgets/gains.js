// What each starting hand gains over folding, as a grid.

import { element, remark } from "../core/dom.js";
import { count, signed } from "../core/format.js";
import { heatCell } from "./heat.js";
import { matrix } from "./matrix.js";

const LEAST_HEAT = 0.3; // so that the edge between a gain and a loss is plain

/** A cell has room for three digits, so very large and very small gains are counted in a `step`. */
function scaleOf(gains) {
  const largest = Math.max(...Object.values(gains).map(Math.abs)) || 1;
  const power = Math.floor(Math.log10(largest));
  return { largest, step: power < -1 ? 10 ** power : power > 2 ? 1000 ** Math.floor(power / 3) : 1 };
}

function short(gain) {
  const size = Math.abs(gain);
  const digits = size.toFixed(size < 0.995 ? 2 : size < 9.95 ? 1 : 0).replace(/^0/, "");
  return gain < 0 && Number(digits) ? `−${digits}` : digits;
}

/** `makeCell(name, figure, share)` is told the gain as text, and as a share of the largest. */
function gainGrid(game, gains, properties, makeCell) {
  const { largest, step } = scaleOf(gains);
  const detail = element("p", { className: "detail small" }, "Choose a hand for its figures.");
  const rows = game.grid.map((row) => row.map(({ name }) => {
    const cell = name in gains ? makeCell(name, short(gains[name] / step), gains[name] / largest) : heatCell(name, name);
    cell.onfocus = cell.onclick = () => (detail.textContent = cell.title || `No ${name} is dealt.`);
    return cell;
  }));
  const steps = step !== 1 && remark(`Multiply the grid's figures by ${step.toLocaleString("en-US", { maximumSignificantDigits: 1 })}.`);
  return [steps, matrix(properties, rows), detail];
}

/** Green for a gain and red for a loss. */
export const evGrid = (game, ariaLabel, gains, unit) =>
  gainGrid(game, gains, { className: "hands heat gains", ariaLabel }, (name, figure, share) => {
    const heat = Math.sign(share) * (LEAST_HEAT + (1 - LEAST_HEAT) * Math.sqrt(Math.abs(share)));
    return heatCell(name, name, { figure, heat, title: `${name}: ${signed(gains[name])} in ${unit}` });
  });

/** Painted as a range is, by how often each hand plays. */
export const playGrid = (game, ariaLabel, gains, unit, weights) =>
  gainGrid(game, gains, { className: "hands range gains", ariaLabel }, (name, figure) => {
    const weight = weights[name];
    const title = `${name}: plays ${count(100 * weight)}% of the time, for ${signed(gains[name])} in ${unit}`;
    const style = `--fill: ${weight && Math.max(100 * weight, 8)}%`;
    return element("button", { value: name, title, ariaLabel: title, ariaSelected: weight > 0, style }, name, element("b", {}, figure));
  });
