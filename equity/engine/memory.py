"""How much memory one job may take."""

import os
from contextlib import suppress
from pathlib import Path

from equity.errors import InputError
from equity.spot.spot import Spot

_CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"
_USABLE = 0.8  # of all the memory


def usable_memory() -> float:
    """In bytes. Linux grants larger arrays, and then kills the process."""
    limits = [float("inf")]
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES"))
    for file in _CONTAINER_LIMITS:
        with suppress(OSError, ValueError):
            limits.append(int(Path(file).read_bytes()))
    return _USABLE * min(limits)


def check_combos_fit(spot: Spot, each: int) -> None:
    """For a job that takes so many bytes for `each` combo of the spot's ranges."""
    combos = sum(len(hands) for hands in spot.players if not isinstance(hands, int))
    if combos * each > (room := usable_memory()):
        raise InputError(
            f"these ranges have {combos:,} combos, and this machine has the memory to list "
            f"{room // each:,.0f}",
            "players",
        )
