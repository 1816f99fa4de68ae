"""A table at the moment from which every seat only goes all-in or folds."""

from typing import NamedTuple

import numpy as np

from equity.tournament.field import Floats

_DIGITS = 10  # of a big blind: stacks that are equal but for rounding must knock each other out


class Posted(NamedTuple):
    staked: Floats  # by seat: what counts towards side pots
    limits: Floats  # the stake of a seat that goes all-in
    dead: float  # what goes to the main pot, as a big-blind ante does
    spare: Floats  # chips that stay out of the pot even then

    def is_all_in(self, seat: int) -> bool:
        return bool(self.limits[seat] <= self.staked[seat])

    def folded(self) -> Floats:
        """The stack that each seat is left with by a fold."""
        return self.limits - self.staked + self.spare


def post(stacks: Floats, small: float, big: float, ante: float, bb_ante: float) -> Posted:
    """The big blind is last. A short stack pays its ante before its blind, but a big-blind ante
    after."""
    owed = np.full(len(stacks), float(ante))
    owed[-2:] += small, big
    staked, limits = np.minimum(stacks, owed), stacks.copy()
    limits[-1] -= (dead := min(bb_ante, stacks[-1] - staked[-1]))
    staked, limits = (np.array([staked, limits]) / big).round(_DIGITS) * big
    matched = np.minimum(staked, np.sort(limits)[-2])
    return Posted(matched, limits, float(dead), np.zeros(len(stacks)))
