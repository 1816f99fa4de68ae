"""A flop's texture, in players' words."""

from functools import cache
from typing import NamedTuple

from equity.ranges.combos import ACE
from evaluator.cards import RANKS
from evaluator.games import Game


class Texture(NamedTuple):
    paired: str
    suits: str
    connectedness: str
    high_card: str


# The values of each of its fields, in the order in which they are shown.
TEXTURES = {
    "paired": ("unpaired", "paired", "trips"),
    "suits": ("rainbow", "two-tone", "monotone"),
    "connectedness": ("disconnected", "semi-connected", "connected"),
    "high_card": tuple(RANKS[::-1]),
}


def texture(flop: list[int], game: Game) -> Texture:
    ranks, suits = frozenset(card >> 2 for card in flop), {card & 3 for card in flop}
    return Texture(
        TEXTURES["paired"][3 - len(ranks)],
        TEXTURES["suits"][3 - len(suits)],
        TEXTURES["connectedness"][_connectedness(ranks, game.rules.lowest_rank)],
        RANKS[max(ranks)],
    )


@cache
def _connectedness(ranks: frozenset[int], lowest: int) -> int:
    """2 if some hand has a straight, 1 if some hand has an open-ended draw, and 0 otherwise."""
    ladder = [ACE, *range(lowest, ACE + 1)]

    def most_in_a_row(rungs: list[int], length: int) -> int:
        starts = range(len(rungs) - length + 1)
        return max(len(ranks.intersection(rungs[at : at + length])) for at in starts)

    return 2 if most_in_a_row(ladder, 5) == 3 else int(most_in_a_row(ladder[1:-1], 4) == 2)
