"""Deal each seat a hand from its range, with no card used twice.

A deal's chance must be proportional to the product of its hands' weights. Drawing every seat on
its own and starting the whole deal again at any clash gives just that; drawing again for the one
seat would not. Where nearly every try clashes, `omaha_chains` or `contested_dealer` takes over.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.sampling import contested_dealer, list_dealer, omaha_chains, omaha_dealer
from equity.engine.sampling.mixing import mix_chains
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import AnySeat, OmahaSeat, cannot_be_dealt, listed
from equity.errors import InputError

_NO_LIMIT = 1 << 62
_PATIENCE = 2e-6  # the cost of a deal at which no further way is set up
_LAST_RESORT = 1e-3  # the cost of a deal above which the ranges are refused
_MOST_LISTED = 1_500_000  # the most hands, of all seats together, that are dealt from lists
_MOST_WITHOUT_GRIDS = 8_000_000  # the same, where lists are the only way
_FEW = 40_000  # so few hands lie too far apart for chains to mix quickly
_MOST_SPACING, _MOST_SPACING_OF_FEW = 800, 200  # sweeps of a chain, past which it is given up


class Dealer(NamedTuple):
    # (seed, first block, most tries, hands[block, seat, lane]) -> tries made, or -1 past the most
    kernel: Callable[..., int]
    seats: int
    seconds: float  # for one deal
    # One that reaches an error sooner, but whose deals are independent only from block to block.
    by_blocks: "Dealer | None" = None

    def deal(self, seed: int, blocks: slice) -> NDArray[np.int64]:
        hands = np.empty((blocks.stop - blocks.start, self.seats, BLOCK), np.int64)
        self.kernel(np.uint64(seed), blocks.start, _NO_LIMIT, hands)
        return hands


class _Way(NamedTuple):
    deal: partial[int]
    try_seconds: float
    patience: float  # the cost of a deal at which no further way is set up
    balanced: partial[int] | None = None


def choose_dealer(seats: Sequence[AnySeat], live: int) -> Dealer:
    """The quickest way to deal these seats, judged by trial deals from a fixed seed."""
    tried: list[_Way] = []
    dealer: Dealer | None = None
    for way in _ways(seats, live):
        if isinstance(way, Dealer):
            dealer = way
            break
        if dealer := _trial(way, len(seats), way.patience):
            break
        tried = [other for other in tried if other.deal.func is not way.deal.func] + [way]
    for way in tried:
        dealer = _trial(way, len(seats), _to_beat(dealer)) or dealer
    if not dealer:
        raise InputError(
            "these ranges overlap too much to be dealt together: hardly any deal, if one exists, "
            "avoids using a card twice. Widen a range or remove a player"
        )
    return dealer


def _to_beat(dealer: Dealer | None) -> float:
    """The cost of a deal that another way must beat.

    Some four of a chain's closely spaced deals are worth one that is independent.
    """
    if not dealer:
        return _LAST_RESORT
    return min(dealer.seconds, 4 * (dealer.by_blocks or dealer).seconds)


def _ways(seats: Sequence[AnySeat], live: int) -> Iterator[_Way | Dealer]:
    """The ways to deal, from the most promising. Chains come with their cost already known."""
    grids = [seat.grid for seat in seats if isinstance(seat, OmahaSeat)]
    sizes, hands = {grid.ranks.shape[1] for grid in grids}, sum(seat.size for seat in seats)
    if len(sizes) != 1 or not sizes.issubset(omaha_dealer.HAND_SIZES):
        if hands > _MOST_WITHOUT_GRIDS:
            raise InputError(
                f"these ranges have {hands:,} hands together, and the limit is "
                f"{_MOST_WITHOUT_GRIDS:,}: leave out each * that stands for a card still to come"
            )
        yield from _from_lists(seats)
    elif hands <= _FEW:
        yield from _from_lists(seats)
        yield from _by_chains(omaha_dealer.make_tables(grids), live, _MOST_SPACING_OF_FEW)
    else:
        tables = omaha_dealer.make_tables(grids)
        from_grids = partial(omaha_dealer.deal, tables, *omaha_dealer.plan(grids, live))
        yield _Way(from_grids, costs.DRAW_OMAHA, _PATIENCE)
        yield from _by_chains(tables, live, _MOST_SPACING)
        if hands <= _MOST_LISTED:
            yield from _from_lists(seats)


def _by_chains(tables: omaha_dealer.Tables, live: int, most_spacing: int) -> Iterator[Dealer]:
    """One dealer, if the chains mix."""
    if not (mixed := mix_chains(tables, live, most_spacing)):
        return

    def spaced(spacing: int) -> Dealer:
        warm_up = 4 * mixed.sweeps
        kernel = partial(omaha_chains.deal, tables, live, mixed.starts, warm_up, spacing)
        return Dealer(kernel, len(tables.ranges), (warm_up / BLOCK + spacing) * costs.CHAIN_SWEEP)

    yield spaced(3 * mixed.sweeps // 2)._replace(by_blocks=spaced(mixed.sweeps // 8))


def _from_lists(seats: Sequence[AnySeat]) -> Iterator[_Way]:
    """The ways to deal listed hands, from the quickest to set up."""
    lists = list(map(listed, seats))
    apart = partial(list_dealer.deal, list_dealer.plan(lists))
    seconds = costs.DRAW_FROM_LIST * len(seats)
    yield _Way(partial(apart, False), seconds, _PATIENCE, balanced=partial(apart, True))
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
    if tries < 0:
        return None
    seconds = tries * way.try_seconds / BLOCK
    balanced = Dealer(way.balanced, seats, seconds) if way.balanced else None
    return Dealer(way.deal, seats, seconds, balanced)
