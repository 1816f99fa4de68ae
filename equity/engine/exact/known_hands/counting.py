"""Known hands, counted exactly: runout by runout after the flop, and by class before it."""

from collections.abc import Sequence
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.known_hands.board_classes import (
    MOST_CLASSES,
    ROWS,
    add_flushes,
    drop_flushes,
    held_ranks,
    likeness,
    list_ranks,
    most_off_suit,
    sift,
)
from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.tallies import COLUMNS, LOW_SHARES, POT, SHARES, TIES, WINS, Totals
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, add_products, load, spread, store, total
from evaluator.games import Game
from evaluator.masks import CLUBS, subsets
from evaluator.rules import Rules
from evaluator.scoring import has_low
from evaluator.scoring.board import pack

_MOST_RUNOUTS = 1056  # 990 on a flop, and padding
# A list for each size from 0 to 5, and then from 0 to 2 for the cards off a flush board's suit.
_OTHER_SUITS, _LISTS = 6, 9
_BATCH = 512  # boards to list before scoring them, so that they stay in the first cache


def runout_seconds(game: Game, seats: int, live_cards: int, missing: int) -> float:
    """The cost of one spot."""
    classes = (0.8 if game.has_low else 0.22 if game.two_card else 0.34) * live_cards**3
    boards = min(comb(live_cards, missing), classes) + 100  # setting up costs as much as 100
    if missing == 4:
        boards = comb(live_cards, 4) + 100 * comb(live_cards, 2)
    return boards * (costs.BOARD + costs.score(game) * seats)


def count_known(game: Game, hands: Sequence[int], board: int, live: int) -> Totals:
    """Count one spot, whose cards are all masks. `live` holds the cards left to deal."""
    deals = comb(live.bit_count(), game.to_come(board.bit_count()))
    # Clearing its lowest card leaves something of a flop, but nothing of Courchevel's one card.
    count = count_runouts if board & (board - 1) else count_before_flop
    tallies = count(game.rules, np.array([[board, live, *hands]], np.int64))
    return Totals(tallies.tolist()[0], deals, deals)


def count_before_flop(rules: Rules, spots: NDArray[np.int64]) -> NDArray[np.int64]:
    """As `count_runouts`, for spots that all have no board card, or all Courchevel's one."""
    if not spots[0, 0]:
        return count_boards(rules, spots)
    return np.array([count_runouts(rules, _lowest_flops(spot)).sum(axis=0) for spot in spots])


