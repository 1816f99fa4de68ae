// The spot that the calculator and the study share.

import { cardsIn } from "./games.js";
import { game, state } from "./state.js";

export const BOARD_SIZE = 5;

/** Each seat's SeatRange. */
export const ranges = [];

/** The server's latest spelling of the board and dead cards, by the text that was typed. */
export const spellings = new Map();

export const cardsAt = (place) => cardsIn(spellings.get(state[place]) ?? state[place], game());

export const usedCards = () => [...cardsAt("board"), ...cardsAt("dead"), ...ranges.flatMap((range) => range.cards)];

/** Ask about the spot if `wanted`, unless strokes on their way are about to change it. `more()` reads any other arguments. */
export function askAboutSpot(asker, wanted, more = () => ({})) {
  const { players, board, dead, game, method } = state;
  const [pot, call] = [state.pot.trim() || null, state.call.trim() || null];
  if (!wanted || ranges.some((range) => range.painting)) asker.withdraw();
  else asker.askTyped(() => ({ players, board, dead, game, method, pot, call, ...more() }));
}
