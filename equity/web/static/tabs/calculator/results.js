// The answer: each player's share, how it was found, and the verdict on a call.

import { Asker } from "../../core/asker.js";
import { bar, block, element, fill, find, findAll, markStale, say, seatColour, span } from "../../core/dom.js";
import { method, percent, sentence } from "../../core/format.js";
import { IN_PRIZES, readPrice } from "../../core/price.js";
import { TOURNAMENT } from "../../core/prizes.js";
import { askAboutSpot, hasTwoBoards, stepsLeftOut, whyUnanswered } from "../../core/spot.js";
import { game, state, watch } from "../../core/state.js";
import { bind, flagAmong } from "../../widgets/fields.js";
import { pointOutLeftovers } from "../../widgets/leftovers.js";
import { panels } from "./seats.js";
import { verdict, VERDICTS } from "./verdict.js";

const PRICE_FIELDS = Object.keys(IN_PRIZES);
const summary = find("#summary");
let shape = ""; // what the rows were made for
/** @type {?Json} */ let typedFault = null; // the page's objection to the price
/** @type {?Json} */ let refusedPrice = null; // the server's
let [ruling, gist] = ["", ""]; // the verdict, and the rest of the answer in a line or why there is none

const figures = () => findAll("#results .figures, .seat .figures, #study-hands .figures, #summary");
const equityText = (player) => (player ? percent(player.equity, 2) : "–");

function shareRow(player, seat) {
  const { win = 0, tie = 0, equity = 0, high, low, board_equities: boards } = player ?? {};
  const parts = game().has_low || hasTwoBoards() ? { Scoop: win, Split: tie } : { Win: win, Tie: tie };
  const details = (shares) => block("details small muted", Object.entries(shares).map(([name, share]) =>
    span(name.toLowerCase().replace(" ", "-"), `${name} `, element("b", {}, player ? percent(share, 2) : "–"))));
  return element("div", { className: "share", style: seatColour(seat) },
    span("who", `Player ${seat + 1}`),
    span("equity", equityText(player)),
    bar(win, equity - win),
    details({ ...parts, ...(game().has_low && { High: high, Low: low }) }),
    hasTwoBoards() && details({ "Board 1": boards?.[0], "Board 2": boards?.[1] }));
}

/** The footer repeats these, since the panel may be out of sight. */
function showMessages() {
  const fault = typedFault ?? refusedPrice;
  say(find("#price-note"), flagAmong(PRICE_FIELDS, fault));
  const before = fault?.field ? `${sentence(fault.message)}\n` : "";
  const [word, after] = [ruling && `${VERDICTS[ruling]}. `, [gist, ...stepsLeftOut()].join(" ")];
  if (summary.textContent !== before + word + after) fill(summary, before, word && element("strong", { className: ruling }, word), after);
}

/** With no result the figures are blank, and `why` stands in their place. */
function show(result, question, why = "") {
  const players = state.players.map((_, seat) => result?.players[seat]);
  fill(find("#shares"), players.map(shareRow));
  players.forEach((player, seat) => {
    for (const node of findAll(`:is(#seats, #study-hands) > :nth-child(${seat + 1}) .equity`)) say(node, equityText(player));
    panels[seat].answered(player);
  });
  say(find("#results-note"), why);
  say(find("#method"), result ? method(result) : "");
  fill(find("#verdict"), result?.verdict && verdict(result, question));
  const equities = result?.players.map((player, seat) => `Player ${seat + 1}: ${percent(player.equity)}.`) ?? [];
  const need = result?.chip_verdict && `A call needs ${percent(result.icm_needed)} in prizes.`;
  ruling = result?.verdict ?? "";
  gist = why || [...equities, need].filter(Boolean).join(" ");
}

function object(refusal, toPrice = null) {
  for (const panel of panels) panel.object(refusal);
  flagAmong(["players", "board", "dead"], refusal);
  refusedPrice = toPrice;
  showMessages();
}

const asker = new Asker("/api/calculate", {
  waiting() {
    const needed = `${[state.players.length, game().has_low, hasTwoBoards()]}`;
    if (needed !== shape) show(null, null);
    shape = needed;
    for (const panel of panels) panel.answered(null);
    markStale(figures(), true);
  },
  slow(reason) {
    show(null, null, reason);
    object(null);
    markStale([summary], false);
  },
  answered(result, question, objection) {
    show(result, question);
    object(null, objection);
    markStale(figures(), false);
  },
  refused(refusal) {
    show(null, null, whyUnanswered(refusal));
    object(refusal);
    markStale(figures(), false);
  },
});

bind("method", ...PRICE_FIELDS);
pointOutLeftovers(find("#results .leftovers"), ["players", "board", "dead", "pot", "call"], ["board", "pot", "call"]);
watch((arrived) => {
  if (arrived === "address") find("aside").scrollTo(0, 0);
  if (arrived && Object.keys(TOURNAMENT).some((field) => state[field])) find("details#tournament").open = true;
  const { price, fault } = readPrice(IN_PRIZES);
  typedFault = fault;
  showMessages();
  askAboutSpot(asker, ["calc", "study"].includes(state.tab), price);
});
