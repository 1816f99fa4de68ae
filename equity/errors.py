"""What the library raises and warns."""

from evaluator.errors import InputError, quote

__all__ = ["EmptyRange", "InputError", "RangeWarning", "quote"]


class EmptyRange(InputError):
    """Good range text leaves no hand, which on another board it might."""


class RangeWarning(UserWarning):
    """Range text was read in a way that its author should check."""
