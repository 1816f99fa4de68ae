// The games, their decks and their grids, as the server describes them.

import { get } from "./api.js";
import { sentence } from "./format.js";

export const games = new Map((await get("/api/games")).map((game) => [game.name, game]));

/** Of games that share a title, the later ones add the end of their name. */
export function gameTitle({ name, title }) {
  const first = [...games.values()].find((game) => game.title === title);
  return sentence(first.name === name ? title : `${title} (${name.split("-").at(-1)})`);
}

/** The game's cards that are spelled out in text such as "Kc 7h2s". */
export function cardsIn(text, game) {
  const named = (text.match(/[a-z\d]{2}/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  return [...new Set(named)].filter((card) => game.deck.includes(card));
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

/** The deck as a row for each suit. */
export const bySuit = (game) => [..."shdc"].map((suit) => game.deck.filter((card) => card[1] === suit));
