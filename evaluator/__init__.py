"""Cards in, hand strength out. Ranks are treys' ranks: 1 is a royal flush, 7462 the worst hand."""

from typing import TYPE_CHECKING

from evaluator.cards import format_cards, from_treys, parse_cards, to_treys
from evaluator.errors import InputError
from evaluator.lazy import on_first_use
from evaluator.rules import NO_LOW

if TYPE_CHECKING:
    from evaluator.hands import evaluate, evaluate_low, evaluate_low_many, evaluate_many
    from evaluator.naming import category, describe
else:
    __getattr__, __dir__ = on_first_use(
        globals(),
        hands=["evaluate", "evaluate_low", "evaluate_low_many", "evaluate_many"],
        naming=["category", "describe"],
    )

__all__ = [
    "NO_LOW",
    "InputError",
    "category",
    "describe",
    "evaluate",
    "evaluate_low",
    "evaluate_low_many",
    "evaluate_many",
    "format_cards",
    "from_treys",
    "parse_cards",
    "to_treys",
]
