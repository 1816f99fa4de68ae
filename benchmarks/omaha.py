"""Two Omaha ranges, counted on one thread: `python -m benchmarks.omaha`.

No peer counts them, so the sweep is set beside our own enumeration, which pairs the hands up.
"""

from functools import partial

import numpy as np

import equity
from benchmarks.tables import print_table, with_progress
from equity.bench.machine import machine, on_one_core
from equity.bench.timing import best_times, ratio_text, readable
from equity.engine import Work
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.results import make_result
from equity.engine.seats import take_seats
from equity.spot.spot import read_spot
from evaluator.games import GAMES

RIVER = "Kc7h2s4h3c"
_LONGEST = 10  # estimated seconds, past which enumeration is not timed
SPOTS = [
    *(("omaha", "15%", "30%", RIVER[:size]) for size in (10, 8, 6)),
    *(("omaha-hilo", "15%", "30%", RIVER[:size]) for size in (10, 8)),
    *(("omaha5", "15%", "30%", RIVER[:size]) for size in (10, 8)),
    ("omaha5-hilo", "15%", "30%", RIVER),
    *((game, "random", "random", RIVER) for game in ("omaha", "omaha5", "omaha5-hilo")),
]


def _paired_up(game: str, players: list[str], board: str, expected: equity.Result) -> float | None:
    """Enumeration's time, if it is bearable."""
    spot = read_spot(players, board, "", GAMES[game])
    method = Enumeration(spot, take_seats(spot))
    if method.seconds > _LONGEST:
        return None
    equity.calculate([[*range(GAMES[game].hole_cards)], "AA"], "QhJhTh", game=game)  # compile
    ((seconds, totals),) = best_times(partial(method.totals, Work(1)), seconds=1)
    found = (
        [(player.win, player.tie, player.equity) for player in result.players]
        for result in (make_result(spot, [0, 0], totals), expected)
    )
    if not np.allclose(*found, rtol=0, atol=1e-9):
        raise SystemExit(f"enumeration gives another answer to {players} on {board}")
    return seconds


def _row(game: str, first: str, second: str, board: str) -> list[str]:
    calls = [
        partial(equity.calculate, [first, second], board, game=game, method="exact", threads=1),
        partial(equity.hand_equities, first, second, board, game=game, threads=1),
    ]
    equity.calculate([first, second], RIVER, game=game)  # compile
    (whole, result), (by_hand, _) = best_times(*calls, seconds=1)
    slow = _paired_up(game, [first, second], board, result)
    beside = [readable(slow), ratio_text(slow / whole)] if slow else []
    return [game, f"{first}, {second} on {board}", readable(whole), readable(by_hand), *beside]


if __name__ == "__main__":
    with on_one_core():
        print_table(
            ["Game", "Spot", "`calculate`", "`hand_equities`", "Enumeration", "Ratio"],
            (_row(*spot) for spot in with_progress(SPOTS)),
        )
    print(machine())
