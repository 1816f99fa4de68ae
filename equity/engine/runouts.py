"""Known hands: every runout, counted exactly.

After the flop the runouts are walked. Before it, boards are counted by class. Each multiset of
five ranks is scored once as if it had no suits, weighted by its number of boards. That misjudges
only boards which can give someone a flush. Those are taken out again and scored with that one
suit, and their other cards still matter by rank alone.
"""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.showdown import (
    COLUMNS,
    LOW,
    LOW_SHARES,
    PLANES,
    POT,
    SHARES,
    TIES,
    WHOLE,
    WINS,
    Totals,
    score_seconds,
    showdown,
)
from evaluator.bits import count_bits, int64, lowest_bit
from evaluator.board import UNSUITED, pack
from evaluator.games import Game
from evaluator.jit import inline, kernel, step
from evaluator.lanes import WIDTH, Rows, dot, load, store
from evaluator.rules import Rules
from evaluator.scoring import has_low

# Lists of boards have five rows of packed cards and then a row of weights.
_WEIGHT = 5
_MOST_CLASSES = 6240  # 6,175 multisets of ranks, and padding
_MOST_RUNOUTS = 1056  # 990 on a flop, and padding
_CLUBS = 0x1111111111111
_CHOOSE = np.array([[comb(n, k) for k in range(5)] for n in range(5)], np.uint16)


def runout_seconds(game: Game, seats: int, live_cards: int, missing: int) -> float:
    """The cost of one spot."""
    boards = min(comb(live_cards, missing), 80_000) + 100  # setting up costs as much as 100
    return boards * (0.4e-9 + score_seconds(game) * seats)


def count_known(game: Game, hands: Sequence[int], board: int, live: int) -> Totals:
    """One spot, all given as masks. `live` holds the cards left to deal."""
    deals = comb(live.bit_count(), 5 - board.bit_count())
    tallies = count_runouts(game.rules, np.array([[board, live, *hands]], np.int64))
    return Totals(tallies.tolist()[0], deals, deals)


@inline
def _fill(rows: Rows, row: int, count: int, value: int) -> None:
    for lane in range(0, count, WIDTH):
        store(rows, (row, lane), value)


@step
def _tally(rules: Rules, boards: Rows, count: int, times: int, shares: Rows, tally: Any) -> None:
    """Add the showdowns of `count` boards, each `times` its weight."""
    store(boards, (_WEIGHT, count), 0)
    for seat in range(len(tally)):
        wins = paid = total = low = 0
        for lane in range(0, count, WIDTH):
            share, weight = load(shares, (WHOLE, seat, lane)), load(boards, (_WEIGHT, lane))
            wins -= dot(share == POT, weight)
            paid -= dot(share > 0, weight)
            total += dot(share, weight)
            if has_low(rules):
                low += dot(load(shares, (LOW, seat, lane)), weight)
        tally[seat, WINS] += times * wins
        tally[seat, TIES] += times * (paid - wins)
        tally[seat, SHARES] += times * total
        tally[seat, LOW_SHARES] += times * low


@step
def _list_runouts(board: int, live: int, boards: Rows) -> int:
    """List the ways to finish a flop, turn or river. Returns their number."""
    missing, cards = 5 - count_bits(board), count_bits(live)
    count = 1 if missing == 0 else cards if missing == 1 else cards * (cards - 1) // 2
    _fill(boards, _WEIGHT, count, 1)
    for row in range(5 - missing):
        _fill(boards, row, count, pack(lowest_bit(board)))
        board &= board - 1
    for lane in range(cards if missing else 0):
        boards[4, lane] = pack(lowest_bit(live))
        live &= live - 1
    if missing == 2:
        # Pair each card with those before it, from a copy in the spare row.
        for lane in range(0, cards, WIDTH):
            store(boards, (_WEIGHT + 1, lane), load(boards, (4, lane)))
        at = 0
        for turn in range(1, cards):
            for lane in range(0, turn, WIDTH):
                store(boards, (3, at + lane), boards[_WEIGHT + 1, turn])
                store(boards, (4, at + lane), load(boards, (_WEIGHT + 1, lane)))
            at += turn
    return count


