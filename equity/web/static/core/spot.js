// The spot that the calculator and the study share.

import { Unfinished } from "./api.js";
import { plural, sentence } from "./format.js";
import { cardsIn, spelled } from "./games.js";
import { isGap, streetAt } from "./places.js";
import { game, state } from "./state.js";
import { soFar, waitingSteps } from "./steps.js";

export const BOARD_SIZE = 5;

/** Each seat's SeatRange. */
export const ranges = [];

export const hasTwoBoards = () => game().family === "flop" && state.board.includes("/");

/** A place is the `board`, the `second` board or the `dead` cards. */
export function textAt(place) {
  const [board, second = ""] = state.board.split("/");
  return { board, second, dead: state.dead }[place];
}

export const cardsAt = (place) => cardsIn(textAt(place), game());

/** The change to the state that `rewrite(text)` makes of one place. */
export function rewritten(place, rewrite) {
  if (place === "dead") return { dead: rewrite(state.dead) };
  const boards = state.board.split("/");
  const at = place === "second" ? 1 : 0;
  return { board: boards.with(at, rewrite(boards[at])).join("/") };
}

/** The cards that are known to be anywhere but in the `own` range. */
export const usedCards = (own) => [
  ...["board", "second", "dead"].flatMap(cardsAt),
  ...ranges.filter((range) => range !== own).flatMap(({ cards, reading }) => (cards.length ? cards : cardsIn(reading.showing, game()))),
];

/** The cards that a picker may not offer: those, and any of a hand that another seat is picking. */
export const takenCards = (own) => [...usedCards(own), ...ranges.flatMap(({ draft }) => draft)];

/** What to pick next, if the board is good so far but has a gap or is too short. */
export function boardLacks() {
  const { family, board_sizes, deck } = game();
  const boards = state.board.split("/").map(spelled);
  const cards = boards.flat().filter((card) => !isGap(card));
  const isGood = cards.every((card, at) => deck.includes(card) && cards.indexOf(card) === at);
  const size = board_sizes.find((size) => boards.every((board) => board.length <= size));
  if (family !== "flop" || !isGood || boards.length > 2 || !size) return "";
  const gapped = boards.findIndex((board) => board.some(isGap));
  if (gapped >= 0) {
    const street = streetAt(boards[gapped].findIndex(isGap));
    return `Pick a card for the gap in the ${street}${boards.length > 1 ? ` of board ${gapped + 1}` : ""}.`;
  }
  const short = boards.findIndex((board) => board.length < size);
  if (short < 0) return "";
  const pick = `Pick ${plural(size - boards[short].length, "more card")}`;
  return boards.length === 1 ? `${pick} for the flop.` : `${pick} for board ${short + 1}: the two boards have the same length.`;
}

/** Why there is no answer, for a reader who may not see the field at fault. */
export function whyUnanswered({ field, message }) {
  const seat = ranges.findIndex((range, at) => field === `players.${at}` && range.lacking);
  return seat < 0 ? sentence(message) : `Player ${seat + 1} needs ${plural(ranges[seat].lacking, "more card")}.`;
}

export const stepsLeftOut = () =>
  state.players.flatMap((text, seat) => waitingSteps(text, state).map((note) => `Player ${seat + 1}'s ${note}`));

function question() {
  const { players, board, dead, game, method } = state;
  const empty = players.findIndex((text) => !text.trim());
  const lack = empty < 0 ? boardLacks() : `Player ${empty + 1} needs a hand or a range.`;
  if (lack) throw new Unfinished(lack);
  return { players: players.map((text) => soFar(text, state)), board, dead, game, method };
}

/** Ask about the spot if `wanted`, once any strokes on their way have changed it. */
export function askAboutSpot(asker, wanted, price) {
  if (!wanted) asker.withdraw();
  else if (ranges.some((range) => range.painting)) asker.postpone();
  else asker.askTyped(question, price);
}
