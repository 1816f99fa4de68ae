"""Wording that the jobs and the fronts share."""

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
    """To the cent, or to three digits where that is finer. What is left of rounding is 0."""
    if abs(value) < 5e-7:
        return "0.00"
    return f"{value:{sign},.{min(max(2, 2 - floor(log10(abs(value)))), 6)}f}"
