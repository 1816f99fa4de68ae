// The pot and the call, and in a tournament the stacks and prizes. No fault in them holds back an equity.

import { readFields } from "./amounts.js";
import { asOutcome, Unfinished } from "./api.js";
import { TOURNAMENT } from "./prizes.js";
import { state } from "./state.js";

export const IN_CHIPS = { pot: String, call: String };
export const IN_PRIZES = { ...IN_CHIPS, ...TOURNAMENT };

const NEEDS = { pot: "the pot", call: "the amount to call", stacks: "the stacks", prizes: "the prizes" };

/** The `price` as a question's arguments, or else the `fault` that says why there is none. */
export function readPrice(readers) {
  try {
    const given = readFields(readers, (field) => state[field]);
    const needed = Object.keys(TOURNAMENT).some((field) => field in given) ? NEEDS : IN_CHIPS;
    const missing = Object.keys(needed).filter((field) => !(field in given)).map((field) => NEEDS[field]);
    if (missing.length) throw new Unfinished(`Give ${new Intl.ListFormat("en").format(missing)}, to see whether Player 1 should call.`);
    return { price: given, fault: null };
  } catch (fault) {
    return { price: null, fault: asOutcome(fault) };
  }
}
