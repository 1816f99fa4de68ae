"""The ranks and names of stud, draw and lowball hands."""

import random
from itertools import combinations, combinations_with_replacement, pairwise

import numba
import numpy as np
import pytest

import evaluator
from evaluator import InputError, category, describe, evaluate, evaluate_many, parse_cards
from tests import naive
from tests.naive import mixed as naive_mixed

LOWBALL = {"razz": 6175, "deuce-seven": 7462, "badugi": 1092}  # and their different hands


def every_kind(game):
    """Hands that between them have every rank."""
    if game == "badugi":
        sets = (ranks for size in (1, 2, 3, 4) for ranks in combinations(naive.VALUES, size))
        return [list(map(str.__add__, (ranks + ranks[-1:] * 3)[:4], "cdhs")) for ranks in sets]
    plain = [
        ranks for ranks in combinations_with_replacement(naive.VALUES, 5) if ranks[0] != ranks[4]
    ]
    flushes = [[rank + "s" for rank in ranks] for ranks in combinations(naive.VALUES, 5)]
    return [list(map(str.__add__, ranks, "cdhsc")) for ranks in plain] + flushes


def random_hands(size, count):
    """Most are of few ranks, so that pairs must play."""
    rng = random.Random(size)
    ranks = (rng.sample(list(naive.VALUES), rng.choice([2, 3, 4, 6, 13])) for _ in range(count))
    return [rng.sample([card for card in naive.deck() if card[0] in few], size) for few in ranks]


def numbers(hands):
    return np.array([parse_cards(hand) for hand in hands])


@pytest.mark.parametrize("game", LOWBALL)
def test_lowball_ranks_are_the_twins_order(game):
    hands = every_kind(game)
    order = sorted(
        {str(value := naive_mixed.lowball(hand, game)): value for hand in hands}.values()
    )
    ranks = {str(value): rank for rank, value in enumerate(order, 1)}
    assert len(order) == LOWBALL[game] and all(a < b for a, b in pairwise(order))
    sizes = (5, 6, 7) if game == "razz" else (naive_mixed.SIZES[game],)
    for some in hands, *(random_hands(size, 1500) for size in sizes):
        right = [ranks[str(naive_mixed.lowball(hand, game))] for hand in some]
        assert evaluate_many(numbers(some), game=game).tolist() == right
        assert [evaluate("".join(hand), game=game) for hand in some] == right
        assert [evaluate(parse_cards(hand), game=game) for hand in some] == right


@pytest.mark.parametrize(
    ("game", "size"), [("stud", 5), ("stud", 7), ("stud-hilo", 6), ("draw", 5)]
)
def test_high_hands_rank_as_in_holdem(game, size):
    hands = numbers(random_hands(size, 300))
    right = evaluate_many(hands).tolist()
    assert evaluate_many(hands, game=game).tolist() == right
    assert [evaluate(hand, game=game) for hand in hands] == right


@pytest.mark.parametrize("size", [5, 6, 7])
def test_the_low_of_stud_is_any_five_cards(size):
    rng, lows = random.Random(size), sorted(combinations(range(8, 0, -1), 5))
    hands = [rng.sample(naive.deck()[:32] + naive.deck()[-4:], size) for _ in range(1000)]
    found = map(naive_mixed.stud_low, hands)
    right = [lows.index(low) + 1 if low else evaluator.NO_LOW for low in found]
    assert evaluator.evaluate_low_many(numbers(hands), game="stud-hilo").tolist() == right
    assert [evaluator.evaluate_low(hand, game="stud-hilo") for hand in hands] == right


def test_compiled_code_ranks_them_too():
    @numba.njit
    def rank(seven):
        return (
            evaluate(seven, game="razz"),
            evaluate(seven[:5], game="deuce-seven"),
            evaluate(seven[:4], game="badugi"),
        )

    for hand in numbers([*random_hands(7, 300), naive.split("As2s3s4s5s9dKd")]):
        assert rank(hand) == rank.py_func(hand)
    with pytest.raises(InputError, match="5 to 7 cards"):
        rank(np.arange(8))


@pytest.mark.parametrize(
    ("game", "hand", "kind", "words"),
    [
        ("razz", "As2s3s4s5sKdKc", "five_low", "five low, 5-4-3-2-A"),
        ("razz", "AsAd2s2d3s3d4c", "pair", "pair of aces"),
        ("razz", "KsKdKcKh2s2d2c", "full_house", "full house, twos full of kings"),
        ("deuce-seven", "7s5d4c3h2s", "seven_low", "seven low, 7-5-4-3-2"),
        ("deuce-seven", "As5d4c3h2s", "ace_high", "ace high, A-5-4-3-2"),
        ("deuce-seven", "As5s4s3s2s", "flush", "flush, ace high"),
        ("deuce-seven", "6s5d4c3h2s", "straight", "straight, six high"),
        ("badugi", "4s3d2cAh", "four_badugi", "four badugi, 4-3-2-A"),
        ("badugi", "4s3d2cAc", "three_cards", "three cards, 4-3-A"),
        ("badugi", "KsQsJs5s", "one_card", "one card, 5"),
        ("stud", "AsAdKcKh2s3d9c", "two_pair", "two pair, aces and kings"),
    ],
)
def test_names(game, hand, kind, words):
    assert (category(hand, game=game), describe(hand, game=game)) == (kind, words)
    assert describe(evaluate(hand, game=game), game=game) == words


@pytest.mark.parametrize(
    ("game", "hand", "board", "cause"),
    [
        ("stud", "AsKs", "Qd2c3c", "no board"),
        ("razz", "As2d3c4h", "", "5 to 7 cards, not 4"),
        ("draw", "As2d3c4h5h6h", "", "5 cards, not 6"),
        ("deuce-seven", "As2d3c4h5h6h7d", "", "5 cards, not 7"),
        ("badugi", "As2d3c", "", "4 cards, not 3"),
        ("badugi", "As2d3cAs", "", "twice"),
    ],
)
def test_refusals(game, hand, board, cause):
    evaluate(list(range(naive_mixed.SIZES[game])), game=game)  # which sets up any short cut
    with pytest.raises(InputError, match=cause):
        evaluate(hand, board, game=game)


def test_refusals_of_arrays():
    with pytest.raises(InputError, match=r"shape \(n, 4\) in badugi"):
        evaluate_many([[0, 1, 2, 3, 4]], game="badugi")
    with pytest.raises(InputError, match=r"row 1.*twice"):
        evaluate_many([[0, 1, 2, 3], [0, 1, 2, 2]], game="badugi")
    with pytest.raises(InputError, match="whole pot"):
        evaluator.evaluate_low_many([[0, 1, 2, 3, 4]], game="razz")
