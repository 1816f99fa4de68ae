// Equity as colour: over the grid of hands, and over the next cards.

import { cards, element, remark, span } from "../core/dom.js";
import { percent, plural, plusMinus } from "../core/format.js";
import { bySuit } from "../core/games.js";
import { matrix } from "./matrix.js";

const MOST_LISTED = 12;
const LEAST_SWING = 0.08; // so that a trifling change is not drawn as a great one

/** Red at a `heat` of -1, and green at 1. With no `figure`, the cell is blank. */
export function heatCell(value, label, { figure = "", heat = 0, title = "" } = {}) {
  if (!figure) return element("button", { value, ariaDisabled: true }, label);
  const style = `background: color-mix(in oklab, var(--${heat < 0 ? "cold" : "hot"}) ${Math.round(100 * Math.abs(heat))}%, var(--even))`;
  return element("button", { value, title, ariaLabel: title, className: "heated", style }, label, element("b", {}, figure));
}

/** Red at `middle - reach`, and green at `middle + reach`. */
function equityCell(value, label, equity, title, { middle = 0.5, reach = 0.5 } = {}) {
  if (equity === undefined) return heatCell(value, label);
  return heatCell(value, label, { figure: (100 * equity).toFixed(0), heat: (equity - middle) / reach, title });
}

export function errorsOf(errors) {
  const largest = Math.max(0, ...Object.values(errors));
  return largest > 0 && remark(`Sampled, with standard errors of up to ${plusMinus(largest)}.`);
}

const comboList = (combos, player) => element("div", { className: "combos" },
  combos.map((combo) => span("", cards(combo), ` ${percent(player.combos[combo])}`)));

export function handMap(game, player) {
  if (Object.keys(player.combos).length < 2) return null;
  const errors = errorsOf(player.combo_std_error);
  if (!game.grid) {
    const best = Object.keys(player.combos).sort((one, other) => player.combos[other] - player.combos[one]);
    if (best.length <= 2 * MOST_LISTED) return [comboList(best, player), errors];
    const ends = [best.slice(0, MOST_LISTED), best.slice(-MOST_LISTED)].map((end) => comboList(end, player));
    return [remark("The best"), ends[0], remark("The worst"), ends[1], errors];
  }
  const detail = element("div", { className: "detail", role: "status" }, remark("Choose a hand to see each of its suits."));
  const rows = game.grid.map((row) => row.map(({ name, combos }) => {
    const cell = equityCell(name, name, player.grid[name], `${name}: ${percent(player.grid[name])}`);
    const dealt = combos.filter((combo) => combo in player.combos);
    cell.onfocus = cell.onclick = () =>
      detail.replaceChildren(dealt.length ? comboList(dealt, player) : remark(`No ${name} is dealt.`));
    return cell;
  }));
  return [matrix({ className: "hands heat", ariaLabel: "Equity by hand, in percent" }, rows), detail, errors];
}

function outs({ outs }) {
  if (!outs) return element("p", {}, "Ahead after most next cards.");
  const turn = outs.by_turn === null ? "" : `${percent(outs.by_turn)} by the turn, `;
  const sentences = [
    outs.level && "Level with the leader after most next cards.",
    outs.cards.length > 0 && `${plural(outs.cards.length, "out")}, ringed: one comes ${turn}${percent(outs.by_river)} by the river.`,
    outs.splits.length > 0 && `To a shared lead: ${outs.splits.join(" ")}.`,
    outs.too_close.length > 0 && `The sample leaves ${plural(outs.too_close.length, "card")} too close to tell.`,
  ].filter(Boolean);
  return element("p", { id: "outs" }, sentences.join(" ") || "No outs: no next card gives this player the most equity.");
}

/** `deal(card)`, if there is one, hears of a click. */
export function nextCardMap(game, player, deal) {
  if (!Object.keys(player.next_card).length) return null;
  const swings = Object.values(player.next_card).map((equity) => Math.abs(equity - player.equity));
  const scale = { middle: player.equity, reach: Math.max(LEAST_SWING, ...swings) };
  const rows = bySuit(game).map((row) => row.map((card) => {
    const [face, equity, isOut] = [cards(card), player.next_card[card], player.outs?.cards.includes(card)];
    const cell = equityCell(card, face, equity, `${face.ariaLabel}: ${percent(equity)}${isOut ? ", an out" : ""}`, scale);
    cell.classList.toggle("out", Boolean(isOut));
    if (deal && equity !== undefined) cell.onclick = () => deal(card);
    return cell;
  }));
  const map = matrix({ className: "next heat", ariaLabel: "Equity after each next card, in percent" }, rows);
  const key = remark("Equity in percent: green is better than now, and red is worse.", deal && " Choose a card to deal it.");
  return [map, key, game.family === "flop" && outs(player), errorsOf(player.next_card_std_error)];
}
