"""Finish dealt hands with random boards, a block of deals abreast.

Cards are drawn in the lanes and never clash. The n-th card of a deal is held as a *code*: its
position among the cards that the ones before it left. So a new card is a uniform number below the
count left, and stepping it over the earlier codes, last first, gives its place in the deck.

Only a group's first deal has fresh random numbers. The others turn each code by a fixed step,
which leaves every deal uniform but spreads the group's cards evenly over the deck. That cuts the
error, which is measured over whole groups.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.random_numbers import BLOCK, BOARDS, STEP, mix, stream
from equity.engine.tallies import COLUMNS, LOW_SHARES, POT, SHARES, TIES, WINS
from evaluator.compiler.bits import int64, lowest_bit
from evaluator.compiler.jit import inline, kernel, step
from evaluator.compiler.lanes import (
    WIDTH,
    Lanes,
    Rows,
    lanes_set,
    load,
    minimum,
    multiply_high,
    one_where,
    store,
)
from evaluator.rules import Rules
from evaluator.scoring import has_low
from evaluator.scoring.board import pack

SQUARES = COLUMNS  # one more column: the sum over groups of a group's share, squared
_PRIMES = [n for n in range(2, 240) if all(n % below for below in range(2, n))]
MOST_BOARDS = 13  # a group's share must fit in 16 bits


class Layout(NamedTuple):
    """A deal as rows of cards: the board, each seat's hole cards, then the dead cards."""

    seats: int
    hole_cards: int
    turns: NDArray[np.int64]  # [deal, card] for a *group* of deals, which share their dealt hands
    rows: NDArray[np.int64]  # in the order of dealing: known, from ranges, at random
    known: NDArray[np.int64]  # the first rows' cards


def even_turns(boards: int, left: int, cards: int) -> NDArray[np.int64]:
    """Each card visits `boards` evenly spaced places, in an order of its own."""
    order = np.argsort(np.arange(boards)[:, None] * np.sqrt(_PRIMES[:cards]) % 1, axis=0)
    return order * np.arange(left, left - cards, -1) // boards


@step
def _encode(layout: Layout, hands: NDArray[np.int64], lowest: int, cards: Rows, codes: Rows) -> int:
    """Place the cards that a group shares. Returns their number."""
    placed = len(layout.known)
    for index in range(placed):
        for lane in range(0, BLOCK, WIDTH):
            store(codes, (index, lane), layout.known[index])
    for seat in range(len(hands)):
        for _ in range(layout.hole_cards):
            for lane in range(BLOCK):
                hand = hands[seat, lane]
                codes[placed, lane] = lowest_bit(hand)
                hands[seat, lane] = hand & (hand - 1)
            placed += 1
    for index in range(placed - 1, -1, -1):
        for lane in range(0, BLOCK, WIDTH):
            card = load(codes, (index, lane))
            store(cards, (layout.rows[index], lane), pack(card))
            code = card - lowest
            for earlier in range(index):
                code -= one_where(load(codes, (earlier, lane)) < card)
            store(codes, (index, lane), code - 1)  # one less, to compare with `>`
    return placed


@inline
def _redraw(codes: Rows, row: int, first: int, left: int, state: Any) -> Any:
    """Replace the few 16-bit numbers that would favour some cards (Lemire's method)."""
    for lane in range(first, first + WIDTH):
        while codes[row, lane] * left & 0xFFFF < 0x10000 % left:
            state += STEP
            codes[row, lane] = mix(state) & np.uint64(0xFFFF)
    return state


