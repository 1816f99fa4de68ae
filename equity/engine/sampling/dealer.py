"""Deal each seat a hand from its range, with no card used twice.

A deal's chance must be proportional to the product of its hands' weights. Drawing every seat on
its own and starting the whole deal again at any clash gives just that; drawing again for the one
seat would not. Where nearly every try clashes, `contested_dealer` takes over.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.sampling import contested_dealer, list_dealer, omaha_dealer
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import AnySeat, OmahaSeat, cannot_be_dealt, listed
from equity.errors import InputError

_NO_LIMIT = 1 << 62
_PATIENCE = 2e-6  # the cost of a deal at which no further way is set up
_LAST_RESORT = 1e-3  # the cost of a deal above which the ranges are refused
_MOST_LISTED = 1_500_000  # hands of all seats together


class Dealer(NamedTuple):
    # (seed, first block, most tries, hands[block, seat, lane]) -> tries made, or -1 past the most
    kernel: Callable[..., int]
    seats: int
    seconds: float  # for one deal

    def deal(self, seed: int, blocks: slice) -> NDArray[np.int64]:
        hands = np.empty((blocks.stop - blocks.start, self.seats, BLOCK), np.int64)
        self.kernel(np.uint64(seed), blocks.start, _NO_LIMIT, hands)
        return hands


class _Way(NamedTuple):
    deal: partial[int]
    try_seconds: float
    patience: float  # the cost of a deal at which no further way is set up


def choose_dealer(seats: Sequence[AnySeat], live: int) -> Dealer:
    """The quickest way to deal these seats, judged by trial deals from a fixed seed."""
    tried: list[_Way] = []
    for way in _ways(seats, live):
        if dealer := _trial(way, len(seats), way.patience):
            break
        tried = [other for other in tried if other.deal.func is not way.deal.func] + [way]
    for way in tried:
        dealer = _trial(way, len(seats), dealer.seconds if dealer else _LAST_RESORT) or dealer
    if not dealer:
        raise InputError(
            "these ranges overlap too much to be dealt together: hardly any deal, if one exists, "
            "avoids using a card twice. Widen a range or remove a player"
        )
    return dealer


def _ways(seats: Sequence[AnySeat], live: int) -> Iterator[_Way]:
    """The ways to deal, from the quickest to set up."""
    if found := [seat.grid for seat in seats if isinstance(seat, OmahaSeat)]:
        from_grids = partial(omaha_dealer.deal, omaha_dealer.plan(found, live))
        yield _Way(from_grids, costs.DRAW_OMAHA, _PATIENCE)
    if sum(seat.size for seat in seats) > _MOST_LISTED:
        return
    lists = list(map(listed, seats))
    apart = partial(list_dealer.deal, *list_dealer.plan(lists))
    yield _Way(apart, costs.DRAW_FROM_LIST * len(seats), _PATIENCE)
    for cards in contested_dealer.sizes(lists):
        plan = contested_dealer.plan(lists, cards)
        if plan is None:
            raise cannot_be_dealt()
        seconds = costs.DRAW_CONTESTED + costs.CONTESTED_CLAIM * len(plan.claims)
        yield _Way(partial(contested_dealer.deal, plan), seconds, min(10 * seconds, _LAST_RESORT))


def _trial(way: _Way, seats: int, limit: float) -> Dealer | None:
    """A dealer, if it deals a block at no more than `limit` seconds a deal."""
    hands = np.empty((1, seats, BLOCK), np.int64)
    tries = way.deal(np.uint64(0), 0, int(BLOCK * limit / way.try_seconds), hands)
    return Dealer(way.deal, seats, tries * way.try_seconds / BLOCK) if tries > 0 else None
