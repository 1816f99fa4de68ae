"""Each way that an all-in can end, pot by pot, for jobs to which a mean share is not enough."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.suits import fold_runouts, suits_alike_in
from equity.engine.recording import play_deals
from equity.engine.sampling.detailed_sampler import Deals
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import take_seats
from equity.engine.showdowns import share_pots
from equity.engine.tallies import POT
from equity.spot import Spot
from evaluator.games import Game
from evaluator.masks import subsets

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Endings(NamedTuple):
    shares: NDArray[np.float64]  # by [ending, pot, seat]: the part of the pot that the seat gets
    chances: NDArray[np.float64]


def count_endings(
    game: Game, hands: Sequence[int], board: int, pots: Sequence[Sequence[int]]
) -> Endings:
    """For known hands, as masks, over every runout. A pot is given as its seats."""
    if len(hands) == 2 and not game.has_low:
        share = share_pots(game, hands, board, [(0, 1)])[0][0]
        return heads_up_endings(share.win, share.tie, pots)
    runouts = subsets(game.deck ^ board ^ sum(hands), game.to_come(board.bit_count()))
    runouts, times = fold_runouts(suits_alike_in([board, *hands], []), runouts)
    return _sort_out(game, board, np.stack(np.broadcast_arrays(*hands, runouts)), times, pots)


def sample_endings(spot: Spot, pots: Sequence[Sequence[int]], trials: int) -> Endings:
    """For hands or ranges. Raises InputError if they cannot be dealt."""
    deals = Deals(spot, take_seats(spot), seed=0).draw(slice(0, -(-trials // BLOCK)))
    return _sort_out(spot.game, spot.shown, deals, np.ones(deals.shape[1]), pots)


def heads_up_endings(win: float, tie: float, pots: Sequence[Sequence[int]]) -> Endings:
    """From the first seat's chances, in a game with no low."""
    shares = np.zeros((3, len(pots), 2))
    for pot, seats in enumerate(pots):
        shares[:, pot, seats] = ((1, 0), (0.5, 0.5), (0, 1)) if len(seats) == 2 else 1
    return Endings(shares, np.array([win, tie, max(1 - win - tie, 0.0)]))


def _sort_out(
    game: Game,
    board: int,
    deals: NDArray[np.int64],
    weights: NDArray[np.number],
    pots: Sequence[Sequence[int]],
) -> Endings:
    """`deals` has a column for each: the seats' hands, and then the runout."""
    count, keys = deals.shape[1], np.zeros(deals.shape[1], np.uint64)
    paid = {
        pot: play_deals(game.rules, board, deals[[*seats, -1]])[0, :, :count]
        for pot, seats in enumerate(pots)
        if len(seats) > 1
    }
    for row in (row for rows in paid.values() for row in rows[1:]):
        keys += row
        keys *= _SCRAMBLE  # so that deals have one key only if they pay alike
    endings = np.unique(keys).searchsorted(keys)
    chances = np.bincount(endings, weights)
    examples = np.empty(len(chances), np.int64)
    examples[endings] = np.arange(count)
    shares = np.zeros((len(chances), len(pots), len(deals) - 1))
    for pot, seats in enumerate(pots):
        shares[:, pot, seats] = paid[pot][:, examples].T / POT if pot in paid else 1
    return Endings(shares, chances / chances.sum())