def _lowest_flops(spot: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each board is met once: as the flop of its two lowest new cards, with higher ones to come."""
    pairs = subsets(int(spot[1]), 2)
    flops = np.tile(spot, (len(pairs), 1))
    flops[:, 0] |= pairs
    flops[:, 1] &= -2 * (pairs & pairs - 1)  # the mask of all cards above the pair's higher one
    return flops


@inline
def _fill(rows: Rows, row: int, count: int, value: int) -> None:
    for lane in range(0, count, WIDTH):
        store(rows, (row, lane), value)


@step
def _play(rules: Rules, boards: Rows, count: int, holes: Rows, shares: Rows, tally: Any) -> None:
    """Add the showdowns of `count` boards, each by its weight."""
    showdown(rules, boards, holes, count, shares)
    store(boards, (WEIGHT, count), 0)
    for seat in range(len(tally)):
        wins = paid = whole = low = spread(0)
        for lane in range(0, count, WIDTH):
            share, weight = load(shares, (WHOLE, seat, lane)), load(boards, (WEIGHT, lane))
            negated = 0 - weight  # since a comparison that holds is -1
            wins = add_products(wins, share == POT, negated)
            paid = add_products(paid, share > 0, negated)
            whole = add_products(whole, share, weight)
            if has_low(rules):
                low = add_products(low, load(shares, (LOW, seat, lane)), weight)
        tally[seat, WINS] += total(wins)
        tally[seat, TIES] += total(paid) - total(wins)
        tally[seat, SHARES] += total(whole)
        tally[seat, LOW_SHARES] += total(low)


@step
def _list_runouts(board: int, live: int, boards: Rows) -> int:
    """List the cards of each way to finish a flop, turn or river. Returns their number."""
    missing, cards = 5 - count_bits(board), count_bits(live)
    count = 1 if missing == 0 else cards if missing == 1 else cards * (cards - 1) // 2
    for row in range(5 - missing):
        _fill(boards, row, count, pack(lowest_bit(board)))
        board &= board - 1
    for lane in range(cards if missing else 0):
        boards[4, lane] = pack(lowest_bit(live))
        live &= live - 1
    if missing == 2:
        # Pair each card with those before it, from a copy in the spare row.
        for lane in range(0, cards, WIDTH):
            store(boards, (5, lane), load(boards, (4, lane)))
        at = 0
        for turn in range(1, cards):
            for lane in range(0, turn, WIDTH):
                store(boards, (3, at + lane), boards[5, turn])
                store(boards, (4, at + lane), load(boards, (5, lane)))
            at += turn
    return count


@step
def _take_seats(hands: Any, holes: Rows, tally: Any) -> None:
    for seat in range(len(tally)):
        for column in range(COLUMNS):
            tally[seat, column] = 0
        hand = hands[seat]
        for row in range(holes.shape[1]):
            store(holes, (seat, row, 0), pack(lowest_bit(hand)))
            hand &= hand - 1


@kernel
def count_runouts(rules: Rules, spots: NDArray[np.int64]) -> NDArray[np.int64]:
    """A tally for each row of masks: a flop, turn or river, the cards left to deal, the hands."""
    seats = spots.shape[1] - 2
    holes = empty((seats, count_bits(spots[0, 2]), WIDTH), np.uint16)
    cards = empty((6, _MOST_RUNOUTS), np.uint16)
    boards = empty((WEIGHT + 1, _MOST_RUNOUTS), np.uint16)
    shares = empty((PLANES, seats, _MOST_RUNOUTS), np.uint16)
    tallies = empty((len(spots), seats, COLUMNS), np.int64)
    for spot in range(len(spots)):
        _take_seats(spots[spot, 2:], holes, tallies[spot])
        count = _list_runouts(spots[spot, 0], spots[spot, 1], cards)
        sum_up_boards(cards, count, boards)
        _fill(boards, WEIGHT, count, 1)
        _play(rules, boards, count, holes, shares, tallies[spot])
    return tallies


@kernel
def count_boards(rules: Rules, spots: NDArray[np.int64]) -> NDArray[np.int64]:
    """As `count_runouts`, for spots with no board card."""
    seats = spots.shape[1] - 2
    holes = empty((seats, count_bits(spots[0, 2]), WIDTH), np.uint16)
    boards = empty((WEIGHT + 1, MOST_CLASSES), np.uint16)
    shares = empty((PLANES, seats, MOST_CLASSES), np.uint16)
    lists = empty((_LISTS, ROWS, MOST_CLASSES), np.uint16)  # of multisets of ranks
    counts, off_suit = empty(_LISTS, np.int64), empty(4, np.int64)
    other_lists, other_counts = lists[_OTHER_SUITS:], counts[_OTHER_SUITS:]
    sifted = lists[1]  # a flush board has three or more of its suit, so this list is free
    # Typed as variables: Numba would compile a step once more for every literal.
    five, two, no_suits = int64(5), int64(2), off_suit[:0]
    tallies = empty((len(spots), seats, COLUMNS), np.int64)
    for spot in range(len(spots)):
        live, hands, tally = spots[spot, 1], spots[spot, 2:], tallies[spot]
        _take_seats(hands, holes, tally)
        for suit in range(4):
            off_suit[suit] = most_off_suit(hands, suit)
        list_ranks(live, five, off_suit, lists, counts)
        drop_flushes(lists[5], counts[5], off_suit)
        _play(rules, lists[5], counts[5], holes, shares, tally)
        listed, holdings = int64(0), held_ranks(hands)
        for suit in range(4):
            alike = likeness(spots[spot], suit)
            if not alike or off_suit[suit] < 0:
                continue
            list_ranks(live & CLUBS << suit, five, no_suits, lists, counts)
            list_ranks(live & ~(CLUBS << suit), two, no_suits, other_lists, other_counts)
            for off in range(off_suit[suit] + 1):
                size, others = 5 - off, other_lists[off]
                suited, count = lists[size], counts[size]
                _fill(suited, WEIGHT, count, 0)
                for other in range(other_counts[off]):
                    rest = others[0, other], others[1, other]
                    weight = others[WEIGHT, other] * alike
                    found = sift(suited, count, rest, weight, holdings, has_low(rules), sifted)
                    _fill(sifted, WEIGHT, found, weight)
                    add_flushes(sifted, found, suit, size, rest, boards, listed)
                    listed += found
                    if listed > _BATCH:
                        _play(rules, boards, listed, holes, shares, tally)
                        listed = 0
                if not has_low(rules):
                    add_flushes(suited, count, suit, size, (0, 0), boards, listed)
                    listed += count
        _play(rules, boards, listed, holes, shares, tally)
    return tallies
