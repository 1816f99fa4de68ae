"""Two ranges of two-card hands, exactly, in time linear in their sizes.

On each runout every hand is scored once. Running totals of the villain's weight, from the best
rank down, overall and for each card, then give what beats any hand of the hero's: the overall
total less the totals of its own two cards.
"""

from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.dealer import cannot_be_dealt
from equity.engine.seats import AnySeat, Seat, listed
from equity.engine.showdown import Totals, heads_up_totals
from equity.engine.work import Work, slices
from equity.spot import Spot
from evaluator.bits import lowest_bit
from evaluator.board import make_board, pack
from evaluator.cards import to_mask
from evaluator.holdem import score_holdem
from evaluator.jit import inline, kernel, step
from evaluator.lanes import WIDTH, Rows, load, spread, store, without
from evaluator.ranking import Ranking, high_rules, rank_of, ranking
from evaluator.rules import HoldemRules
from evaluator.subsets import low_and_high, subsets

_ALL = 52  # the column of the overall total, after one for each card
_MOST_LEVELS = 256  # a board leaves 91 pairs of ranks and at most 55 kinds of flush
_BAND = 1e-5
_UNIT = 2.0**51  # the villain's weights are whole numbers, so that subtracting loses nothing


class _Hands(NamedTuple):
    """Both ranges in one list: the hero's alone, those in both, the villain's alone."""

    cards: NDArray[np.uint8]  # two rows, padded to whole registers
    hero: NDArray[np.float64]  # weights of the first hands
    villain: NDArray[np.int64]  # weights of all hands
    villain_start: int


@step
def _score(rules: HoldemRules, board: int, packed: Rows, strengths: Rows) -> None:
    """Score every hand. One that holds a card of the board gets strength 0, 0."""
    a, board = _next_card(board)
    b, board = _next_card(board)
    c, board = _next_card(board)
    d, board = _next_card(board)
    e, board = _next_card(board)
    shared = make_board(a, b, c, d, e)
    for lane in range(0, packed.shape[1], WIDTH):
        first, second = load(packed, (0, lane)), load(packed, (1, lane))
        blocked = spread(0)
        for card in (a, b, c, d, e):
            blocked |= (first == card) | (second == card)
        major, minor = score_holdem(rules, shared, first, second, 7)
        store(strengths, (0, lane), without(major, blocked))
        store(strengths, (1, lane), without(minor, blocked))


@inline
def _next_card(mask: int) -> tuple[Any, int]:
    return spread(pack(lowest_bit(mask))), mask & (mask - 1)


@step
def _number_levels(ranking: Ranking, strengths: Rows, ranks: Rows, seen: Any, level: Rows) -> int:
    """Set each hand's rank, and number the ranks that occur from 1, best first."""
    for word in range(len(seen)):
        seen[word] = 0
    for hand in range(len(ranks)):
        rank = rank_of(ranking, strengths[0, hand], strengths[1, hand])
        ranks[hand] = rank
        seen[rank >> 6] |= 1 << (rank & 63)
    seen[0] |= 1  # blocked hands have rank 0 and level 0
    levels = 0
    for word in range(len(seen)):
        bits = seen[word]
        while bits:
            level[np.uint64(word * 64 + lowest_bit(bits))] = levels
            levels += 1
            bits &= bits - 1
    return levels


@step
def _running_totals(hands: _Hands, ranks: Rows, level: Rows, levels: int, totals: Any) -> None:
    """Set `totals[n]` to the villain's weight at level `n` or better."""
    for row in range(levels):
        for column in range(56):
            totals[row, column] = 0
    for index in range(hands.villain_start, len(ranks)):
        hand = np.uint64(index)
        row, weight = level[ranks[hand]], hands.villain[hand]
        totals[row, hands.cards[0, hand]] += weight
        totals[row, hands.cards[1, hand]] += weight
        totals[row, _ALL] += weight
    for column in range(56):
        totals[0, column] = 0
    for row in range(levels - 1):
        for column in range(56):
            totals[row + 1, column] += totals[row, column]


@inline
def _unblocked(totals: Any, row: Any, first: int, second: int) -> Any:
    return totals[row, _ALL] - totals[row, first] - totals[row, second]


