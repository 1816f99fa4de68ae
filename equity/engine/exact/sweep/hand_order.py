"""Put two-card hands in order on a board, as *levels*: 1 is the best, and equal hands share one."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from evaluator.compiler.bits import count_bits, int64, lowest_bit
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import allocating, inline, kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, load, store, without
from evaluator.masks import CLUBS
from evaluator.ranking import Ranking, kicker_key, rank_of
from evaluator.rules import HoldemRules
from evaluator.scoring.board import has_suit, pack, spread_one_board
from evaluator.scoring.holdem import score_holdem

MOST_LEVELS = 256  # a board leaves 91 pairs of ranks and at most 55 kinds of flush
_WORDS = 117  # of 64 bits, with room for a bit for every rank


class Order(NamedTuple):
    packed: Rows  # the hands' two cards
    strengths: Rows
    levels: Rows  # of each hand
    seen: NDArray[np.int64]  # two rows: a bit for each rank held, and how many earlier words have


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
    packed = empty((2, padded), np.uint16)
    for at in range(padded):
        hand = hands[at if at < len(hands) else 0]
        packed[0, at], packed[1, at] = pack(lowest_bit(hand)), pack(lowest_bit(hand & hand - 1))
    return Order(
        packed,
        empty((2, padded), np.uint16),
        empty(padded, np.uint16),
        empty((2, _WORDS), np.int64),
    )


@step
def _score(rules: HoldemRules, board: int, packed: Rows, strengths: Rows) -> None:
    shared = spread_one_board(board)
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
    packed, strengths, levels, seen = order
    _score(rules, board, packed, strengths)
    for word in range(_WORDS):
        seen[0, word] = word == 0  # rank 0 is level 0
    for hand in range(count):
        levels[hand] = rank = rank_of(ranking, strengths[0, hand], strengths[1, hand])
        seen[0, rank >> 6] |= 1 << (int64(rank) & 63)
    found = 0
    for word in range(_WORDS):
        seen[1, word] = found
        found += count_bits(seen[0, word])
    for hand in range(count):
        word, lower = levels[hand] >> 6, (1 << (int64(levels[hand]) & 63)) - 1
        levels[hand] = seen[1, word] + count_bits(seen[0, word] & lower)
    return found - 1


@kernel
def board_classes(board: int, runouts: NDArray[np.int64]) -> NDArray[np.int64]:
    keys = empty(len(runouts), np.int64)
    for at in range(len(keys)):
        keys[at] = board_class(board | runouts[at])
    return keys
