"""The 1,326 two-card combos, and sets of them.

A *combo* is its place in the solvers' order 2d2c, 2h2c, 2h2d, 2s2c ... AsAh: cards i > j make
combo i(i-1)/2 + j. A *combo set* is an int with bit `combo` set for each, so that a union, an
overlap or a count is one operation. A *class* is all the combos of a pair (`99`), a suited hand
(`T9s`) or an offsuit one (`T9o`).
"""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from evaluator import cards
from evaluator.games import Game

ComboSet: TypeAlias = int

COUNT = 1326
EVERY: ComboSet = (1 << COUNT) - 1
DEUCE, ACE = 0, 12

NAMES = tuple([high + low for at, high in enumerate(cards.NAMES) for low in cards.NAMES[:at]])
# The two cards of each, higher first. It is made from bytes, so that it cannot be made writable.
COMBOS = np.frombuffer(
    np.column_stack(np.tril_indices(52, -1)).astype(np.uint8).tobytes(), np.uint8
).reshape(COUNT, 2)
MASKS: NDArray[np.int64] = (1 << COMBOS.astype(np.int64)).sum(axis=1)
NAME_OF_MASK: dict[int, str] = dict(zip(MASKS.tolist(), NAMES, strict=True))
MASK_OF_NAME = {
    spelling: mask
    for mask, name in NAME_OF_MASK.items()
    for spelling in (name, name[2:] + name[:2])
}


def single(first: int, second: int) -> ComboSet:
    """The set of one combo, from two different cards."""
    high, low = (first, second) if first > second else (second, first)
    return 1 << high * (high - 1) // 2 + low


def _grids() -> dict[str, list[list[ComboSet]]]:
    """`grids[suits][high rank][low rank]`, where suits is "s", "o", or "" for any."""
    grids = {suits: [[0] * 13 for _ in range(13)] for suits in ("", "s", "o")}
    for card in range(52):
        high, suit = divmod(card, 4)
        start = card * (card - 1) // 2  # its combos with each lower card follow, four to a rank
        for low in range(high):
            for suits, bits in ("", 0b1111), ("s", 1 << suit), ("o", 0b1111 ^ 1 << suit):
                grids[suits][high][low] |= bits << start + 4 * low
        grids[""][high][high] |= (1 << suit) - 1 << start + 4 * high
    return grids


GRIDS = _grids()
CLASSES = {
    cards.RANKS[high] + cards.RANKS[low] + suits: GRIDS[suits][high][low]
    for high in range(13)
    for low in range(high + 1)
    for suits in ([""] if high == low else ["s", "o"])
}
# As players draw it: aces first, and suited hands above the diagonal.
GRID = [
    [
        cards.RANKS[max(row, column)]
        + cards.RANKS[min(row, column)]
        + "s" * (row > column)
        + "o" * (row < column)
        for column in range(ACE, -1, -1)
    ]
    for row in range(ACE, -1, -1)
]
SUITED: ComboSet = sum(combos for name, combos in CLASSES.items() if name.endswith("s"))


@cache
def in_deck(game: Game) -> ComboSet:
    """The combos that the game's deck can deal."""
    ranks = range(game.rules.lowest_rank, 13)
    return sum(GRIDS[""][high][low] for high in ranks for low in ranks)


def left_by(board: list[int], game: Game) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The combos that can be dealt with a board, and rows of their low and their high cards."""
    free = np.flatnonzero(MASKS & ~(game.deck ^ cards.to_mask(board)) == 0)
    return free, COMBOS[free, ::-1].T.astype(np.int64)


def members(combos: ComboSet) -> list[int]:
    """The combos of a set, highest first."""
    return cards.from_mask(combos)


def flags(combos: ComboSet) -> NDArray[np.bool_]:
    """For each of the 1,326 combos, whether it is in the set."""
    packed = np.frombuffer(combos.to_bytes(COUNT // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=COUNT, bitorder="little").view(np.bool_)
