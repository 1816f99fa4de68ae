"""Timing that is fair on a noisy machine."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from time import perf_counter
from typing import Any, TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

Item = TypeVar("Item")


def machine() -> str:
    # Imported late: a child process's peak memory starts from its parent's size.
    from cpuinfo import get_cpu_info
    from llvmlite.binding import get_host_cpu_name

    from evaluator.compiler.lanes import WIDTH

    return f"{get_cpu_info().get('brand_raw')} ({get_host_cpu_name()}, {WIDTH * 16}-bit lanes)"


def print_table(titles: list[str], rows: Iterable[Iterable[str]]) -> None:
    """Print figures as Markdown."""
    table = Table(*titles, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    Console(width=160, highlight=False).print(table)


@contextmanager
def on_one_core() -> Iterator[None]:
    """So that no library's own threads can help, or wait for another core to wake.

    Child processes inherit it. It does nothing where the system has no such setting.
    """
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def with_progress(items: list[Item]) -> Iterable[Item]:
    return track(items, "Racing", console=Console(stderr=True), transient=True, auto_refresh=False)


def best_times(
    *calls: Callable[[], Any], seconds: float = 3.0, turn: float = 0.05
) -> list[tuple[float, Any]]:
    """Each call's best time and its answer. The calls take turns, so that noise meets them all.

    A turn repeats a quick call and takes the mean. A call is done after `seconds` of turns.
    """
    spent = [0.0] * len(calls)
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(calls)
    while min(spent) < seconds:
        for number, call in enumerate(calls):
            if spent[number] < seconds:
                start, repeats = perf_counter(), 0
                while not repeats or perf_counter() - start < turn:
                    answer = call()
                    repeats += 1
                elapsed = perf_counter() - start
                spent[number] += elapsed
                best[number] = min(best[number][0], elapsed / repeats), answer
    return best


def readable(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def ratio_text(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 20 else 1}f}x"
