"""All that one game depends on."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from equity.betting.rake import Rake
from equity.tournament.all_ins.endings import Leaves
from equity.tournament.all_ins.posted import Posted
from equity.tournament.all_ins.showdowns import HANDS
from equity.tournament.field import Floats
from equity.tournament.payout import Payout


class Table(NamedTuple):
    posted: Posted
    order: tuple[int, ...]  # the seats that have yet to act, and any that are all-in
    payout: Payout
    big_blind: float
    ranges: Mapping[int, Floats] = {}  # of those who have acted: a weight for each starting hand
    rake: Rake = Rake()

    def all_in(self) -> list[int]:
        """The seats that are in with no choice."""
        return [seat for seat in self.order if self.posted.is_all_in(seat)]

    def at_stake(self) -> float:
        """The most big blinds that the first seat can be called for."""
        own, *others = self.posted.limits[list(self.order)].tolist()
        return float(min(own, max(others))) / self.big_blind

    def held(self) -> Floats:
        """Each seat's range, whose largest weight is 1."""
        held = np.ones((len(self.posted.limits), HANDS))
        for seat, weights in self.ranges.items():
            held[seat] = weights / weights.max()
        return held

    def settle(self, leaves: Leaves) -> tuple[Floats, Floats]:
        """The stacks, and their worth in big blinds of average worth, by [ending, seat]."""
        payout = self.payout
        bounties = np.zeros(len(payout.stacks)) if payout.bounties is None else payout.bounties
        stacks, won = leaves.settle(self.posted, bounties, self.rake)
        return stacks, payout.worth(stacks, won) / (payout.per_chip * self.big_blind)
