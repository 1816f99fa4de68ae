"""Number and deal the hands of Omaha ranges, straight from their grids (see `ranges.omaha.grid`).

A narrow seat draws from its range, and a clash starts the deal again. A wide seat takes any cards
that are left, and starts the deal again unless its range holds them. Either way a hand's chance
is its weight times a constant, so the deal is unbiased.
"""

from math import comb
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.random_numbers import (
    BLOCK,
    HANDS,
    STEP,
    alias_table,
    any_cards,
    draw,
    fraction,
    mix,
    stream,
)
from equity.ranges.omaha.grid import ROW_TERMS, Cells, row_ranks, sizes
from evaluator.compiler.bits import count_bits, int64, lowest_bit, scale
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import inline, kernel

HAND_SIZES = 4, 5, 6  # seats are dealt from grids only if they all hold the same one of these
# [place in the hand, card]: what it adds to `row << 12 | code`
_KEYS = np.array(
    [[terms[card >> 2] << 12 | (card & 3) << 2 * at for card in range(52)]
     for at, terms in enumerate(ROW_TERMS[: max(HAND_SIZES)])],
    np.uint32,
)  # fmt: skip


class Grid(NamedTuple):
    ranks: NDArray[np.uint8]  # of each row
    rows: NDArray[np.int64]  # the rest have an entry for each cell
    weights: NDArray[np.float64]
    bits: NDArray[np.int64]
    starts: NDArray[np.int64]  # the number of each cell's first hand, then the total


class Tables(NamedTuple):
    """All seats' ranges, for weighing and drawing hands.

    A *shape* is a cell's set of codes. Cells share few of them, and equal ranges share their
    cells, which keeps the tables in the processor's cache.
    """

    ranks: NDArray[np.uint8]  # of each row
    ranges: NDArray[np.int64]  # of each seat
    row_starts: NDArray[np.int32]  # [range, row]: its first cell
    weights: NDArray[np.float64]  # of each cell, with 1 for a range's heaviest
    shapes: NDArray[np.int32]  # of each cell
    alias: NDArray[np.int64]  # for each range, a table of `row << 32 | shape`
    bits: NDArray[np.int64]  # of each shape
    code_starts: NDArray[np.int64]  # where each shape's codes start
    codes: NDArray[np.uint16]


def make_grid(cells: Cells, hole_cards: int) -> Grid:
    starts = np.concatenate([[0], np.cumsum(sizes(cells))])
    # Kernels would compile again for read-only arrays.
    bits = np.require(cells.bits, requirements=["C", "W"]).view(np.int64)
    return Grid(row_ranks(hole_cards).copy(), cells.rows.copy(), cells.weights.copy(), bits, starts)


def make_tables(seats: list[Grid]) -> Tables:
    firsts = [next(at for at, other in enumerate(seats) if _same(grid, other)) for grid in seats]
    distinct, ranges = np.unique(firsts, return_inverse=True)
    grids = [seats[seat] for seat in distinct]
    ranks = grids[0].ranks
    numbers: dict[bytes, int] = {}
    shapes = np.array(
        [numbers.setdefault(bits.tobytes(), len(numbers)) for grid in grids for bits in grid.bits]
    )
    bits = np.frombuffer(bytearray().join(numbers), np.int64).reshape(len(numbers), -1)
    counts = np.bitwise_count(bits.view(np.uint64)).sum(axis=1, dtype=np.int64)
    weights = np.concatenate([grid.weights / grid.weights.max() for grid in grids])
    rows = np.concatenate([grid.rows for grid in grids])
    starts = np.cumsum([0] + [len(grid.rows) for grid in grids])
    row_starts = [np.searchsorted(grid.rows, np.arange(len(ranks) + 1)) for grid in grids]
    return Tables(
        ranks,
        ranges,
        (row_starts + starts[:-1, None]).astype(np.int32),
        weights,
        shapes.astype(np.int32),
        alias_table(rows << 32 | shapes, weights * counts[shapes], starts),
        bits,
        np.cumsum(np.concatenate([[0], counts])),
        np.concatenate([_codes(bits[at : at + 256]) for at in range(0, len(bits), 256)]),
    )


def _same(grid: Grid, other: Grid) -> bool:
    return grid is other or (
        np.array_equal(grid.weights, other.weights)
        and np.array_equal(grid.rows, other.rows)
        and np.array_equal(grid.bits, other.bits)
    )


def _codes(shapes: NDArray[np.int64]) -> NDArray[np.uint16]:
    """The codes of each shape in turn. A row's length is a power of two, so `&` finds a column."""
    flags = np.unpackbits(shapes.view(np.uint8), axis=1, bitorder="little").view(np.bool_)
    codes: NDArray[np.uint16] = (np.flatnonzero(flags) & flags.shape[1] - 1).astype(np.uint16)
    return codes


