// One seat's hand, picked card by card.

import { block, element, fill } from "../../core/dom.js";
import { plural } from "../../core/format.js";
import { UNSEEN } from "../../core/games.js";
import { filled, isGap, vacated } from "../../core/places.js";
import { takenCards } from "../../core/spot.js";
import { refresh } from "../../core/state.js";
import { picker, slots } from "../../widgets/picker.js";

export const ANY_HAND = /^\s*(random)?\s*$/i;
const STUD_STREETS = { 3: "Third", 4: "Fourth", 5: "Fifth", 6: "Sixth", 7: "Seventh" };

/** In stud and draw, what the number of a player's cards means. */
export function stage({ size, cards, reading }, { family, hole_cards, fewest_cards }) {
  if (family === "flop" || size < fewest_cards) return "";
  const left = hole_cards - size;
  if (family === "draw" && !left && !cards.length && reading.share === 1) return "Any cards, kept or drawn.";
  if (family === "draw") return left ? `Keeps ${size} and draws ${left}.` : "Stands pat.";
  return `${STUD_STREETS[size]} street${left ? `, ${left} to come` : ""}.`;
}

export function handPicker(game, title, range) {
  const grows = game.family !== "flop";
  const deck = picker(game, `${title}'s cards`, toggle);
  const held = block("");
  const unseen = element("button", { className: "face-down", ariaLabel: `Add an unseen card for ${title}` }, "Add an unseen card");
  const node = block("hand", held, deck.node, grows && unseen);
  // A range or a whole hand stays until another hand is picked in full, so that a stray click loses nothing.
  const draftSize = Math.max(game.fewest_cards, 2);

  const isDrafting = () => range.draft.length > 0;
  const picked = () => (isDrafting() ? range.draft : range.cards);
  const isFull = () => picked().length === game.hole_cards;
  const holdsRange = () => !picked().length && !ANY_HAND.test(range.text);
  const remove = (_, at) => put(vacated(laidOut(), at), isDrafting());
  const add = (card) => put(filled(isFull() ? [] : laidOut(), card), isDrafting() || isFull() || holdsRange());

  // A hand's order changes no answer, so its text has no gaps. They last until the text is changed another way.
  let places = [];
  const placed = () => places.filter((card) => !isGap(card));

  function laidOut() {
    if (placed().join("") !== picked().join("")) places = picked();
    return places;
  }

  function toggle(card) {
    if (picked().includes(card)) remove(card, laidOut().indexOf(card));
    else add(card);
  }

  function put(laid, isDraft) {
    places = laid;
    const cards = placed();
    const waits = isDraft && cards.length < draftSize;
    range.draft = waits ? cards : [];
    if (waits) refresh();
    else range.write(cards.join(""));
  }

  function hint() {
    const more = (number) => `Pick ${plural(number, "more card")}.`;
    if (isDrafting()) return `${more(draftSize - range.draft.length)} Until then, the text above still counts.`;
    if (range.lacking) return more(range.lacking);
    return game.family === "stud" && laidOut().some(isGap) ? "The next card fills the gap. Until then, that card is still to come." : "";
  }

  function show() {
    const cards = laidOut();
    unseen.ariaDisabled = String(isFull() || holdsRange());
    deck.show(cards, grows && isFull() ? game.deck : takenCards(range));
    const key = cards.join("");
    if (held.dataset.cards !== key) fill(held, slots(cards, game.hole_cards, remove));
    held.dataset.cards = key;
  }

  unseen.onclick = () => unseen.ariaDisabled === "true" || add(UNSEEN);
  return { node, show, hint };
}
