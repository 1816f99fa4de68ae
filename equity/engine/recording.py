"""Record whole deals, one at a time, in each seat's `Details`."""

from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, CHANCE, SHARE, SQUARE, SUMS, TIE, WIN, Details
from equity.engine.pot import WHOLE
from equity.engine.seats import NO_HANDS, AnySeat, Seat, find_hand, in_order
from equity.engine.tallies import POT
from equity.engine.whole_deals import CATEGORY, play_spot
from equity.spot.spot import Spot
from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import Rows
from evaluator.naming import rank_categories
from evaluator.rules import Lowball

MOST_HANDS = 10_000  # a seat with more hands gets no figures for each, unless they are asked for
_AT_ONCE = 1 << 15  # hands that are sorted into classes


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
        if len(details.hands):
            _add(details.by_hand[find_hand(details.hands, hands[deal])], weight, share)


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
def _record_classes(bits: NDArray[np.int64], weights: Any, shares: Rows, sums: Any) -> None:
    for deal in range(len(weights)):
        weight, share, classes = weights[deal], shares[deal] / POT, bits[deal]
        while classes:
            _add(sums[np.uint64(lowest_bit(classes))], weight, share)
            classes &= classes - 1


class Classes(NamedTuple):
    """Classes by which to tell hands apart, where they are too many to tell apart singly."""

    size: int
    bits: Callable[[NDArray[np.int64]], NDArray[np.int64]]  # each mask's, with a bit for each class

    def members(self, hands: NDArray[np.int64]) -> NDArray[np.bool_]:
        """By [class, hand]."""
        octets = self.bits(hands).view(np.uint8).reshape(-1, 8).T
        return np.unpackbits(octets, 0, self.size, "little").view(np.bool_)


NO_CLASSES = Classes(0, np.zeros_like)


class Wanted(NamedTuple):
    """Which details to record."""

    classes: Classes = NO_CLASSES
    all_hands: bool = False  # whether to tell them apart even past `MOST_HANDS`
    seats: int | None = None  # only the first so many, and a method may leave the rest blank


USUAL = Wanted()


class Recorder:
    def __init__(self, spot: Spot, seats: list[AnySeat], wanted: Wanted = USUAL) -> None:
        self.spot, self.seats, self.classes = spot, seats, wanted.classes
        self.wanted_seats, self.seconds_each = range(len(seats))[: wanted.seats], costs.record(spot)
        self.most_hands = inf if wanted.all_hands else MOST_HANDS

    @cached_property
    def told_apart(self) -> list[Seat]:
        """Each seat's hands in rising order, or none if it has too many."""
        return [
            in_order(seat) if at in self.wanted_seats and seat.size <= self.most_hands else NO_HANDS
            for at, seat in enumerate(self.seats)
        ]

    def blank_tables(self) -> list[Details]:
        game = self.spot.game
        kinds = len(rank_categories(game)[0]) if isinstance(game.rules, Lowball) else CATEGORIES
        tables = []
        for seat in self.told_apart:
            classes = 0 if seat.size else self.classes.size
            shapes = (seat.size, SUMS), (52, 52, SUMS), (kinds, SUMS), (classes, SUMS)
            tables.append(Details(seat.hands, *map(np.zeros, shapes)))
        return tables

    def add_hands(self, table: Details, hands: NDArray[np.int64], sums: Any) -> None:
        """Add the sums of each of a seat's hands, which are rising: singly, or else by class."""
        if len(table.hands):
            table.by_hand[:] += sums
        for start in range(0, len(hands) if len(table.by_class) else 0, _AT_ONCE):
            part = slice(start, start + _AT_ONCE)
            table.by_class[:] += self.classes.members(hands[part]) @ sums[part]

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
                _record_classes(self.classes.bits(hands), weights, shares, table.by_class)
        return tables
