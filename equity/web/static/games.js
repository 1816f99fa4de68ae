// The games, their decks and their grids, as the server describes them.

import { get } from "./api.js";

export const games = new Map((await get("/api/games")).map((game) => [game.name, game]));

/** The game's cards that are spelled out in text such as "Kc 7h2s". */
export function cardsIn(text, game) {
  const named = (text.match(/[a-z\d]{2}/gi) ?? []).map(([rank, suit]) => rank.toUpperCase() + suit.toLowerCase());
  return [...new Set(named)].filter((card) => game.deck.includes(card));
}

/** The deck as a row for each suit. */
export const bySuit = (game) => [..."shdc"].map((suit) => game.deck.filter((card) => card[1] === suit));
