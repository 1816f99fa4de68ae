"""`evaluate`, `evaluate_low` and `category` inside a user's compiled function."""

import pickle

import numpy as np
import pytest
from numba import njit
from numba.core.errors import TypingError
from numba.typed import List

from evaluator import InputError, category, evaluate, evaluate_low, evaluate_many
from tests.evaluator.test_evaluator import random_hands
from tests.support import run_python


@njit
def rank(cards):
    return evaluate(cards)


@njit
def rank_omaha(hole, board):
    return evaluate(hole, board, game="omaha")


@njit
def rank_short(cards):
    return evaluate(cards[:2], board=cards[2:], game="shortdeck")


@pytest.mark.slow
def test_arrays_tuples_and_lists():
    @njit
    def every_form(hand):
        a, b, c, d, e, f, g = hand
        return (
            evaluate(hand[::-1]),
            evaluate((a, b, c, d, e, f, g)),
            evaluate((np.int64(a), b), (c, np.uint64(d), e, f, g)),
            evaluate((a, b), hand[2:]),
            evaluate([a, b], hand[2:]),
            evaluate(List([a, b, c, d, e, f, g])),
            evaluate((51, 47, 43, 39, 35)),
        )

    for hand in random_hands(200):
        assert every_form(hand) == (*[evaluate(hand)] * 6, 1)


@pytest.mark.parametrize("shown", [3, 4, 5])
def test_other_games(shown):
    hands = random_hands(500, 2 + shown, range(16, 52))
    assert list(map(rank_short, hands)) == evaluate_many(hands, game="shortdeck").tolist()
    for deck in range(52), range(0, 52, 2):
        hands = random_hands(500, 4 + shown, deck)
        found = [rank_omaha(hand[:4], hand[4:]) for hand in hands]
        assert found == evaluate_many(hands, game="omaha").tolist()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "held"), [("omaha-hilo", 4), ("omaha5-hilo", 5), ("stud-hilo", 7)]
)
def test_lows(game, held):
    low = njit(lambda hole, board: evaluate_low(hole, board, game=game))
    for size in range(5, 8) if held == 7 else range(held + 3, held + 6):
        for hand in random_hands(1000, size, [*range(32), *range(48, 52)]):
            assert low(hand[:held], hand[held:]) == evaluate_low(
                hand[:held], hand[held:], game=game
            )
    with pytest.raises(InputError, match="appears twice"):
        low(hand[:held] * 0, hand[held:])


def test_the_low_is_omahas_unless_a_game_is_named():
    assert njit(lambda: evaluate_low((51, 3, 45, 46), [4, 10, 13]))() == 1
    with pytest.raises(InputError, match="holdem has no low"):
        njit(lambda: evaluate_low((0, 1, 2, 3, 4), game="holdem"))()


@pytest.mark.slow
@pytest.mark.parametrize("game", ["holdem", "shortdeck", "razz"])
def test_categories(game):
    of_rank = njit(lambda rank: category(rank, game=game))
    of_cards = njit(lambda cards: category(cards, game=game))
    hands = random_hands(500, 7, range(16, 52))
    for hand, rank in zip(hands, evaluate_many(hands, game=game), strict=True):
        assert of_rank(rank) == of_cards(hand) == category(hand, game=game)
    for bad in 0, -1, 7463:
        with pytest.raises(InputError, match="a rank is a number"):
            of_rank(np.int16(bad))


@pytest.mark.slow
def test_a_category_takes_a_board_beside_cards_alone():
    is_flush = njit(lambda hand, board: category(hand, board) == "flush")
    assert is_flush((51, 3), (7, 23, 35)) and not is_flush((51, 2), (7, 23, 35))
    with pytest.raises(TypingError, match="a rank takes no board"):
        is_flush(1, (7, 23, 35))


@pytest.mark.parametrize("bad", [52, 63, 64, 65, 256, 2**32 + 1, 2**63 - 1, -1, -64, -(2**63)])
def test_a_number_that_is_no_card_raises(bad):
    for place in range(7):
        hand = np.arange(10, 17)
        hand[place] = bad
        with pytest.raises(InputError, match="unknown card"):
            rank(hand)


@pytest.mark.parametrize(
    ("function", "cards", "cause"),
    [
        (rank, [[50, 1, 2, 3, 4, 5, 50]], "appears twice"),
        (rank, [[51] * 7], "appears twice"),
        (rank, [[]], "5 to 7 cards"),
        (rank, [range(4)], "5 to 7 cards"),
        (rank, [range(8)], "5 to 7 cards"),
        (rank_short, [range(15, 22)], "is not in the short deck"),
        (rank_short, [range(20, 29)], "5 to 7 cards"),
        (rank_omaha, [range(4), range(3, 8)], "appears twice"),
        (rank_omaha, [range(4), range(50, 53)], "unknown card"),
        (rank_omaha, [range(5), range(5, 8)], "number of hole cards"),
        (rank_omaha, [range(4), range(4, 6)], "board of 3 to 5"),
    ],
)
def test_a_hand_that_cannot_be_raises(function, cards, cause):
    with pytest.raises(InputError, match=cause):
        function(*(np.array(part, np.uint8) for part in cards))


def test_compiled_code_can_catch_it():
    @njit
    def rank_or_nothing(cards):
        try:
            return evaluate(cards)
        except Exception:
            return 0

    assert [rank_or_nothing(np.arange(size)) for size in (4, 5)] == [0, 166]


@pytest.mark.parametrize("cards", ["AhKhQhJhTh", np.arange(5.0), np.ones((5, 5), int), (True,) * 5])
def test_other_types_do_not_compile(cards):
    with pytest.raises(TypingError, match="array, tuple or list of integers"):
        rank(cards)


def test_the_game_is_a_constant():
    with pytest.raises(TypingError, match="with a constant"):
        njit(lambda cards, game: evaluate(cards, game=game))(np.arange(5), "holdem")


@pytest.mark.slow
def test_a_function_that_is_sent_to_another_process_compiles_there(tmp_path):
    (tmp_path / "sent").write_bytes(pickle.dumps(njit(lambda cards: evaluate(cards))))
    program = (
        "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb'))((51, 47, 43, 39, 35)))"
    )
    assert run_python("-c", program, str(tmp_path / "sent")) == (0, "1\n", "")
