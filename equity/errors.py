"""What the library raises and warns."""

from evaluator.errors import InputError, quote

__all__ = ["InputError", "RangeWarning", "quote"]


class RangeWarning(UserWarning):
    """Range text was read in a way that its author should check."""
