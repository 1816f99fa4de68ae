"""Hand ranks: every five-card and seven-card hand, words for them, and arrays of all kinds."""

from collections import Counter
from itertools import chain, combinations, repeat
from math import comb

import numpy as np
import pytest
import treys
from numba import njit

from evaluator import Evaluator, InputError, category, describe, evaluate, evaluate_many
from tests import naive

DECK = naive.deck()
TREYS = treys.Evaluator()
TREYS_DECK = [treys.Card.new(card) for card in DECK]
INTEGERS = sorted({np.dtype(order + code).str for order in "<>" for code in "bBhHiIqQ"})

# Hands of five cards, and of seven.
KNOWN_COUNTS = {
    "straight_flush": (40, 41_584),
    "four_of_a_kind": (624, 224_848),
    "full_house": (3_744, 3_473_184),
    "flush": (5_108, 4_047_644),
    "straight": (10_200, 6_180_020),
    "three_of_a_kind": (54_912, 6_461_620),
    "two_pair": (123_552, 31_433_400),
    "pair": (1_098_240, 58_627_800),
    "high_card": (1_302_540, 23_294_460),
}


def random_hands(count, size=7, deck=range(52)):
    decks = np.tile(np.array(deck, np.uint8), (count, 1))
    return np.random.default_rng(size).permuted(decks, axis=1)[:, :size].copy()


@njit
def rank_singly(hands):
    ranks = np.empty(len(hands), np.int16)
    for row in range(len(hands)):
        ranks[row] = evaluate(hands[row])
    return ranks


def treys_ranks(hands):
    return [TREYS.evaluate([TREYS_DECK[card] for card in hand], []) for hand in hands.tolist()]


def by_category(counts):
    totals = Counter()
    for rank in np.flatnonzero(counts):
        totals[category(rank)] += counts[rank]
    return totals


@pytest.fixture(scope="module")
def every_five():
    """All five-card hands, those with the highest cards first."""
    cards = chain.from_iterable(combinations(range(51, -1, -1), 5))
    return np.fromiter(cards, np.uint8).reshape(-1, 5)


def test_every_five_card_hand_agrees_with_treys(every_five):
    ranks = evaluate_many(every_five)
    theirs = (TREYS.evaluate(hand, ()) for hand in combinations(TREYS_DECK[::-1], 5))
    np.testing.assert_array_equal(ranks, np.fromiter(theirs, np.int16))
    singly = map(evaluate, combinations(range(51, -1, -1), 5))
    np.testing.assert_array_equal(ranks, np.fromiter(singly, np.int16))
    np.testing.assert_array_equal(ranks, rank_singly(every_five))
    like_treys = map(Evaluator().evaluate, combinations(TREYS_DECK[::-1], 5), repeat(()))
    np.testing.assert_array_equal(ranks, np.fromiter(like_treys, np.int16))
    counts = np.bincount(ranks)
    assert (counts.sum(), counts[1], np.count_nonzero(counts)) == (2_598_960, 4, 7462)
    assert by_category(counts) == {name: known[0] for name, known in KNOWN_COUNTS.items()}


def test_every_seven_card_hand_gives_the_known_counts(every_five):
    hands = np.empty((len(every_five), 7), np.uint8)
    hands[:, :5] = every_five[::-1]
    counts = np.zeros(7463, np.int64)
    for sixth, seventh in combinations(range(5, 52), 2):
        below = hands[: comb(sixth, 5)]  # every five cards lower than the sixth
        below[:, 5], below[:, 6] = sixth, seventh
        ranks = evaluate_many(below)
        assert (ranks == rank_singly(below)).all()
        counts += np.bincount(ranks, minlength=len(counts))
    assert (counts.sum(), counts[1], np.count_nonzero(counts)) == (133_784_560, 4324, 4824)
    assert by_category(counts) == {name: known[1] for name, known in KNOWN_COUNTS.items()}


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize(
    "deck",
    [range(52), range(0, 52, 2), range(36, 52), [*range(20), *range(48, 52)]],
    ids=["whole deck", "two suits", "four ranks", "ace to six"],
)
def test_shuffled_hands_agree_with_treys(deck, size):
    hands = random_hands(5000, size, deck)
    expected = treys_ranks(hands)
    assert evaluate_many(hands).tolist() == expected
    assert [evaluate(hand) for hand in hands] == expected


