"""Time the engine on this machine, and scale the constants of `equity.engine.costs` to fit.

Each group of constants is scaled as one, until its estimates match its probes' times on average.
"""

import argparse
import re
import timeit
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any, NamedTuple

from rich import box
from rich.console import Console
from rich.table import Table

from equity import calculate_many
from equity.engine import Request, Work, costs
from equity.engine.exact.detailed_enumeration import DetailedEnumeration
from equity.engine.exact.enumeration import Enumeration
from equity.engine.exact.sweep import Sweep
from equity.engine.recording import Recorder
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.sampling.sampler import Sampler
from equity.engine.seats import AnySeat, take_seats
from equity.spot import Spot, read_spot
from evaluator.games import GAMES

_BLOCKS = 200
_ROUNDS = 20  # of scaling, since an estimate has other groups' constants in it too


class Probe(NamedTuple):
    run: Callable[[], object]
    estimate: Callable[[], float]  # by the constants as they then stand


def _seated(players: str, board: str, game: str) -> tuple[Spot, list[AnySeat]]:
    spot = read_spot(players.split(), board, "", GAMES[game])
    return spot, take_seats(spot)


def counting(method: Any, players: str, board: str = "", game: str = "holdem") -> Probe:
    spot, seats = _seated(players, board, game)
    made = method(spot, seats)
    if method is DetailedEnumeration:
        run = partial(made.details, Work(1), Recorder(spot, seats))
    else:
        run = partial(made.totals, Work(1))
    return Probe(run, lambda: method(spot, seats).seconds)


def searching(players: str) -> Probe:
    """The part of an enumeration that finds the deals."""
    spot, seats = _seated(players, "Kc7h2s9d9c", "holdem")

    def estimate() -> float:
        made = Enumeration(spot, seats)
        return made.seconds - made.count * made.seconds_each

    found = Enumeration(spot, seats)
    return Probe(lambda: sum(1 for _ in found.deals()), estimate)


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
        return now.block_seconds * deals / (BLOCK * now.boards)

    return Probe(partial(sampler.totals, Request("auto", deals, None, 0), Work(1)), estimate)


def rows(constant: str, count: int, *cells: str) -> Probe:
    table = {f"p{seat}": [cell] * count for seat, cell in enumerate(cells[1:], 1)}
    run = partial(calculate_many, table | {"board": [cells[0]] * count}, threads=1)
    return Probe(run, lambda: getattr(costs, constant) * count)


def probes() -> dict[str, list[Probe]]:
    """By the constants that they judge. A group may rely on those before it."""
    flop, omaha = "Kc7h2s", "AsKsQdJd AAKK"
    return {
        "TRY_HAND EXTEND_DEAL": [searching("random random"), searching("15% 15% 10%")],
        "BOARD SCORE_TWO_CARDS": [
            counting(Enumeration, "AhKh QQ+ JJ+"),
            counting(Enumeration, "AhKh 5% 15%", flop),
        ],
        "SCORE_OMAHA": [counting(Enumeration, omaha, "", "omaha")],
        "SCORE_LOW": [counting(Enumeration, omaha, "", "omaha-hilo")],
        "SWEEP_POSTFLOP SWEEP_PREFLOP SWEEP_HAND": [
            counting(Sweep, "15% 30%", flop),
            counting(Sweep, "random random", flop),
            counting(Sweep, "5% 10%"),
        ],
        "RECORD_DEAL RECORD_SEAT": [counting(DetailedEnumeration, "AhKh QQ+ 5%", flop)],
        "DRAW_FROM_LIST": [dealing("5% 15% 30%"), dealing("30% 30% 30% 30% 30% 30%")],
        "DRAW_OMAHA": [dealing("15% 30%", "omaha"), dealing("30% 30% 50%", "omaha5")],
        "DRAW_CONTESTED CONTESTED_CLAIM": [dealing("TT+ " * 8)],
        "SAMPLE_BOARD SAMPLE_SEAT SAMPLE_RANGE": [sampling("AhKh random"), sampling("5% 15% 30%")],
        "ROW_PREFLOP": [rows("ROW_PREFLOP", 1000, "", "AhKh", "QsQd", "7c6c")],
        "ROW_POSTFLOP": [rows("ROW_POSTFLOP", 50_000, flop, "AhKh", "QsQd")],
        "ROW_WITH_RANGE": [rows("ROW_WITH_RANGE", 50, "", "AhKh", "15%", "30%")],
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
