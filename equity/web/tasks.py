"""Run a request's work in a thread, for as long as it is wanted and no longer than the limit."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from equity.engine import Progress
from equity.errors import InputError
from equity.text.fronts import FRONT
from equity.text.wording import duration

Outcome = TypeVar("Outcome")

MAX_SECONDS = 60
MAX_LONG = 8  # at once, so that threads are always left for short work
_SHORT_SECONDS = 1.0
_long_places = threading.BoundedSemaphore(MAX_LONG)
# These are not the framework's threads, which the page's files need.
_threads = ThreadPoolExecutor(4 * MAX_LONG, initializer=FRONT.set, initargs=("page",))


class _Watch:
    """A progress function that raises to stop the work."""

    def __init__(self, counting: bool, limit: float) -> None:
        self.counting, self.limit = counting, limit
        self.wanted, self.is_long, self.started, self.done = True, False, 0.0, 0.0

    def __call__(self, done: float) -> None:
        if not self.wanted:
            raise CancelledError
        if not 0 < done < 1:
            return
        # From the first progress, which follows compiling.
        self.started = self.started or time.monotonic()
        spent, self.done = time.monotonic() - self.started, done
        # A count goes at an even pace, so its first seconds tell if it has no chance.
        if self.counting and spent > MAX_SECONDS / 20 and spent / done > 2 * MAX_SECONDS:
            raise too_long_to_count(f"about {duration(spent / done)}")
        if spent > self.limit:
            reason = (
                f"this takes over {self.limit:,} seconds: ask for less, or use the command line"
            )
            raise HTTPException(422, reason)
        if spent > _SHORT_SECONDS and not self.is_long:
            self.is_long = _long_places.acquire(blocking=False)
            if not self.is_long:
                raise HTTPException(429, f"{MAX_LONG} long calculations are already running")

    def run(self, work: Callable[[Progress], Outcome]) -> Outcome:
        try:
            return work(self)
        finally:
            if self.is_long:
                _long_places.release()


_at_work: dict[_Watch, str] = {}  # with the name that the page gave each request


def progress_by_name() -> dict[str, float]:
    return {name: watch.done for watch, name in _at_work.items() if name}


def too_long_to_count(estimate: str) -> InputError:
    return InputError(
        f"counting every deal would take {estimate}, and the server's limit is {MAX_SECONDS} "
        "seconds: choose the automatic method or Monte Carlo",
        "method",
    )


async def while_wanted(
    request: Request,
    work: Callable[[Progress], Outcome],
    counting: bool = False,
    limit: float | None = None,
) -> Outcome:
    """`work` is given a progress function. Raises ClientDisconnect as soon as nobody waits."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    watch = _Watch(counting, limit or MAX_SECONDS)
    _at_work[watch] = request.headers.get("x-question", "")
    gone: asyncio.Future[Any] = asyncio.create_task(hang_up())
    outcome = asyncio.wrap_future(_threads.submit(watch.run, work))
    try:
        await asyncio.wait([outcome, gone], return_when=asyncio.FIRST_COMPLETED)
        if not outcome.done():
            raise ClientDisconnect
        return outcome.result()
    finally:
        watch.wanted = False
        del _at_work[watch]
        gone.cancel()
        outcome.cancel()
        del outcome  # or an error and this frame would keep each other, and the ranges, alive
