// The spot that the calculator and the study share.

import { cardsIn } from "./games.js";
import { game, state } from "./state.js";

export const BOARD_SIZE = 5;

/** Each seat's SeatRange. */
export const ranges = [];

/** The server's latest spelling of the board and dead cards, by the text that was typed. */
export const spellings = new Map();

const spelling = (field) => spellings.get(state[field]) ?? state[field];

export const hasTwoBoards = () => game().family === "flop" && state.board.includes("/");

/** A place is the `board`, the `second` board or the `dead` cards. */
export function cardsAt(place) {
  const [board, second = ""] = spelling("board").split("/");
  return cardsIn({ board, second, dead: spelling("dead") }[place], game());
}

/** The change to the state that `rewrite(text)` makes of one place. */
export function rewritten(place, rewrite) {
  if (place === "dead") return { dead: rewrite(state.dead) };
  const boards = state.board.split("/");
  const at = place === "second" ? 1 : 0;
  return { board: boards.with(at, rewrite(boards[at])).join("/") };
}

export const usedCards = () => [
  ...["board", "second", "dead"].flatMap(cardsAt),
  ...ranges.flatMap(({ cards, reading }) => (cards.length ? cards : cardsIn(reading.showing, game()))),
];

/** Ask about the spot if `wanted`, unless strokes on their way are about to change it. `more()` reads any other arguments. */
export function askAboutSpot(asker, wanted, more = () => ({})) {
  const { players, board, dead, game, method } = state;
  const [pot, call] = [state.pot.trim() || null, state.call.trim() || null];
  if (!wanted || ranges.some((range) => range.painting)) asker.withdraw();
  else asker.askTyped(() => ({ players, board, dead, game, method, pot, call, ...more() }));
}
