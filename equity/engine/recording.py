"""Record whole deals, one at a time, in each seat's `Details`."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, CHANCE, SHARE, SQUARE, SUMS, TIE, WIN, Details
from equity.engine.pot import WHOLE
from equity.engine.seats import NO_HANDS, AnySeat, Seat, in_order
from equity.engine.tallies import POT
from equity.engine.whole_deals import CATEGORY, play_spot
from equity.spot.spot import Spot
from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import Rows
from evaluator.naming import rank_categories
from evaluator.rules import Lowball

Flags: TypeAlias = NDArray[np.bool_]

MOST_HANDS = 10_000  # a seat with more hands gets no figures for each


@inline
def _add(sums: Any, weight: float, share: float) -> None:
    sums[CHANCE] += weight
    sums[WIN] += weight * (share == 1)
    sums[TIE] += weight * ((share > 0) & (share < 1))
    sums[SHARE] += weight * share
    sums[SQUARE] += weight * share * share


@kernel
def _record(
    hands: NDArray[np.int64],
    runouts: NDArray[np.int64],
    weights: NDArray[np.float64],
    shares: Rows,
    pot: int,
    categories: Rows,
    details: Details,
) -> None:
    for deal in range(len(weights)):
        weight, share = weights[deal], shares[deal] / pot
        runout = runouts[deal]
        if runout:
            rest = runout & (runout - 1)
            first, last = lowest_bit(runout), lowest_bit(rest if rest else runout)
            _add(details.by_runout[first, last], weight, share)
        _add(details.by_category[categories[deal]], weight, share)
        place, span = 0, len(details.hands)  # a binary search for the hand, with no branch
        while span > 1:
            place += span // 2 * (details.hands[place + span // 2] <= hands[deal])
            span -= span // 2
        if span:
            _add(details.by_hand[place], weight, share)


@kernel
def _record_draws(
    draws: NDArray[np.int64], weights: NDArray[np.float64], shares: Rows, sums: Any
) -> None:
    for deal in range(len(weights)):
        drawn = draws[deal]
        while drawn:
            _add(sums[lowest_bit(drawn), lowest_bit(drawn)], weights[deal], shares[deal] / POT)
            drawn &= drawn - 1


@kernel
def _record_class(members: Flags, weights: NDArray[np.float64], shares: Rows, sums: Any) -> None:
    places, count = np.empty(len(members), np.int64), 0
    for deal in range(len(members)):  # list the members with no branch for the CPU to mispredict
        places[count] = deal
        count += members[deal]
    for deal in places[:count]:
        _add(sums, weights[deal], shares[deal] / POT)


class Classes(NamedTuple):
    """Classes by which to tell hands apart, where they are too many to tell apart singly."""

    size: int
    members: Callable[[NDArray[np.int64]], Iterable[Flags]]  # for each class, which masks are in it


NO_CLASSES = Classes(0, lambda hands: [])


class Recorder:
    def __init__(self, spot: Spot, seats: list[AnySeat], classes: Classes = NO_CLASSES) -> None:
        self.spot, self.seats, self.classes = spot, seats, classes
        self.seconds_each = costs.record(spot)

    @cached_property
    def told_apart(self) -> list[Seat]:
        """Each seat's hands in rising order, or none if it has too many."""
        return [in_order(seat) if seat.size <= MOST_HANDS else NO_HANDS for seat in self.seats]

    def blank_tables(self) -> list[Details]:
        game = self.spot.game
        kinds = len(rank_categories(game)[0]) if isinstance(game.rules, Lowball) else CATEGORIES
        tables = []
        for seat in self.told_apart:
            classes = 0 if seat.size else self.classes.size
            shapes = (seat.size, SUMS), (52, 52, SUMS), (kinds, SUMS), (classes, SUMS)
            tables.append(Details(seat.hands, *map(np.zeros, shapes)))
        return tables

    def record(self, deals: NDArray[np.int64], weights: NDArray[np.float64]) -> list[Details]:
        """Each seat's tables. A deal is a column: the seats' hands, then the spot's `parts`."""
        spot, tables = self.spot, self.blank_tables()
        played = play_spot(spot, deals, range(len(tables)))
        runouts = deals[-1] if spot.has_one_board else np.zeros(len(weights), np.int64)
        for seat, table in enumerate(tables):
            hands, shares, categories = deals[seat], played[WHOLE, seat], played[CATEGORY, seat]
            _record(hands, runouts, weights, shares, POT * spot.boards, categories, table)
            if spot.draws:
                _record_draws(deals[seat - len(tables)], weights, shares, table.by_runout)
            if len(table.by_class):
                for members, sums in zip(self.classes.members(hands), table.by_class, strict=True):
                    _record_class(members, weights, shares, sums)
        return tables
