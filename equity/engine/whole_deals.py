"""The showdown of each deal in a list, where a deal is a column of card masks."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from equity.engine.pot import LOW, PLANES, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.sampling.random_numbers import BLOCK
from equity.spot.spot import Spot
from evaluator.cards import to_mask
from evaluator.compiler.bits import count_bits, lowest_bit
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import inline, kernel
from evaluator.compiler.lanes import WIDTH, Rows, load, one_where, spread, store
from evaluator.many_hands import evaluate_many
from evaluator.masks import cards_of
from evaluator.naming import rank_categories
from evaluator.rules import Lowball, Rules
from evaluator.scoring import has_low, score
from evaluator.scoring.board import load_board, pack

CATEGORY = 2  # a plane of each seat's kind of hand, numbered from the worst


def play_spot(spot: Spot, deals: NDArray[np.int64], seats: Sequence[int]) -> Rows:
    """As `play_deals`, among some seats, for columns of all the hands and then the spot's `parts`.

    Two boards pay a `POT` each, and the categories are those of the first.
    """
    game, first_part = spot.game, len(spot.players)
    if spot.draws:
        finished = deals[:first_part] | deals[first_part] | spot.shown | deals[first_part + 1 :]
        hands = finished[list(seats)]
        played = play_deals(game.rules, 0, np.vstack([hands, np.zeros_like(hands[0])]))
        if isinstance(game.rules, Lowball):
            for own, categories in zip(hands, played[CATEGORY], strict=True):
                ranks = evaluate_many(cards_of(own).T, game=game.name)
                categories[: len(ranks)] = rank_categories(game)[1][ranks]
        return played
    played = play_deals(game.rules, spot.shown, deals[[*seats, first_part]])
    if spot.second_board is not None:
        second = to_mask(spot.second_board)
        played[:CATEGORY] += play_deals(game.rules, second, deals[[*seats, -1]])[:CATEGORY]
    return played


@inline
def _unpack(mask: int, rows: Rows, lane: int) -> None:
    for row in range(len(rows)):
        rows[row, lane] = pack(lowest_bit(mask))
        mask &= mask - 1


@kernel
def play_deals(rules: Rules, board: int, deals: NDArray[np.int64]) -> Rows:
    """Play each column of `deals`, which holds the hands and then the runout.

    Returns the planes `WHOLE`, `LOW` and `CATEGORY`, each by [seat, deal].
    """
    seats, count = len(deals) - 1, deals.shape[1]
    found = empty((3, seats, count + WIDTH), np.uint16)
    cards = zeros((5, BLOCK), np.uint16)
    boards = empty((WEIGHT, BLOCK), np.uint16)
    holes = zeros((seats, count_bits(deals[0, 0]), BLOCK), np.uint16)
    shares = empty((PLANES, seats, BLOCK), np.uint16)
    for start in range(0, count, BLOCK):
        size = min(BLOCK, count - start)
        for lane in range(size):
            _unpack(board | deals[seats, start + lane], cards, lane)
            for seat in range(seats):
                _unpack(deals[seat, start + lane], holes[seat], lane)
        sum_up_boards(cards, size, boards)
        showdown(rules, boards, holes, size, shares)
        for seat in range(seats):
            for lane in range(0, size, WIDTH):
                major = score(rules, load_board(boards, lane), holes[seat], lane, 7)[0]
                low = load(shares, (LOW, seat, lane)) if has_low(rules) else spread(0)
                store(found, (WHOLE, seat, start + lane), load(shares, (WHOLE, seat, lane)))
                store(found, (LOW, seat, start + lane), low)
                # This is `ranking.category_of`, in lanes.
                store(found, (CATEGORY, seat, start + lane), (major >> 13) + one_where(major != 0))
    return found
