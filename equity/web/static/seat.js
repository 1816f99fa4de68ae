// One player's panel: the text, and the grid, cards and slider that write it.

import { block, choices, element, fill, find, say, seatColour, span } from "./dom.js";
import { flag, PLAIN_TEXT, setValue } from "./fields.js";
import { count, percent, plural, sentence } from "./format.js";
import { rangeGrid } from "./grid.js";
import { picker, slots } from "./picker.js";
import { savedRanges } from "./saved.js";
import { usedCards } from "./spot.js";
import { onRun, state } from "./state.js";

const TOP = /^\d+(\.\d+)?%$/;

export function seatPanel(seat, game, range, remove) {
  const name = `players.${seat}`;
  const title = `Player ${seat + 1}`;
  const text = element("textarea", {
    name, rows: 2, ariaLabel: `${title}'s hand or range`, placeholder: "Type or paste a hand or range", ...PLAIN_TEXT,
  });
  const slider = element("input", { type: "range", min: 0, max: 100, step: 0.5, ariaLabel: `${title}'s top share of hands` });
  const views = element("div", { className: "switch", role: "radiogroup", ariaLabel: `${title}'s editor`, hidden: !game.grid },
    choices(`view-${seat}`, [["grid", "Range"], ["cards", "Cards"]]));
  const grid = game.grid && rangeGrid(game, `${title}'s range`, range);
  const deck = picker(game, `${title}'s cards`, toggle);
  const held = block("");
  const hand = block("hand", held, deck.node);
  const saved = savedRanges(title.toLowerCase(), game, range);
  const size = span("size small muted");
  const notes = element("p", { className: "note", role: "status" });
  const quiet = (label, ariaLabel, onclick) => element("button", { className: "quiet", ariaLabel, onclick }, label);
  const leave = quiet("✕", `Remove player ${seat + 1}`, remove);
  const node = element("section", { className: "seat panel", ariaLabel: title, style: seatColour(seat) },
    block("heading", element("h2", {}, title), span("equity figures"), views, leave),
    grid?.node,
    hand,
    block("top", element("label", {}, "Top", slider),
      quiet("All", `All hands for player ${seat + 1}`, () => range.write("random")),
      quiet("Clear", `Clear player ${seat + 1}`, () => range.write(""))),
    text,
    saved.node,
    element("p", { id: `${name}-error`, className: "error", role: "alert" }),
    notes,
    size);
  let objection = ""; // the calculator's, to a range that reads well by itself
  let viewed = false;

  /** One card more than a hand holds starts another hand. */
  function toggle(card) {
    const kept = range.lacking ? range.cards : [];
    range.write((range.cards.includes(card) ? range.cards.filter((one) => one !== card) : [...kept, card]).join(""));
  }

  function showMessages() {
    const { reading, refusal, lacking } = range;
    const empty = !range.text.trim();
    const picking = lacking > 0 && !hand.hidden && document.activeElement !== text;
    const hint = picking ? `Pick ${plural(lacking, "more card")}.` : empty ? "Choose some hands, or All for any." : "";
    flag(name, hint ? "" : refusal?.message ?? objection);
    say(notes, hint || reading.warnings.map((warning) => `${sentence(warning)}.`).join("\n"));
  }

  /** With `arrived`, the spot is a new one, and opens in the editor that suits it. */
  function show(arrived) {
    const { reading, cards } = range;
    if (arrived || !viewed) find(`[value=${cards.length || !grid ? "cards" : "grid"}]`, views).checked = true;
    viewed = true;
    hand.hidden = find(":checked", views).value !== "cards";
    if (grid) grid.node.hidden = !hand.hidden;
    if (hand.hidden) grid.show();
    else {
      deck.show(cards, usedCards());
      const key = cards.join("");
      if (held.dataset.cards !== key) fill(held, slots(cards, game.hole_cards, toggle));
      held.dataset.cards = key;
    }
    setValue(text, range.text);
    saved.show();
    slider.value = TOP.test(range.text) ? parseFloat(range.text) : !range.text ? 0 : 100 * reading.share;
    leave.hidden = state.players.length <= 2;
    const weighted = reading.weight === reading.count ? "" : ` (${count(reading.weight)} by weight)`;
    const ranked = reading.ordering ? `, ranked by ${reading.ordering}` : "";
    const share = reading.count > 1 ? `, ${percent(reading.share)} of hands` : "";
    say(size, plural(reading.count, "combo") + weighted + share + ranked);
    showMessages();
  }

  onRun(text, (value, gesture) => range.write(value, gesture));
  onRun(slider, (value, gesture) => range.write(Number(value) ? `${value}%` : "", gesture));
  views.onchange = () => show(false);

  return {
    node,
    show,
    object(refusal) {
      objection = refusal?.field === name ? refusal.message : "";
      showMessages();
    },
  };
}
