"""The opposing ranges of an array's rows."""

from collections.abc import Sized
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.arrays.players import RangeOnBoards
from equity.errors import InputError
from equity.ranges.given_weights import are_sound_rows
from evaluator.cards import parse_cards
from evaluator.games import Game


class Opponents:
    """One range for every board, or a range for each: an `(n, 1326)` array, or a list."""

    def __init__(self, given: Any, game: Game) -> None:
        self._table: NDArray[Any] | None = None
        self.ranges: list[RangeOnBoards] = []
        if hasattr(given, "shape"):
            given = np.asanyarray(given)
        self.are_many = _are_many(given)
        self.count = len(given) if self.are_many else 1
        if not self.are_many:
            self.ranges.append(RangeOnBoards(given, game, "against"))
        elif are_sound_rows(given, game):
            self._table = given
        else:
            texts: dict[str, RangeOnBoards] = {}
            for row, one in enumerate(given):
                if not isinstance(one, str):
                    self.ranges.append(RangeOnBoards(one, game, "against", row))
                    continue
                if one not in texts:
                    texts[one] = RangeOnBoards(str(one), game, "against", row)
                self.ranges.append(texts[one])

    def on(self, boards: NDArray[Any], rows: slice) -> NDArray[Any]:
        """A row of weights for each of these rows of the boards, or one row for them all."""
        if self._table is not None:
            return self._table[rows] if self.count > 1 else self._table
        if self.count == 1 and (fixed := self.ranges[0].fixed) is not None:
            return fixed[None]
        numbered = enumerate(boards[rows].tolist(), rows.start)
        return np.array([self.ranges[at % self.count].on_or_zeros(cards) for at, cards in numbered])

    def warnings(self) -> list[str]:
        return list({warning: None for one in self.ranges for warning in one.warnings})


def _are_many(given: Any) -> bool:
    """One range may be a list too, of weights or of cards."""
    if not (isinstance(given, list | tuple) or getattr(given, "shape", ()) != ()):
        return False
    if not len(given):
        return True
    if isinstance(given[0], str):
        with suppress(InputError):
            return len(parse_cards(given[0])) != 1
    return isinstance(given[0], Sized)
