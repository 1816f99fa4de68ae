"""What the library raises and warns."""

from evaluator.errors import InputError, quote

__all__ = ["CountTooLong", "EmptyRange", "InputError", "RangeWarning", "SolverWarning", "quote"]


class CountTooLong(InputError):
    """An exact count was asked for that would pass the limit on time."""

    seconds: float  # the estimate, for one core


class EmptyRange(InputError):
    """Good range text leaves no hand, which on another board it might."""


class RangeWarning(UserWarning):
    """Range text was read in a way that its author should check."""


class SolverWarning(UserWarning):
    """A solution is not quite the one that its author may expect."""
