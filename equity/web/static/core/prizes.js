// What the views of a tournament say alike about prize money.

import { amounts } from "./amounts.js";
import { plural } from "./format.js";

/** The readers of the fields that price a pot in prizes. */
export const TOURNAMENT = { stacks: amounts, prizes: amounts, bounty: String };

/** What an answer to `question` leaves out. Stacks forgotten by mistake look like prizes that have been paid. */
export function leftOut({ stacks, prizes, bounty }, opponentAdds = 0) {
  if (!prizes) return [];
  const paid = prizes.slice(stacks.length).filter(Boolean).length;
  return [
    paid > 0 && `With ${plural(stacks.length, "player")} left, ${plural(paid, "lower prize")} must have been paid already.`,
    bounty > 0 && stacks[1] > opponentAdds && "The bounty is not counted, since the opponent keeps chips if you win.",
  ].filter(Boolean);
}
