"""Record whole deals, one at a time, in each seat's `Details`."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CHANCE, SHARE, SQUARE, TIE, WIN, Details
from equity.engine.pot import PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import NO_HANDS, AnySeat, Seat, in_order
from equity.engine.tallies import POT
from equity.spot import Spot
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import WIDTH, Rows, load, store
from evaluator.ranking import category_of
from evaluator.rules import Rules
from evaluator.scoring import score
from evaluator.scoring.board import load_board, pack

Flags: TypeAlias = NDArray[np.bool_]

MOST_HANDS = 10_000  # of one seat, that are told apart


@inline
def _unpack(mask: int, rows: Rows, lane: int) -> None:
    for row in range(len(rows)):
        rows[row, lane] = pack(lowest_bit(mask))
        mask &= mask - 1


@kernel
def play_deals(rules: Rules, board: int, deals: NDArray[np.int64]) -> Rows:
    """Each seat's shares, and its major halves, for columns of the hands and then the runout."""
    seats, count = len(deals) - 1, deals.shape[1]
    found = np.empty((2, seats, count + WIDTH), np.uint16)
    cards = np.zeros((5, BLOCK), np.uint16)
    boards = np.empty((WEIGHT, BLOCK), np.uint16)
    holes = np.zeros((seats, count_bits(deals[0, 0]), BLOCK), np.uint16)
    shares = np.empty((PLANES, seats, BLOCK), np.uint16)
    for start in range(0, count, BLOCK):
        size = min(BLOCK, count - start)
        for lane in range(size):
            _unpack(board | deals[seats, start + lane], cards, lane)
            for seat in range(seats):
                _unpack(deals[seat, start + lane], holes[seat], lane)
        sum_up_boards(cards, size, boards)
        showdown(rules, boards, holes, size, shares)
        for seat in range(seats):
            for lane in range(0, size, WIDTH):
                major = score(rules, load_board(boards, lane), holes[seat], lane, 7)[0]
                store(found, (0, seat, start + lane), load(shares, (WHOLE, seat, lane)))
                store(found, (1, seat, start + lane), major)
    return found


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
    majors: Rows,
    details: Details,
) -> None:
    for deal in range(len(weights)):
        weight, share = weights[deal], shares[deal] / POT
        runout = runouts[deal]
        if runout:
            rest = runout & (runout - 1)
            first, last = lowest_bit(runout), lowest_bit(rest if rest else runout)
            _add(details.by_runout[first, last], weight, share)
        _add(details.by_category[category_of(majors[deal])], weight, share)
        place, span = 0, len(details.hands)
        while span > 1:
            place += span // 2 * (details.hands[place + span // 2] <= hands[deal])
            span -= span // 2
        if span:
            _add(details.by_hand[place], weight, share)


@kernel
def _record_class(members: Flags, weights: NDArray[np.float64], shares: Rows, sums: Any) -> None:
    places, count = np.empty(len(members), np.int64), 0
    for deal in range(len(members)):  # with no branch, which would be a guess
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
        self.seconds_each = costs.record(len(seats))

    @cached_property
    def told_apart(self) -> list[Seat]:
        """Each seat's hands in rising order, or none if it has too many."""
        return [in_order(seat) if seat.size <= MOST_HANDS else NO_HANDS for seat in self.seats]

    def blank_tables(self) -> list[Details]:
        size = self.classes.size
        return [Details.blank(seat.hands, 0 if seat.size else size) for seat in self.told_apart]

    def record(self, deals: NDArray[np.int64], weights: NDArray[np.float64]) -> list[Details]:
        """`deals` has a column for each: the seats' hands, and then the runout."""
        shares, majors = play_deals(self.spot.game.rules, self.spot.shown, deals)
        tables = self.blank_tables()
        for seat, table in enumerate(tables):
            _record(deals[seat], deals[-1], weights, shares[seat], majors[seat], table)
            if len(table.by_class):
                for members, sums in zip(
                    self.classes.members(deals[seat]), table.by_class, strict=True
                ):
                    _record_class(members, weights, shares[seat], sums)
        return tables
