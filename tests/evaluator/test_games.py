"""Hand ranks in short deck, Omaha and hi/lo."""

import random
from itertools import combinations

import numpy as np
import pytest
import treys

from evaluator import (
    NO_LOW,
    category,
    describe,
    evaluate,
    evaluate_low,
    evaluate_low_many,
    evaluate_many,
)
from tests import naive
from tests.support import LOW_GAMES, OMAHA_GAMES, OTHER_GAMES, SHORT_GAMES, cut_deck

NUMBERS = {card: number for number, card in enumerate(naive.deck())}
LOWS = sorted(combinations(range(8, 0, -1), 5))  # best first

# Narrow decks make common what a whole deck makes rare.
CUTS = [
    {},
    {"suits": "hs"},  # flushes
    {"ranks": "6789A"},  # quads, full houses and paired boards
    {"ranks": "6TKA"},
    {"ranks": "A23456789T", "suits": "cd"},  # straight flushes, and the ace playing low
    {"ranks": "A23456789"},  # wheels and counterfeited lows
]


def deals(game, board_size, count):
    """Hole cards and a board, `count` times from each cut of the deck."""
    rng, size = random.Random(f"{game} {board_size}"), naive.GAMES[game].hole_cards
    decks = [cut_deck(game, **cut) for cut in CUTS]
    drawn = [rng.sample(deck, size + board_size) for deck in decks for _ in range(count)]
    return [(cards[:size], cards[size:]) for cards in drawn]


def rows(hands):
    return np.array([[NUMBERS[card] for card in (*hole, *board)] for hole, board in hands])


def assert_same_order(ranks, strengths):
    """Ranks fall exactly as strengths rise, and tie exactly where they do."""
    pairs = sorted(set(zip(strengths, ranks, strict=True)), reverse=True)
    assert len(pairs) == len(set(strengths))
    assert [rank for _, rank in pairs] == sorted(set(ranks))


@pytest.mark.parametrize("game", OTHER_GAMES)
def test_ranks_and_categories_as_naive(game):
    ranks, strengths = [], []
    for board_size in 3, 4, 5:
        hands = deals(game, board_size, 200)
        ranks += evaluate_many(rows(hands), game=game).tolist()
        strengths += [naive.high(hole, board, game) for hole, board in hands]
    assert_same_order(ranks, strengths)
    names = {rank: naive.GAMES[game].order[s[0]] for rank, s in zip(ranks, strengths, strict=True)}
    assert {rank: category(rank, game=game) for rank in names} == names
    assert len(set(names.values())) == 9


@pytest.mark.parametrize("game", SHORT_GAMES)
def test_the_short_deck_scale_has_no_gaps(game):
    # Five of one suit, and every multiset of ranks in mixed suits.
    hands = [*combinations(cut_deck(game, suits="s"), 5)]
    by_ranks = {"".join(five)[::2]: five for five in combinations(naive.deck(game), 5)}
    hands += [
        (five[0][0] + "c", *five[1:]) if len(set(ranks)) == 5 else five
        for ranks, five in by_ranks.items()
    ]
    ranks = evaluate_many(rows((hand, ()) for hand in hands), game=game).tolist()
    assert sorted(ranks) == list(range(1, 1405))
    assert_same_order(ranks, [naive.high(hand, game=game) for hand in hands])


@pytest.mark.parametrize("game", OMAHA_GAMES)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_omaha_ranks_are_treys_best_of_the_legal_fives(game, board_size):
    rank, cards = treys.Evaluator().evaluate, {card: treys.Card.new(card) for card in NUMBERS}
    hands = deals(game, board_size, 60)
    expected = [
        min(rank([cards[card] for card in five], []) for five in naive.fives(hole, board, game))
        for hole, board in hands
    ]
    assert evaluate_many(rows(hands), game=game).tolist() == expected


@pytest.mark.parametrize("game", LOW_GAMES)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_lows_as_naive(game, board_size):
    hands = deals(game, board_size, 500)
    lows = [naive.low(hole, board, game) for hole, board in hands]
    expected = [LOWS.index(low) + 1 if low else NO_LOW for low in lows]
    assert evaluate_low_many(rows(hands), game=game).tolist() == expected
    assert [evaluate_low(*hand, game=game) for hand in hands[::20]] == expected[::20]
    assert len(set(expected)) > 40


@pytest.mark.parametrize(
    ("hole", "board", "rank"),
    [
        ("As2sKdKh", "3s4s5s", 1),  # a straight flush is no handicap
        ("8s7sKdKh", "6c5d4h", 56),
        ("As2s3d4h", "5c6d9hTsJs", 57),  # only two low cards on the board
        ("AsKsQdJh", "2c3d4h5s6s", 57),  # only one in the hand
        ("As2sKdKh", "2c7d8hKsQs", 57),  # the two is counterfeited
        ("As2sKdKh", "Ac2d3h4s5s", 1),  # both are paired, and still play
    ],
)
def test_plain_lows(hole, board, rank):
    assert (evaluate_low(hole, board), NO_LOW) == (rank, 57)


@pytest.mark.parametrize("game", OTHER_GAMES)
@pytest.mark.parametrize("board_size", [3, 4, 5])
def test_one_hand_and_arrays_of_any_length_agree(game, board_size):
    hands = deals(game, board_size, 50)
    ranks = evaluate_many(rows(hands), game=game).tolist()
    for (hole, board), rank in zip(hands[::5], ranks[::5], strict=True):
        assert evaluate("".join(hole), "".join(board), game=game) == rank
        assert category(hole, board, game=game) == naive.category(hole, board, game)
    for length in 0, 1, 17, 33, 256, 257:
        assert evaluate_many(rows(hands)[:length], game=game).tolist() == ranks[:length]


@pytest.mark.parametrize(
    ("game", "hole", "board", "words"),
    [
        ("shortdeck", "Ah6d", "7s8h9h", "straight, nine high"),
        ("shortdeck", "Ah6h", "7h8h9h", "straight flush, nine high"),
        ("shortdeck-trips", "AhKh", "QhJhTh", "royal flush"),
        ("omaha", "AhKsQdJc", "3h4h9hThAs", "pair of aces"),
        ("omaha", "AhKsQdJc", "9c9d9h9s3d", "three of a kind, nines"),
        ("omaha5-hilo", "Ah2sKdKc9c", "3h4d5sKs", "straight, five high"),
        ("omaha6", "AcAdAhAsKcKd", "Kh7s7d", "full house, kings full of sevens"),
    ],
)
def test_words(game, hole, board, words):
    assert describe(hole, board, game=game) == words
    assert describe(evaluate(hole, board, game=game), game=game) == words
