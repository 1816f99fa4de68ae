"""Hands on the grid as Python's integers, which are cheap to combine."""

from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.errors import InputError
from equity.ranges.omaha.grid import Cells, code_suits, row_ranks
from evaluator.games import Game

# By the cards in a hand: as many cells as take 26 MB. Hands of fewer cards need no limit.
MAX_CELLS = {5: 200_000, 6: 50_000, 7: 12_500}

HandSet: TypeAlias = dict[int, int]  # each row that has a hand, with a bit for each code
Layers: TypeAlias = dict[tuple[int, float], int]  # the codes of each row and weight


def as_int(flags: NDArray[np.bool_]) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def set_bits(bits: int) -> list[int]:
    packed = np.frombuffer(bits.to_bytes(bits.bit_length() // 8 + 1, "little"), np.uint8)
    found: list[int] = np.unpackbits(packed, bitorder="little").view(np.bool_).nonzero()[0].tolist()
    return found


@cache
def row_ties(k: int) -> NDArray[np.int64]:
    """Each row's *ties*: bit `i` is set if cards `i` and `i + 1` have one rank."""
    ranks = row_ranks(k)
    ties: NDArray[np.int64] = (ranks[:, 1:] == ranks[:, :-1]) @ (1 << np.arange(k - 1))
    return ties


def real_codes(ties: int, k: int) -> NDArray[np.bool_]:
    """Which codes are hands, in a row with these ties."""
    suits = code_suits(k)
    falls: NDArray[np.int64] = (suits[:, 1:] <= suits[:, :-1]) @ (1 << np.arange(k - 1))
    real: NDArray[np.bool_] = falls & ties == 0
    return real


@cache
def every_hand(k: int) -> list[int]:
    """The codes that are hands, for each row."""
    by_ties = [as_int(real_codes(ties, k)) for ties in range(1 << k - 1)]
    return [by_ties[ties] for ties in row_ties(k).tolist()]


def to_cells(rows: list[int], weights: list[float], codes: list[int], k: int) -> Cells:
    size = max(4**k // 8, 8)  # whole words
    packed = bytearray().join([bits.to_bytes(size, "little") for bits in codes])
    bits = np.frombuffer(packed, np.uint64).reshape(len(rows), size // 8)
    return Cells(np.array(rows, np.int64), np.array(weights, np.float64), bits)


def from_layers(layers: Layers, k: int) -> Cells:
    """The layers as cells, in a fixed order, so that equal ranges get equal arrays."""
    keys = sorted([key for key in layers if key[1]], key=lambda key: (key[0], -key[1]))
    rows, weights = [row for row, _ in keys], [weight for _, weight in keys]
    return to_cells(rows, weights, [layers[key] for key in keys], k)


def check_size(layers: Layers, game: Game) -> None:
    if len(layers) > (limit := MAX_CELLS.get(game.hole_cards, len(layers))):
        raise InputError(
            f"the range has too many different weights: in {game.name} it may have "
            f"{limit:,} pairs of a weight and a combination of ranks"
        )
