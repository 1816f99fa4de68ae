"""The made classes of known hands, where each is on a board of its own."""

import numpy as np

from equity.ranges.holdings.made import Bytes, Ints, Ranks, Rungs, pair_rung, ranks_on, rungs_of
from equity.ranges.holdings.names import STARTING_HANDS, made_hands, rungs
from equity.ranges.holdings.two_card import classify
from evaluator.compiler.buffers import empty
from evaluator.compiler.jit import kernel
from evaluator.games import GAMES, Game
from evaluator.many_hands import evaluate_many
from evaluator.masks import cards_of

CLASSES = (*made_hands(GAMES["holdem"]), *STARTING_HANDS)


def classify_many(hands: Ints, boards: Ints, game: Game) -> Ints:
    """Each hand's place in `CLASSES`. Both are masks, and the boards are of one street.

    Before the flop it takes only two-card games.
    """
    hole, shown = cards_of(hands), cards_of(boards)
    if not len(shown):
        names, members = classify(hole, [], game)
        return np.select(list(members), list(map(CLASSES.index, names)))
    rank = evaluate_many(np.concatenate([hole, shown]).T, game=game.name)
    rung = _best_rungs(rungs_of(game), hole, rank, boards)
    if game.two_card and not game.to_come(len(shown)):
        rung[rank == evaluate_many(shown.T, game=game.name)] = rungs(game)["board_plays"].start
    by_rung = [CLASSES.index(name) for name in made_hands(game) for _ in rungs(game)[name]]
    return np.array(by_rung).take(rung)


@kernel
def _best_rungs(game: Rungs, hole: Ints, rank: Ranks, boards: Ints) -> Bytes:
    """The best that each hand's category or any two of its cards reach. None counts as the nuts."""
    rung = empty(len(boards), np.uint8)
    for hand in range(len(boards)):
        (shown, paired), found = ranks_on(boards[hand]), game.by_rank[rank[hand]]
        for high in range(len(hole)):
            for low in range(high):
                two = pair_rung(hole[low, hand] >> 2, hole[high, hand] >> 2, shown, paired)
                found = min(found, game.places[two])
        rung[hand] = found
    return rung
