// One player's panel: the text, and the grid, cards and slider that write it.

import { Outage } from "../../core/api.js";
import { block, choices, element, find, say, seatColour, span } from "../../core/dom.js";
import { count, percent, plural, sentence } from "../../core/format.js";
import { boardLacks, usedCards } from "../../core/spot.js";
import { onRun, refresh, state } from "../../core/state.js";
import { waitingSteps } from "../../core/steps.js";
import { flag, PLAIN_TEXT, setValue } from "../../widgets/fields.js";
import { rangeGrid } from "../../widgets/grid.js";
import { ANY_HAND, handPicker, stage } from "./hand.js";
import { savedRanges } from "./saved.js";

const TOP = /^\d+(\.\d+)?%$/;
const NARROWED = /\bthen\b/i; // such a range cannot be read until the board is whole
const PROMPTS = {
  flop: { placeholder: "Type or paste a hand or range", empty: "Choose some hands, or All for any." },
  stud: { placeholder: "Cards so far, as in **Kh9c, or a range, as in 22+Kh9c", empty: "Pick this player's cards so far, seen or unseen." },
  draw: { placeholder: "Cards kept, as in 7h4d2c, or a range of them", empty: "Pick the cards that this player keeps, or All for any." },
};

export function seatPanel(seat, game, range, remove) {
  const name = `players.${seat}`;
  const title = `Player ${seat + 1}`;
  const prompts = PROMPTS[game.family];
  const text = element("textarea", { name, rows: 2, ariaLabel: `${title}'s hand or range`, placeholder: prompts.placeholder, ...PLAIN_TEXT });
  const slider = element("input", { type: "range", min: 0, max: 100, step: 0.5, ariaLabel: `${title}'s top share of hands` });
  const views = element("div", { className: "switch", role: "radiogroup", ariaLabel: `${title}'s editor`, hidden: !game.grid },
    choices(`view-${seat}`, [["grid", "Range"], ["cards", "Cards"]]));
  const grid = game.grid && rangeGrid(game, `${title}'s range`, range);
  const hand = handPicker(game, title, range);
  const dealt = span("stage muted");
  const saved = savedRanges(title.toLowerCase(), game, range, replace);
  const size = element("p", { className: "size small muted" });
  const notes = element("p", { className: "note", role: "status" });
  const quiet = (label, ariaLabel, onclick) => element("button", { className: "quiet", ariaLabel, onclick }, label);
  const leave = quiet("✕", `Remove player ${seat + 1}`, remove);
  const node = element("section", { className: "seat panel", ariaLabel: title, style: seatColour(seat) },
    block("heading", element("h2", {}, title), span("equity figures"), views, leave),
    grid?.node,
    hand.node,
    block("top", game.family === "flop" ? element("label", {}, "Top", slider) : dealt,
      quiet("All", `All hands for player ${seat + 1}`, () => range.write("random")),
      quiet("Clear", `Clear player ${seat + 1}`, () => range.write(""))),
    text,
    saved.node,
    block("room", element("p", { id: `${name}-error`, className: "error", role: "alert" }), notes, saved.outcome, size));
  let objection = ""; // the calculator's, to a range that reads well by itself
  /** @type {?Json} */ let answer = null; // the calculator's figures for this player
  /** @type {?string} */ let shown = null; // the text, when it was last shown

  function openFittingEditor() {
    find(`[value=${range.cards.length || !grid ? "cards" : "grid"}]`, views).checked = true;
  }

  function refit() {
    openFittingEditor();
    refresh();
  }

  function replace(whole) {
    range.write(whole);
    refit();
  }

  function showMessages() {
    const { reading, refusal } = range;
    const picking = !hand.node.hidden && document.activeElement !== text;
    const unread = refusal instanceof Outage ? refusal.message : refusal && NARROWED.test(range.text) && boardLacks();
    const hint = (picking && hand.hint()) || (range.text.trim() ? unread : prompts.empty);
    flag(name, hint ? "" : refusal?.message ?? objection);
    say(notes, hint || [...waitingSteps(range.text, state), ...reading.warnings.map((warning) => `${sentence(warning)}.`)].join("\n"));
  }

  /** The combos that no known card blocks. Beyond two cards they are not listed here, so the answer has to tell. */
  function liveCombos() {
    if (!game.grid) return answer?.combos ?? range.reading.count;
    const used = usedCards(range);
    return Object.keys(range.reading.combos).filter((combo) => !used.includes(combo.slice(0, 2)) && !used.includes(combo.slice(2))).length;
  }

  function showSize() {
    const { reading } = range;
    const weighted = reading.weight === reading.count ? "" : ` (${count(reading.weight)} by weight)`;
    const ranked = reading.ordering ? `, ranked by ${reading.ordering}` : "";
    const share = reading.count > 1 && !reading.showing ? `, ${percent(reading.share)} of hands` : "";
    const whole = plural(reading.count, "combo") + weighted + share + ranked;
    const live = liveCombos();
    size.hidden = !reading.count;
    say(size, live < reading.count ? `${plural(live, "combo")} after blockers\nIn all: ${whole}` : whole);
  }

  /** Text that comes whole opens in the editor that suits it. Typing does not, which would move the text box. */
  function show(arrived) {
    const { reading } = range;
    const isNew = arrived === "address" ? range.text : arrived && range.text !== shown && !ANY_HAND.test(range.text);
    if (isNew || shown === null) openFittingEditor();
    shown = range.text;
    hand.node.hidden = find(":checked", views).value !== "cards";
    if (grid) grid.node.hidden = !hand.node.hidden;
    (hand.node.hidden ? grid : hand).show();
    say(dealt, stage(range, game));
    setValue(text, range.text);
    saved.show();
    slider.valueAsNumber = TOP.test(range.text) ? parseFloat(range.text) : !range.text ? 0 : 100 * reading.share;
    leave.hidden = state.players.length <= 2;
    showSize();
    showMessages();
  }

  onRun(text, (value, gesture) => range.write(value, gesture));
  onRun(slider, (value, gesture) => range.write(Number(value) ? `${value}%` : "", gesture));
  slider.onchange = () => range.text && refit(); // once it is let go
  views.onchange = () => {
    range.draft = [];
    refresh();
  };

  return {
    node,
    show,
    /** With null, the figures that were shown no longer hold. */
    answered(player) {
      answer = player;
      if (!game.grid) showSize();
    },
    object(refusal) {
      objection = refusal?.field === name ? refusal.message : "";
      showMessages();
    },
  };
}
