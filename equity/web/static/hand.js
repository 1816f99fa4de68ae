// One seat's hand, picked card by card.

import { block, element, fill } from "./dom.js";
import { UNSEEN } from "./games.js";
import { picker, slots } from "./picker.js";
import { usedCards } from "./spot.js";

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
  const isFull = () => range.cards.length === game.hole_cards;
  const remove = (_, at) => range.write(range.cards.toSpliced(at, 1).join(""));

  /** In a flop game, one card more than a hand holds starts another hand. */
  function toggle(card) {
    if (range.cards.includes(card)) remove(card, range.cards.indexOf(card));
    else add(card);
  }

  function add(card) {
    range.write([...(isFull() ? [] : range.cards), card].join(""));
  }

  function show() {
    const { cards } = range;
    unseen.disabled = isFull() || (!cards.length && range.reading.count > 0 && range.reading.share < 1);
    deck.show(cards, grows && isFull() ? game.deck : usedCards());
    const key = cards.join("");
    if (held.dataset.cards !== key) fill(held, slots(cards, game.hole_cards, remove));
    held.dataset.cards = key;
  }

  unseen.onclick = () => add(UNSEEN);
  return { node: block("hand", held, deck.node, grows && unseen), show };
}
