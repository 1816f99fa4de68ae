"""Cards in, hand strength out. Ranks are treys' ranks: 1 is a royal flush, 7462 the worst hand."""

from typing import TYPE_CHECKING

from evaluator.cards import format_cards, parse_cards
from evaluator.errors import InputError
from evaluator.lazy import on_first_use
from evaluator.rules import NO_LOW

if TYPE_CHECKING:
    from evaluator.many_hands import evaluate_low_many, evaluate_many
    from evaluator.naming import category, describe
    from evaluator.one_hand.in_python import evaluate, evaluate_low
    from evaluator.treys_cards import from_treys, to_treys
    from evaluator.treys_evaluators import Evaluator, PLOEvaluator
else:
    __getattr__, __dir__ = on_first_use(
        globals(),
        {
            "many_hands": ["evaluate_low_many", "evaluate_many"],
            "naming": ["describe"],
            "one_hand.in_numba": ["category", "evaluate", "evaluate_low"],
            "treys_cards": ["from_treys", "to_treys"],
            "treys_evaluators": ["Evaluator", "PLOEvaluator"],
        },
    )

__all__ = [
    "NO_LOW",
    "Evaluator",
    "InputError",
    "PLOEvaluator",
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
