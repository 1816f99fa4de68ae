"""What stands in for treys behaves as treys does."""

import inspect
import pickle
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
import treys

import evaluator
from evaluator import Evaluator, InputError, PLOEvaluator, from_treys, to_treys
from tests.evaluator.test_evaluator import TREYS, TREYS_DECK, random_hands

CLASSES = [(Evaluator(), TREYS), (PLOEvaluator(), treys.PLOEvaluator())]


def dealt(count, size, deck=range(52)):
    return [[TREYS_DECK[card] for card in hand] for hand in random_hands(count, size, deck)]


@pytest.mark.parametrize(("ours", "theirs"), CLASSES)
def test_the_same_methods_arguments_and_constants(ours, theirs):
    for name, member in inspect.getmembers(type(theirs)):
        if inspect.isfunction(member) and not name.startswith("_"):
            found = inspect.signature(getattr(type(ours), name))
            assert list(found.parameters) == list(inspect.signature(member).parameters)
        elif name.isupper():
            assert getattr(ours, name) == member
    assert type(pickle.loads(pickle.dumps(ours))) is type(ours)


@pytest.mark.parametrize(("ours", "theirs"), CLASSES)
@pytest.mark.parametrize("deck", [range(52), range(0, 52, 2), range(32, 52)])
def test_the_same_ranks(ours, theirs, deck):
    held = theirs.HAND_LENGTH
    for shown in 3, 4, 5:
        for cards in dealt(300, held + shown, deck):
            hand, board = cards[:held], cards[held:]
            rank = theirs.evaluate(hand, board)
            assert ours.evaluate(hand, board) == rank
            assert ours.evaluate(board=np.array(board), hand=tuple(hand)) == rank


def test_the_board_may_come_first_or_be_empty():
    for cards in dealt(50, 7):
        found = Evaluator().evaluate(cards[:5], cards[5:]), Evaluator().evaluate(cards, [])
        assert found == (TREYS.evaluate(cards, []),) * 2


def test_any_two_of_five_cards_may_be_the_repeat():
    for first, second in combinations(range(5), 2):
        cards = TREYS_DECK[::9][:5]
        cards[second] = cards[first]
        with pytest.raises(InputError, match="appears twice"):
            Evaluator().evaluate(cards[:2], cards[2:])


def test_the_same_classes_names_and_percentages():
    def about(rank, judge):
        number = judge.get_rank_class(rank)
        return number, judge.class_to_string(number), judge.get_five_card_rank_percentage(rank)

    for rank in range(7463):
        assert about(rank, Evaluator()) == about(rank, TREYS)


@pytest.mark.parametrize(("ours", "theirs"), CLASSES)
def test_the_same_summary(ours, theirs, capsys):
    held, printed = theirs.HAND_LENGTH, []
    for judge in ours, theirs:
        for cards in dealt(60, 5 + 3 * held, range(28, 52)):
            judge.hand_summary(
                cards[:5], [cards[at : at + held] for at in range(5, len(cards), held)]
            )
        printed.append(capsys.readouterr().out)
    assert printed[0] == printed[1]
    assert "tied for the lead" in printed[0] and "tied for the win" in printed[0]


@pytest.mark.parametrize("judge", [Evaluator(), PLOEvaluator()])
def test_what_treys_would_misrank_or_crash_on_is_refused(judge, capsys):
    hand, board = TREYS_DECK[-judge.HAND_LENGTH :], TREYS_DECK[:5]
    for call, cause in [
        (lambda: judge.evaluate(hand, [*board[:4], hand[-1]]), "As appears twice"),
        (lambda: judge.evaluate(hand, board[:2]), "not .*[24]"),
        (lambda: judge.evaluate(hand, TREYS_DECK[:6]), "not .*[68]"),
        (lambda: judge.evaluate(hand, [0, 1, 2]), "not a list of treys cards"),
        (lambda: judge.evaluate(hand, None), "not a list of treys cards"),
        (lambda: judge.get_rank_class(7463), "from 1 to 7462"),
        (lambda: judge.class_to_string(10), "from 0 to 9"),
        (lambda: judge.hand_summary(board[:4], [hand]), "a board of 5"),
        (lambda: judge.hand_summary(board, [hand, hand]), "appears twice"),
    ]:
        with pytest.raises(InputError, match=cause):
            call()
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize("shape", [(), (60,), (0, 7), (40, 7), (3, 4, 5)])
@pytest.mark.parametrize("dtype", [np.uint8, np.int64, ">i4"])
def test_arrays_of_any_shape_convert_both_ways(shape, dtype):
    cards = np.random.default_rng(1).integers(52, size=shape).astype(dtype)
    theirs = np.array(TREYS_DECK)[cards]
    for found, expected in (to_treys(cards), theirs), (from_treys(np.asarray(theirs)), cards):
        assert isinstance(found, list) == (len(shape) == 1)
        assert np.shape(found) == shape and np.array_equal(found, expected)


def test_lists_of_hands_and_frames_convert():
    hands = dealt(20, 7)
    ranks = [TREYS.evaluate(hand, []) for hand in hands]
    for table in hands, pd.DataFrame(hands), np.array(hands, np.uint32):
        assert evaluator.evaluate_many(from_treys(table)).tolist() == ranks


@pytest.mark.parametrize(
    ("convert", "cards", "cause"),
    [
        (to_treys, [[0, 1], [2, 52]], r"52 at \[1, 1\]"),
        (to_treys, np.array([[-1]]), r"-1 at \[0, 0\]"),
        (to_treys, np.zeros((2, 2)), "integers"),
        (to_treys, [[0, 1], [2]], "rectangular"),
        (from_treys, [[TREYS_DECK[0], TREYS_DECK[1] + 2**32]], r"at \[0, 1\] is not a treys"),
        (from_treys, np.zeros((2, 2), np.int8), "0 at"),
    ],
)
def test_bad_arrays_are_refused(convert, cards, cause):
    with pytest.raises(InputError, match=cause):
        convert(cards)
