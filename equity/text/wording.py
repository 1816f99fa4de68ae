"""Wording that the jobs and the fronts share."""

from collections.abc import Iterable
from math import floor, log10


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def ordinal(number: int) -> str:
    last = 0 if number % 100 in (11, 12, 13) else number % 10
    return f"{number:,}{('th', 'st', 'nd', 'rd')[last if last < 4 else 0]}"


def listed(items: list[str], most: int) -> str:
    """`a, b and 3 more`."""
    more = len(items) - most
    return ", ".join(items[:most]) + f" and {more:,} more" * (more > 0)


def prize_text(value: float, sign: str = "") -> str:
    """An amount to the cent, or to three digits where that is finer. A rounding error prints 0."""
    if abs(value) < 5e-7:
        return "0.00"
    return f"{value:{sign},.{min(max(2, 2 - floor(log10(abs(value)))), 6)}f}"


def payout_text(prizes: Iterable[float]) -> str:
    """As it would be typed."""
    return " ".join(f"{prize:.12g}" for prize in prizes)


def duration(seconds: float) -> str:
    """A long time, in minutes or the largest unit that it has two of."""
    for unit, length in ("years", 31_557_600), ("days", 86_400), ("hours", 3_600):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds / 60:.3g} minutes"


def bytes_text(size: float) -> str:
    return f"{size / 1e6:,.0f} MB" if size < 1e9 else f"{size / 1e9:,.1f} GB"