@kernel
def _sweep(
    rules: HoldemRules, ranking: Ranking, hands: _Hands, boards: NDArray[np.int64]
) -> tuple[float, float, float]:
    """The weight of the hero's wins, ties and losses on these boards."""
    packed = np.empty(hands.cards.shape, np.uint16)
    for row in range(2):
        for hand in range(len(packed[row])):
            packed[row, hand] = pack(hands.cards[row, hand])
    strengths = np.empty(packed.shape, np.uint16)
    ranks = np.empty(len(hands.villain), np.uint16)
    seen = np.empty(117, np.int64)  # a bit for each rank
    level = np.empty(117 * 64, np.uint16)
    totals = np.empty((_MOST_LEVELS, 56), np.int64)
    wins = ties = losses = 0.0
    for board in boards:
        _score(rules, board, packed, strengths)
        levels = _number_levels(ranking, strengths, ranks, seen, level)
        _running_totals(hands, ranks, level, levels, totals)
        for hand in range(len(hands.hero)):
            row = level[ranks[hand]]
            if row:
                first, second = hands.cards[0, hand], hands.cards[1, hand]
                better = _unblocked(totals, np.uint64(row - 1), first, second)
                no_worse = _unblocked(totals, row, first, second)
                weight = hands.hero[hand]
                wins += weight * (
                    _unblocked(totals, np.uint64(levels - 1), first, second) - no_worse
                )
                # The hero's very hand was taken away twice.
                ties += weight * (no_worse - better + hands.villain[hand])
                losses += weight * better
    return wins, ties, losses


def _bands(seat: Seat) -> Iterator[Seat]:
    """Split a range so that no weight is too small to round beside the largest."""
    while len(seat.hands):
        large = seat.weights >= seat.weights.max() * _BAND
        yield Seat(seat.hands[large], seat.weights[large])
        seat = Seat(seat.hands[~large], seat.weights[~large])


def _merge(hero: Seat, villain: Seat) -> _Hands:
    hands, index = np.unique(np.concatenate([hero.hands, villain.hands]), return_inverse=True)
    weights = np.zeros((2, len(hands)))
    weights[0, index[: len(hero.hands)]] = hero.weights * villain.weights.max()
    weights[1, index[len(hero.hands) :]] = villain.weights / villain.weights.max() * _UNIT
    order = np.argsort(np.sign(weights[1]) - np.sign(weights[0]), kind="stable")
    cards = np.zeros((2, len(hands) + -len(hands) % WIDTH), np.uint8)
    cards[:, : len(hands)] = low_and_high(hands[order])
    return _Hands(
        cards,
        weights[0, order[: len(hero.hands)]],
        np.rint(weights[1, order]).astype(np.int64),
        len(hands) - len(villain.hands),
    )


def count_pairs(hero: Seat, villain: Seat) -> int:
    """The pairs of two-card hands with no card in common."""
    held = [np.bincount(low_and_high(seat.hands).ravel(), minlength=52) for seat in (hero, villain)]
    same = len(np.intersect1d(hero.hands, villain.hands, assume_unique=True))
    return len(hero.hands) * len(villain.hands) - int(held[0] @ held[1]) + same


class Sweep:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.hero, self.villain = map(listed, seats)
        self.board = to_mask(spot.board)
        self.unseen = spot.game.deck & ~self.board & ~to_mask(spot.dead)
        self.missing = 5 - len(spot.board)
        self.seconds_each = 1.5e-6 + 3e-9 * (len(self.hero.hands) + len(self.villain.hands))
        self.seconds = self.seconds_each * comb(self.spot.live.bit_count(), self.missing)

    def run(self, work: Work) -> Totals:
        pairs = count_pairs(self.hero, self.villain)
        if not pairs:
            raise cannot_be_dealt()
        rules = high_rules(self.spot.game.rules)
        table = ranking(rules)
        boards = subsets(self.spot.live, self.missing) | self.board
        bands = [_merge(self.hero, band) for band in _bands(self.villain)]
        tasks = [(band, rows) for band in bands for rows in slices(len(boards), self.seconds_each)]
        outcomes = np.zeros(3)
        parts = work.map(lambda task: _sweep(rules, table, task[0], boards[task[1]]), tasks)
        for done, part in enumerate(parts, 1):
            outcomes += part
            work.report(done / len(tasks))
        runouts = comb(self.unseen.bit_count() - 4, self.missing)
        wins, ties, losses = outcomes.tolist()
        return heads_up_totals(wins, ties, losses, deals=pairs * runouts)
