"""Walk a tree from one decision, with the next cards shared among threads."""

from collections.abc import Callable, Container, Sequence
from concurrent.futures import ThreadPoolExecutor
from math import isqrt
from typing import Any, Self

import numpy as np

from equity.engine import all_cores
from equity.ranges.combos import COUNT
from equity.solver.kernels.program import Route
from equity.solver.kernels.records import BY_CARD, Job, Rooms, Tables
from equity.solver.kernels.streets import CLOSE, DEAL, OPEN, walk
from equity.solver.setup import Floats, Setup, unblocked
from equity.solver.strategies import zeros
from equity.solver.tree import Decision

_IN_A_CALL = 30_000_000  # frequencies, or some 30 ms between chances for Ctrl-C
# Waking a thread for a walk costs as much as this many. The best number of threads is thus a root.
_WORTH_A_THREAD = 50_000


class Walker:
    """A context manager, which owns the threads. `weights` are the ranges at the decision."""

    def __init__(
        self,
        setup: Setup,
        tables: Tables,
        root: Decision,
        number: int,
        weights: Floats,
        threads: int | None = None,
        locked: Container[Decision] = (),
        heroes: Sequence[int] = (0, 1),
    ) -> None:
        self._tables, self._number, self._pot = tables, number, setup.pot
        self._stride = stride = tables.hands.shape[2]
        self._route = route = Route(root, setup, locked, stride, heroes)
        self._combos = tables.hands[number]["combo"]
        self._weights = weights / np.maximum(weights.max(axis=1, keepdims=True), 1e-300)
        self.met = [unblocked(row) for row in self._weights[::-1]]
        self.all_met = self._weights.sum(axis=1)[::-1]

        first, stop = tables.runouts[number]["next"].tolist()
        self._cards, size = stop - first, 2 * len(tables.strategies) + tables.hands.size
        self._at_once = max(1, _IN_A_CALL * max(self._cards, 1) // size)  # cards, or else jobs
        worth = min(self._cards, isqrt(size // _WORTH_A_THREAD))
        self._threads = max(1, min(threads or worth, worth, all_cores()))
        self._pool = ThreadPoolExecutor(self._threads)
        self._is_stopped = False
        street = root.point.street
        dealt, later = (8 * stride * route.blocks.get(one, 0) for one in (street, street + 1))
        self._rooms = Rooms(
            zeros(self._threads, route.rows * stride + BY_CARD),
            zeros(2, stride),
            zeros(1 + self._cards, dealt),
            zeros(self._threads, 2, later),
            np.zeros(1, np.int64),
        )
        padded = np.column_stack([self._weights, np.zeros(2)])
        self._rooms.reaches[:] = np.take_along_axis(padded, self._combos, axis=1)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self._is_stopped = True
        self._pool.shutdown()

    def run(self, jobs: Sequence[Job], tick: Callable[[int], object] = lambda done: None) -> None:
        """`tick` is told every so often how many of the jobs are done. It may raise."""
        rows = np.array(jobs, np.float32)
        if not self._cards:
            for done in range(0, len(rows), self._at_once):
                self._walk(rows[done : done + self._at_once], OPEN)
                tick(min(done + self._at_once, len(rows)))
            return
        for done in range(len(rows)):
            job = rows[done : done + 1]
            self._walk(job, OPEN)
            helpers = [self._pool.submit(self._help, job, one) for one in range(1, self._threads)]
            while not self._walk(job, DEAL):
                tick(done)
            for helper in helpers:
                helper.result()
            self._walk(job, CLOSE)
            tick(done + 1)

    def _walk(self, jobs: Any, stage: int, thread: int = 0) -> bool:
        program, rooms = self._route.program, self._rooms
        return walk(self._tables, program, rooms, jobs, self._number, stage, thread, self._at_once)

    def _help(self, job: Any, thread: int) -> None:
        while not (self._is_stopped or self._walk(job, DEAL, thread)):
            pass

    def _row(self, row: int, hero: int) -> Floats:
        """By combo, and in chips."""
        found = np.zeros(COUNT + 1)
        found[self._combos[hero]] = self._rooms.rooms[0, row * self._stride :][: self._stride]
        return found[:COUNT] * self._pot

    def ev(self, hero: int) -> float:
        """The hero's, in the walk just made."""
        values, weights = self._row(self._route.values[hero], hero), self._weights[hero]
        return float((values * weights).sum() / (self.met[hero] * weights).sum())

    def action_values(self, hero: int) -> Floats:
        """[action, combo] at the hero's first decision. Divided by `met`, they are EVs."""
        return np.array([self._row(row, hero) for row in self._route.actions])
