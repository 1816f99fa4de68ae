"""What an array is asked about: rows that each have a board and an opposing range."""

from collections.abc import Iterator
from functools import partial
from typing import Any
from warnings import warn

import numpy as np
from numpy.typing import NDArray

from equity.arrays.boards import live_cards, read_boards, two_card_game
from equity.arrays.opponents import Opponents
from equity.engine import ByCombo, Work, by_combo
from equity.errors import InputError, RangeWarning, quote
from equity.ranges.combos import COUNT
from evaluator.cards import Cards


class Question:
    def __init__(self, against: Any, board: Any, dead: Cards, game: str, work: Work) -> None:
        """A lone board serves every range, and a lone range every board."""
        self._game, self._work = two_card_game(game), work
        self._boards, self._live = read_boards(board, self._game), live_cards(dead, self._game)
        self._opponents = Opponents(against, self._game)
        boards, ranges = len(self._boards.cards), self._opponents.count
        if 1 != boards != ranges != 1:
            raise InputError(
                f"against has {ranges:,} ranges for {boards:,} boards: give one for each board, "
                "or one for them all",
                "against",
            )
        self.shape = ranges if boards == 1 else boards, COUNT
        self.are_many = self._boards.are_many or self._opponents.are_many

    def sweep(self, bins: int = 0) -> Iterator[ByCombo]:
        rows, cards = self.shape[0], self._boards.cards
        masks = np.resize(self._boards.masks(self._game, self._live), rows)
        villain = partial(self._opponents.on, np.broadcast_to(cards, (rows, cards.shape[1])))
        yield from by_combo(self._game, masks, self._live, villain, bins, self._work)
        for warning in self._opponents.warnings():
            warn(warning, RangeWarning, stacklevel=3)
        if self._work.progress:
            self._work.progress(1.0)

    def check_dealt(self, found: ByCombo) -> None:
        """Refuse a lone range that has no hand on a lone board."""
        if self.are_many or found.met.any():
            return
        (villain,) = self._opponents.ranges
        if not villain.on(self._boards.cards[0].tolist()).any():
            raise InputError("against: the range is empty", "against")
        raise InputError(
            f"the range {quote(villain.text())} has no hand left beside the board and dead cards",
            "against",
        )

    def shaped(self, table: NDArray[Any]) -> NDArray[Any]:
        return table if self.are_many else table[0]
