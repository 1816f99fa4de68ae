"""Score every seat and split the pot, for a row of deals at once.

A *tally* has a row for each seat and the columns below. Shares are counted in parts of `POT`,
which every way of splitting divides, so tallies are whole numbers.
"""

from typing import Any, NamedTuple

import numpy as np

from evaluator.board import load_board
from evaluator.holdem import score_holdem
from evaluator.jit import inline, step
from evaluator.lanes import WIDTH, Lanes, Rows, load, maximum, spread, store, where
from evaluator.rules import HoldemRules

POT = 5040
WINS, TIES, SHARES = range(3)
COLUMNS = 3

_SPLITS = np.array([POT // max(ways, 1) for ways in range(11)], np.uint16)


class Totals(NamedTuple):
    """What a method found: a tally, and the weight of all the deals in it."""

    tally: list[list[Any]]
    weight: float
    deals: int
    std_errors: list[float] | None = None


@inline
def _keep_best(scores: Rows, row: int, seats: int, lane: int, best: Lanes) -> Lanes:
    """Mark the seats whose score is `best`. Returns the share of each."""
    winners = spread(0)
    for seat in range(seats):
        wins = load(scores, (row, seat, lane)) == best
        store(scores, (row, seat, lane), wins)
        winners -= wins
    share = spread(POT)
    for ways in range(2, seats + 1):
        share = where(winners == ways, _SPLITS[ways], share)
    return share


@step
def showdown(
    rules: HoldemRules, boards: Rows, flags: int, holes: Rows, count: int, shares: Rows
) -> None:
    """Set `shares[0, seat]` for the first `count` lanes, given packed cards.

    `holes[seat, card]` has a lane for each board, or just one register that serves them all.
    `flags` are set on the boards' cards. `shares[1]` is scratch space.
    """
    seats = len(holes)
    stride = int(holes.shape[2] > WIDTH)
    for lane in range(0, count, WIDTH):
        board = load_board(boards, lane, flags)
        best_major = best_minor = spread(0)
        for seat in range(seats):
            first = load(holes, (seat, 0, lane * stride))
            second = load(holes, (seat, 1, lane * stride))
            major, minor = score_holdem(rules, board, first, second, 7)
            store(shares, (1, seat, 0), major)
            store(shares, (0, seat, lane), minor)
            best_major = maximum(best_major, major)
        for seat in range(seats):
            minor = (load(shares, (0, seat, lane)) + 1) & (load(shares, (1, seat, 0)) == best_major)
            store(shares, (0, seat, lane), minor)
            best_minor = maximum(best_minor, minor)
        share = _keep_best(shares, 0, seats, lane, best_minor)
        for seat in range(seats):
            store(shares, (0, seat, lane), load(shares, (0, seat, lane)) & share)


def heads_up_totals(wins: float, ties: float, losses: float, deals: int) -> Totals:
    """The totals of two players, from the first one's outcomes."""
    tally = [[won, ties, (won + ties / 2) * POT] for won in (wins, losses)]
    return Totals(tally, wins + ties + losses, deals)
