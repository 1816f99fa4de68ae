// The games, their decks and their grids, as the server describes them.

import { get } from "./api.js";
import { sentence } from "./format.js";
import { filled, GAP, vacated } from "./places.js";

export const games = new Map((await get("/api/games")).map((game) => [game.name, game]));
export const TWO_CARD_GAMES = [...games.keys()].filter((name) => games.get(name).grid);

/** Of games that share a title, the later ones add the end of their name. */
export function gameTitle({ name, title }) {
  const first = [...games.values()].find((game) => game.title === title);
  return sentence(first.name === name ? title : `${title} (${name.split("-").at(-1)})`);
}

const SUITS = { "♣": "c", "♦": "d", "♥": "h", "♠": "s", "♧": "c", "♢": "d", "♡": "h", "♤": "s" };
export const isCard = (text) => /^[2-9TJQKA][cdhs]$/.test(text);

/** Each card of text such as "Kc 10♥2s" in the standard spelling, and whatever is no card as it was typed. */
export function spelled(text) {
  return [...text.matchAll(/(10|[^\s,])([^\s,]?)[\ufe0e\ufe0f]?/gu)].map(([typed, rank, suit]) => {
    const card = rank.replace("10", "T").toUpperCase() + (SUITS[suit] ?? suit.toLowerCase());
    return isCard(card) ? card : typed;
  });
}

/** The game's cards that are in the text. */
export const cardsIn = (text, game) => [...new Set(spelled(text))].filter((card) => game.deck.includes(card));

/** The text with a card taken out or put in. The rest of it stays, even what is no card, and if it is `ordered`, in its place. */
export function toggled(text, card, ordered) {
  const parts = spelled(text);
  const at = parts.lastIndexOf(card);
  const left = at < 0 ? filled(parts, card) : ordered ? vacated(parts, at) : parts.toSpliced(at, 1);
  return left.join(left.every((part) => isCard(part) || part === GAP) ? "" : " ");
}

/** A card that is dealt, but that nobody has shown. */
export const UNSEEN = "*";

/** The cards of a hand, or of the start of one, if the text is that in the standard spelling. */
export function handIn(text, game) {
  const held = text.match(/\*|[^*]{1,2}/g) ?? [];
  const known = game.family === "flop" ? held : held.filter((card) => card !== UNSEEN);
  const isHand = cardsIn(known.join(" "), game).join("") === known.join("") && held.length <= game.hole_cards;
  return isHand ? held : null;
}

/** The cards that the server has read and sorted, in the order of the text if it names just those. */
export function asTyped(cards, text) {
  const typed = (text.match(/[*x]|(10|\w)[cdhs♣♦♥♠♧♢♡♤]/gi) ?? []).map((part) => (part.length > 1 ? spelled(part)[0] : UNSEEN));
  return `${typed.toSorted()}` === `${cards.toSorted()}` ? typed : cards;
}

/** The deck as a row for each suit. */
export const bySuit = (game) => [..."shdc"].map((suit) => game.deck.filter((card) => card[1] === suit));
