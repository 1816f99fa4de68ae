"""Short tasks across threads, which is also what gives progress and Ctrl-C."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import chain, islice
from typing import TypeAlias, TypeVar

from equity.errors import InputError, quote
from equity.text.numbers import whole

Progress: TypeAlias = Callable[[float], object]

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASK_SECONDS = 0.004
MAX_THREADS = 1024


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(slots=True)
class Work:
    threads: int | None = None
    progress: Progress | None = None
    done: float = 0.0
    stopped: bool = False

    def map(
        self, run: Callable[[Task], Outcome], tasks: Iterable[Task], most: int = MAX_THREADS
    ) -> Iterator[Outcome]:
        """Outcomes in the order of the tasks, so that sums do not depend on the threads.

        No more than the `most` tasks run at once.
        """
        tasks = iter(tasks)
        # The first task may compile, which Ctrl-C interrupts only in the calling thread.
        yield from map(run, islice(tasks, 1))
        ahead = list(islice(tasks, 2))
        if len(ahead) < 2 or (threads := min(self.threads or most, most, all_cores())) == 1:
            yield from map(run, chain(ahead, tasks))
            return
        with ThreadPoolExecutor(threads) as pool:
            try:
                yield from in_order(
                    lambda task: pool.submit(run, task), chain(ahead, tasks), 2 * threads
                )
            except BaseException:
                self.stopped = True
                pool.shutdown(cancel_futures=True)
                raise

    def each(
        self, run: Callable[[Task], Outcome], tasks: Sequence[Task], most: int = MAX_THREADS
    ) -> Iterator[Outcome]:
        """`map` for tasks of equal length, which reports its own progress."""
        for done, outcome in enumerate(self.map(run, tasks, most), 1):
            yield outcome
            self.report(done / len(tasks))

    def part(self, done: int, parts: int) -> "Work":
        """The work of one of some equal parts, after so many are done."""
        return Work(self.threads, self.progress and (lambda own: self.report((done + own) / parts)))

    def watch(self, done: float) -> None:
        """The progress function of work inside a task, which ends when the whole is stopped."""
        if self.stopped:
            raise CancelledError

    def report(self, done: float) -> None:
        """Pass on an estimate of the fraction done. It never falls, and 1 is kept for the end."""
        if self.progress:
            self.done = max(self.done, min(done, 0.999))
            self.progress(self.done)


def check_work(threads: int | None, progress: Progress | None) -> Work:
    if progress is not None and not callable(progress):
        raise InputError(f"progress must be a function, not {quote(progress)}")
    return Work(None if threads is None else whole("threads", threads, 1, MAX_THREADS), progress)


def in_order(
    submit: Callable[[Task], Future[Outcome]], tasks: Iterable[Task], ahead: int
) -> Iterator[Outcome]:
    """The tasks' outcomes in order. At most `ahead` tasks are submitted past the one awaited."""
    running: deque[Future[Outcome]] = deque()
    for task in tasks:
        running.append(submit(task))
        if len(running) > ahead:
            yield running.popleft().result()
    while running:
        yield running.popleft().result()


def slices(stop: int, seconds_each: float, first: int = 0, least: int = 1) -> Iterator[slice]:
    """Cut the items from `first` up to `stop` into tasks."""
    size = max(least, int(TASK_SECONDS / seconds_each))
    return (slice(start, min(start + size, stop)) for start in range(first, stop, size))
