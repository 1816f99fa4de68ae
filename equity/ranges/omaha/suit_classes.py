"""Omaha hands that differ only by a swap of suits, and the top share of them.

Such hands are a *class*. Rows with the same ties sort their codes into classes alike. A game's
stored ordering gives each class its *place*: how far down the ordering its middle hand lies, in
steps of 1/500 of a percent. Classes are stored by ties, then by row, then by lowest code.
"""

from functools import cache
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.ranges.omaha.grid import code_suits, masks_at
from equity.ranges.omaha.handsets import HandSet, real_codes, row_ties
from equity.ranges.ordering import stored
from evaluator.games import Game

STEPS_PER_PERCENT = 500


class Family(NamedTuple):
    """The rows that have the same ties, and the classes in each of them."""

    rows: NDArray[np.int64]
    codes: NDArray[np.int64]  # the lowest code of each class
    members: NDArray[np.uint16]  # the codes of each class, as bits


@cache
def families(k: int) -> list[Family]:
    swaps = np.array(list(permutations(range(4))), np.uint8)
    found = []
    for ties in range(1 << k - 1):
        codes = np.flatnonzero(real_codes(ties, k))
        if not len(codes):
            continue
        # Swap the suits in every way, and sort the cards again. The lowest code names the class.
        ranks = np.cumsum([0] + [~ties >> at & 1 for at in range(k - 1)], dtype=np.uint8)
        swapped = np.sort(swaps[:, code_suits(k)[codes]] + 4 * ranks) & 3
        lowest = (swapped @ 4 ** np.arange(k)).min(axis=0)
        firsts, classes = np.unique(lowest, return_inverse=True)
        flags = np.zeros((len(firsts), 4**k), np.bool_)
        flags[classes, codes] = True
        members = np.packbits(flags, axis=1, bitorder="little").view(np.uint16)
        found.append(Family(np.flatnonzero(row_ties(k) == ties), firsts, members))
    return found


def every_class(k: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """In stored order, the card mask of one hand in each class, and the number of its hands."""
    masks, sizes = [], []
    for rows, codes, members in families(k):
        masks.append(masks_at(rows[:, None], codes, k).ravel())
        sizes.append(np.tile(np.bitwise_count(members).sum(axis=1, dtype=np.int64), len(rows)))
    return np.concatenate(masks), np.concatenate(sizes)


def band(start: float, end: float, game: Game) -> HandSet:
    """The top `end` percent of hands without the top `start` percent, in whole classes."""
    places = stored(game)
    wanted = _top(places, end) ^ _top(places, start)
    hands: HandSet = {}
    at = 0
    for rows, codes, members in families(game.hole_cards):
        chosen = wanted[at : at + len(rows) * len(codes)].reshape(len(rows), len(codes))
        at += chosen.size
        held = chosen.any(axis=1)
        # Classes share no code, so a sum is a union; float32 adds 16-bit numbers exactly, and fast.
        bits = (chosen[held].astype(np.float32) @ members.astype(np.float32)).astype(np.uint16)
        for row, row_bits in zip(rows[held].tolist(), bits, strict=True):
            hands[row] = int.from_bytes(row_bits.tobytes(), "little")
    return hands


def _top(places: NDArray[np.uint16], percent: float) -> NDArray[np.bool_]:
    """The best class has place 0, so that any share above zero holds it."""
    steps = int(round(percent * STEPS_PER_PERCENT, 6))
    return places < (steps + 1 if percent else 0)
