"""The machine that a timing is taken on."""

import os
from collections.abc import Iterator
from contextlib import contextmanager


def machine() -> str:
    # Imported late: a child process's peak memory starts from its parent's size.
    from cpuinfo import get_cpu_info
    from llvmlite.binding import get_host_cpu_name

    from evaluator.compiler.lanes import WIDTH

    brand = get_cpu_info().get("brand_raw", "Unknown CPU")
    return f"{brand} ({get_host_cpu_name()}, {WIDTH * 16}-bit lanes)"


@contextmanager
def on_one_core() -> Iterator[None]:
    """Keep to one core, so that no library's threads can help, or wait for a core to wake.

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