@step
def _list_ranks(cards: int, suit_bits: int, most: int, lists: Rows, counts: Any) -> None:
    """List the multisets of ranks in `cards`, of each size up to `most`, with their weights."""
    for size in range(most + 1):
        counts[size] = size == 0
    lists[0, _WEIGHT, 0] = 1
    for rank in range(13):
        held = count_bits(cards >> 4 * rank & 15)
        for size in range(most, 0, -1):
            for copies in range(1, min(size, held) + 1):
                base, at = size - copies, counts[size]
                for lane in range(0, counts[base], WIDTH):
                    for row in range(base):
                        store(lists, (size, row, at + lane), load(lists, (base, row, lane)))
                    for row in range(base, size):
                        store(lists, (size, row, at + lane), 1 << rank | suit_bits)
                    weight = load(lists, (base, _WEIGHT, lane)) * _CHOOSE[held, copies]
                    store(lists, (size, _WEIGHT, at + lane), weight)
                counts[size] += counts[base]


@kernel
def count_runouts(rules: Rules, spots: NDArray[np.int64]) -> NDArray[np.int64]:
    """A tally for each row of masks: the board, the cards left to deal, then the hands."""
    seats = spots.shape[1] - 2
    preflop = False
    for spot in range(len(spots)):
        preflop |= spots[spot, 0] == 0
    lanes = _MOST_CLASSES if preflop else _MOST_RUNOUTS
    lists = np.empty((9 if preflop else 1, _WEIGHT + 2, lanes), np.uint16)
    counts = np.empty(9, np.int64)
    holes = np.empty((seats, count_bits(spots[0, 2]), WIDTH), np.uint16)
    shares = np.empty((PLANES, seats, lanes), np.uint16)
    tallies = np.empty((len(spots), seats, COLUMNS), np.int64)
    for spot in range(len(spots)):
        _count_spot(rules, spots[spot], lists, counts, holes, shares, tallies[spot])
    return tallies


@step
def _count_spot(
    rules: Rules, spot: Any, lists: Rows, counts: Any, holes: Rows, shares: Rows, tally: Any
) -> None:
    board, live = spot[0], spot[1]
    for seat in range(len(holes)):
        for column in range(COLUMNS):
            tally[seat, column] = 0
        hand = spot[2 + seat]
        for row in range(holes.shape[1]):
            store(holes, (seat, row, 0), pack(lowest_bit(hand)))
            hand &= hand - 1
    # Typed as variables: Numba would compile each step once more for every literal.
    one, suited, unsuited = int64(1), int64(0), int64(UNSUITED)
    if board:
        count = _list_runouts(board, live, lists[0])
        showdown(rules, lists[0], suited, holes, count, shares)
        _tally(rules, lists[0], count, one, shares, tally)
        return

    _list_ranks(live, unsuited, 5 * one, lists, counts)
    showdown(rules, lists[5], unsuited, holes, counts[5], shares)
    _tally(rules, lists[5], counts[5], one, shares, tally)
    others, other_counts = lists[6:], counts[6:]
    for suit in range(4):
        held = 0
        for seat in range(len(holes)):
            held = max(held, count_bits(spot[2 + seat] & _CLUBS << suit))
        _list_ranks(live & _CLUBS << suit, suit << 13, 5 * one, lists, counts)
        _list_ranks(live & ~(_CLUBS << suit), unsuited, 2 * one, others, other_counts)
        for size in range(5 - min(held, 2), 6):
            boards, count, rest = lists[size], counts[size], others[5 - size]
            for other in range(other_counts[5 - size]):
                for row in range(size, 5):
                    _fill(boards, row, count, rest[row - size, other])
                ways = int64(rest[_WEIGHT, other])
                showdown(rules, boards, suited, holes, count, shares)
                _tally(rules, boards, count, ways, shares, tally)
                showdown(rules, boards, unsuited, holes, count, shares)
                _tally(rules, boards, count, -ways, shares, tally)
