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
from equity.ranges.omaha.grid import ROW_TERMS, Cells, row_ranks
from evaluator.compiler.bits import count_bits, int64, lowest_bit, scale
from evaluator.compiler.jit import inline, kernel

_ROW_TERMS = np.array(ROW_TERMS)


class Grid(NamedTuple):
    ranks: NDArray[np.uint8]  # of each row
    rows: NDArray[np.int64]  # the rest have an entry for each cell
    weights: NDArray[np.float64]
    bits: NDArray[np.int64]
    starts: NDArray[np.int64]  # the number of each cell's first hand, then the total


class Plan(NamedTuple):
    grid: Grid  # the cells of all seats
    row_starts: NDArray[np.int64]  # [seat, row]: its first cell
    table: NDArray[np.int64]  # alias tables of cells
    order: NDArray[np.int64]  # of dealing the seats
    narrow: int  # how many seats draw from their ranges
    live: int


def make_grid(cells: Cells, hole_cards: int) -> Grid:
    counts = np.bitwise_count(cells.bits).sum(axis=1, dtype=np.int64)
    starts = np.concatenate([[0], np.cumsum(counts)])
    # Kernels would compile again for read-only arrays.
    bits = np.require(cells.bits, requirements=["C", "W"]).view(np.int64)
    return Grid(row_ranks(hole_cards).copy(), cells.rows.copy(), cells.weights.copy(), bits, starts)


def plan(grids: list[Grid], live: int) -> Plan:
    ranks = grids[0].ranks
    size, cards = ranks.shape[1], live.bit_count()
    counts = [np.diff(grid.starts) for grid in grids]
    weights = [grid.weights / grid.weights.max() for grid in grids]
    masses = [weight * count for weight, count in zip(weights, counts, strict=True)]
    order = np.argsort([mass.sum() for mass in masses], kind="stable")
    # A seat is narrow if more of all hands avoid a clash than are in its range.
    narrow = sum(
        masses[seat].sum() <= comb(cards - at * size, size) for at, seat in enumerate(order)
    )
    firsts = np.cumsum([0, *map(len, counts)])
    row_starts = [np.searchsorted(grid.rows, np.arange(len(ranks) + 1)) for grid in grids]
    joined = Grid(
        ranks,
        np.concatenate([grid.rows for grid in grids]),
        np.concatenate(weights),
        np.concatenate([grid.bits for grid in grids]),
        np.cumsum(np.concatenate([[0], *counts])),
    )
    table = alias_table(np.arange(firsts[-1]), np.concatenate(masses), firsts)
    return Plan(joined, np.array(row_starts) + firsts[:-1, None], table, order, int(narrow), live)


@inline
def _nth_bit(bits: int, number: int) -> int:
    position = 0
    for half in (32, 16, 8, 4, 2, 1):
        below = count_bits(bits >> position & (1 << half) - 1)
        past = number >= below
        number -= below * past
        position += half * past
    return position


@inline
def _nth_hand(grid: Grid, cell: int, number: int) -> int:
    word = 0
    while number >= count_bits(grid.bits[cell, word]):
        number -= count_bits(grid.bits[cell, word])
        word += 1
    suits, hand = word << 6 | _nth_bit(grid.bits[cell, word], number), 0
    for at in range(grid.ranks.shape[1]):
        hand |= 1 << 4 * int64(grid.ranks[grid.rows[cell], at]) + (suits >> 2 * at & 3)
    return hand


@kernel
def list_hands(
    grid: Grid, cells: NDArray[np.int64], numbers: NDArray[np.int64]
) -> NDArray[np.int64]:
    hands = np.empty(len(cells), np.int64)
    for at in range(len(cells)):
        hands[at] = _nth_hand(grid, cells[at], numbers[at] - grid.starts[cells[at]])
    return hands


@inline
def _weight(plan: Plan, seat: int, hand: int) -> Any:
    row = suits = 0
    for at in range(plan.grid.ranks.shape[1]):
        card = lowest_bit(hand)
        row += _ROW_TERMS[at, card >> 2]
        suits |= (card & 3) << 2 * at
        hand &= hand - 1
    for cell in range(plan.row_starts[seat, row], plan.row_starts[seat, row + 1]):
        if plan.grid.bits[cell, suits >> 6] >> (suits & 63) & 1:
            return plan.grid.weights[cell]
    return 0.0


@inline
def _from_range(plan: Plan, seat: int, state: Any) -> tuple[int, Any]:
    cell = draw(plan.table, plan.row_starts[seat, 0], plan.row_starts[seat, -1], mix(state + STEP))
    state += STEP + STEP
    count = np.uint64(plan.grid.starts[cell + 1] - plan.grid.starts[cell])
    return _nth_hand(plan.grid, cell, int64(scale(mix(state), count))), state


@inline
def _from_deck(plan: Plan, seat: int, free: int, state: Any) -> tuple[int, Any]:
    """A hand, or 0 if the range turns it down."""
    hand, state = any_cards(free, plan.grid.ranks.shape[1], state)
    state += STEP
    return (hand if fraction(mix(state)) < _weight(plan, seat, hand) else 0), state


@kernel
def deal(plan: Plan, seed: Any, first_block: int, most_tries: int, hands: NDArray[np.int64]) -> int:
    """Each hand that is drawn counts as a try."""
    tries = 0
    for block in range(len(hands)):
        state = stream(seed, first_block + block, HANDS)
        dealt = 0
        while dealt < BLOCK:
            if tries > most_tries:
                return -1
            free = plan.live
            for at in range(len(plan.order)):
                seat = plan.order[at]
                tries += 1
                if at < plan.narrow:
                    hand, state = _from_range(plan, seat, state)
                else:
                    hand, state = _from_deck(plan, seat, free, state)
                if not hand or hand & ~free:
                    break
                hands[block, seat, dealt] = hand
                free ^= hand
            else:
                dealt += 1
    return tries
