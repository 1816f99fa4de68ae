"""A player's range across many boards. Text such as `top pair+` differs from one to the next."""

from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from equity.errors import EmptyRange
from equity.ranges import Range, read_range, saved
from equity.ranges.combos import CLASSES, flags
from equity.ranges.given_ranges import as_range, named
from equity.ranges.notation.formulas import narrows, read_formula
from equity.ranges.reading import street_sizes
from evaluator.games import Game


class RangeOnBoards:
    def __init__(self, given: Any, game: Game, field: str) -> None:
        """`given` is a `Range`, its text, 1,326 weights, or the cards of a hand."""
        self._game, self._field, self._load = game, field, cache(saved.load)
        self.warnings: dict[str, None] = {}
        self.fixed: Range | None = None
        with named(self._field):
            if isinstance(given, str):
                self._text = given
                if not narrows(given, game):
                    self.fixed = read_range(given, game)
            else:
                self.fixed = as_range(given, game)

    def on(self, board: list[int]) -> Range:
        """Raises EmptyRange if the text leaves no hand there."""
        with named(self._field):
            hands = self.fixed or read_range(self._text, self._game, None, board, self._load)
        self.warnings |= dict.fromkeys(hands.warnings)
        return hands

    def on_or_none(self, board: list[int]) -> Range | None:
        with suppress(EmptyRange):
            return self.on(board)
        return None

    def names_suits(self) -> bool:
        """Whether boards that differ only by their suits can be different spots for it."""
        if self.fixed:
            return _is_uneven(self.fixed)
        for step in read_formula(self._text, self._game, []):
            if step.street.lower() not in street_sizes(self._game):
                return True  # it names a board of its own
            if step.kind in ("hands", "saved"):
                with named(self._field):
                    if _is_uneven(read_range("@" * (step.kind == "saved") + step.text, self._game)):
                        return True
        return False


def _is_uneven(hands: Range) -> bool:
    """Whether the combos of some starting hand differ in weight."""
    return any(np.ptp(hands.weights()[flags(combos)]) for combos in CLASSES.values())
