"""Malmuth-Harville, sampled.

Give each player a clock that rings after an exponential time, at the rate of their stack. The order
of the rings is the order of the places. Given all the other clocks, a player's chance of a place
among the first k is the chance of ringing before the kth of them. The mean of that chance has a far
smaller error than a count of the places drawn.
"""

from collections.abc import Callable

import numpy as np

from equity.tournament.field import Floats

BATCHES = 32
_MOST_CLOCKS = 2_000_000
_WORK = 40_000_000  # clocks times pay jumps


def orders_drawn(prizes: Floats) -> int:
    """How many finishing orders are sampled. `prizes` has a prize, or a 0, for each player."""
    clocks = min(_MOST_CLOCKS, _WORK // len(np.unique(prizes)))
    return BATCHES * max(1, clocks // (BATCHES * len(prizes)))


def sample_places(stacks: Floats, prizes: Floats, report: Callable[[float], object]) -> Floats:
    """The mean prizes by [batch, player]. One who has no chips gets nothing here.

    The clocks depend on the seats alone, so errors mostly cancel between two sets of stacks.
    """
    trials = orders_drawn(prizes) // BATCHES
    rates = stacks[stacks > 0] / stacks.sum()
    rings = np.random.default_rng(0).standard_exponential((BATCHES, trials, len(stacks)))
    rings = rings[..., stacks > 0] / rates
    in_order, prizes = np.sort(rings), prizes[: len(rates)]
    found = np.full((BATCHES, len(rates)), prizes[-1])
    jumps = np.flatnonzero(np.diff(prizes)).tolist()
    for done, last in enumerate(jumps):
        cut, following = in_order[..., last, None], in_order[..., last + 1, None]
        chances = -np.expm1(-rates * np.where(rings <= cut, following, cut)).mean(axis=1)
        found += (prizes[last] - prizes[last + 1]) * _adding_up(chances, last + 1)
        report(done / len(jumps))
    values = np.zeros((BATCHES, len(stacks)))
    values[:, stacks > 0] = _alike_for_equals(found, rates)
    return values


def _adding_up(chances: Floats, places: int) -> Floats:
    """Correct each batch's chances so that they add up to the number of places.

    Most of a batch's error is that all its clocks ran early or late, and the sum shows how much.
    """
    misses = (1 - chances.mean(axis=0)).clip(1e-300, 1 - 1e-15)
    sway = -misses * np.log(misses)  # how far each chance moves with the clocks
    level: Floats = chances + (places - chances.sum(axis=1, keepdims=True)) * sway / sway.sum()
    return level


def _alike_for_equals(values: Floats, stacks: Floats) -> Floats:
    _, groups, sizes = np.unique(stacks, return_inverse=True, return_counts=True)
    return np.array([(np.bincount(groups, batch) / sizes)[groups] for batch in values])
