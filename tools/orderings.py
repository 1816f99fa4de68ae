"""`python -m tools.orderings` ranks starting hands afresh, for the tables behind `15%`."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from equity.calculation import calculate
from equity.engine.sampling.layout import PACKED
from equity.engine.tallies import POT
from equity.ranges.combos import CLASSES, NAMES, in_deck, members
from equity.ranges.omaha.suit_classes import STEPS_PER_PERCENT, every_class
from equity.ranges.ordering import FORMAT, PATH
from evaluator.games import GAMES, Game
from tools.ordering_deals import deal_places, total_share

# The deals that each class gets, in whole blocks.
DEALS = {
    "omaha": 262_144,
    "omaha-hilo": 131_072,
    "omaha5": 32_768,
    "omaha5-hilo": 32_768,
    "omaha6": 8_192,
}


def exact_order(game: Game) -> list[str]:
    """The two-card classes, best first."""
    deck = in_deck(game)
    hands = {name: NAMES[members(combos)[0]] for name, combos in CLASSES.items() if combos & deck}
    return sorted(hands, key=lambda name: -_exact_equity(hands[name], game))


def _exact_equity(hand: str, game: Game) -> float:
    return calculate([hand, "random"], game=game.name, method="exact", threads=1).players[0].equity


def sampled_equities(masks: Iterable[int], game: Game) -> NDArray[np.float64]:
    """All hands get the same random numbers, so like hands err alike and keep their order."""
    deals = DEALS[game.name]
    places = deal_places(game.hole_cards, deals)
    hands = (mask >> np.arange(52) & 1 == 1 for mask in masks)
    shares = [total_share(game.rules, PACKED[held], PACKED[~held], places) for held in hands]
    return np.array(shares, np.float64) / (deals * POT)


def sampled_places(game: Game) -> NDArray[np.uint16]:
    """The place of each Omaha class, as equity.ranges.omaha.suit_classes reads it."""
    masks, sizes = every_class(game.hole_cards)
    order = np.argsort(-sampled_equities(masks.tolist(), game), kind="stable")
    doubled_middles = 2 * np.cumsum(sizes[order]) - sizes[order]
    places = np.empty(len(masks), np.uint16)
    places[order] = -(-doubled_middles * 50 * STEPS_PER_PERCENT // sizes.sum())
    places[order[0]] = 0
    return places


if __name__ == "__main__":
    tables = {
        name: np.array(exact_order(game)) if game.two_card else sampled_places(game)
        for name, game in GAMES.items()
        if name in DEALS or (game.two_card and name != "holdem")
    }
    np.savez_compressed(PATH, allow_pickle=False, format=FORMAT, **tables)