def test_ranks_and_categories_agree_with_the_naive_twin():
    hands = [[DECK[card] for card in hand] for hand in random_hands(3000)]
    pairs = sorted({(evaluate(hand), naive.high(hand)) for hand in hands})
    assert [strength for _, strength in pairs] == sorted({s for _, s in pairs}, reverse=True)
    assert len({rank for rank, _ in pairs}) == len(pairs)
    assert [category(hand) for hand in hands] == [naive.category(hand) for hand in hands]


def test_a_hand_and_a_board():
    assert evaluate("AhKh", "QhJhTh2c2d") == evaluate("AhKhQhJhTh") == 1
    assert evaluate(["7c", "5d"], "4h 3s 2c") == 7462
    with pytest.raises(InputError, match="Ah appears twice"):
        evaluate("AhKh", "AhJhTh")


@pytest.mark.parametrize("hand", ["", "AhKhQhJh", "AhKhQhJhTh9h8h7h"])
def test_a_hand_has_five_to_seven_cards(hand):
    with pytest.raises(InputError, match="5 to 7 cards"):
        evaluate(hand)


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("AhKhQhJhTh", "royal flush"),
        ("Ah2h3h4h5h6d", "straight flush, five high"),
        ("6c6d6h6sAcAdAh", "four of a kind, sixes"),
        ("2c2d2hAcAd", "full house, twos full of aces"),
        ("9c9d9hKcKdKh2s", "full house, kings full of nines"),
        ("Ah5h4h3h7h6c2c", "flush, ace high"),
        ("AcKdQhJsTc", "straight, ace high"),
        ("Ac2d3h4s5cKdQd", "straight, five high"),
        ("3c3d3hAcKd", "three of a kind, threes"),
        ("KcKd7h7s2c2dAh", "two pair, kings and sevens"),
        ("TcTdAh4s2c", "pair of tens"),
        ("QcKdAh2s3c", "high card, ace"),
    ],
)
def test_descriptions(hand, words):
    assert describe(hand) == describe(evaluate(hand)) == words


@pytest.mark.parametrize("name", [category, describe])
@pytest.mark.parametrize("rank", [0, -1, 7463, True, 1.5, None, "AhKh"])
def test_what_has_no_name(name, rank):
    with pytest.raises(InputError):
        name(rank)


@pytest.mark.parametrize(("game", "worst"), [("holdem", 7462), ("shortdeck", 1404), ("razz", 6175)])
def test_the_categories_of_an_array_of_ranks(game, worst):
    ranks = np.arange(1, worst + 1)
    expected = np.array([category(int(rank), game=game) for rank in ranks])
    for pick in np.s_[:], np.s_[:0], np.s_[:3], np.s_[50:55], np.s_[:5, None]:
        for dtype in np.int16, np.uint64:
            found = category(ranks[pick].astype(dtype), game=game)
            assert found.tolist() == expected[pick].tolist()
    for bad in 0, -1, worst + 1:
        with pytest.raises(InputError, match=f"from 1 to {worst}, not {bad}"):
            category(np.array([[9, bad]]), game=game)


def test_a_few_strong_ranks_are_not_taken_for_cards():
    hands = [[48, 1, 6, top] for top in (11, 15, 19, 23)]
    ranks = evaluate_many(hands, game="badugi")
    assert ranks.max() < 52
    names = [f"{top}_badugi" for top in ("four", "five", "six", "seven")]
    assert category(ranks, game="badugi").tolist() == names


