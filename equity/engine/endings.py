"""Each way that an all-in can end, pot by pot, for jobs to which a mean share is not enough."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.suits import fold_runouts, suits_alike_in
from equity.engine.pot import WHOLE
from equity.engine.sampling.detailed_sampler import Deals
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.seats import take_seats
from equity.engine.showdowns import share_pots
from equity.engine.tallies import POT
from equity.engine.whole_deals import play_deals, play_spot
from equity.spot.spot import Spot
from evaluator.compiler.lanes import Rows
from evaluator.games import Game
from evaluator.masks import subsets

_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Endings(NamedTuple):
    shares: NDArray[np.float64]  # by [ending, pot, seat]: the part of the pot that the seat gets
    chances: NDArray[np.float64]


def count_endings(
    game: Game, hands: Sequence[int], board: int, pots: Sequence[Sequence[int]]
) -> Endings:
    """The endings of known hands, as masks, over every runout. A pot is given as its seats."""
    if len(hands) == 2 and not game.has_low:
        share = share_pots(game, hands, board, [(0, 1)])[0][0]
        return heads_up_endings(share.win, share.tie, pots)
    if len(hands) == 3 and not game.has_low and not board:
        return _by_places(_three_way_places(game, hands), pots)
    runouts = subsets(game.deck ^ board ^ sum(hands), game.to_come(board.bit_count()))
    runouts, times = fold_runouts(suits_alike_in([board, *hands], []), runouts)
    deals = np.stack(np.broadcast_arrays(*hands, runouts))

    def play(seats: Sequence[int]) -> Rows:
        return play_deals(game.rules, board, deals[[*seats, -1]])

    return _sort_out(play, POT, len(hands), times, pots)


def sample_endings(spot: Spot, pots: Sequence[Sequence[int]], trials: int) -> Endings:
    """The endings of any spot, from a sample. Raises InputError if its ranges cannot be dealt."""
    deals = Deals(spot, take_seats(spot), seed=0).draw(slice(0, -(-trials // BLOCK)))
    play, weights = partial(play_spot, spot, deals), np.ones(deals.shape[1])
    return _sort_out(play, POT * spot.boards, len(spot.players), weights, pots)


def heads_up_endings(win: float, tie: float, pots: Sequence[Sequence[int]]) -> Endings:
    """The endings of two seats, from the first one's chances, in a game with no low."""
    return _by_places({(0, 1): win, (0, 0): tie, (1, 0): 1 - win - tie}, pots)


def _three_way_places(game: Game, hands: Sequence[int]) -> dict[tuple[int, ...], float]:
    """The chance of each order of three hands follows from their shares, together and in pairs."""
    together, *pairs = share_pots(game, hands, 0, [(0, 1, 2), (1, 2), (0, 2), (0, 1)])
    win, tie, equity, _, _ = together[0]
    all_tie = 6 * (win + tie / 2 - equity)  # a three-way tie pays a sixth less than half the pot
    with_one = [share.tie - all_tie for share in together]
    last = [sum(with_one) / 2 - own for own in with_one]  # behind two who tie
    chances: dict[tuple[int, ...], float] = {(0, 0, 0): all_tie}
    for order in permutations(range(3)):
        first, second, third = order
        pair = pairs[first][second > third]  # the second hand's share against the third alone
        for places, chance in (
            ((0, 0, 1), last[third]),
            ((0, 1, 1), pair.tie - last[first] - all_tie),
            ((0, 1, 2), pair.win - together[second].win - last[third]),
        ):
            chances[tuple(places[order.index(seat)] for seat in range(3))] = chance
    return chances


def _by_places(chances: dict[tuple[int, ...], float], pots: Sequence[Sequence[int]]) -> Endings:
    """The endings, from the chance of each order. An order gives every seat's place, 0 the best."""
    places = np.array(list(chances))
    shares = np.zeros((len(places), len(pots), places.shape[1]))
    for pot, seats in enumerate(pots):
        wins = places[:, seats] == places[:, seats].min(axis=1, keepdims=True)
        shares[:, pot, seats] = wins / wins.sum(axis=1, keepdims=True)
    return Endings(shares, np.array(list(chances.values())).clip(0))


def _sort_out(
    play: Callable[[Sequence[int]], Rows],
    whole: int,
    players: int,
    weights: NDArray[np.number],
    pots: Sequence[Sequence[int]],
) -> Endings:
    """Group the deals that pay alike into endings.

    `play` gives some seats' shares of every deal, which add up to `whole`.
    """
    count, keys = len(weights), np.zeros(len(weights), np.uint64)
    paid = {pot: play(seats)[WHOLE, :, :count] for pot, seats in enumerate(pots) if len(seats) > 1}
    for row in (row for rows in paid.values() for row in rows[1:]):
        keys += row
        keys *= _SCRAMBLE  # so that deals have one key only if they pay alike
    endings = np.unique(keys).searchsorted(keys)
    chances = np.bincount(endings, weights)
    examples = np.empty(len(chances), np.int64)
    examples[endings] = np.arange(count)
    shares = np.zeros((len(chances), len(pots), players))
    for pot, seats in enumerate(pots):
        shares[:, pot, seats] = paid[pot][:, examples].T / whole if pot in paid else 1
    return Endings(shares, chances / chances.sum())
