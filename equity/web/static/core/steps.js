// The steps that narrow a range, each of which is a `then` in its text.

import { cardsIn, games } from "./games.js";

export const CARDS_BY = { preflop: 0, flop: 3, turn: 4, river: 5 };
const MARKS = /[{}]|(?<=[\s}])then\s/gi;

/** The text before the first step, and then each step. A `then` in braces is part of its group. */
export function parts(text) {
  const starts = [0];
  let depth = 0;
  for (const { 0: mark, index } of text.matchAll(MARKS)) {
    if (mark === "{") depth++;
    else if (mark === "}") depth--;
    else if (!depth) starts.push(index);
  }
  return starts.map((start, at) => text.slice(start, starts[at + 1]).trim());
}

/** The street that a step names, if the spot's board has not reached it. The step waits until then. */
export function awaited(step, { game, board }) {
  const street = step.match(/^then\s+(flop|turn|river)\b/i)?.[1].toLowerCase();
  const rules = games.get(game);
  const isOneBoard = rules.family === "flop" && !board.includes("/");
  return street && isOneBoard && cardsIn(board, rules).length < CARDS_BY[street] ? street : "";
}

/** A range on the spot's street, which is without the steps that wait. */
export function soFar(text, spot) {
  const all = parts(text);
  const taken = all.filter((step, at) => !at || !awaited(step, spot));
  return taken.length < all.length ? taken.join(" ") : text;
}

/** What to tell the user of the steps that wait. */
export function waitingSteps(text, spot) {
  const steps = parts(text).slice(1).filter((step) => awaited(step, spot));
  return steps.map((step) => `“${step}” is left out until the ${awaited(step, spot)} is dealt.`);
}
