"""Find how soon chains of moves forget where they were, or that they do not.

Many chains start from unrelated deals. If a chain's deals are independent, its mean of any
*trait*, such as the aces that one seat holds, varies between chains no more than chance allows.
A chain that is slow to change a trait, or cannot, makes the means vary more.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling import omaha_chains
from equity.engine.sampling.omaha_dealer import Tables
from equity.engine.sampling.random_numbers import STEP, mix
from evaluator.masks import CLUBS

_CHAINS, _DEALS = 256, 16
_LEAST_SPACING = 8  # in sweeps
_MOST_SEARCH = 75  # a chain may take this many times the most spacing to find its first deal
_MOST_EXCESS = 1.6  # chance alone gives about 1.3, as the largest of hundreds of traits
_RARE = 0.02  # added to a trait's variance, since a rare one can bunch by chance

_CARDS = 1 << np.arange(52)
_RANKS = 15 << 4 * np.arange(13)
_SUITS = CLUBS << np.arange(4)


class Mixed(NamedTuple):
    starts: NDArray[np.int64]  # [chain, seat]: where the chains ended
    sweeps: int  # after which a deal tells little of the next


def mix_chains(tables: Tables, live: int, most_spacing: int) -> Mixed | None:
    """None unless all chains find a deal, and come to deal alike.

    One that finds none may be stuck beside deals that the others never reach.
    """
    starts = _any_deals(live, len(tables.ranges), tables.ranks.shape[1])
    hands = np.empty((*starts.shape, _DEALS), np.int64)
    spacing = _LEAST_SPACING
    while spacing <= most_spacing:
        for chain in range(_CHAINS):  # one at a time, so that Ctrl-C gets in
            own, seed = slice(chain, chain + 1), np.uint64(spacing)
            plan = tables, live, starts[own], 2 * spacing, spacing
            if omaha_chains.deal(*plan, seed, chain, _MOST_SEARCH * most_spacing, hands[own]) < 0:
                return None
        starts = hands[:, :, -1].copy()
        excess = max(map(_excess, _traits(hands.swapaxes(1, 2), live)))
        if excess < _MOST_EXCESS:
            return Mixed(starts, spacing)
        spacing = int(spacing * max(1.5, excess / _MOST_EXCESS))
    return None


def _any_deals(live: int, seats: int, hole_cards: int) -> NDArray[np.int64]:
    cards = _CARDS[_CARDS & live > 0]
    states = np.arange(_CHAINS * len(cards), dtype=np.uint64).reshape(_CHAINS, -1) * STEP
    decks = cards[np.argsort(mix.py_func(states))]  # type: ignore[attr-defined]
    hands: NDArray[np.int64] = (
        decks[:, : seats * hole_cards].reshape(_CHAINS, seats, -1).sum(axis=2)
    )
    return hands


def _traits(hands: NDArray[np.int64], live: int) -> Iterator[NDArray[np.uint8]]:
    """Arrays of [chain, deal, trait], from [chain, deal, seat]."""
    ranks = np.bitwise_count(hands[..., None] & _RANKS)
    # Which ranks share a hand. Unlike the rest, it stays the same when seats trade hands.
    for rank in range(13):
        yield (ranks[..., rank, None] * ranks[..., rank:]).sum(axis=2, dtype=np.uint8)
    for held in *np.moveaxis(hands, 2, 0), live ^ hands.sum(axis=2):
        yield np.bitwise_count(held[..., None] & np.concatenate([_CARDS, _RANKS, _SUITS]))


def _excess(traits: NDArray[np.uint8]) -> float:
    """The most by which a trait's means vary, as a multiple of what chance allows.

    The sums are whole numbers, so that every CPU comes to the same verdict.
    """
    sums = traits.sum(axis=1, dtype=np.int64)
    squares = np.square(traits, dtype=np.uint16).sum(axis=(0, 1), dtype=np.int64)
    count, total = _CHAINS * _DEALS, sums.sum(axis=0)
    between = _CHAINS * (sums**2).sum(axis=0) - total**2
    return float((_DEALS * between / (count * squares - total**2 + _RARE * count**2)).max())
