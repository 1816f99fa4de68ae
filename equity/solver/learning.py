"""Discounted counterfactual regret minimisation, until the strategies are accurate enough."""

from collections.abc import Callable
from typing import NamedTuple

from equity.engine import Work
from equity.solver.kernels.records import EXPLOIT, FOLLOW, LEARN, Job
from equity.solver.setup import Setup
from equity.solver.walker import Walker

_FIRST_CHECK = 16
_USUAL = 200  # iterations, for the progress before that check
_GOLDEN = (5**0.5 - 1) / 2


class Reached(NamedTuple):
    ev: tuple[float, float]
    exploitability: float
    iterations: int


def _jobs(iteration: int) -> list[Job]:
    """The players learn in turn, and the average weighs an iteration by its third power."""
    age = (iteration - 1) ** 1.5
    weight = 1 - (1 - 1 / iteration) ** 4
    # Rounding at a different point each time keeps the 16-bit average free of bias.
    rounding = 0.005 + 0.99 * (iteration * _GOLDEN % 1)
    return [Job(hero, LEARN, age / (age + 1), 0.5, weight, rounding) for hero in (0, 1)]


def _ev(walker: Walker, hero: int, mode: int, tick: Callable[[int], object]) -> float:
    walker.run([Job(hero, mode)], tick)
    return walker.ev(hero)


def evs(walker: Walker, setup: Setup, tick: Callable[[int], object]) -> tuple[float, float]:
    oop = _ev(walker, 0, FOLLOW, tick)
    return oop, _ev(walker, 1, FOLLOW, tick) if setup.rake else setup.pot - oop


def exploitability(walker: Walker, setup: Setup, tick: Callable[[int], object]) -> float:
    best = _ev(walker, 0, EXPLOIT, tick) + _ev(walker, 1, EXPLOIT, tick)
    both = sum(evs(walker, setup, tick)) if setup.rake else setup.pot
    return max(best - both, 0.0) / 2 / setup.pot


def learn(walker: Walker, setup: Setup, accuracy: float, most: int, work: Work) -> Reached:
    """A check costs about an iteration, so each waits until it has a chance to pass."""
    done, check, expected = 0, min(_FIRST_CHECK, most), min(_USUAL, most)

    def learning(walks: int) -> None:
        work.report((done + (walks + 0.5) / 2) / (max(expected, check) + 1))

    def checking(walks: int) -> None:
        work.report(work.done)

    while True:
        walker.run([job for at in range(done, check) for job in _jobs(at + 1)], learning)
        if (gap := exploitability(walker, setup, checking)) <= accuracy or check == most:
            return Reached(evs(walker, setup, checking), gap, check)
        # The gap falls about as the iterations to the power of -1.5, and seldom faster than -2.
        done, short = check, gap / max(accuracy, 1e-9)
        expected = min(round(done * short ** (1 / 1.5)), most)
        wait = min(round(done * short**0.5) - done, 40 + done // 16)
        check = min(done + max(wait, 2 + done // 25), most)
