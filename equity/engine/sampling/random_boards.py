"""Finish dealt hands with random boards, a block of deals abreast.

The deals of a *group* share their hands from ranges, and one shuffled deck. Each takes its board
from other places in that deck, so every board is uniform, but a card that helps a seat comes about
once in a group and not a random number of times. That cuts the boards' part of the variance.
"""

from functools import cache
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.random_numbers import BLOCK, BOARDS, POOLS, stream
from equity.engine.sampling.shuffled_decks import (
    POOL_BLOCKS,
    Decks,
    shuffle_order,
    shuffle_pool,
    take_out_held,
)
from equity.engine.tallies import COLUMNS, LOW_SHARES, POT, SHARES, TIES, WINS
from equity.spot import Spot
from evaluator.cards import from_mask
from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, load, one_where, store
from evaluator.games import Game
from evaluator.rules import Rules
from evaluator.scoring import has_low
from evaluator.scoring.board import pack

# Two more columns: the sums of each group's share squared, and of each block's.
GROUP_SQUARES, BLOCK_SQUARES = COLUMNS, COLUMNS + 1
MOST_BOARDS = 13  # a group's share must fit in 16 bits
PACKED = pack.py_func(np.arange(52)).astype(np.uint16)  # type: ignore[attr-defined]


class Layout(NamedTuple):
    """A deal as rows of cards: the board, then the hole cards of the seats in playing order.

    That order is known hands, hands from ranges, and then hands that are drawn with the board.
    """

    known: Rows  # a packed card for each row, or 0
    first_held: int  # the row of the first card that is dealt from a range
    drawn_rows: NDArray[np.int64]
    places: NDArray[np.int64]  # [deal, drawn card]: where it lies in what is left of the deck
    live: Rows  # packed cards


def make_layout(spot: Spot, ranged: int, anything: int, boards: int) -> Layout:
    """For `ranged` seats that a dealer serves, and some that may hold `anything`."""
    hole_cards, board_rows = spot.game.hole_cards, spot.game.board_cards
    holes = [card for hand in spot.players if isinstance(hand, int) for card in from_mask(hand)]
    first_held = board_rows + len(holes)
    known = np.zeros(board_rows + len(spot.players) * hole_cards, np.uint16)
    known[: len(spot.board)], known[board_rows:first_held] = PACKED[spot.board], PACKED[holes]
    rows = [
        *range(len(spot.board), board_rows),
        *range(first_held + ranged * hole_cards, len(known)),
    ]
    live = PACKED[from_mask(spot.live)]
    left = len(live) - ranged * hole_cards
    places = _even_places(boards, left, spot.to_come, *[hole_cards] * anything)
    return Layout(known, first_held, np.array(rows, np.int64), places, live)


@cache
def _even_places(deals: int, left: int, *parts: int) -> NDArray[np.int64]:
    """Each part of a deal, such as its board, takes the places that it has so far taken least."""
    uses = np.zeros((len(parts), left))
    lots = np.arange(deals * uses.size).reshape(deals, *uses.shape) ** 2 * 0.6180339887 % 1
    places = np.empty((deals, 0), np.int64)
    for part, size in enumerate(parts):
        taken = np.empty((deals, size), np.int64)
        for deal in range(deals):
            keys = uses[part] + lots[deal, part]
            keys[places[deal]] = np.inf
            taken[deal] = np.argsort(keys, kind="stable")[:size]
            uses[part, taken[deal]] += 1
        places = np.hstack([places, taken])
    return np.unique(places, return_inverse=True)[1].reshape(places.shape)  # with no gaps


@step
def _unpack(hands: NDArray[np.int64], hole_cards: int, held: Rows) -> None:
    for seat in range(len(hands)):
        for lane in range(BLOCK):
            hand = hands[seat, lane]
            for row in range(np.uint64(seat * hole_cards), np.uint64((seat + 1) * hole_cards)):
                held[row, lane] = PACKED[np.uint64(lowest_bit(hand))]
                hand &= hand - 1


@step
def _add_up(rules: Rules, shares: Rows, sums: Rows) -> None:
    for seat in range(len(sums)):
        for lane in range(0, BLOCK, WIDTH):
            share = load(shares, (WHOLE, seat, lane))
            wins = share == POT
            ties = wins ^ (share > 0)
            store(sums, (seat, WINS, lane), load(sums, (seat, WINS, lane)) + one_where(wins))
            store(sums, (seat, TIES, lane), load(sums, (seat, TIES, lane)) + one_where(ties))
            store(sums, (seat, SHARES, lane), load(sums, (seat, SHARES, lane)) + share)
            if has_low(rules):
                low = load(shares, (LOW, seat, lane))
                store(sums, (seat, LOW_SHARES, lane), load(sums, (seat, LOW_SHARES, lane)) + low)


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
    shares: Rows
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
        _unpack(hands[block - first_block], holes.shape[1], decks.held)
        take_out_held(decks)
        for deal in range(len(layout.places)):
            for at in range(len(layout.drawn_rows)):
                _copy(decks.top, layout.places[deal, at], cards, layout.drawn_rows[at])
            sum_up_boards(cards, lanes, boards)
            showdown(rules, boards, holes, lanes, shares)
            _add_up(rules, shares, sums)
        _close_groups(sums, tally)


def _blank_rows(*shape: int) -> Rows:
    """They start on a cache line, since a register that straddles two is loaded twice."""
    size = prod(shape) * BLOCK
    space = np.zeros(size + 32, np.uint16)
    start = -space.ctypes.data % 64 // 2
    return space[start : start + size].reshape(*shape, BLOCK)


def play_out(
    game: Game, layout: Layout, hands: NDArray[np.int64], seed: int, first_block: int
) -> NDArray[np.int64]:
    """The tally of `hands[block, seat, lane]` on random boards."""
    cards = _blank_rows(len(layout.known))
    cards[:] = layout.known[:, None]
    holes = cards[game.board_cards :].reshape(-1, game.hole_cards, BLOCK)
    seats, live = len(holes), len(layout.live)
    held = cards[layout.first_held :][: hands.shape[1] * game.hole_cards]
    top = _blank_rows(layout.places.max(initial=-1) + 1)
    decks = Decks(_blank_rows(live), np.empty(live, np.int64), held, _blank_rows(len(held)), top)
    sums = _blank_rows(seats, LOW_SHARES + game.has_low)
    buffers = _Buffers(cards, holes, _blank_rows(WEIGHT), _blank_rows(PLANES, seats), sums)
    tally = np.zeros((seats, BLOCK_SQUARES + 1), np.int64)
    _play(game.rules, layout, hands, np.uint64(seed), first_block, decks, buffers, tally)
    return tally
