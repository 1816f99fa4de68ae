"""Checks on the numbers that callers pass."""

from contextlib import suppress
from decimal import Decimal
from numbers import Real

from equity.errors import InputError, quote


def real(name: str, value: object, low: float, high: float) -> float:
    """`value`, a number or its text, as a float from `low` to `high`."""
    wanted = None
    if isinstance(value, Real | Decimal | str) and not isinstance(value, bool):
        try:
            if low <= float(value) <= high:
                return float(value) + 0.0  # no negative zero
        except (ValueError, OverflowError):
            if isinstance(value, str):
                wanted = "in plain digits, with no unit or comma"
    wanted = wanted or f"from {low:g} to {high:g}"
    raise InputError(f"{name} must be a number {wanted}, not {quote(value)}", name.split()[0])


def whole(name: str, value: object, low: int, high: int, field: str = "") -> int:
    """`value` as an integer from `low` to `high`. `1e6` is whole."""
    if type(value) is int and low <= value <= high:
        return value
    if isinstance(value, Real) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            number: int = int(value)  # type: ignore[call-overload]
            if number == value and low <= number <= high:
                return number
    raise InputError(
        f"{name} must be a whole number from {low} to {high:,}, not {quote(value)}", field or name
    )
