"""One hand from Python: every form of cards, every entry of the tables, and the checks."""

from decimal import Decimal
from itertools import combinations, combinations_with_replacement

import numpy as np
import pytest

from evaluator import InputError, evaluate, evaluate_low, evaluate_low_many, evaluate_many
from tests import naive
from tests.evaluator.test_evaluator import DECK, random_hands
from tests.support import LOW_GAMES, OMAHA_GAMES, SHORT_GAMES, run_python


def names(hand):
    return [DECK[card] for card in hand]


FORMS = {
    "list": list,
    "tuple": tuple,
    "array": np.array,
    "NumPy integers": lambda hand: list(np.array(hand, np.uint8)),
    "iterator": iter,
    "names": names,
    "array of names": lambda hand: np.array(names(hand)),
    "text": lambda hand: "".join(names(hand)),
    "spaced": lambda hand: " ".join(names(hand)),
    "commas": lambda hand: ", ".join(names(hand)).lower().replace("t", "10"),
}


@pytest.fixture(autouse=True)
def short_cuts_are_ready():
    for game in "holdem", "shortdeck":
        evaluate("AhKhQhJhTh", game=game)


@pytest.mark.parametrize("game", ["holdem", *SHORT_GAMES])
@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_set_of_ranks_and_every_flush_agrees_with_the_bulk_evaluator(game, size):
    ranks = range(13 - len(naive.deck(game)) // 4, 13)
    plain = [
        [4 * rank + at % 4 for at, rank in enumerate(hand)]
        for hand in combinations_with_replacement(ranks, size)
        if all(a != b for a, b in zip(hand, hand[4:], strict=False))
    ]
    flushes = [
        [4 * rank + suit for rank in hand]
        for hand in combinations(ranks, size)
        for suit in range(4)
    ]
    hands = plain + flushes
    assert [evaluate(hand, game=game) for hand in hands] == evaluate_many(hands, game=game).tolist()


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_form_of_cards_and_board(form, size):
    hands = random_hands(40, size, range(0, 52, 2))
    for hand, rank in zip(hands.tolist(), evaluate_many(hands), strict=True):
        assert evaluate(form(hand)) == rank
        for other in FORMS.values():
            for cut in 0, 2, size:
                found = evaluate(form(hand[:cut]), other(hand[cut:]))
                assert found == rank and type(found) is int


@pytest.mark.parametrize("game", OMAHA_GAMES)
@pytest.mark.parametrize("deck", [range(52), range(0, 52, 2), [*range(20), *range(48, 52)]])
def test_omaha_agrees_with_the_bulk_evaluator(game, deck):
    hole = naive.GAMES[game].hole_cards
    for shown in 3, 4, 5:
        hands = random_hands(300, hole + shown, deck)
        pairs = [(evaluate, evaluate_many), (evaluate_low, evaluate_low_many)]
        for one, many in pairs[: 1 + (game in LOW_GAMES)]:
            found = [one(hand[:hole], hand[hole:], game=game) for hand in hands.tolist()]
            assert found == many(hands, game=game).tolist()


@pytest.mark.parametrize("bad", [-1, -52, 52, 2**70, True, False, 1.0, Decimal(1), None, "A", [1]])
@pytest.mark.parametrize("form", [list, tuple])
def test_what_only_equals_a_card_is_refused(form, bad):
    for cards, board in ([bad, 10, 20, 30, 40], []), ([10, 20], [30, 40, 50, 51, bad]):
        with pytest.raises(InputError, match="unknown card"):
            evaluate(form(cards), form(board))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_a_repeat_is_refused_wherever_it_is(form):
    for size in 5, 6, 7:
        for first, second in combinations(range(size), 2):
            hand = [51, 3, 7, 11, 15, 19, 0][:size]
            hand[second] = hand[first]
            for cut in 2, size:
                with pytest.raises(InputError, match=f"{DECK[hand[first]]} appears twice"):
                    evaluate(form(hand[:cut]), form(hand[cut:]))


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_other_sizes_and_other_decks_are_refused(form):
    for size in 0, 1, 4, 8, 9, 52:
        with pytest.raises(InputError, match=f"5 to 7 cards, not {size}"):
            evaluate(form(list(range(size))))
    with pytest.raises(InputError, match="5s is not in the deck"):
        evaluate(form([15, 20, 30, 40, 50]), game="shortdeck")


@pytest.mark.parametrize(
    ("cards", "board"),
    [
        ("AhK", "hQhJhTh"),
        ("AhKhQhJhT", ""),
        ("AhKhQhJhThX", ""),
        ("Ah Kh Qh Jh Th 2", ""),
        ("A hK hQ hJ hT h", ""),
        ("A h Kh Qh Jh Th", ""),
        ("Ah Kh Qh Jh T", "h"),
        ("AhKhQhJhTé", ""),
        ("AhKhQhJhT\ud800", ""),
        ("AhKhQhJhTh\0\0", ""),
        ("Ah\0\0KhQhJhTh9h", ""),
        ("AhKhQhJhTh", None),
        ([0, 1, 2, 3, 4], 0),
        (np.arange(5.0), ""),
        (np.arange(10).reshape(5, 2), ""),
        (np.array(5), ""),
        (bytes(range(5)), ""),
        (dict.fromkeys(range(5)), ""),
    ],
)
def test_what_is_nearly_a_hand_is_refused(cards, board):
    with pytest.raises(InputError):
        evaluate(cards, board)


def test_the_cards_are_left_as_they_were():
    hole, board = [51, 47], [43, 39, 35]
    assert (evaluate(hole, board), hole, board) == (1, [51, 47], [43, 39, 35])


def test_one_hand_compiles_nothing():
    program = """
import sys, evaluator
print(evaluator.describe("KcKd7h7s2c"))
print(evaluator.Evaluator().evaluate(evaluator.to_treys("AhKh"), evaluator.to_treys("QhJhTh")))
assert "numba" not in sys.modules
from numba.core import event
with event.install_recorder("numba:compile") as compiled:
    print(evaluator.evaluate("AhKhQhJhTh"), evaluator.evaluate("AhKh2c2d", "QhJhTh", game="omaha"))
    print(evaluator.category(1), evaluator.evaluate_low("As2sKdKh", "3c4h5d"))
assert not compiled.buffer and "evaluator.many_hands" not in sys.modules
"""
    printed = "two pair, kings and sevens\n1\n1 1\nstraight_flush 1\n"
    assert run_python("-c", program) == (0, printed, "")
