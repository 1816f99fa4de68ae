"""Timing that is fair on a noisy machine."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Any, TypeAlias

Call: TypeAlias = Callable[[], Any]
Progress: TypeAlias = Callable[[float], object]

_UNITS = {"s": 1, "ms": 1e3, "µs": 1e6, "ns": 1e9}


@dataclass(frozen=True)
class SingleUse:
    """A call that spoils its input, so it is made afresh, off the clock, for each run."""

    make: Callable[[], Call]


def best_times(
    *calls: Call | SingleUse,
    seconds: float = 3.0,
    turn: float = 0.05,
    progress: Progress | None = None,
) -> list[tuple[float, Any]]:
    """Each call's best time and its answer. The calls take turns, so that noise meets them all.

    A turn repeats a quick call and takes the mean. A call is done after `seconds` of turns.
    """
    spent = [0.0] * len(calls)
    best: list[tuple[float, Any]] = [(float("inf"), None)] * len(calls)
    while min(spent) < seconds:
        for number, call in enumerate(calls):
            if spent[number] < seconds:
                start = perf_counter()
                mean, answer = _take_turn(call, min(turn, seconds))
                spent[number] += perf_counter() - start
                best[number] = min(best[number][0], mean), answer
                if progress:
                    progress(sum(min(1, own / seconds) for own in spent) / len(calls))
    return best


def _take_turn(call: Call | SingleUse, seconds: float) -> tuple[float, Any]:
    if isinstance(call, SingleUse):
        call, seconds = call.make(), 0
    start, repeats = perf_counter(), 0
    while not repeats or perf_counter() - start < seconds:
        answer = call()
        repeats += 1
    return (perf_counter() - start) / repeats, answer


def readable(seconds: float) -> str:
    rounded = float(f"{seconds:.3g}")  # first, so that 999.7 ns is 1 µs
    unit = next((unit for unit, scale in _UNITS.items() if rounded >= 1 / scale), "ns")
    return f"{rounded * _UNITS[unit]:g} {unit}"


def ratio_text(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 20 else 1}f}x"
