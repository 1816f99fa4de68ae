"""Time the engine on this machine, and scale the constants of `equity.engine.costs` to fit.

Each group of constants is scaled as one, until its estimates match its probes' times on average.
"""

import argparse
import random
import re
import timeit
from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from equity import calculate, calculate_many
from equity.engine import Request, Work, costs
from equity.engine.dispatch import seconds_here
from equity.engine.exact.deals import estimate_deals, every_deal
from equity.engine.exact.enumeration.detailed import DetailedEnumeration
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.exact.matchups.less_dead import MatchupsLessDead
from equity.engine.exact.multiway.method import MultiwaySweep
from equity.engine.exact.stud_and_draw.method import StudAndDraw
from equity.engine.exact.sweep.method import Sweep
from equity.engine.exact.two_boards import TwoBoards
from equity.engine.recording import Recorder
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.sampling.sampler import Sampler
from equity.engine.seats import Seats, take_seats
from equity.spot.spot import Spot, read_spot
from evaluator.cards import NAMES
from evaluator.games import GAMES

_BLOCKS = 200
_ROUNDS = 20  # of scaling, since an estimate has other groups' constants in it too


class Probe(NamedTuple):
    run: Callable[[], object]
    estimate: Callable[[], float]  # by the constants as they then stand


def _seated(players: str, board: str, game: str, dead: str = "") -> tuple[Spot, Seats]:
    spot = read_spot(players.split(), board, dead, GAMES[game])
    return spot, take_seats(spot)


def counting(
    method: Any, players: str, board: str = "", game: str = "holdem", dead: str = ""
) -> Probe:
    spot, seats = _seated(players, board, game, dead)

    def run() -> object:
        if method is DetailedEnumeration:
            return method(spot, seats).details(Work(1), Recorder(spot, seats))
        return method(spot, seats).totals(Work(1))

    return Probe(run, lambda: seconds_here(method(spot, seats)))


def searching(players: str) -> Probe:
    """The part of an enumeration that finds the deals."""
    spot, seats = _seated(players, "", "holdem")
    return Probe(
        lambda: deque(every_deal(seats, len(seats), costs.MEET_DEAL), 0),
        lambda: estimate_deals(seats, len(seats), spot.live)[1],
    )


def dealing(players: str, game: str = "holdem") -> Probe:
    spot, seats = _seated(players, "", game)
    run = partial(choose_dealer(seats, spot.live).deal, 0, slice(0, _BLOCKS))
    return Probe(run, lambda: choose_dealer(seats, spot.live).seconds * _BLOCKS * BLOCK)


def sampling(players: str) -> Probe:
    spot, seats = _seated(players, "", "holdem")
    sampler = Sampler(spot, seats)
    deals = 10 * _BLOCKS * BLOCK * sampler.boards

    def estimate() -> float:
        now = Sampler(spot, seats)
        return now.block_seconds(now.dealer) * deals / (BLOCK * now.boards)

    return Probe(partial(sampler.totals, Request("auto", deals, None, 0), Work(1)), estimate)


def rows(constant: str, count: int, board_size: int, *players: str) -> Probe:
    """`hand` and the board are drawn afresh for each row, since equal rows are answered once."""
    decks = [random.Random(row).sample(NAMES, 5 + 2 * len(players)) for row in range(count)]
    table = {"board": ["".join(deck[:board_size]) for deck in decks]}
    for seat, text in enumerate(players, 1):
        table[f"p{seat}"] = [deck.pop() + deck.pop() if text == "hand" else text for deck in decks]
    run = partial(calculate_many, table, threads=1)
    return Probe(run, lambda: getattr(costs, constant) * count)


def one_row(constant: str, players: str, board: str, game: str, times: int = 1) -> Probe:
    """A row of known hands, which the batch takes to cost so many `times` the constant."""
    run = partial(calculate, players.split(), board, game=game, method="exact", threads=1)
    return Probe(run, lambda: getattr(costs, constant) * times)