@step
def _draw(layout: Layout, placed: int, lowest: int, first_codes: Rows, state: Any) -> None:
    """Draw the codes of the rest of the cards."""
    words = first_codes.view(np.uint64)
    for index in range(placed, len(layout.rows)):
        for word in range(BLOCK // 4):
            words[index, word] = mix(state + np.uint64(word + 1) * STEP)
        state += np.uint64(BLOCK // 4) * STEP
        left = 52 - lowest - index
        unfair = 0x10000 % left
        for lane in range(0, BLOCK, WIDTH):
            if lanes_set(minimum(load(first_codes, (index, lane)) * left, unfair) != unfair):
                state = _redraw(first_codes, index, lane, left, state)
            store(first_codes, (index, lane), multiply_high(load(first_codes, (index, lane)), left))


@inline
def _turned(first_codes: Rows, codes: Rows, index: int, lane: int, turn: int, left: int) -> Lanes:
    code = load(first_codes, (index, lane)) + turn
    code = minimum(code, code - left)  # modulo `left`: below it, the difference wraps round
    store(codes, (index, lane), code - 1)
    return code


@step
def _decode(
    layout: Layout, deal: int, lowest: int, first_codes: Rows, codes: Rows, cards: Rows
) -> None:
    """Four registers go abreast, since each step waits for the one before."""
    placed = len(layout.rows) - layout.turns.shape[1]
    for index in range(placed, len(layout.rows)):
        turn, left, row = (
            layout.turns[deal, index - placed],
            52 - lowest - index,
            layout.rows[index],
        )
        for lane in range(0, BLOCK, 4 * WIDTH):
            a = _turned(first_codes, codes, index, lane, turn, left)
            b = _turned(first_codes, codes, index, lane + WIDTH, turn, left)
            c = _turned(first_codes, codes, index, lane + 2 * WIDTH, turn, left)
            d = _turned(first_codes, codes, index, lane + 3 * WIDTH, turn, left)
            for earlier in range(index - 1, -1, -1):
                a += one_where(a > load(codes, (earlier, lane)))
                b += one_where(b > load(codes, (earlier, lane + WIDTH)))
                c += one_where(c > load(codes, (earlier, lane + 2 * WIDTH)))
                d += one_where(d > load(codes, (earlier, lane + 3 * WIDTH)))
            store(cards, (row, lane), pack(a + lowest))
            store(cards, (row, lane + WIDTH), pack(b + lowest))
            store(cards, (row, lane + 2 * WIDTH), pack(c + lowest))
            store(cards, (row, lane + 3 * WIDTH), pack(d + lowest))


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
        tally[seat, SQUARES] += squares
        for column in range(sums.shape[1]):
            total = np.uint32(0)
            for lane in range(BLOCK):
                total = np.uint32(total + sums[seat, column, lane])
                sums[seat, column, lane] = 0
            tally[seat, column] += total


@kernel
def play_out(
    rules: Rules, layout: Layout, hands: NDArray[np.int64], seed: Any, first_block: int
) -> NDArray[np.int64]:
    """The tally of `hands[block, seat, lane]`, which it uses up, on random boards."""
    cards = np.empty((len(layout.rows), BLOCK), np.uint16)
    codes = np.empty((len(layout.rows), BLOCK), np.uint16)
    first_codes = np.empty((len(layout.rows), BLOCK), np.uint16)
    boards = np.empty((WEIGHT, BLOCK), np.uint16)
    shares = np.empty((PLANES, layout.seats, BLOCK), np.uint16)
    sums = np.zeros((layout.seats, LOW_SHARES + has_low(rules), BLOCK), np.uint16)
    tally = np.zeros((layout.seats, COLUMNS + 1), np.int64)
    holes = cards[5 : 5 + layout.seats * layout.hole_cards]
    holes = holes.reshape((layout.seats, layout.hole_cards, BLOCK))
    lowest = 4 * rules.lowest_rank
    for block in range(len(hands)):
        placed = _encode(layout, hands[block], lowest, cards, codes)
        _draw(layout, placed, lowest, first_codes, stream(seed, first_block + block, BOARDS))
        for deal in range(len(layout.turns)):
            _decode(layout, deal, lowest, first_codes, codes, cards)
            sum_up_boards(cards, BLOCK, boards)
            showdown(rules, boards, holes, BLOCK, shares)
            _add_up(rules, shares, sums)
        _close_groups(sums, tally)
    return tally
