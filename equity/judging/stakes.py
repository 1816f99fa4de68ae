"""What a tournament's hand is played for, and what it may be where that is not known."""

from typing import NamedTuple

import numpy as np

from equity.histories.hand import Hand
from equity.reads.equities import View
from equity.tournament.field import Floats
from equity.tournament.payout import Payout


def _stacks(hand: Hand) -> Floats:
    return np.array(hand.starting_stacks, np.float64)


class Stakes(NamedTuple):
    payout: Payout | None = None  # if the hand is priced in prizes
    knockout: bool = False
    heads: Floats | None = None  # each seat's bounty, in the prizes' unit or else in chips
    are_all: bool = False  # they are money, and all that is left of it

    def whole(self, hand: Hand) -> Payout | None:
        """The prizes with the bounties, or None if there are neither."""
        if self.heads is None:
            return self.payout
        payout = self.payout or Payout.in_chips(_stacks(hand))
        return payout.with_bounties(self.heads, hand.table.progressive, self.are_all)

    def steep(self, hand: Hand) -> "Stakes":
        return self._replace(payout=Payout.steep(_stacks(hand)))


ONLY_CHIPS = Stakes()


def cost_of_a_flip(view: View, at: int, stake: float) -> float:
    """The chips that a steep payout charges the hero for an even bet with the one opponent."""
    stacks, hero = _stacks(view.hand), view.hero
    both = view.hand.betting(at).live
    stake = min(stake, stacks[both].min())
    rows = np.tile(stacks, (3, 1))
    rows[:, both] += np.outer([stake, 0, -stake], [1 if seat == hero else -1 for seat in both])
    won, even, lost = Payout.steep(stacks).worth(rows)[:, hero]
    return float(stake * (2 * even - won - lost) / (won - lost))
