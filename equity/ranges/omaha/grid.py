"""Sets of Omaha hands as bits on a grid, so that 20 million hands need not be listed.

Sort a hand's `k` cards by card number. Its *row* is the colex index of its ranks,
`sum(comb(rank_i + i, i + 1))`, and its *code* is its suits, `sum(suit_i << 2 * i)`. Only the codes
of real hands are ever set: suits rise within equal ranks.
"""

from collections.abc import Iterator
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.cards import from_mask

ROW_TERMS = [[comb(rank + at, at + 1) for rank in range(13)] for at in range(7)]
_LISTED_AT_ONCE = 1 << 14


class Cells(NamedTuple):
    """Weighted hands. A *cell* is the hands of one row that have one weight."""

    rows: NDArray[np.int64]  # rising; a row repeats for each of its weights, heaviest first
    weights: NDArray[np.float64]
    bits: NDArray[np.uint64]  # a code is bit `code & 63` of `bits[cell, code >> 6]`


@cache
def row_ranks(k: int) -> NDArray[np.uint8]:
    """The `k` ranks of each row, rising. Rows with five of a rank are there, and hold no hand."""
    if k == 1:
        return np.arange(13, dtype=np.uint8)[:, None].copy()
    lower = row_ranks(k - 1)
    sizes = [comb(top + k - 1, k - 1) for top in range(13)]
    tops = np.repeat(np.arange(13, dtype=np.uint8), sizes)
    return np.column_stack([np.concatenate([lower[:size] for size in sizes]), tops])


@cache
def code_suits(k: int) -> NDArray[np.uint8]:
    """The `k` suits of each code."""
    return (np.arange(4**k)[:, None] >> 2 * np.arange(k) & 3).astype(np.uint8)


def row_of(rising_ranks: list[int]) -> int:
    return sum([ROW_TERMS[at][rank] for at, rank in enumerate(rising_ranks)])


def locate(mask: int) -> tuple[int, int]:
    """The row and code of a hand."""
    row = code = 0
    for at, card in enumerate(reversed(from_mask(mask))):
        row += ROW_TERMS[at][card >> 2]
        code |= (card & 3) << 2 * at
    return row, code


def masks_at(rows: NDArray[np.int64], codes: NDArray[np.int64], k: int) -> NDArray[np.int64]:
    """The card masks of the hands at these rows and codes."""
    cards = row_ranks(k)[rows] * 4 + code_suits(k)[codes]
    masks: NDArray[np.int64] = (1 << cards.astype(np.int64)).sum(axis=-1)
    return masks


def hands_of(cells: Cells, k: int) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """The card masks of all the hands, rising, and their weights."""
    cell, word = np.nonzero(cells.bits)
    flags = np.unpackbits(cells.bits[cell, word].view(np.uint8), bitorder="little")
    at, bit = np.divmod(np.flatnonzero(flags), 64)
    masks = masks_at(cells.rows[cell[at]], word[at] * 64 + bit, k)
    order = np.argsort(masks)
    return masks[order], cells.weights[cell[at]][order]


def each_hand(cells: Cells, k: int, alike: int = 0) -> Iterator[int]:
    """The masks of `hands_of`, listed a few at a time. The hands share their `alike` top cards."""
    if sizes(cells).sum() <= _LISTED_AT_ONCE:
        yield from hands_of(cells, k)[0].tolist()
        return
    ranks, suits = row_ranks(k)[cells.rows, -1 - alike], code_suits(k)[:, -1 - alike]
    for rank in np.unique(ranks):
        rows, weights, bits = (part[ranks == rank] for part in cells)
        for suit in range(4):
            codes = np.packbits(suits == suit, bitorder="little").view(np.uint64)
            yield from each_hand(Cells(rows, weights, bits & codes), k, alike + 1)


def weight_of(cells: Cells, mask: int) -> float:
    row, code = locate(mask)
    own = slice(*cells.rows.searchsorted([row, row + 1]))
    return float(cells.weights[own] @ (cells.bits[own, code >> 6] >> (code & 63) & 1))


def sizes(cells: Cells) -> NDArray[np.int64]:
    """The number of hands in each cell."""
    counts: NDArray[np.int64] = np.bitwise_count(cells.bits).sum(axis=1, dtype=np.int64)
    return counts


def restrict(cells: Cells, k: int, live_mask: int) -> Cells:
    """The hands made only of cards in `live_mask`, in fresh arrays and without empty cells."""
    # A cell's key has four bits for each of its cards, which flag the live suits of that rank.
    live_suits = live_mask >> 4 * np.arange(13) & 15
    keys = live_suits[row_ranks(k)[cells.rows]] @ 16 ** np.arange(k)
    keys |= 0xFFF & -(16**k)  # a hand of under three cards is padded to three, with every suit live
    # The lowest three cards pick a code's bit, and the others its word.
    bits = _live_codes(3).view(np.uint64)[keys & 0xFFF] & cells.bits
    bits *= np.unpackbits(_live_codes(max(k - 3, 0))[keys >> 12], 1, bits.shape[1], "little")
    held = np.bitwise_or.reduce(bits, axis=1) != 0
    return Cells(cells.rows[held], cells.weights[held], bits if held.all() else bits[held])


@cache
def _live_codes(k: int) -> NDArray[np.uint8]:
    """For each key, which has four bits for each card's live suits, its codes as packed bits."""
    needed = (1 << code_suits(k) + 4 * np.arange(k)).sum(axis=1).astype(np.uint16)
    keys = np.arange(16**k, dtype=np.uint16)[:, None]
    return np.packbits(keys & needed == needed, axis=1, bitorder="little")
