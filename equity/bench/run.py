"""Check every evaluator, then race those that are right."""

import platform
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from importlib.util import find_spec
from typing import TypeAlias

import numpy as np

from equity.bench.answers import ask, refusing
from equity.bench.checking import check
from equity.bench.entrant import Entrant
from equity.bench.hands import SEED, Hands, hands_of_every_kind, random_hands
from equity.bench.libraries import OURS, PEERS, ours, version
from equity.bench.machine import machine, on_one_core
from equity.bench.muting import muted
from equity.bench.race import Runner, enter, run_race
from equity.bench.result import Bench, Failure
from equity.bench.timing import Progress
from equity.bench.users import entrants_for
from equity.errors import InputError

# Opens a step of the work, given its title.
Stage: TypeAlias = Callable[[str], AbstractContextManager[Progress | None]]


def run_bench(evaluators: list[tuple[str, str]], count: int, seconds: float, stage: Stage) -> Bench:
    """`evaluators` has the name of each of the user's functions, and the form of cards it takes.

    There is no race if all of them are wrong.
    """
    bench = Bench(machine(), platform.python_version(), count, SEED)
    hands = random_hands(count)
    with on_one_core(), muted():
        users = [entrants_for(name, takes) for name, takes in evaluators]
        try:
            runners = [runner for own in users for runner in _qualify(own, hands, bench, stage)]
        except InputError as error:
            raise InputError(f"{error} (for other forms of cards, see --takes)") from None
        if runners or not users:
            runners += _libraries(hands, bench, stage)
            with stage("Racing one hand at a time") as progress:
                bench.single = run_race("single", runners, seconds, progress)
            with stage("Racing in bulk") as progress:
                bench.bulk = run_race("bulk", runners, seconds, progress)
    return bench


def _libraries(hands: Hands, bench: Bench, stage: Stage) -> Iterator[Runner]:
    bench.versions[OURS] = version(OURS)
    yield from _qualify(ours(), hands, bench, stage)
    for library, make in PEERS.items():
        if not find_spec(library):
            bench.not_installed.append(library)
            continue
        bench.versions[library] = version(library)
        try:
            with refusing(f"cannot load {library}"):
                entrant = make()
            yield from _qualify([entrant], hands, bench, stage)
        except InputError as error:
            bench.failed.append(Failure(library, str(error)))


def _qualify(entrants: list[Entrant], hands: Hands, bench: Bench, stage: Stage) -> list[Runner]:
    """Check one evaluator's calls, which also warms them. None runs if one is wrong."""
    tests, runners = np.vstack([hands_of_every_kind(), hands]), []
    for entrant in entrants:
        with stage("Checking") as progress:
            answers, seconds_per_hand = ask(entrant, tests, progress)
            bench.checks.append(check(entrant, tests[: len(answers)], answers))
        if bench.checks[-1].counter_example:
            return []
        runners.append(enter(entrant, hands, seconds_per_hand))
    return runners
