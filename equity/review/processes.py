"""Share tasks between this process and others, with the outcomes in the order of the tasks."""

import gc
import io
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from decimal import Decimal
from functools import lru_cache
from multiprocessing import resource_tracker
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import astuple

from equity.betting.moves import Move
from equity.engine import all_cores
from equity.histories.hand import Table, exact_amount
from equity.judging.plays import Price
from equity.reads.entries import Entry
from equity.text.numbers import whole

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

MAX_PROCESSES = 64
_USUAL_MOST = 8  # any more would only wait for the first, which reads the files
_BYTES_EACH = 3_000_000  # a helper takes as long to start as these take to review
_AHEAD = 3  # tasks for each helper, so that none waits for this process to feed it
_FEEDER_SECONDS = 0.25  # it never ends if it was writing to a helper that is now killed
_ALIKE = Move, Table, Entry, Price
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def helpers_for(size: int, processes: int | None) -> int:
    """How many to start for so many bytes of hands, unless the user has said."""
    if processes is None:
        processes = min(all_cores(), _USUAL_MOST, 1 + size // _BYTES_EACH)
    return whole("processes", processes, 1, MAX_PROCESSES) - 1


@contextmanager
def hired(helpers: int) -> Iterator["Crew"]:
    """The collector waits meanwhile, since a review leaves no cycles and Numba is long to walk."""
    with ExitStack() as after:
        if gc.isenabled():
            after.callback(gc.enable)
            gc.disable()
        pool = None
        if helpers:
            import loky  # its processes never import the caller's `__main__`

            with suppress(OSError, AssertionError, NotImplementedError):  # none may be started
                pool = loky.ProcessPoolExecutor(
                    helpers, initializer=_serve, initargs=(os.getpid(),), env=_ONE_THREAD
                )
                after.callback(_dismiss, pool, set(threading.enumerate()))
                with _deaf_to_ctrl_c():
                    pool.submit(int)
        yield Crew(pool, _AHEAD * helpers)


class Crew(NamedTuple):
    """Tasks must be pure. One that a helper fails, or cannot be given, is run here instead."""

    pool: Any
    room: int  # for tasks that are sent and not yet done

    def map(self, run: Callable[[Task], Outcome], tasks: Iterable[Task]) -> Iterator[Outcome]:
        queue = deque[tuple[Future[bytes] | None, Any]]()  # with its task, or else its outcome

        def oldest() -> Any:
            sent, value = queue.popleft()
            if not sent:
                return value
            return run(value) if sent.exception() else pickle.loads(sent.result())

        for task in tasks:
            busy = sum(not sent.done() for sent, _ in queue if sent)
            sent = self._send(run, task) if busy < self.room else None
            queue.append((sent, task if sent else run(task)))
            while queue and (not (first := queue[0][0]) or first.done()):
                yield oldest()
        while queue:
            yield oldest()

    def _send(self, run: Callable[[Task], object], task: Task) -> Any:
        with suppress(RuntimeError, OSError, AssertionError):
            return self.pool and self.pool.submit(_help, _packed((run, task)))


def _dismiss(pool: Any, older: set[threading.Thread]) -> None:
    """Loky leaves a thread to free its locks, and warns of a leak if Python exits meanwhile."""
    pool.shutdown(kill_workers=True)
    for thread in set(threading.enumerate()) - older:
        if thread.name == "QueueFeederThread":
            thread.join(_FEEDER_SECONDS)


def _serve(first: int) -> None:
    """A helper ends with the first process, even if that is killed."""
    import psutil

    def follow() -> None:
        with suppress(psutil.Error):
            psutil.Process(first).wait()
        os._exit(1)

    gc.disable()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()


def _help(packed: bytes) -> bytes:
    run, task = pickle.loads(packed)
    return _packed(run(task))


def _packed(value: object) -> bytes:
    """What many hands have alike comes out as one object, whichever task it was in."""
    pickler = pickle.Pickler(stream := io.BytesIO(), pickle.HIGHEST_PROTOCOL)
    pickler.dispatch_table = {
        Decimal: lambda amount: (exact_amount, (str(amount),)),
        **dict.fromkeys(_ALIKE, lambda one: (_remade, (type(one), *astuple(one)))),
    }
    pickler.dump(value)
    return stream.getvalue()


@lru_cache(maxsize=1 << 14)
def _remade(kind: Callable[..., object], *fields: object) -> object:
    return kind(*fields)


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
