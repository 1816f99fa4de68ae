"""Two Omaha ranges, counted on one thread.

No peer counts them, so the sweep is set beside our own enumeration, which pairs the hands up.
"""

from functools import partial

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.tables import Table, ratio
from equity.bench.machine import on_one_core
from equity.bench.timing import best_times, readable
from equity.engine import Work
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.results import make_result
from equity.engine.seats import take_seats
from equity.spot.spot import read_spot
from evaluator.games import GAMES

_RIVER = "Kc7h2s4h3c"
_STREETS = {"flop": 6, "turn": 8, "river": 10}  # the letters of the board
_LONGEST = 10  # estimated seconds, past which enumeration is not timed
_TARGET = 50  # for the first spot
_SPOTS = [
    *(("omaha", "15%", "30%", street) for street in ("river", "turn", "flop")),
    ("omaha-hilo", "15%", "30%", "turn"),
    ("omaha5", "15%", "30%", "turn"),
    ("omaha5-hilo", "random", "random", "river"),
]


def _paired_up(
    run: Run, game: str, players: list[str], board: str, expected: equity.Result
) -> float | None:
    """Enumeration's time, if it is bearable."""
    spot = read_spot(players, board, "", GAMES[game])
    method = Enumeration(spot, take_seats(spot))
    if method.seconds > run.size(_LONGEST, 3):
        return None
    equity.calculate([[*range(GAMES[game].hole_cards)], "AA"], "QhJhTh", game=game)  # compile
    ((seconds, totals),) = best_times(partial(method.totals, Work(1)), seconds=run.seconds(1))
    found = (
        [(player.win, player.tie, player.equity) for player in result.players]
        for result in (make_result(spot, [0, 0], totals), expected)
    )
    if not np.allclose(*found, rtol=0, atol=1e-9):
        raise SystemExit(f"enumeration gives another answer to {players} on {board}")
    return seconds


def _row(run: Run, game: str, first: str, second: str, street: str) -> list[str]:
    board = _RIVER[: _STREETS[street]]
    calls = [
        partial(equity.calculate, [first, second], board, game=game, method="exact", threads=1),
        partial(equity.hand_equities, first, second, board, game=game, threads=1),
    ]
    equity.calculate([first, second], _RIVER, game=game)  # compile
    (whole, result), (by_hand, _) = best_times(*calls, seconds=run.seconds(1))
    slow = _paired_up(run, game, [first, second], board, result)
    target = _TARGET if (game, first, second, street) == _SPOTS[0] else None
    times = readable(whole), readable(by_hand), ratio(slow / whole, target) if slow else ""
    return [f"{game} {street}: {first}, {second}", *times]


@on_one_core()
def table(run: Run) -> Table:
    titles = ["Spot", "`calculate`", "`hand_equities`", "Speed, to enumeration's"]
    return Table(titles, [_row(run, *spot) for spot in _SPOTS])
