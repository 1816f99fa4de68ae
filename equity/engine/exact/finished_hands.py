"""Stud and draw, exactly: list the hands that each seat can finish with, rank them, and compare.

A hand is ranked once, however many deals it is in. The seat with the most hands lies in lanes,
and meets each deal of the others in turn.

A *lot* is a row of numbers that stands for some of the ways to finish one hand.
"""

from collections.abc import Sequence
from itertools import accumulate
from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import AHEAD, LEVEL, pay, winners
from equity.engine.tallies import ALL_WEIGHT, COLUMNS, Totals
from equity.spot import Spot
from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import aligned
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import (
    WIDTH,
    Rows,
    add_products,
    load,
    one_where,
    spread,
    store,
    total,
)
from evaluator.games import Game
from evaluator.many_hands import rank_rows
from evaluator.rules import NO_LOW, low_rules

# The columns of a lot: the masks of the hand, of any community card and of the cards that it may
# draw; how many it draws; and the number of its first way to do that, and how many ways it has.
HELD, SHARED, FREE, DRAWN, FIRST, WAYS = range(6)

_CHOOSE = np.array([[comb(cards, drawn) for drawn in range(8)] for cards in range(53)])
_HIGH, _LOW = 4, 5  # the rows after the four quarters of the masks
_NO_RANK = 0x7FFF
_MOST_LISTED = 1 << 16  # hands of many spots, at a time


def count_known_draws(spot: Spot) -> Totals:
    """A spot with no range, and no community card to come."""
    hands: list[Any] = spot.players
    left = spot.live.bit_count()
    lots = [
        [hand, spot.shown, spot.live, drawn, 0, comb(left, drawn)]
        for hand, drawn in zip(hands, spot.draws, strict=True)
    ]
    starts = [0, *accumulate([lot[WAYS] for lot in lots])]
    *tally, overall = count_lots(spot.game, np.array(lots), starts, len(lots)).tolist()[0]
    return Totals(tally, overall[ALL_WEIGHT], int(overall[ALL_WEIGHT]))


