"""Every showdown of hands that are already ranked, with one hand for each seat and no card twice.

The seat with the most hands lies in lanes, and meets each deal of the others in turn. A *lead* is
the best rank of the seats dealt so far, above 16 bits that flag the seats which have it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import AHEAD, LEVEL, pay, winners
from equity.engine.tallies import COLUMNS
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import (
    WIDTH,
    Lanes,
    Rows,
    add_products,
    load,
    one_where,
    spread,
    store,
    total,
)
from evaluator.rules import NO_LOW

_HIGH, _LOW = 4, 5  # the rows in lanes, after the four quarters of the masks
_SEATS = 0xFFFF
_NOBODY = 0x7FFF << 16  # the lead before any seat is dealt


@inline
def _take_lead(lead: int, rank: int, seat: int) -> int:
    """The lead after this seat is dealt: a better rank takes it, and an equal one shares it."""
    return rank << 16 | 1 << seat if rank < lead >> 16 else lead | (rank == lead >> 16) << seat


@step
def _lay_out(masks: NDArray[np.int64], ranks: Any, start: int, count: int, rows: Rows) -> None:
    for hand in range(count):
        for quarter in range(4):
            rows[quarter, hand] = masks[start + hand] >> 16 * quarter
        rows[_HIGH, hand] = ranks[0, start + hand]
        rows[_LOW, hand] = ranks[1, start + hand] if len(ranks) > 1 else NO_LOW
    store(rows, (_LOW, count), 0)  # no low has this rank, so the padding is never counted


@inline
def _sum(counts: Lanes) -> Any:
    return total(add_products(spread(0), counts, 1))


@inline
def _meet(rows: Rows, count: int, used: int, high: int, first_low: int, stop_low: int) -> Any:
    """How many hands with no `used` card are ahead of `high`, level with it and behind it.

    Only those count whose low ranks from `first_low` up to, but not including, `stop_low`.
    """
    met = ahead = level = spread(0)
    for lane in range(0, count, WIDTH):
        clash = load(rows, (0, lane)) & used | load(rows, (1, lane)) & used >> 16
        clash |= load(rows, (2, lane)) & used >> 32 | load(rows, (3, lane)) & used >> 48
        rank, low = load(rows, (_HIGH, lane)), load(rows, (_LOW, lane))
        counts = (clash == 0) & (low > first_low - 1) & (low < stop_low)
        met += one_where(counts)
        ahead += one_where(counts & (rank < high))
        level += one_where(counts & (rank == high))
    return _sum(ahead), _sum(level), _sum(met - ahead - level)


@inline
def _settle(rows: Rows, count: int, own: int, used: int, high: int, low: int, tally: Any) -> None:
    """Pay one deal of the other seats against all the hands in lanes, by how their lows stand."""
    has_halves, best_low = low != _NOBODY, min(low >> 16, NO_LOW)
    is_low, bounds = best_low < NO_LOW, (1, best_low, best_low + 1, NO_LOW + 1)
    for standing in range(AHEAD if has_halves else LEVEL, LEVEL + 1 + is_low):
        found = _meet(rows, count, used, high >> 16, bounds[standing], bounds[standing + 1])
        lows = winners((low & _SEATS) * is_low, standing, own)
        for outcome in range(3):
            if found[outcome]:
                pay(winners(high & _SEATS, outcome, own), lows, float(found[outcome]), tally)


@inline
def _push(row: Any, hand: int, used: int, high: int, low: int) -> None:
    row[0], row[1], row[2], row[3] = hand, used, high, low


@step
def _deal_others(
    masks: NDArray[np.int64], ranks: Any, starts: Any, rows: Rows, stack: Any, tally: Any
) -> None:
    """Depth first. A row of `stack` has a seat's next hand, and the cards and leads before it."""
    seats, widest = len(starts) - 1, 0
    for seat in range(seats):
        if starts[seat + 1] - starts[seat] > starts[widest + 1] - starts[widest]:
            widest = seat
    depth, count = int64(0), starts[widest + 1] - starts[widest]
    _lay_out(masks, ranks, starts[widest], count, rows)
    _push(stack[0], starts[int64(widest == 0)], int64(0), int64(_NOBODY), int64(_NOBODY))
    while depth >= 0:
        seat = depth + (depth >= widest)
        hand, used, high, low = stack[depth]
        stack[depth, 0] += 1
        if hand == starts[seat + 1]:
            depth -= 1
        elif not masks[hand] & used:
            used, high = used | masks[hand], _take_lead(high, int64(ranks[0, hand]), seat)
            if len(ranks) > 1:
                low = _take_lead(low, int64(ranks[1, hand]), seat)
            if depth == seats - 2:
                _settle(rows, count, 1 << widest, used, high, low, tally)
            else:
                depth += 1
                _push(stack[depth], starts[depth + (depth >= widest)], used, high, low)


@kernel
def compare(
    masks: NDArray[np.int64], ranks: NDArray[np.int16], starts: NDArray[np.int64], seats: int
) -> NDArray[np.float64]:
    """A tally for each spot. `ranks` has a row of high hands, and in hi/lo one of lows."""
    tallies = zeros(((len(starts) - 1) // seats, seats + 1, COLUMNS), np.float64)
    most = int64(0)
    for seat in range(len(starts) - 1):
        most = max(most, starts[seat + 1] - starts[seat])
    rows = empty((_LOW + 1, (most // WIDTH + 2) * WIDTH), np.uint16)
    stack = empty((seats, 4), np.int64)
    for spot in range(len(tallies)):
        own = starts[spot * seats : (spot + 1) * seats + 1]
        _deal_others(masks, ranks, own, rows, stack, tallies[spot])
    return tallies
