// Cards that keep their places. One that is taken out leaves a gap, which the next card fills.

export const GAP = "??";
export const isGap = (card) => /^\?+$/.test(card);

/** Only a card that has others after it leaves a gap. */
export function vacated(cards, at) {
  const left = cards.with(at, GAP);
  return left.slice(0, left.findLastIndex((card) => !isGap(card)) + 1);
}

export function filled(cards, card) {
  const at = cards.findIndex(isGap);
  return at < 0 ? [...cards, card] : cards.with(at, card);
}

/** The street of a place on a board. */
export const streetAt = (at) => ["flop", "flop", "flop", "turn", "river"][at];
