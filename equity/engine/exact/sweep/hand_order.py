"""Put two-card hands in order on a board, as *levels*: 1 is the best, and equal hands share one."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, lanes_set, load, spread, store, without
from evaluator.masks import CLUBS
from evaluator.ranking import Ranking, kicker_key, rank_of
from evaluator.rules import HoldemRules
from evaluator.scoring.board import has_suit, make_board, pack
from evaluator.scoring.holdem import score_holdem

MOST_LEVELS = 256  # a board leaves 91 pairs of ranks and at most 55 kinds of flush
_RANKS = 7488  # room for every rank, in whole registers


class Order(NamedTuple):
    packed: Rows  # the hands' two cards
    strengths: Rows
    levels: Rows  # of each hand
    seen: Rows  # flags the ranks that some hand has, and is cleared as they are read
    level_of_rank: Rows


@inline
def board_class(board: int) -> int:
    """Equal for boards on which every hand ranks alike: the ranks, and any three of a suit."""
    # Count the cards of each rank in its own four bits. The top one is then free to mark a suit.
    pairs = board - (board >> 1 & 5 * CLUBS)
    key = (pairs & 3 * CLUBS) + (pairs >> 2 & 3 * CLUBS)
    for suit in range(4):
        suited = board >> suit & CLUBS
        if count_bits(suited) > 2:
            key |= suited << 3 | suit << 52
    return key


@allocating
def blank_order(hands: NDArray[np.int64]) -> Order:
    """The buffers to order these hands."""
    padded = (len(hands) + WIDTH - 1) // WIDTH * WIDTH
    packed = np.empty((2, padded), np.uint16)
    for at in range(padded):
        hand = hands[at if at < len(hands) else 0]
        packed[0, at], packed[1, at] = pack(lowest_bit(hand)), pack(lowest_bit(hand & hand - 1))
    return Order(
        packed,
        np.empty((2, padded), np.uint16),
        np.empty(padded, np.uint16),
        np.zeros(_RANKS, np.uint16),
        np.empty(_RANKS, np.uint16),
    )


@inline
def _next_card(mask: int) -> tuple[Any, int]:
    return spread(pack(lowest_bit(mask))), mask & (mask - 1)


@step
def _score(rules: HoldemRules, board: int, packed: Rows, strengths: Rows) -> None:
    a, board = _next_card(board)
    b, board = _next_card(board)
    c, board = _next_card(board)
    d, board = _next_card(board)
    e, board = _next_card(board)
    shared = make_board(a, b, c, d, e)
    fixed = shared.suited & (shared.suited_count > 2)
    for lane in range(0, packed.shape[1], WIDTH):
        first, second = load(packed, (0, lane)), load(packed, (1, lane))
        # A hand that repeats one of these cards fits no board of the class, and gets rank 0.
        suited = first & has_suit(first, shared.suit) | second & has_suit(second, shared.suit)
        blocked = suited & fixed != 0
        major, minor = score_holdem(rules, shared, first, second, 7)
        store(strengths, (0, lane), major | blocked)
        store(strengths, (1, lane), without(kicker_key(major, minor), blocked))


@step
def find_levels(rules: HoldemRules, ranking: Ranking, board: int, count: int, order: Order) -> int:
    """Level the first `count` hands, for every board of this class. Returns the worst level."""
    packed, strengths, levels, seen, level_of_rank = order
    _score(rules, board, packed, strengths)
    seen[0] = 1  # rank 0 is level 0
    for hand in range(count):
        levels[hand] = rank = rank_of(ranking, strengths[0, hand], strengths[1, hand])
        seen[rank] = 1
    worst = -1
    for first in range(0, _RANKS, WIDTH):
        bits = lanes_set(load(seen, (first,)))
        while bits:
            worst += 1
            rank = np.uint64(first + lowest_bit(bits))
            level_of_rank[rank], seen[rank] = worst, 0
            bits &= bits - 1
    for hand in range(count):
        levels[hand] = level_of_rank[levels[hand]]
    return worst


@kernel
def board_classes(board: int, runouts: NDArray[np.int64]) -> NDArray[np.int64]:
    keys = np.empty(len(runouts), np.int64)
    for at in range(len(keys)):
        keys[at] = board_class(board | runouts[at])
    return keys
