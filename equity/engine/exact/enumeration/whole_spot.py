"""Enumeration in one call of a kernel, for a small spot with two-card ranges after the flop."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.deals import find_deals
from equity.engine.exact.enumeration.against_range import (
    BOARD,
    KNOWN,
    LIVE,
    START,
    STOP,
    count_spots,
)
from equity.engine.seats import list_combos
from equity.engine.tallies import COLUMNS
from equity.ranges.combos import COUNT
from evaluator.compiler.bits import int64
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import kernel, step
from evaluator.rules import Rules


@step
def _take_seats(players: Any, widest: int, every: Any, spot: Any, lists: Any, rows: Any) -> None:
    """List the ranges, with the widest last, and give each seat its row of the tally."""
    hands, weights, starts = lists
    known = ranges = dealt = starts[0] = 0
    for seat in range(len(players)):
        if players[seat]:
            spot[KNOWN + known], rows[seat], players[seat] = players[seat], known, 1
            known += 1
        else:
            players[seat] = -ranges  # until it is listed
            ranges += 1
    for turn in range(len(players) + 1):
        seat = turn if turn < len(players) else widest
        if players[seat] <= 0 and turn != widest:
            start, own = starts[dealt], every[-players[seat] * COUNT :]
            size = list_combos(own, spot[LIVE], hands[start:], weights[start:])
            players[seat], rows[seat], starts[dealt + 1] = size, known + dealt, start + size
            dealt += 1
    spot[START], spot[STOP] = starts[dealt - 1], starts[dealt]


@kernel
def count_whole_spot(
    rules: Rules,
    board: int,
    live: int,
    players: NDArray[np.int64],
    widest: int,
    every: NDArray[np.float64],
) -> NDArray[np.float64]:
    """The tally of `count_against`, with the seats in their own order.

    `players` has each known hand and a 0 for each range, and is left with each seat's number of
    hands. `every` has the 1,326 weights of each range in turn.
    """
    seats, ranges = len(players), len(every) // COUNT
    lists = empty(len(every), np.int64), empty(len(every), np.float64), empty(ranges + 1, np.int64)
    (hands, weights, starts), rows = lists, empty(seats + 1, np.int64)
    spots = empty((1, KNOWN + seats - ranges), np.int64)
    spots[0, BOARD], spots[0, LIVE], rows[seats] = board, live, seats
    _take_seats(players, widest, every, spots[0], lists, rows)
    cursor, deals = empty(ranges, np.int64), int64(1)
    for seat in range(ranges - 1):
        deals *= starts[seat + 1] - starts[seat]
    picks, times = empty((deals, ranges - 1), np.int64), empty(deals, np.int64)
    if ranges > 1 and deals:
        cursor[0], cursor[ranges - 1] = -1, 0
        deals = find_deals(hands, starts, cursor, picks)
    for deal in range(deals):
        times[deal] = 1
    counted = count_spots(rules, int64(2), spots, hands, weights, picks[:deals], times)
    tally = empty((seats + 1, COLUMNS), np.float64)
    for seat in range(seats + 1):
        for column in range(COLUMNS):
            tally[seat, column] = counted[0, rows[seat], column]
    return tally
