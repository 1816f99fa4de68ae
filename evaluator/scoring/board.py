"""Cards in lanes, and what every player shares of a board.

A *packed card* has one of 13 rank bits set, and its suit in the two bits above. With `UNSUITED`
set it counts towards no flush.
"""

from typing import Any, NamedTuple

from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.jit import inline
from evaluator.compiler.lanes import (
    Lanes,
    Rows,
    load,
    maximum,
    minimum,
    one_where,
    power_of_two,
    spread,
    store,
)

RANK_BITS = 0x1FFF
SUIT_BITS = 0x6000
UNSUITED = 0x8000


class Board(NamedTuple):
    one: Lanes  # the ranks on the board at least once
    two: Lanes  # at least twice
    three: Lanes
    four: Lanes
    suit: Lanes  # the only suit that can make a flush
    suited: Lanes  # its ranks
    suited_count: Lanes


@inline
def pack(card: Any) -> Any:
    """The packed form of a card number."""
    return 1 << (card >> 2) | (card & 3) << 13


@inline
def pack_lanes(cards: Lanes) -> Lanes:
    return power_of_two(cards >> 2) | (cards & 3) << 13


@inline
def has_suit(card: Lanes, suit: Lanes) -> Lanes:
    return card & (SUIT_BITS | UNSUITED) == suit


@inline
def _median(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> Lanes:
    low = maximum(minimum(a, b), minimum(c, d))
    high = minimum(maximum(a, b), maximum(c, d))
    return maximum(minimum(low, high), minimum(maximum(low, high), e))


@inline
def make_board(a: Lanes, b: Lanes, c: Lanes, d: Lanes, e: Lanes) -> Board:
    # A suit that three of five cards have is their median suit.
    suit = _median(a, b, c, d, e) & SUIT_BITS
    one = two = three = four = suited = count = a ^ a
    for card in (a, b, c, d, e):
        rank = card & RANK_BITS
        four |= three & rank
        three |= two & rank
        two |= one & rank
        one |= rank
        matches = has_suit(card, suit)
        suited |= rank & matches
        count += one_where(matches)
    return Board(one, two, three, four, suit, suited, count)


@inline
def _next_card(mask: int) -> tuple[Lanes, int]:
    return spread(pack(lowest_bit(mask))), mask & (mask - 1)


@inline
def spread_one_board(mask: int) -> Board:
    """The board of these five cards, in every lane."""
    a, mask = _next_card(mask)
    b, mask = _next_card(mask)
    c, mask = _next_card(mask)
    d, mask = _next_card(mask)
    return make_board(a, b, c, d, _next_card(mask)[0])


@inline
def board_from_cards(cards: Rows, lane: int) -> Board:
    """The boards whose packed cards are in the first five rows."""
    return make_board(
        load(cards, (0, lane)),
        load(cards, (1, lane)),
        load(cards, (2, lane)),
        load(cards, (3, lane)),
        load(cards, (4, lane)),
    )


@inline
def store_board(rows: Rows, lane: int, board: Board) -> None:
    """A row for each field."""
    for row in range(7):
        store(rows, (row, lane), board[row])


@inline
def load_board(rows: Rows, lane: int) -> Board:
    return Board(
        load(rows, (0, lane)),
        load(rows, (1, lane)),
        load(rows, (2, lane)),
        load(rows, (3, lane)),
        load(rows, (4, lane)),
        load(rows, (5, lane)),
        load(rows, (6, lane)),
    )


@inline
def spread_board(rows: Rows, at: int) -> Board:
    """One stored board, in every lane."""
    return Board(
        spread(rows[0, at]),
        spread(rows[1, at]),
        spread(rows[2, at]),
        spread(rows[3, at]),
        spread(rows[4, at]),
        spread(rows[5, at]),
        spread(rows[6, at]),
    )
