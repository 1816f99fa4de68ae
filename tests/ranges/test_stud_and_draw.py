"""Patterns in stud and draw games, whose hands have as many cards as are written."""

import pickle
from itertools import combinations

import pytest

from equity import InputError, Range, RangeWarning, calculate
from tests import naive

pytestmark = pytest.mark.filterwarnings("ignore:.*a card that is kept")


def ranks(hand):
    return sorted(card[0] for card in hand)


def suits(hand):
    return len({card[1] for card in hand})


@pytest.mark.parametrize(
    ("game", "text", "shown", "hidden", "holds"),
    [
        ("draw", "A", "", 1, lambda hand: ranks(hand) == ["A"]),
        ("draw", "JJ+", "", 2, lambda hand: ranks(hand) in [[rank] * 2 for rank in "JQKA"]),
        ("draw", "AA!AAA", "", 3, lambda hand: ranks(hand).count("A") == 2),
        ("stud", "AA,www", "", 3, lambda hand: ranks(hand).count("A") > 1 or suits(hand) == 1),
        ("stud", "random", "", 3, bool),
        ("razz", "$W$W$W$np", "", 3, lambda hand: len(set(ranks(hand)) & set("A2345")) == 3),
        ("badugi", "A23$r", "", 3, lambda hand: ranks(hand) == list("23A") and suits(hand) == 3),
        ("stud", "RRKh9c", "Kh9c", 2, lambda hand: hand[0][0] == hand[1][0] not in "K9"),
        ("stud", "hhKh9h2c", "Kh9h2c", 2, lambda hand: hand[0][1] == hand[1][1] == "h"),
        ("stud", "AA*Kh9c7d2s", "Kh9c7d2s", 3, lambda hand: ranks(hand).count("A") > 1),
    ],
)
def test_a_pattern_holds_the_hands_that_it_says(game, text, shown, hidden, holds):
    up = naive.split(shown)
    hands = filter(holds, combinations([card for card in naive.deck() if card not in up], hidden))
    parsed = Range.parse(text, game=game)
    assert {frozenset(naive.split(hand)) for hand in parsed.combos()} == {
        frozenset([*hand, *up]) for hand in hands
    }
    assert Range.parse(str(parsed), game=game) == parsed == pickle.loads(pickle.dumps(parsed))
    listed = Range.from_weights(parsed.combos(), game=game)
    assert listed == parsed == Range.parse(str(listed), game=game)


def test_operators_keep_the_size():
    pairs, aces = Range.parse("RR", game="draw"), Range.parse("A*", game="draw")
    assert [len(one) for one in (pairs & aces, pairs - aces, pairs | aces)] == [6, 72, 270]
    for hands in pairs & aces, (pairs | aces) * 0.5, Range.from_weights({}, game="draw") | pairs:
        assert Range.parse(str(hands), game="draw") == hands
    assert pairs != Range.parse("RR*", game="draw")
    with pytest.raises(InputError, match="same number of cards"):
        pairs | Range.parse("RRR", game="draw")


@pytest.mark.parametrize(
    ("text", "cause"),
    [("AA* Kh9c2d", "one hand or two"), ("(AA,KKKK):ww", "'AA' has 3 and 'KKKK' has 4")],
)
def test_doubtful_text_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        Range.parse(text, game="stud")


def test_listed_hands_have_one_size():
    with pytest.raises(InputError, match="'AsAd' has 2 and 'KsKdKh' has 3"):
        Range.from_weights({"AsAd": 1, "KsKdKh": 1}, game="draw")


def test_a_range_of_omaha_is_none_of_draw():
    with pytest.raises(InputError, match="read for omaha5, not draw"):
        calculate(["AsAd", Range.parse("KK", game="omaha5")], game="draw")


@pytest.mark.parametrize(
    ("game", "text", "same"),
    [
        ("razz", "[A-5][8-]4c", "[A,2,3,4,5][A,2,3,4,5,6,7,8]4c"),
        ("razz", "[J+]$B4c", "[K,Q,J][A,K,Q,J]4c"),
        ("badugi", "[3-A][4-3]", "[A,2,3][3,4]"),
        ("stud-hilo", "[A-3][A-Q][3-]", "[A,2,3][A,K,Q][A,2,3]"),
        ("stud", "[A-J][3-]4c", "[A,K,Q,J][3,2]4c"),
        ("stud", "Kh9cKK+", "AAKh9c,KKKh9c"),
        ("stud", "KK+Kh9c", "AAKh9c,KKKh9c"),
        ("stud", "33-Kh9c4s5d*", "33Kh9c4s5d,22Kh9c4s5d"),
    ],
)
def test_spans_know_a_low_ace_and_leave_up_cards_alone(game, text, same):
    assert Range.parse(text, game=game) == Range.parse(same, game=game)


@pytest.mark.parametrize("text", ["8,6,4,2", "8-6-4-2", "8-6"])
def test_ranks_in_a_row_are_not_taken_for_single_cards(text):
    with pytest.raises(InputError, match=r"one hand or a choice.*write 86"):
        Range.parse(text, game="deuce-seven")


@pytest.mark.parametrize(
    ("game", "text", "doubt"), [("stud", "**K", "needs its suit"), ("draw", "KK*", "is kept")]
)
def test_a_star_that_may_be_meant_as_a_card_to_come_is_doubted(game, text, doubt):
    with pytest.warns(RangeWarning, match=doubt):
        Range.parse(text, game=game)
