"""The different hands in order, by their cards' ranks alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, permutations
from typing import NamedTuple

from evaluator.rules import HOLDEM, BadugiRules, HoldemRules, Order, RazzRules, once_for_rules

RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905

_ACE = 12
_ACE_HIGH = range(_ACE, -1, -1)
_ACE_LOW = (*_ACE_HIGH[1:], _ACE)


class HandValue(NamedTuple):
    category: str
    ranks: tuple[int, ...]  # those that make the hand, and then the kickers. A low ace is last


def category_order(rules: Order) -> list[str]:
    """From the worst to the best."""
    if not isinstance(rules, HoldemRules):
        return list(dict.fromkeys(hand.category for hand in reversed(hand_values(rules))))
    tiers = {
        "three_of_a_kind": rules.trips,
        "straight": rules.straight,
        "flush": rules.flush,
        "full_house": rules.full_house,
    }
    middle = sorted(tiers, key=tiers.__getitem__)
    return ["high_card", "pair", "two_pair", *middle, "four_of_a_kind", "straight_flush"]


@once_for_rules
def hand_values(rules: Order) -> list[HandValue]:
    """The best first, so the hand of rank `n` is at `n - 1`."""
    if isinstance(rules, HoldemRules):
        ranks = range(_ACE, rules.lowest_rank - 1, -1)
        return _high_hands(rules, ranks, ladder=(*ranks, _ACE))
    if isinstance(rules, BadugiRules):
        return _badugi_hands()
    if isinstance(rules, RazzRules):
        hands = [hand for hand in _high_hands(HOLDEM, _ACE_LOW, ()) if hand.category != "flush"]
    else:
        hands = _high_hands(HOLDEM, _ACE_HIGH, ladder=_ACE_HIGH)
    return [
        HandValue(_low_name(ranks[0]) if category == "high_card" else category, ranks)
        for category, ranks in reversed(hands)
    ]


def _low_name(highest: int) -> str:
    return "ace_high" if highest == _ACE else f"{RANK_WORDS[highest]}_low"


def _badugi_hands() -> list[HandValue]:
    names = {3: "three_cards", 2: "two_cards", 1: "one_card"}
    return [
        HandValue(names.get(size) or f"{RANK_WORDS[ranks[0]]}_badugi", ranks)
        for size in (4, 3, 2, 1)
        for ranks in reversed(list(combinations(_ACE_LOW, size)))
    ]


def _high_hands(rules: HoldemRules, ranks: Sequence[int], ladder: Sequence[int]) -> list[HandValue]:
    """`ranks` run from high to low, and any five in a row of the `ladder` are a straight."""

    def with_kickers(sets: int, size: int) -> Iterator[tuple[int, ...]]:
        for made in combinations(ranks, sets):
            cards = tuple(rank for rank in made for _ in range(size))
            others = [rank for rank in ranks if rank not in made]
            yield from (cards + kickers for kickers in combinations(others, 5 - len(cards)))

    straights = [tuple(ladder[top : top + 5]) for top in range(len(ladder) - 4)]
    runs = set(map(frozenset, straights))
    unpaired = [hand for hand in combinations(ranks, 5) if frozenset(hand) not in runs]
    hands: dict[str, Iterable[tuple[int, ...]]] = {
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
