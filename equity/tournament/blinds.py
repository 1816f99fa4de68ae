"""A table once the blinds and antes are in, and the stacks that a shove can leave."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.betting.pots import side_pots
from equity.tournament.field import Floats

_SHARES = np.array([[1, 0], [0.5, 0.5], [0, 1]])  # when the shove wins, ties and loses


class Posted(NamedTuple):
    """Seats are in the order of play, with the big blind last."""

    stacks: Floats  # before posting
    staked: Floats  # what counts towards side pots
    dead: Floats  # what goes to the main pot, as a big-blind ante does

    @property
    def limits(self) -> Floats:
        """The most that each seat can stake."""
        return self.stacks - self.dead

    @property
    def is_all_in(self) -> NDArray[np.bool_]:
        return self.limits <= self.staked

    def at_stake(self, shover: int) -> float:
        """The most that a shove can be called for."""
        return float(min(self.limits[shover], self.limits[shover + 1 :].max()))

    def uncalled(self, winner: int) -> Floats:
        """The stacks when all the others fold."""
        lost = np.minimum(self.staked, self.limits[winner]) + self.dead
        stacks: Floats = self.stacks - lost
        stacks[winner] += lost.sum()
        return stacks

    def called(self, shover: int) -> Floats:
        """The stacks by [later seat that calls, the shove wins, ties or loses, seat]."""
        limits, dead, found = self.limits, float(self.dead.sum()), []
        for caller in range(shover + 1, len(limits)):
            seats, both = [shover, caller], limits[[shover, caller]]
            stakes = np.minimum(self.staked, both.max())
            stakes[seats] = both.min()
            main, *side = side_pots(stakes.tolist(), dead, dict(zip(seats, both, strict=True)))
            left = limits - stakes
            left[seats[both.argmax()]] += sum(pot.amount for pot in side)  # of folded blinds
            found.append(np.tile(left, (len(_SHARES), 1)))
            found[-1][:, seats] += main.amount * _SHARES
        return np.array(found)


def post(stacks: Floats, small: float, big: float, ante: float, bb_ante: float) -> Posted:
    """A short stack pays its ante before its blind, but a big-blind ante after."""
    owed = np.full(len(stacks), float(ante))
    owed[-2:] += small, big
    staked, dead = np.minimum(stacks, owed), np.zeros(len(stacks))
    dead[-1] = min(bb_ante, stacks[-1] - staked[-1])
    return Posted(stacks, staked, dead)