def probes() -> dict[str, list[Probe]]:
    """By the constants that they judge. A group may rely on those before it."""
    flop, river, omaha = "Kc7h2s", "Kc7h2s9d9c", "AsKsQdJd AAKK"
    return {
        "TRY_HAND": [searching("JJ+,AK " * 4), searching("15% 10% 5%")],
        "BOARD SCORE_TWO_CARDS": [counting(Enumeration, "AhKh QQ+ JJ+")],
        "SCORE_OMAHA": [counting(Enumeration, omaha, "", "omaha")],
        "SCORE_LOW": [counting(Enumeration, omaha, "", "omaha-hilo")],
        "MEET_DEAL MEET_HAND": [
            counting(Enumeration, "5% 10% 30%", river),
            counting(Enumeration, "QQ+ AK JJ+ AQ+", river),
        ],
        "MEET_CLASS": [
            counting(Enumeration, "AhKh 5% 15%", flop),
            counting(Enumeration, "QQ+ AK JJ+", flop),
        ],
        "SWEEP_START": [
            counting(Sweep, "5% 10%", river),
            counting(MultiwaySweep, "AhKh 5% 10%", river),
        ],
        "SWEEP_POSTFLOP SWEEP_HAND": [
            counting(Sweep, "15% 30%", flop),
            counting(Sweep, "5% 5%", flop),
            counting(Sweep, "15% 30%", "Jh9h6s"),
            counting(Sweep, "15% 30%", "Jh9h6s2d"),
            counting(Sweep, "random random", flop),
        ],
        "SWEEP_OMAHA": [counting(Sweep, "AAKK QQJJ", flop, "omaha")],
        "SWEEP_SUBSET": [
            counting(Sweep, "15% 30%", flop + "9d", "omaha"),
            counting(Sweep, "5% 10%", flop + "9d", "omaha-hilo"),
            counting(Sweep, "2% 5%", flop + "9d", "omaha5"),
        ],
        "LIST_OMAHA": [counting(Sweep, "15% 30%", river, game) for game in ("omaha", "omaha5")],
        "SWEEP_PREFLOP SWEEP_HAND_PREFLOP": [
            counting(Sweep, "5% 10%"),
            counting(Sweep, "30% 50%", dead="2c7hJs"),
            counting(MatchupsLessDead, "5% 10%", dead="2c"),
        ],
        "MULTIWAY_RUNOUT MULTIWAY_PAIR": [
            counting(MultiwaySweep, "AhKh 30% random", flop),
            counting(MultiwaySweep, "AhKh QQ+ 5%", flop),
        ],
        "MULTIWAY_TRIPLE": [
            counting(MultiwaySweep, "10% 15% 30%", flop),
            counting(MultiwaySweep, "10% 10% 15% 30%", river),
        ],
        "DRAWS_TASK LIST_DRAW": [
            counting(StudAndDraw, "AsAd7c4h9d2d8s KhQh9h", game="stud"),
            counting(StudAndDraw, "9s7d5c4h2s random", game="deuce-seven"),
        ],
        "MEET_DRAWS": [
            counting(StudAndDraw, "AsAd7c4h KhQh9h2h 2c3c4c5c 9s8s7s6s 2d3d5d6d", game="draw")
        ],
        "MEET_DRAW": [counting(StudAndDraw, "AsAd7c4h KhQh9h2c", game="stud")],
        "BOTH_BOARDS": [
            counting(TwoBoards, "AhKh 15%", f"{flop}/9d8d3c"),
            counting(TwoBoards, "5% 15%", f"{flop}5c/9d8d3c4s"),
        ],
        "RECORD_DEAL RECORD_SEAT": [counting(DetailedEnumeration, "AhKh QQ+ 5%", flop)],
        "DRAW_FROM_LIST": [dealing("5% 15% 30%"), dealing("30% 30% 30% 30% 30% 30%")],
        "DRAW_OMAHA": [dealing("15% 30%", "omaha"), dealing("30% 30% 50%", "omaha5")],
        "DRAW_CONTESTED CONTESTED_CLAIM": [dealing("TT+ " * 8)],
        "CHAIN_SWEEP": [dealing("15% " * 7, "omaha"), dealing("20% " * 6, "omaha6")],
        "SAMPLE_BOARD SAMPLE_SEAT SAMPLE_GROUP": [sampling("AhKh random"), sampling("5% 15% 30%")],
        "ROW_PREFLOP": [rows("ROW_PREFLOP", 1000, 0, "hand", "hand", "hand")],
        "ROW_POSTFLOP": [rows("ROW_POSTFLOP", 20_000, 3, "hand", "hand")],
        "ROW_ONE_CARD_UP": [
            one_row("ROW_ONE_CARD_UP", "AsKsQdJd9c 2c7cJh9d8h", "Tc", "courchevel")
        ],
        "ROW_TWO_FLOPS": [one_row("ROW_TWO_FLOPS", "AhKh QsQd", f"{flop}/9d8d3c", "holdem")],
        "ROW_TWO_PREFLOP": [one_row("ROW_TWO_PREFLOP", "AsKsQdJd Th9h8c7c", "/", "omaha")],
        "ROW_DRAW": [one_row("ROW_DRAW", "AsAd7c4h9d KhQh9h2c3s", "", "stud", 671_580)],
        "ROW_ONE_RANGE": [rows("ROW_ONE_RANGE", 2000, 3, "hand", "15%")],
        "ROW_WITH_RANGE": [rows("ROW_WITH_RANGE", 50, 0, "hand", "15%", "30%", "50%")],
    }


def fit(names: list[str], group: list[Probe], times: list[float]) -> list[float]:
    """Scale the constants in place. Returns each probe's time over its new estimate."""

    def misses() -> list[float]:
        return [seconds / probe.estimate() for probe, seconds in zip(group, times, strict=True)]

    for _ in range(_ROUNDS):
        scale = geometric_mean(misses())
        for name in names:
            setattr(costs, name, getattr(costs, name) * scale)
    return misses()


def rewritten(source: str) -> str:
    """The text of the costs' module, with the constants as they now stand."""
    return re.sub(r"(?m)^([A-Z_]+) = \S+", lambda m: f"{m[1]} = {getattr(costs, m[1]):.2g}", source)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.calibrate", description=__doc__)
    parser.add_argument("--write", action="store_true", help="put the new figures in the source")
    options = parser.parse_args()
    table = Table("Constant", "Was", "Measured", "Time over estimate", box=box.SIMPLE_HEAD)
    for names, group in probes().items():
        before = {name: getattr(costs, name) for name in names.split()}
        times = [min(timeit.repeat(probe.run, number=1, repeat=4)) for probe in group]
        misses = ", ".join(f"{miss:.2f}" for miss in fit(list(before), group, times))
        for name, was in before.items():
            table.add_row(name, f"{was:.2g}", f"{getattr(costs, name):.2g}", misses)
    Console().print(table)
    if options.write:
        path = Path(costs.__file__)
        path.write_text(rewritten(path.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
