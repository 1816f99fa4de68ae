"""Score every seat and split the pot, for a row of deals at once.

A *tally* has a row for each seat and the columns below. Shares are counted in parts of `POT`,
which every way of splitting divides, so tallies are whole numbers.
"""

from typing import Any, NamedTuple

import numpy as np

from evaluator.board import Board, board_from_cards, load_board, store_board
from evaluator.games import Game
from evaluator.jit import by_rules, inline, step
from evaluator.lanes import WIDTH, Lanes, Rows, load, maximum, spread, store, where, without
from evaluator.omaha import score_low
from evaluator.rules import HiLoRules, Rules
from evaluator.scoring import score

POT = 5040
WINS, TIES, SHARES, LOW_SHARES = range(4)
COLUMNS = 4
WHOLE, LOW, _SCRATCH = range(3)  # the planes of `shares`
PLANES = 3
WEIGHT = 7  # the row after those of a `Board`: how many boards a lane stands for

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


@inline
def _halve(rules: Rules, board: Board, holes: Rows, at: int, lane: int, shares: Rows) -> None:
    """Where there is a low, move half the pot to it."""
    seats, best = len(holes), spread(0)
    for seat in range(seats):
        low = score_low(rules, board, holes[seat], at, 0)[1]
        store(shares, (LOW, seat, lane), low)
        best = maximum(best, low)
    no_low = best == 0
    share = without(_keep_best(shares, LOW, seats, lane, best) >> 1, no_low)
    for seat in range(seats):
        high, low = load(shares, (WHOLE, seat, lane)), load(shares, (LOW, seat, lane)) & share
        store(shares, (LOW, seat, lane), low)
        store(shares, (WHOLE, seat, lane), where(no_low, high, high >> 1) + low)


@inline
def _leave(rules: Rules, board: Board, holes: Rows, at: int, lane: int, shares: Rows) -> None:
    pass


_pay_low = by_rules({HiLoRules: _halve}, otherwise=_leave)


@step
def sum_up_boards(cards: Rows, count: int, boards: Rows) -> None:
    for lane in range(0, count, WIDTH):
        store_board(boards, lane, board_from_cards(cards, lane))


@step
def showdown(rules: Rules, boards: Rows, holes: Rows, count: int, shares: Rows) -> None:
    """Set `shares[WHOLE, seat]`, and in hi/lo its `LOW` part, for the first `count` lanes.

    `holes[seat, card]` has a packed card for each board, or just one register that serves all.
    """
    seats = len(holes)
    stride = int(holes.shape[2] > WIDTH)
    for lane in range(0, count, WIDTH):
        board = load_board(boards, lane)
        best_major = best_minor = spread(0)
        for seat in range(seats):
            major, minor = score(rules, board, holes[seat], lane * stride, 7)
            store(shares, (_SCRATCH, seat, 0), major)
            store(shares, (WHOLE, seat, lane), minor)
            best_major = maximum(best_major, major)
        for seat in range(seats):
            leads = load(shares, (_SCRATCH, seat, 0)) == best_major
            minor = (load(shares, (WHOLE, seat, lane)) + 1) & leads
            store(shares, (WHOLE, seat, lane), minor)
            best_minor = maximum(best_minor, minor)
        share = _keep_best(shares, WHOLE, seats, lane, best_minor)
        for seat in range(seats):
            store(shares, (WHOLE, seat, lane), load(shares, (WHOLE, seat, lane)) & share)
        _pay_low(rules, board, holes, lane * stride, lane, shares)


def score_seconds(game: Game) -> float:
    """The cost of one seat in one showdown. All costs here are in seconds on a typical core."""
    return (0.7 if game.hole_cards == 2 else 1.4 + 0.4 * game.has_low) * 1e-9


def heads_up_totals(wins: float, ties: float, losses: float, deals: int) -> Totals:
    """The totals of two players, from the first one's outcomes."""
    tally = [[won, ties, (won + ties / 2) * POT, 0] for won in (wins, losses)]
    return Totals(tally, wins + ties + losses, deals)
