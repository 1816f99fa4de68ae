"""The made classes of known hands, where each is on a board of its own."""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from equity.ranges.holdings.made import Ints, category_rungs, pair_rungs
from equity.ranges.holdings.names import STARTING_HANDS, made_hands, rungs
from equity.ranges.holdings.two_card import starting_hands
from evaluator.games import GAMES, Game
from evaluator.many_hands import evaluate_many
from evaluator.masks import cards_of
from evaluator.naming import rank_categories

CLASSES = (*made_hands(GAMES["holdem"]), *STARTING_HANDS)


def classify_many(hands: Ints, boards: Ints, game: Game) -> Ints:
    """Each hand's place in `CLASSES`. Both are masks, and the boards are of one street.

    Before the flop it takes only two-card games.
    """
    hole, shown = cards_of(hands), cards_of(boards)
    if not len(shown):
        found = starting_hands(hole)
        return np.select(list(found.values()), list(map(CLASSES.index, found)))
    # What a hand pairs depends on the board's ranks alone, and there are few sets of those.
    keys = 13 ** np.arange(len(shown)) @ (shown >> 2)
    _, firsts, which = np.unique(keys, return_index=True, return_inverse=True)
    tables = np.array([_pair_rungs(game, *ranks) for ranks in (shown.T[firsts] >> 2).tolist()])
    twos = combinations(hole >> 2, 2)
    paired = np.minimum.reduce([tables[which, low * 13 + high] for low, high in twos])
    rank = evaluate_many(np.concatenate([hole, shown]).T, game=game.name)
    rung = np.minimum(category_rungs(game)[rank_categories(game)[1][rank]], paired)
    if game.two_card and not game.to_come(len(shown)):
        rung[rank == evaluate_many(shown.T, game=game.name)] = rungs(game)["board_plays"].start
    by_rung = [CLASSES.index(name) for name in made_hands(game) for _ in rungs(game)[name]]
    return np.array(by_rung).take(rung)


@cache
def _pair_rungs(game: Game, *ranks: int) -> NDArray[np.int8]:
    return pair_rungs([4 * rank for rank in ranks], game).astype(np.int8)
