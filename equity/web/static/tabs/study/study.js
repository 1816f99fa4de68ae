// Where one player's equity comes from.

import { Asker } from "../../core/asker.js";
import { bar, cards, choices, conceal, element, fill, find, findAll, markStale, rangeText, remark, say, seatColour, span, table } from "../../core/dom.js";
import { method, percent, sentence, words } from "../../core/format.js";
import { IN_CHIPS, readPrice } from "../../core/price.js";
import { askAboutSpot, ranges, stepsLeftOut, whyUnanswered } from "../../core/spot.js";
import { game, state, update, watch } from "../../core/state.js";
import { waitingSteps } from "../../core/steps.js";
import { chart } from "../../widgets/charts.js";
import { errorsOf, handMap, nextCardMap } from "../../widgets/heat.js";
import { holdings } from "./holdings.js";
import { whyMissing } from "./missing.js";
import { addStep, misfit, stepButtons } from "./steps.js";

const studied = find("#studied");
const findings = find("#findings");
const figures = findAll("#study .figures");
/** @type {?Json} */ let study = null; // null unless it answers the spot as it is now
/** @type {?Json} */ let shown = null; // the player whose figures are in the page
let stepped = ""; // the seat and the text whose steps are listed

/** What a click on a next card does. A range has no one place for a card of its own. */
function dealer(seat) {
  if (game().family === "flop") return (card) => study && update({ board: study.board + card });
  const range = ranges[seat];
  return range.cards.length > 0 && !range.lacking && ((card) => study && range.write(range.cards.join("") + card));
}

function finalHands({ final_hand, wins_with, ties_with, final_hand_std_error }) {
  if (!Object.keys(final_hand).length) return null;
  const rows = Object.entries(final_hand).reverse().filter(([, chance]) => chance > 0).map(([name, chance]) => [
    words(name), percent(chance, 2), bar(wins_with[name], chance - wins_with[name]),
    percent(wins_with[name], 2), percent(ties_with[name], 2),
  ]);
  return [table(["Final hand", "How often", "", "And wins", "And ties"], rows), errorsOf([final_hand_std_error])];
}

function calling({ calling_range: text, too_close: close }, seat, breakEven) {
  if (text === null) return null;
  const needed = `the ${percent(breakEven)} equity that a call needs in chips`;
  const isOneHand = game().family !== "flop" && ranges[seat].cards.length;
  if (isOneHand && close) return [remark(`The sample cannot tell whether this hand has ${needed}.`)];
  const unsure = close ? [remark("These are too close to the price for the sample to tell."), element("code", {}, rangeText(close))] : [];
  if (!text) return [remark(`No hand ${close ? "clearly " : ""}has ${needed}.`), ...unsure];
  if (isOneHand) return [remark(`This hand has ${needed}.`)];
  const onclick = () => study && update({ tab: "calc", players: state.players.with(seat, text) }, null, "button");
  return [remark(`These have ${needed}.`), element("code", {}, rangeText(text)), element("button", { onclick }, "Keep only these"), ...unsure];
}

const curves = (players, chosen) => () => ({
  data: players.map(({ distribution }, seat) => ({
    name: `Player ${seat + 1}`,
    y: distribution.toReversed(),
    mode: "lines",
    line: { color: Theme.colour(`series-${seat + 1}`), width: seat === chosen ? 3 : 1.5 },
    hovertemplate: "%{y:.1%}",
  })),
  layout: {
    showlegend: true,
    hovermode: "x unified",
    xaxis: { title: { text: "Top share of the range" }, ticksuffix: "%", range: [0, 100], zeroline: false },
    yaxis: { tickformat: ".0%", range: [0, 1.02], ticklabelstandoff: 6 },
  },
});

/** Fill a section, or with null hide it. */
function section(id, parts) {
  fill(find(`#${id} > :last-child`), parts ?? []);
  conceal(find(`#${id}`), !parts);
}

/** The calculator fills in these equities. A second sample's would differ from those beside the board. */
function seatPlayers() {
  fill(studied, choices("player", ranges.map((_, seat) => [seat + 1, `Player ${seat + 1}`])));
  fill(find("#study-hands"), ranges.map((_, seat) =>
    element("div", { style: seatColour(seat) }, span("who", `Player ${seat + 1}`), element("code"), span("equity figures", "–"))));
}

/** Every player's hand or range: as it was read once there is a study, and as it was typed until then. */
function showHands(chosen) {
  findAll("#study-hands code").forEach((node, seat) => {
    const range = ranges[seat];
    fill(node, range.cards.length ? cards(range.cards.join("")) : rangeText(study?.players[seat].range ?? range.text));
    node.id = seat === chosen ? "study-range" : "";
  });
}

function showSteps(seat) {
  const key = `${seat} ${state.players[seat]} ${waitingSteps(state.players[seat], state)}`;
  for (const row of key === stepped ? [] : findAll("#study .steps")) {
    const buttons = stepButtons(seat);
    fill(row, buttons.length ? buttons : remark("No step narrows this range yet."));
  }
  stepped = key;
  find("#study > .panel .steps").hidden = game().family !== "flop";
}

function show() {
  const seat = Number(state.player) - 1;
  const player = study?.players[seat];
  showHands(seat);
  showSteps(seat);
  if (study) say(find("#study-note"), [...stepsLeftOut(), ...study.warnings.map(sentence)].join("\n"));
  if (!study || !player || player === shown) return;
  shown = player;
  Object.assign(findings, { hidden: false, style: seatColour(seat) });
  const rest = study.method === "exact" && study.seed !== null ? " Figures that show an error were sampled." : "";
  say(find("#study-method"), method(study) + rest);
  say(find("#next-card h2"), game().family === "flop" ? "After the next card" : `After Player ${seat + 1}'s next card`);
  section("next-card", nextCardMap(game(), player, dealer(seat)));
  section("heat", handMap(game(), player));
  section("holdings", holdings(player, study.board !== "", (classes) => study && addStep(seat, classes, study.board.length / 2)));
  section("final-hands", finalHands(player));
  section("calling", calling(player, seat, study.break_even));
  const reasons = [...study.left_out, ...whyMissing(game(), study, seat)];
  section("left-out", reasons.length ? reasons.map((reason) => element("p", {}, reason)) : null);
  find("#distribution").hidden = !player.distribution.length;
  chart(find("#distribution .chart"), curves(study.players, seat));
}

function explain(message, /** @type {?Element[]} */ wayOut = null) {
  fill(find("#misfit .panel"), wayOut ?? []);
  conceal(find("#misfit"), !wayOut);
  say(find("#study-method"), "");
  say(find("#study-note"), message);
}

const asker = new Asker("/api/study", {
  waiting() {
    study = null;
    markStale(figures, true);
  },
  slow(reason) {
    explain(reason);
    markStale(figures, true, true);
  },
  refused(refusal) {
    explain(whyUnanswered(refusal), misfit(refusal));
    conceal(findings, true);
    const { top, height } = find("#misfit").getBoundingClientRect();
    if (height && top < 0) find("#misfit").scrollIntoView({ block: "center" }); // the findings may have been scrolled far down
  },
  answered(answer) {
    study = answer;
    explain("");
    show();
    markStale(figures, false);
  },
});

studied.onchange = () => update({ player: find(":checked", studied).value });

watch(() => {
  if (studied.childElementCount !== ranges.length) seatPlayers();
  find(`[value="${state.player}"]`, studied).checked = true;
  askAboutSpot(asker, state.tab === "study", readPrice(IN_CHIPS).price);
  if (state.tab === "study") show();
});
