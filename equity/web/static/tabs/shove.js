// What going all-in gains over folding.

import { TOOLS } from "../core/address.js";
import { Unfinished } from "../core/api.js";
import { block, element, fill, find, rangeText, remark, span } from "../core/dom.js";
import { money, percent, plural, signed } from "../core/format.js";
import { cardsIn, games, spelled } from "../core/games.js";
import { leftOut, TOURNAMENT } from "../core/prizes.js";
import { evGrid } from "../widgets/gains.js";
import { offerTwoCardGames, tool } from "../widgets/tool.js";

const headline = (title, figure, tone, ...remarks) =>
  block("", element("h2", {}, title), span(`headline ${tone}`, figure), remark(remarks.filter(Boolean).join(" ")));

function value(unit, ev, folds, error) {
  const needs = folds ? `It needs ${percent(folds)} folds.` : "It gains even if nobody folds.";
  return headline(`EV in ${unit}`, signed(ev), ev < 0 ? "loss" : "gain",
    folds !== null && needs, error && `Std error ±${money(error)}.`);
}

function byHand(game, unit, gains) {
  const title = `Each hand's EV in ${unit}`;
  return Object.keys(gains).length > 0
    && element("section", { className: "panel" }, element("h2", {}, title), evGrid(game, title, gains, unit));
}

function show(shove, question) {
  const { equity_when_called: equity, icm_ev } = shove;
  const game = games.get(question.game);
  const isRange = Object.keys(shove.grid).length > 0;
  fill(find("#shove-summary"),
    icm_ev !== null && value("prizes", icm_ev, shove.icm_break_even_fold_chance, shove.icm_std_error),
    value("chips", Number(shove.ev), shove.break_even_fold_chance),
    headline("The opponent folds", percent(shove.fold_chance), "plain",
      equity === null ? "No hand calls." : `When called, the shove has ${percent(equity)} equity.`));
  fill(find("#shove-terms"),
    remark(`Each EV is against folding${isRange ? ", and is the mean if every hand of your range shoves" : ""}.`),
    shove.calls && remark("The opponent calls with ", element("code", {}, rangeText(shove.calls))));
  fill(find("#shove .grids"), byHand(game, "prizes", shove.icm_grid), byHand(game, "chips", shove.grid));
  return [...shove.warnings, ...leftOut(question, Number(shove.call))];
}

function board(text) {
  const size = cardsIn(text, games.get("holdem")).length;
  if (size < 3 && size === spelled(text).length) throw new Unfinished(`Type ${plural(3 - size, "more card")} for the flop.`);
  return text;
}

offerTwoCardGames(find("[name=shove_game]"));

tool("shove", {
  readers: { hand: String, range: String, calls: String, pot: String, risk: String, call: String, board, game: String, ...TOURNAMENT },
  needs: {
    hand: "your hand or range",
    range: "the opponent's range",
    calls: "the hands that call",
    pot: "what is in the middle",
    risk: "what your shove adds",
  },
  examples: {
    "Over a limp": TOOLS.shove.example,
    "Over a raise": {
      shove_hand: "random", shove_range: "25%", shove_calls: "55+,A9s+,KJs+,ATo+,KQo", shove_pot: "4.5", shove_risk: "19", shove_call: "17.5",
    },
    "Semi-bluff": { shove_hand: "9h8h", shove_range: "30%", shove_calls: "top pair+", shove_board: "Kh7h2s", shove_pot: "100", shove_risk: "150" },
    Bubble: {
      shove_hand: "random", shove_range: "random", shove_calls: "30%", shove_pot: "300", shove_risk: "1900", shove_call: "1800",
      shove_stacks: "1900 3300 900", shove_prizes: "65 35",
    },
  },
  show,
  gist: ({ ev, icm_ev }) => `EV of the shove: ${icm_ev === null ? "" : `${signed(icm_ev)} in prizes, and `}${signed(Number(ev))} in chips.`,
});
