"""Card numbers to and from treys' integers."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from evaluator.card_arrays import as_integers
from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote

_PRIMES = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41)
# From the top, treys packs a bit for the rank, a bit for the suit, the rank, and the rank's prime.
TREYS_CARDS = [
    1 << 16 + rank | 0x8000 >> suit | rank << 8 | prime
    for rank, prime in enumerate(_PRIMES)
    for suit in range(4)
]
_CARDS = {number: card for card, number in enumerate(TREYS_CARDS)}
_TREYS = np.array(TREYS_CARDS, np.int32)
_BY_SECOND_BYTE = np.zeros(256, np.uint8)  # which holds the suit and the rank
_BY_SECOND_BYTE[_TREYS >> 8 & 0xFF] = range(52)


def to_treys(cards: Cards | ArrayLike) -> Any:
    """treys' integers for these cards.

    Text or a flat sequence gives a list, and any other shape an `int32` array of that shape.
    """
    if (numbers := _as_array(cards)) is None:
        return [TREYS_CARDS[card] for card in parse_cards(cards)]  # type: ignore[arg-type]
    _refuse_any((numbers < 0) | (numbers > 51), numbers, "is not a card from 0 to 51")
    return _listed_if_flat(_TREYS[numbers])


def from_treys(cards: Iterable[int] | ArrayLike) -> Any:
    """Card numbers for treys' integers.

    A flat sequence gives a list, and any other shape a `uint8` array of that shape.
    """
    if (numbers := _as_array(cards)) is None:
        try:
            return [_CARDS[card] for card in cards]  # type: ignore[index, union-attr]
        except (KeyError, TypeError):
            raise InputError(f"{quote(cards)} is not a list of treys cards") from None
    found = _BY_SECOND_BYTE[(numbers >> 8).astype(np.uint8)]
    _refuse_any(_TREYS[found] != numbers, numbers, "is not a treys card")
    return _listed_if_flat(found)


def _as_array(cards: Any) -> NDArray[Any] | None:
    """None for text and for flat sequences, unless they are arrays of integers."""
    if isinstance(cards, list | tuple):
        is_array = bool(cards) and isinstance(cards[0], list | tuple | np.ndarray)
    elif isinstance(cards, np.ndarray):
        is_array = cards.ndim != 1 or cards.dtype.kind in "iu"
    else:
        is_array = len(getattr(cards, "shape", ())) > 1  # a data frame
    return as_integers(cards) if is_array else None


def _refuse_any(is_bad: Any, numbers: NDArray[Any], fault: str) -> None:
    if is_bad.any():
        place = [int(at) for at in np.unravel_index(is_bad.argmax(), numbers.shape)]
        raise InputError(f"{numbers[*place]} at {place} {fault}")


def _listed_if_flat(cards: NDArray[Any]) -> Any:
    return cards.tolist() if cards.ndim == 1 else cards
