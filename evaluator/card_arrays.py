"""Check a user's array of cards."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.cards import parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import Game, check_in_deck


def as_array(cards: ArrayLike) -> NDArray[Any]:
    if np.ma.is_masked(cards):
        raise InputError("the array of cards has masked entries")
    try:
        return np.asarray(cards)
    except (TypeError, ValueError):
        raise InputError(f"cards must form a rectangular array, not {quote(cards)}") from None


def as_integers(cards: ArrayLike) -> NDArray[Any]:
    numbers = as_array(cards)
    if numbers.dtype.kind not in "iu":
        raise InputError(f"cards must be integers, such as 0 to 51, not of type {numbers.dtype}")
    return numbers


def refuse_first_bad(rows: NDArray[Any], start: int, game: Game) -> None:
    """Name the first row, from `start` on, with a card twice or one not in the deck."""
    for row in range(start, len(rows)):
        try:
            check_in_deck(parse_cards(rows[row].tolist()), game)
        except InputError as error:
            raise InputError(f"row {row}: {error}") from None
