"""Discounted counterfactual regret minimisation, until the strategies are accurate enough."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from equity.engine import Work
from equity.solver.kernels.records import EXPLOIT, FOLLOW, LEARN, Job
from equity.solver.setup import Setup
from equity.solver.walker import Walker

_FIRST_CHECK = 16
_USUAL = 200  # iterations, for the progress before that check


class Reached(NamedTuple):
    ev: tuple[float, float]
    exploitability: float
    iterations: int


def _jobs(iteration: int) -> list[Job]:
    """The players learn in turn, and the average weighs an iteration by its cube."""
    age = (iteration - 1) ** 1.5
    return [Job(hero, LEARN, iteration**3, age / (age + 1), 0.5) for hero in (0, 1)]


def total_weight(iterations: int) -> int:
    return (iterations * (iterations + 1) // 2) ** 2


@dataclass
class Judge:
    """Measures the average strategies, which must not change meanwhile."""

    walker: Walker
    setup: Setup
    tick: Callable[[int], object]
    weight: float = 1.0

    def _ev(self, hero: int, mode: int) -> float:
        self.walker.run([Job(hero, mode, self.weight)], self.tick)
        return self.walker.ev(hero)

    @cached_property
    def evs(self) -> tuple[float, float]:
        oop = self._ev(0, FOLLOW)
        return oop, self._ev(1, FOLLOW) if self.setup.rake else self.setup.pot - oop

    def exploitability(self) -> float:
        best = self._ev(0, EXPLOIT) + self._ev(1, EXPLOIT)
        both = sum(self.evs) if self.setup.rake else self.setup.pot
        return max(best - both, 0.0) / 2 / self.setup.pot


def learn(walker: Walker, setup: Setup, accuracy: float, most: int, work: Work) -> Reached:
    """A check costs about an iteration, so each waits until it has a chance to pass."""
    done, check, expected = 0, min(_FIRST_CHECK, most), min(_USUAL, most)

    def learning(walks: int) -> None:
        work.report((done + (walks + 0.5) / 2) / (max(expected, check) + 1))

    def checking(walks: int) -> None:
        work.report(work.done)

    while True:
        walker.run([job for at in range(done, check) for job in _jobs(at + 1)], learning)
        judge = Judge(walker, setup, checking, total_weight(check))
        if (gap := judge.exploitability()) <= accuracy or check == most:
            return Reached(judge.evs, gap, check)
        # The gap falls about as the iterations to the power of -1.5, and seldom faster than -2.
        done, short = check, gap / max(accuracy, 1e-9)
        expected = min(round(done * short ** (1 / 1.5)), most)
        wait = min(round(done * short**0.5) - done, 40 + done // 16)
        check = min(done + max(wait, 2 + done // 25), most)