def test_an_array_that_may_be_cards_is_not_read_as_ranks():
    hand = np.array([51, 50, 20, 9, 4], np.uint8)
    assert category(hand) == category(hand[:2].astype(np.int16), hand[2:]) == "pair"
    for cards, cause in (hand[[0, 1, 2, 3, 3]], "twice"), (np.array([hand] * 2), "one hand"):
        with pytest.raises(InputError, match=cause):
            category(cards)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_lengths_around_the_edges_of_blocks(size):
    hands = random_hands(1025, size)
    expected = treys_ranks(hands)
    for count in {2**power + step for power in range(11) for step in (-1, 0, 1)}:
        assert evaluate_many(hands[:count]).tolist() == expected[:count]


@pytest.mark.parametrize("dtype", INTEGERS)
def test_every_integer_type(dtype):
    hands = random_hands(70)
    assert evaluate_many(hands.astype(dtype)).tolist() == treys_ranks(hands)


@pytest.mark.parametrize(
    "arrange",
    [
        pytest.param(lambda hands: hands[::3], id="strided"),
        pytest.param(lambda hands: hands[::-1, ::-1], id="reversed"),
        pytest.param(lambda hands: hands[:, 1:6], id="some columns"),
        pytest.param(np.asfortranarray, id="column-major"),
        pytest.param(lambda hands: np.broadcast_to(hands[0], (40, 7)), id="broadcast"),
        pytest.param(lambda hands: np.frombuffer(bytes(hands), "B").reshape(-1, 7), id="read-only"),
        pytest.param(np.ndarray.tolist, id="lists"),
        pytest.param(np.copy, id="plain"),
    ],
)
def test_every_layout_is_read_and_left_unchanged(arrange):
    hands = arrange(random_hands(300))
    before = np.array(hands)
    assert evaluate_many(hands).tolist() == treys_ranks(before)
    np.testing.assert_array_equal(hands, before)


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        *[(np.zeros(shape, int), "shape") for shape in [(), 7, (3, 4), (3, 8), (0, 0), (2, 7, 7)]],
        *[(np.arange(7).astype(kind)[None], "integers") for kind in (float, bool, str, object)],
        ([[0, 1, 2, 3, 4], [0, 1, 2]], "rectangular"),
        ([[0, 1, 2, 3, 2**70]], "0 to 51"),
        (np.ma.masked_equal([[0, 1, 2, 3, 4]], 4), "masked"),
        ("AhKhQhJhTh", "shape"),
        (None, "shape"),
    ],
)
def test_bad_shapes_and_types(cards, cause):
    with pytest.raises(InputError, match=cause):
        evaluate_many(cards)


@pytest.mark.parametrize("dtype", INTEGERS)
def test_numbers_that_are_not_cards_do_not_wrap_into_cards(dtype):
    limits = np.iinfo(dtype)
    for bad in 52, 64, 128, 255, 256, 307, 2**16, 2**32, limits.max, -1, -256, limits.min or 53:
        if limits.min <= bad <= limits.max:
            hands = np.array([[1, 2, 3, 4, 5], [1, 2, bad, 4, 5]], dtype)
            with pytest.raises(InputError, match=f"row 1: unknown card {bad} "):
                evaluate_many(hands)


@pytest.mark.parametrize("size", [5, 6, 7])
@pytest.mark.parametrize("row", [0, 31, 255, 256, 600])
def test_a_bad_card_is_found_wherever_it_is(row, size):
    good = random_hands(601, size)
    changes = [(a, good[row, b], "appears twice") for a, b in combinations(range(size), 2)]
    for place, card, cause in changes + [(place, 52, "unknown card") for place in range(size)]:
        hands = good.copy()
        hands[row, place] = card
        with pytest.raises(InputError, match=f"row {row}: .*{cause}"):
            evaluate_many(hands)


def test_millions_of_hands_in_one_array():
    few = random_hands(1001)
    hands = np.tile(few, (5000, 1))
    assert (evaluate_many(hands).reshape(5000, -1) == treys_ranks(few)).all()
    hands[-1, 0] = 99
    with pytest.raises(InputError, match=f"row {len(hands) - 1}:"):
        evaluate_many(hands)
