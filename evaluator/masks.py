"""Arrays of card masks."""

from collections.abc import Iterable
from math import comb

import numpy as np
from numpy.typing import NDArray

CLUBS = 0x1111111111111  # shifted by a suit, the mask of its cards
_CARDS = 1 << np.arange(52, dtype=np.int64)
# [cards, size]: the number of `subsets`
CHOOSE = np.array([[comb(cards, size) for size in range(8)] for cards in range(53)])


def subsets(cards: int, size: int) -> NDArray[np.int64]:
    """Every mask of `size` of these cards, in rising order."""
    if not size:
        return np.zeros(1, np.int64)
    bits: NDArray[np.int64] = _CARDS[_CARDS & cards != 0]
    masks = bits
    for _ in range(size - 1):
        top, rest = np.nonzero(bits[:, None] > masks)
        masks = bits[top] | masks[rest]
    return masks


def ways_to_deal(cards: int, sizes: Iterable[int]) -> int:
    """The number of ways to deal one set of each size, with no card in two of them."""
    ways = 1
    for size in sizes:
        ways, cards = ways * comb(cards, size), cards - size
    return ways


def low_and_high(hands: NDArray[np.int64]) -> NDArray[np.int64]:
    """Two rows: the lowest and the highest card of each mask."""
    # A float's exponent is the place of its highest bit, and `hands & -hands` is the lowest alone.
    return np.frexp(np.array([hands & -hands, hands]))[1].astype(np.int64) - 1


def cards_of(masks: NDArray[np.int64], size: int = 0) -> NDArray[np.int64]:
    """For masks of one size: a row of their lowest cards, then of their next, and so on.

    Give the `size` if there may be no masks.
    """
    cards = np.empty((size or int(masks[0]).bit_count(), len(masks)), np.int64)
    for row in cards:
        row[:] = np.bitwise_count((masks - 1) & ~masks)  # the zeros below the lowest set bit
        masks = masks & (masks - 1)
    return cards