def plan(grids: list[Grid], live: int) -> tuple[NDArray[np.int64], int, int]:
    """The order of dealing the seats, how many of them are narrow, and the live cards."""
    size, cards = grids[0].ranks.shape[1], live.bit_count()
    masses = [(grid.weights / grid.weights.max() * np.diff(grid.starts)).sum() for grid in grids]
    order = np.argsort(masses, kind="stable")
    # A seat is narrow if more of all hands avoid a clash than are in its range.
    narrow = sum(masses[seat] <= comb(cards - at * size, size) for at, seat in enumerate(order))
    return order, int(narrow), live


@inline
def _nth_bit(bits: int, number: int) -> int:
    """The position of the set bit that has `number` others below it, found by halving."""
    position = 0
    for half in (32, 16, 8, 4, 2, 1):
        below = count_bits(bits >> position & (1 << half) - 1)
        past = number >= below
        number -= below * past
        position += half * past
    return position


@inline
def _hand(ranks: NDArray[np.uint8], row: Any, code: int) -> int:
    hand = 0
    for at in range(ranks.shape[1]):
        hand |= 1 << 4 * int64(ranks[row, at]) + (code >> 2 * at & 3)
    return hand


@inline
def _nth_hand(grid: Grid, cell: int, number: int) -> int:
    word = 0
    while number >= count_bits(grid.bits[cell, word]):
        number -= count_bits(grid.bits[cell, word])
        word += 1
    return _hand(grid.ranks, grid.rows[cell], word << 6 | _nth_bit(grid.bits[cell, word], number))


@kernel
def list_hands(
    grid: Grid, cells: NDArray[np.int64], numbers: NDArray[np.int64]
) -> NDArray[np.int64]:
    hands = empty(len(cells), np.int64)
    for at in range(len(cells)):
        hands[at] = _nth_hand(grid, cells[at], numbers[at] - grid.starts[cells[at]])
    return hands


@kernel
def list_every_hand(grid: Grid) -> NDArray[np.int64]:
    """`list_hands` for all the numbers."""
    hands, count = empty(grid.starts[-1], np.int64), np.uint64(0)
    for cell in range(len(grid.rows)):
        for word in range(grid.bits.shape[1]):
            codes = grid.bits[cell, word]
            while codes:
                hands[count] = _hand(grid.ranks, grid.rows[cell], word << 6 | lowest_bit(codes))
                codes, count = codes & codes - 1, count + np.uint64(1)
    return hands


@inline
def weigh(tables: Tables, seat: int, hand: int) -> Any:
    """The hand's weight in the seat's range, which is 0 if it is not there."""
    key = at = np.uint64(0)
    while hand:
        key += _KEYS[at, np.uint64(lowest_bit(hand))]
        at += np.uint64(1)
        hand &= hand - 1
    own, row, word = np.uint64(tables.ranges[seat]), key >> np.uint64(12), key >> np.uint64(6)
    first, stop = tables.row_starts[own, row], tables.row_starts[own, row + np.uint64(1)]
    for cell in range(np.uint64(first), np.uint64(stop)):
        bits = tables.bits[np.uint64(tables.shapes[cell]), word & np.uint64(63)]
        if bits >> (int64(key) & 63) & 1:
            return tables.weights[cell]
    return 0.0


@inline
def from_range(tables: Tables, seat: int, state: Any) -> tuple[int, Any]:
    """A hand by its weight, and the generator's new state."""
    own = np.uint64(tables.ranges[seat])
    first, stop = tables.row_starts[own, 0], tables.row_starts[own, -1]
    cell = draw(tables.alias, int64(first), int64(stop), mix(state + STEP))
    state += STEP + STEP
    start, end = tables.code_starts[cell & 0xFFFFFFFF], tables.code_starts[(cell & 0xFFFFFFFF) + 1]
    code = tables.codes[np.uint64(start) + scale(mix(state), np.uint64(end - start))]
    return _hand(tables.ranks, np.uint64(cell >> 32), int64(code)), state


@inline
def _from_deck(tables: Tables, seat: int, free: int, state: Any) -> tuple[int, Any]:
    """A hand, or 0 if the range turns it down."""
    hand, state = any_cards(free, tables.ranks.shape[1], state)
    state += STEP
    return (hand if fraction(mix(state)) < weigh(tables, seat, hand) else 0), state


@kernel
def deal(
    tables: Tables,
    order: NDArray[np.int64],
    narrow: int,
    live: int,
    seed: Any,
    first_block: int,
    most_tries: int,
    hands: NDArray[np.int64],
) -> int:
    """Each hand that is drawn counts as a try."""
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            if tries > most_tries:
                return -1
            free = live
            for at in range(len(order)):
                seat = order[at]
                tries += 1
                if at < narrow:
                    hand, state = from_range(tables, seat, state)
                else:
                    hand, state = _from_deck(tables, seat, free, state)
                if not hand or hand & ~free:
                    break
                hands[block, seat, dealt] = hand
                free ^= hand
            else:
                dealt += 1
    return tries
