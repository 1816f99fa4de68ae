"""Finish dealt hands with random cards, a block of deals abreast.

The deals of a *group* share their hands from ranges, and one shuffled deck. Each takes its board
from other places in that deck, so every board is uniform, but a card that helps a seat comes about
once in a group and not a random number of times. That cuts the boards' part of the variance.
In stud and draw, each seat's cards to come are taken in the same way.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.layout import PACKED, Layout
from equity.engine.sampling.random_numbers import BLOCK, BOARDS, POOLS, stream
from equity.engine.sampling.shuffled_decks import (
    POOL_BLOCKS,
    Decks,
    shuffle_order,
    shuffle_pool,
    take_out_held,
)
from equity.engine.tallies import COLUMNS, LOW_SHARES, POT, SHARES, TIES, WINS
from evaluator.compiler.bits import count_bits, highest_bit, int64, lowest_bit
from evaluator.compiler.buffers import aligned_zeros
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Lanes, Rows, load, one_where, store
from evaluator.games import Game
from evaluator.rules import Rules
from evaluator.scoring import has_low

# More columns: the shares of the first of two boards, and the sums of each group's share squared,
# and of each block's.
FIRST_BOARD, GROUP_SQUARES, BLOCK_SQUARES = range(COLUMNS, COLUMNS + 3)
MOST_BOARDS = 13  # a group's share must fit in 16 bits


@step
def _unpack(hands: NDArray[np.int64], held: Rows) -> None:
    """Take each hand's cards from both ends, which uses `hands` up."""
    start = 0
    for own in range(len(hands)):
        masks, size = hands[own], count_bits(hands[own, 0])
        for taken in range(size + 1 >> 1):
            lows, highs = held[start + taken], held[start + size - 1 - taken]
            for lane in range(BLOCK):
                low, high = lowest_bit(masks[lane]), highest_bit(masks[lane])
                lows[lane], highs[lane] = PACKED[np.uint64(low)], PACKED[np.uint64(high)]
                if 2 * taken + 2 < size:
                    masks[lane] ^= 1 << low | 1 << high
        start += size


@inline
def _add(sums: Rows, seat: int, column: int, lane: int, more: Lanes) -> None:
    store(sums, (seat, column, lane), load(sums, (seat, column, lane)) + more)


@step
def _add_up(rules: Rules, shares: Rows, sums: Rows) -> None:
    """`shares` has the planes of each board, and each board pays a `POT` of its own."""
    for seat in range(len(sums)):
        for lane in range(0, BLOCK, WIDTH):
            share = load(shares, (0, WHOLE, seat, lane))
            if len(shares) > 1:
                _add(sums, seat, FIRST_BOARD, lane, share)
                share += load(shares, (1, WHOLE, seat, lane))
            wins = share == POT * len(shares)
            _add(sums, seat, WINS, lane, one_where(wins))
            _add(sums, seat, TIES, lane, one_where(wins ^ (share > 0)))  # paid, but not in full
            _add(sums, seat, SHARES, lane, share)
            if has_low(rules):
                low = load(shares, (0, LOW, seat, lane))
                if len(shares) > 1:
                    low += load(shares, (1, LOW, seat, lane))
                _add(sums, seat, LOW_SHARES, lane, low)


@step
def _close_groups(sums: Rows, tally: NDArray[np.int64]) -> None:
    for seat in range(len(sums)):
        squares = 0
        for lane in range(BLOCK):
            squares += int64(sums[seat, SHARES, lane]) * int64(sums[seat, SHARES, lane])
        tally[seat, GROUP_SQUARES] += squares
        for column in range(sums.shape[1]):
            total = np.uint32(0)
            for lane in range(BLOCK):
                total = np.uint32(total + sums[seat, column, lane])
                sums[seat, column, lane] = 0
            tally[seat, column] += total
            if column == SHARES:
                tally[seat, BLOCK_SQUARES] += int64(total) * int64(total)


@inline
def _copy(source: Rows, source_row: int, target: Rows, target_row: int) -> None:
    for lane in range(0, BLOCK, WIDTH):
        store(target, (target_row, lane), load(source, (source_row, lane)))


class _Buffers(NamedTuple):
    cards: Rows
    holes: Rows  # the same rows, by seat
    boards: Rows
    shares: Rows  # for each board
    sums: Rows  # [seat, column, lane], of a group so far


@kernel
def _play(
    rules: Rules,
    layout: Layout,
    hands: NDArray[np.int64],
    seed: Any,
    first_block: int,
    decks: Decks,
    buffers: _Buffers,
    tally: NDArray[np.int64],
) -> None:
    cards, holes, boards, shares, sums = buffers
    lanes = cards.shape[1]
    for block in range(first_block, first_block + len(hands)):
        if block == first_block or block % POOL_BLOCKS == 0:
            shuffle_pool(decks, layout.live, stream(seed, block // POOL_BLOCKS, POOLS))
        shuffle_order(decks, stream(seed, block, BOARDS))
        _unpack(hands[block - first_block], decks.held)
        for at in range(len(decks.held)):
            _copy(decks.held, at, cards, layout.held_rows[at])
        take_out_held(decks)
        for deal in range(len(layout.places)):
            for at in range(len(layout.drawn_rows)):
                _copy(decks.top, layout.places[deal, at], cards, layout.drawn_rows[at])
            for board in range(len(shares)):
                if layout.board_rows:
                    sum_up_boards(cards[5 * board :], lanes, boards)
                showdown(rules, boards, holes, lanes, shares[board])
            _add_up(rules, shares, sums)
        _close_groups(sums, tally)


def _blank_rows(*shape: int) -> Rows:
    return aligned_zeros((*shape, BLOCK), np.uint16)


def play_out(
    game: Game, layout: Layout, hands: NDArray[np.int64], seed: int, first_block: int
) -> NDArray[np.int64]:
    """The tally of `hands[block, seat, lane]` on random cards. It may overwrite `hands`."""
    cards = _blank_rows(len(layout.known))
    cards[:] = layout.known[:, None]
    holes = cards[layout.board_rows :].reshape(-1, game.hole_cards, BLOCK)
    seats, live = len(holes), len(layout.live)
    held, boards = _blank_rows(len(layout.held_rows)), max(1, layout.board_rows // 5)
    top = _blank_rows(layout.places.max(initial=-1) + 1)
    decks = Decks(_blank_rows(live), np.empty(live, np.int64), held, _blank_rows(len(held)), top)
    sums = _blank_rows(seats, FIRST_BOARD + 1 if boards > 1 else LOW_SHARES + game.has_low)
    buffers = _Buffers(cards, holes, _blank_rows(WEIGHT), _blank_rows(boards, PLANES, seats), sums)
    tally = np.zeros((seats, BLOCK_SQUARES + 1), np.int64)
    _play(game.rules, layout, hands, np.uint64(seed), first_block, decks, buffers, tally)
    return tally
