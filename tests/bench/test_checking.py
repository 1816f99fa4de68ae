"""The check passes right evaluators, and catches subtly wrong ones with a true counter-example."""

from importlib.util import find_spec

import numpy as np
import pytest

import evaluator
from equity.bench.answers import ask
from equity.bench.checking import check
from equity.bench.entrant import RACES, on_array
from equity.bench.hands import SEVEN_CARD_RANKS, hands_of_every_kind
from equity.bench.libraries import PEERS
from tests import naive
from tests.support import unavailable


def held(hands, kinds):
    """How many cards each hand has of each of the 13 ranks, or of the 4 suits."""
    values = hands // 4 if kinds == 13 else hands % 4
    return (values[:, :, None] == np.arange(kinds)).sum(axis=1)


def groups(hands, size):
    return (held(hands, 13) == size).sum(axis=1)


def longest_suit(hands):
    return held(hands, 4).max(axis=1)


def has_straight(hands):
    present = held(hands, 13) > 0
    return np.any([present[:, low : low + 5].all(axis=1) for low in range(9)], axis=0)


def five_cards_only(where):
    """It overlooks the last two cards in some hands."""
    return lambda hands, ranks: np.where(
        where(hands, ranks), evaluator.evaluate_many(hands[:, :5]), ranks
    )


MISTAKES = {
    "the wheel is the best straight": lambda hands, ranks: np.where(ranks == 1609, 1599.5, ranks),
    "the steel wheel is a royal flush": lambda hands, ranks: np.where(ranks == 10, 1, ranks),
    "the two worst hands tie": lambda hands, ranks: np.minimum(ranks, np.unique(ranks)[-2]),
    "a sixth card breaks ties": lambda hands, ranks: ranks * 13.0 - hands.min(axis=1) // 4,
    "a spade royal is best": lambda hands, ranks: ranks - (ranks == 1) * (hands == 51).any(axis=1),
    "three pairs": five_cards_only(lambda hands, ranks: groups(hands, 2) == 3),
    "two trips": five_cards_only(lambda hands, ranks: groups(hands, 3) == 2),
    "quads and a pair": five_cards_only(lambda hands, ranks: groups(hands, 4) & groups(hands, 2)),
    "quads and trips": five_cards_only(lambda hands, ranks: groups(hands, 4) & groups(hands, 3)),
    "six of a suit": five_cards_only(lambda hands, ranks: longest_suit(hands) == 6),
    "seven of a suit": five_cards_only(lambda hands, ranks: longest_suit(hands) == 7),
    "a straight and a flush make a straight flush": lambda hands, ranks: np.where(
        has_straight(hands) & (longest_suit(hands) >= 5) & (ranks > 10), 9, ranks
    ),
    "a straight flush beside trips": five_cards_only(
        lambda hands, ranks: (ranks <= 10) & (groups(hands, 3) == 1)
    ),
    "not a number for one rank": lambda hands, ranks: np.where(ranks == 166, np.nan, ranks),
}


def test_the_hands_have_every_rank_first_and_every_pattern_of_ranks():
    hands = hands_of_every_kind()
    assert len(set(evaluator.evaluate_many(hands[:SEVEN_CARD_RANKS]))) == SEVEN_CARD_RANKS
    plain = hands[longest_suit(hands) < 5]
    assert len(np.unique(held(plain, 13) @ 5 ** np.arange(13))) == 49_205


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_subtle_mistake_is_caught_with_a_true_counter_example(mistake):
    hands, sign = hands_of_every_kind(), (-1) ** len(mistake)
    answers = (sign * MISTAKES[mistake](hands, evaluator.evaluate_many(hands))).tolist()
    found = check(on_array("mine", "mine", None), hands, answers)
    assert found.better == ("lower" if sign > 0 else "higher")

    shown = found.counter_example.hands
    for hand in shown:
        [row] = np.flatnonzero((hands == evaluator.parse_cards(hand.cards)).all(axis=1))
        assert hand.returned == repr(answers[row])
        assert hand.description == evaluator.describe(hand.cards)
    first, second = (naive.high(naive.split(hand.cards)) for hand in shown)
    said_first, said_second = (-sign * float(hand.returned) for hand in shown)
    assert {
        "wrong_order": first > second and said_first < said_second,
        "merged_tie": first > second and not (said_first < said_second or said_first > said_second),
        "split_tie": first == second and said_first != said_second,
    }[found.counter_example.fault]


def test_the_naive_ranker_passes():
    hands = hands_of_every_kind()[: SEVEN_CARD_RANKS + 2000]
    deck = naive.deck()
    answers = [naive.high([deck[card] for card in hand]) for hand in hands.tolist()]
    found = check(on_array("naive", "naive", None), hands, answers)
    assert (found.counter_example, found.better, found.ranks) == (None, "higher", SEVEN_CARD_RANKS)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("library", PEERS)
def test_a_peer_is_asked_rightly_in_both_races(library):
    if not find_spec(library):
        unavailable(f"{library} is not installed")
    entrant, hands = PEERS[library](), hands_of_every_kind()[:2000]
    answers, _ = ask(entrant, hands, None)
    assert check(entrant, hands, answers).counter_example is None
    assert [entrant.ready(hands, race)() for race in RACES] == [answers, answers]
