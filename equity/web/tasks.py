"""Run a request's work in a thread, for as long as it is wanted and no longer than the limit."""

import asyncio
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request

from equity.engine.work import Progress

Outcome = TypeVar("Outcome")

MAX_SECONDS = 60
MAX_LONG = 8  # at once, so that threads are always left for short work
_SHORT_SECONDS = 1.0
_long_places = threading.BoundedSemaphore(MAX_LONG)
closing = threading.Event()  # set when the server is asked to stop


async def while_wanted(request: Request, work: Callable[[Progress], Outcome]) -> Outcome:
    """`work` is given a progress function, which raises to stop it."""

    async def hang_up() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    gone, started, is_long = asyncio.create_task(hang_up()), None, False

    def check(done: float) -> None:
        nonlocal started, is_long
        started = started or time.monotonic()  # from the first report, which follows compiling
        spent = time.monotonic() - started
        if gone.done() or closing.is_set():
            raise HTTPException(499, "the question was withdrawn")
        if done < 1 and spent > MAX_SECONDS:
            reason = f"this takes over {MAX_SECONDS} seconds: ask for less, or use the command line"
            raise HTTPException(422, reason)
        if done < 1 and spent > _SHORT_SECONDS and not is_long:
            if not (is_long := _long_places.acquire(blocking=False)):
                raise HTTPException(429, f"{MAX_LONG} long calculations are already running")
            cleanup.callback(_long_places.release)

    with ExitStack() as cleanup:
        cleanup.callback(gone.cancel)
        return await run_in_threadpool(work, check)
