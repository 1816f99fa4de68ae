"""The different five-card hands in order, by their cards' ranks alone."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from evaluator.rules import HoldemRules

_ACE = 12


class HandValue(NamedTuple):
    category: str
    ranks: tuple[int, ...]  # those that make the hand, and then the kickers. A low ace is last


def category_order(rules: HoldemRules) -> list[str]:
    """From the worst to the best."""
    tiers = {
        "three_of_a_kind": rules.trips,
        "straight": rules.straight,
        "flush": rules.flush,
        "full_house": rules.full_house,
    }
    middle = sorted(tiers, key=tiers.__getitem__)
    return ["high_card", "pair", "two_pair", *middle, "four_of_a_kind", "straight_flush"]


@cache
def hand_values(rules: HoldemRules) -> list[HandValue]:
    """The best first, so the hand of rank `n` is at `n - 1`."""
    ranks = range(_ACE, rules.lowest_rank - 1, -1)

    def with_kickers(sets: int, size: int) -> Iterator[tuple[int, ...]]:
        for made in combinations(ranks, sets):
            cards = tuple(rank for rank in made for _ in range(size))
            others = [rank for rank in ranks if rank not in made]
            yield from (cards + kickers for kickers in combinations(others, 5 - len(cards)))

    ladder = (*ranks, _ACE)
    straights = [ladder[top : top + 5] for top in range(len(ladder) - 4)]
    runs = set(map(frozenset, straights))
    unpaired = [hand for hand in combinations(ranks, 5) if frozenset(hand) not in runs]
    hands = {
        "straight_flush": straights,
        "four_of_a_kind": with_kickers(1, 4),
        "full_house": [(three,) * 3 + (two,) * 2 for three, two in permutations(ranks, 2)],
        "flush": unpaired,
        "straight": straights,
        "three_of_a_kind": with_kickers(1, 3),
        "two_pair": with_kickers(2, 2),
        "pair": with_kickers(1, 2),
        "high_card": unpaired,
    }
    return [HandValue(name, hand) for name in category_order(rules)[::-1] for hand in hands[name]]
