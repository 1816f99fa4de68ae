"""A player's weights across many boards. Text such as `top pair+` differs from one to the next."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from equity.errors import EmptyRange
from equity.ranges import Range, read_range, saved
from equity.ranges.combos import CLASSES, COUNT, flags
from equity.ranges.given_ranges import as_range, is_hand, named
from equity.ranges.given_weights import Weights, combo_weights
from equity.ranges.notation.formulas import narrows, read_formula
from equity.ranges.reading import street_sizes
from equity.ranges.rescaling import fit_together
from evaluator.games import Game


class RangeOnBoards:
    def __init__(self, given: Any, game: Game, field: str, row: int | None = None) -> None:
        """`given` is a `Range`, its text, 1,326 weights, or the cards of a hand."""
        self._game, self._field, self._row = game, field, row
        self.warnings: dict[str, None] = {}
        self.fixed: Weights | None = None
        with named(field, row):
            if isinstance(given, str):
                self._text, self._load = given, cache(saved.load)
                if not narrows(given, game):
                    self.fixed = self._weights(read_range(given, game))
            elif isinstance(given, Range) or is_hand(given):
                is_empty = isinstance(given, Range) and not given
                self.fixed = np.zeros(COUNT) if is_empty else self._weights(as_range(given, game))
            else:
                self.fixed = combo_weights(given, game, any_scale=True)

    def _weights(self, hands: Range) -> Weights:
        self.warnings |= dict.fromkeys(hands.warnings)
        return hands.weights()

    def on(self, board: list[int]) -> Weights:
        """Raises EmptyRange if the text leaves no hand there."""
        if self.fixed is not None:
            return self.fixed
        with named(self._field, self._row):
            return self._weights(read_range(self._text, self._game, None, board, self._load))

    def on_or_zeros(self, board: list[int]) -> Weights:
        with suppress(EmptyRange):
            return self.on(board)
        return np.zeros(COUNT)

    def text(self) -> str:
        """In the standard spelling, unless it narrows."""
        if self.fixed is None:
            return self._text
        return str(fit_together([self.fixed], self._game.deck, self._game)[0])

    def names_suits(self) -> bool:
        """Whether boards that differ only by their suits can be different spots for it."""
        if self.fixed is not None:
            return _is_uneven(self.fixed)
        for step in read_formula(self._text, self._game, []):
            if step.street.lower() not in street_sizes(self._game):
                return True  # it names a board of its own
            if step.kind in ("hands", "saved"):
                with named(self._field):
                    hands = read_range("@" * (step.kind == "saved") + step.text, self._game)
                if _is_uneven(hands.weights()):
                    return True
        return False


def _is_uneven(weights: Weights) -> bool:
    """Whether the combos of some starting hand differ in weight."""
    return any(np.ptp(weights[flags(combos)]) for combos in CLASSES.values())