def count_many_draws(
    game: Game, hands: Sequence[NDArray[np.int64]], live: NDArray[np.int64]
) -> NDArray[np.float64]:
    """As `count_lots`, for spots given as each seat's known cards and the cards left to deal."""
    lots = np.zeros((len(live), len(hands), WAYS + 1), np.int64)
    lots[..., HELD], lots[..., FREE] = np.transpose(hands), live[:, None]
    lots[..., DRAWN] = game.hole_cards - np.bitwise_count(lots[..., HELD])
    lots[..., WAYS] = _CHOOSE[np.bitwise_count(lots[..., FREE]), lots[..., DRAWN]]
    spots = max(1, _MOST_LISTED // int(lots[..., WAYS].sum(axis=1).max()))
    parts = (lots[at : at + spots].reshape(-1, WAYS + 1) for at in range(0, len(lots), spots))
    return np.concatenate(
        [count_lots(game, part, np.append(0, part[:, WAYS].cumsum()), len(hands)) for part in parts]
    )


def count_lots(game: Game, lots: NDArray[np.int64], starts: Any, seats: int) -> NDArray[np.float64]:
    """For each spot, a tally with one more row for its deals.

    The lots' hands make one list. `starts` says where each seat of each spot begins in it, and
    then its length.
    """
    masks, cards = list_lots(lots, int(starts[-1]), game.hole_cards)
    ranks = np.empty((1 + game.has_low, len(masks)), np.int16)
    rank_rows(game.rules, game.hole_cards, cards, ranks[0])
    if game.has_low:
        rank_rows(low_rules(game.rules), game.hole_cards, cards, ranks[1])
    return _compare(masks, ranks, np.asarray(starts), seats)


def list_lots(
    lots: NDArray[np.int64], hands: int, size: int
) -> tuple[NDArray[np.int64], NDArray[np.uint8]]:
    """Each hand's mask, without a community card, and a row of its card numbers."""
    masks, cards = np.empty(hands, np.int64), np.empty((hands, size), np.uint8)
    _list(lots, masks, cards)
    return masks, cards


@inline
def _nth_draw(free: int, count: int, number: int) -> int:
    """Among the sets of `count` of these cards, by rising mask."""
    drawn = 0
    for card in range(51, -1, -1):
        if count and free >> card & 1:
            without_it = _CHOOSE[count_bits(free & (1 << card) - 1), count]
            if number >= without_it:
                drawn, number, count = drawn | 1 << card, number - without_it, count - 1
    return drawn


@inline
def _next_draw(free: int, count: int, drawn: int) -> int:
    """The lowest run of drawn cards carries into the next free one, and the rest start again."""
    drawn = (drawn | ~free) + (drawn & -drawn) & free
    for _ in range(count - count_bits(drawn)):
        drawn, free = drawn | free & -free, free & (free - 1)
    return drawn


@kernel
def _list(lots: NDArray[np.int64], masks: NDArray[np.int64], cards: NDArray[np.uint8]) -> None:
    hand = np.uint64(0)
    for row in range(len(lots)):
        held, free, count = lots[row, HELD], lots[row, FREE], lots[row, DRAWN]
        drawn = _nth_draw(free, count, lots[row, FIRST])
        for _ in range(lots[row, WAYS]):
            masks[hand], whole = held | drawn, held | drawn | lots[row, SHARED]
            for place in range(np.uint64(cards.shape[1])):
                cards[hand, place], whole = lowest_bit(whole), whole & (whole - 1)
            drawn, hand = _next_draw(free, count, drawn), hand + np.uint64(1)


class _Lead(NamedTuple):
    """The best rank of the seats dealt so far, and a bit for each seat that has it."""

    rank: int
    seats: int


@inline
def _take_lead(lead: _Lead, rank: int, seat: int) -> _Lead:
    joins = lead.seats | int64(rank == lead.rank) << seat
    return _Lead(min(lead.rank, rank), 1 << seat if rank < lead.rank else joins)


@step
def _lay_out(masks: NDArray[np.int64], ranks: Any, start: int, count: int, rows: Rows) -> None:
    for hand in range(count):
        for quarter in range(4):
            rows[quarter, hand] = masks[start + hand] >> 16 * quarter
        rows[_HIGH, hand] = ranks[0, start + hand]
        rows[_LOW, hand] = ranks[1, start + hand] if len(ranks) > 1 else NO_LOW
    store(rows, (_LOW, count), 0)  # no low has this rank, so the padding is never counted


@inline
def _meet(rows: Rows, count: int, used: int, high: int, lows: tuple[int, int]) -> Any:
    """How many free hands are ahead of `high`, level and behind, of those with a low in `lows`."""
    met = ahead = level = spread(0)
    for lane in range(0, count, WIDTH):
        clash = load(rows, (0, lane)) & used | load(rows, (1, lane)) & used >> 16
        clash |= load(rows, (2, lane)) & used >> 32 | load(rows, (3, lane)) & used >> 48
        rank, low = load(rows, (_HIGH, lane)), load(rows, (_LOW, lane))
        counts = (clash == 0) & (low > lows[0]) & (low < lows[1])
        met += one_where(counts)
        ahead += one_where(counts & (rank < high))
        level += one_where(counts & (rank == high))
    wins, ties = (
        total(add_products(spread(0), ahead, 1)),
        total(add_products(spread(0), level, 1)),
    )
    return wins, ties, total(add_products(spread(0), met, 1)) - wins - ties


@inline
def _settle(
    rows: Rows, count: int, own: int, used: int, high: _Lead, low: _Lead, halves: int, tally: Any
) -> None:
    """Pay one deal of the other seats against all the hands in lanes."""
    bounds = 0, low.rank, low.rank + 1, NO_LOW + 1
    low_leaders = low.seats * (low.rank < NO_LOW)
    for standing in range(AHEAD if halves > 1 else LEVEL, LEVEL + 1 + (low.rank < NO_LOW)):
        lows = max(bounds[standing] - 1, 0), bounds[standing + 1]
        found, low_winners = (
            _meet(rows, count, used, high.rank, lows),
            winners(low_leaders, standing, own),
        )
        for outcome in range(3):
            if found[outcome]:
                pay(winners(high.seats, outcome, own), low_winners, float(found[outcome]), tally)


@step
def _deal_others(
    masks: NDArray[np.int64], ranks: Any, starts: Any, rows: Rows, stack: Any, tally: Any
) -> None:
    """Depth first. A row of `stack` has a seat's next hand, and what the seats before it hold."""
    seats, widest = len(starts) - 1, 0
    for seat in range(seats):
        if starts[seat + 1] - starts[seat] > starts[widest + 1] - starts[widest]:
            widest = seat
    count = starts[widest + 1] - starts[widest]
    _lay_out(masks, ranks, starts[widest], count, rows)
    depth = int64(0)
    _push(stack[0], starts[int64(widest == 0)], int64(0), _Lead(_NO_RANK, 0), _Lead(NO_LOW, 0))
    while depth >= 0:
        seat, (hand, used, high_rank, highs, low_rank, lows) = (
            depth + (depth >= widest),
            stack[depth],
        )
        stack[depth, 0] += 1
        if hand == starts[seat + 1]:
            depth -= 1
        elif not masks[hand] & used:
            high, low = (
                _take_lead(_Lead(high_rank, highs), int64(ranks[0, hand]), seat),
                _Lead(low_rank, lows),
            )
            if len(ranks) > 1:
                low = _take_lead(low, int64(ranks[1, hand]), seat)
            if depth == seats - 2:
                _settle(rows, count, 1 << widest, used | masks[hand], high, low, len(ranks), tally)
            else:
                depth += 1
                _push(
                    stack[depth], starts[depth + (depth >= widest)], used | masks[hand], high, low
                )


@inline
def _push(row: Any, hand: int, used: int, high: _Lead, low: _Lead) -> None:
    row[0], row[1], row[2], row[3], row[4], row[5] = (
        hand,
        used,
        high.rank,
        high.seats,
        low.rank,
        low.seats,
    )


@kernel
def _compare(
    masks: NDArray[np.int64], ranks: NDArray[np.int16], starts: NDArray[np.int64], seats: int
) -> NDArray[np.float64]:
    """`ranks` has a row for the high hands, and in hi/lo one for the lows."""
    tallies = np.zeros(((len(starts) - 1) // seats, seats + 1, COLUMNS))
    most = int64(0)
    for seat in range(len(starts) - 1):
        most = max(most, starts[seat + 1] - starts[seat])
    rows = aligned(int64(1), int64(_LOW + 1), (most // WIDTH + 2) * WIDTH, np.uint16)[0]
    stack = np.empty((seats, 6), np.int64)
    for spot in range(len(tallies)):
        own = starts[spot * seats : (spot + 1) * seats + 1]
        _deal_others(masks, ranks, own, rows, stack, tallies[spot])
    return tallies
