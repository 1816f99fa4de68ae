"""A table once the blinds and antes are in, and the stacks that a shove can leave."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.tournament.field import Floats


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
        limits, callers = self.limits, np.arange(shover + 1, len(self.stacks))
        rows, own, theirs = callers - shover - 1, limits[shover], limits[callers]
        matched, deeper = np.minimum(own, theirs), np.where(own >= theirs, shover, callers)
        stakes = np.minimum(self.staked, np.maximum(own, theirs)[:, None])
        stakes[:, shover] = stakes[rows, callers] = matched
        pots = np.minimum(stakes, matched[:, None]).sum(axis=1) + self.dead.sum()
        left = limits - stakes
        left[rows, deeper] += (stakes - matched[:, None]).clip(0).sum(axis=1)  # folded blinds
        stacks: Floats = np.repeat(left[:, None], 3, axis=1)
        won = pots[:, None] * (1, 0.5, 0)
        stacks[..., shover] += won
        stacks[rows, :, callers] += won[:, ::-1]
        return stacks


def post(stacks: Floats, small: float, big: float, ante: float, bb_ante: float) -> Posted:
    """A short stack pays its ante before its blind, but a big-blind ante after."""
    owed = np.full(len(stacks), float(ante))
    owed[-2:] += small, big
    staked, dead = np.minimum(stacks, owed), np.zeros(len(stacks))
    dead[-1] = min(bb_ante, stacks[-1] - staked[-1])
    return Posted(stacks, staked, dead)
