"""Record whole deals, one at a time, in each seat's `Details`."""

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.details import CATEGORIES, CHANCE, SHARE, SQUARE, TIE, WIN, Details
from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import NO_HANDS, AnySeat, Seat, in_order
from equity.engine.tallies import POT
from equity.spot import Spot
from evaluator.cards import to_mask
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import WIDTH, Rows, load, one_where, spread, store
from evaluator.many_hands import evaluate_many
from evaluator.masks import cards_of
from evaluator.naming import rank_categories
from evaluator.rules import Lowball, Rules
from evaluator.scoring import has_low, score
from evaluator.scoring.board import load_board, pack

Flags: TypeAlias = NDArray[np.bool_]

MOST_HANDS = 10_000  # of one seat, that are told apart
CATEGORY = 2  # of a high hand, as `evaluator.ranking.category_of` numbers them


@inline
def _unpack(mask: int, rows: Rows, lane: int) -> None:
    for row in range(len(rows)):
        rows[row, lane] = pack(lowest_bit(mask))
        mask &= mask - 1


@kernel
def play_deals(rules: Rules, board: int, deals: NDArray[np.int64]) -> Rows:
    """For columns of the hands and then the runout: the planes `WHOLE`, `LOW` and `CATEGORY`."""
    seats, count = len(deals) - 1, deals.shape[1]
    found = np.empty((3, seats, count + WIDTH), np.uint16)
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
                low = load(shares, (LOW, seat, lane)) if has_low(rules) else spread(0)
                store(found, (WHOLE, seat, start + lane), load(shares, (WHOLE, seat, lane)))
                store(found, (LOW, seat, start + lane), low)
                store(found, (CATEGORY, seat, start + lane), (major >> 13) + one_where(major != 0))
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
        place, span = 0, len(details.hands)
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
        self.seconds_each = costs.record(spot)

    @cached_property
    def told_apart(self) -> list[Seat]:
        """Each seat's hands in rising order, or none if it has too many."""
        return [in_order(seat) if seat.size <= MOST_HANDS else NO_HANDS for seat in self.seats]

    def blank_tables(self) -> list[Details]:
        size, game = self.classes.size, self.spot.game
        kinds = len(rank_categories(game)[0]) if isinstance(game.rules, Lowball) else CATEGORIES
        return [
            Details.blank(seat.hands, size * (not seat.size), kinds) for seat in self.told_apart
        ]

    def record(self, deals: NDArray[np.int64], weights: NDArray[np.float64]) -> list[Details]:
        """`deals` has a column for each: the seats' hands, and then the spot's `parts`."""
        spot, tables = self.spot, self.blank_tables()
        shares, categories = self._play_own_cards(deals) if spot.draws else self._play_boards(deals)
        runouts = deals[-1] if spot.has_one_board else np.zeros(len(weights), np.int64)
        for seat, table in enumerate(tables):
            _record(
                deals[seat],
                runouts,
                weights,
                shares[seat],
                POT * spot.boards,
                categories[seat],
                table,
            )
            if spot.draws:
                _record_draws(deals[seat - len(tables)], weights, shares[seat], table.by_runout)
            if len(table.by_class):
                for members, sums in zip(
                    self.classes.members(deals[seat]), table.by_class, strict=True
                ):
                    _record_class(members, weights, shares[seat], sums)
        return tables

    def _play_boards(self, deals: NDArray[np.int64]) -> tuple[Rows, Rows]:
        """Each seat's shares, added over the boards, and its categories on the first."""
        spot, seats = self.spot, len(self.seats)
        played = play_deals(spot.game.rules, spot.shown, deals[: seats + 1])
        if spot.second_board is not None:
            again = deals[[*range(seats), -1]]
            played[WHOLE] += play_deals(spot.game.rules, to_mask(spot.second_board), again)[WHOLE]
        return played[WHOLE], played[CATEGORY]

    def _play_own_cards(self, deals: NDArray[np.int64]) -> tuple[Rows, Rows]:
        game, seats = self.spot.game, len(self.seats)
        finished = np.zeros((seats + 1, deals.shape[1]), np.int64)
        finished[:-1] = deals[:seats] | deals[seats] | self.spot.shown | deals[seats + 1 :]
        played = play_deals(game.rules, 0, finished)
        if isinstance(game.rules, Lowball):
            for hands, categories in zip(finished, played[CATEGORY], strict=False):
                ranks = evaluate_many(cards_of(hands).T, game=game.name)
                categories[: len(ranks)] = rank_categories(game)[1][ranks]
        return played[WHOLE], played[CATEGORY]
