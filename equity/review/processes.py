"""Share tasks between this process and others, with the outcomes in the order of the tasks."""

import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing import resource_tracker
from typing import Any, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_AHEAD = 3  # tasks for each helper, so that none waits for this process to feed it
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Crew:
    """Tasks must be pure. One that a helper fails, or cannot be given, is run here instead."""

    def __init__(self, helpers: int) -> None:
        self._room, self._pool = _AHEAD * helpers, None
        if helpers:
            import loky  # its processes never import the caller's `__main__`

            with suppress(OSError, AssertionError, NotImplementedError):  # none may be started
                self._pool = loky.ProcessPoolExecutor(helpers, timeout=10, env=_ONE_THREAD)
                with _deaf_to_ctrl_c():
                    self._pool.submit(int)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(kill_workers=True)

    def map(self, run: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        def outcome(task: Task, future: Future[Outcome]) -> Outcome:
            return run(task) if future.exception() else future.result()

        queue = deque[tuple[Task, Future[Outcome]]]()
        for task in tasks:
            is_full = sum(not future.done() for _, future in queue) >= self._room
            if is_full or not (future := self._send(partial(run, task))):
                future = Future()
                future.set_result(run(task))
            queue.append((task, future))
            while queue and queue[0][1].done():
                yield outcome(*queue.popleft())
        while queue:
            yield outcome(*queue.popleft())

    def _send(self, work: Callable[[], Outcome]) -> Any:
        with suppress(RuntimeError, OSError, AssertionError):
            return self._pool and self._pool.submit(work)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A terminal sends it to the helpers too, but it is for this process to stop them."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    resource_tracker.ensure_running()  # which would undo the mask that the helpers inherit
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
