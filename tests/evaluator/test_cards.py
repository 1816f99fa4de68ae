"""Cards as people type them, and as treys numbers them."""

import numpy as np
import pytest
from treys import Card

from evaluator import InputError, format_cards, from_treys, parse_cards, to_treys
from tests import naive


def test_a_card_is_rank_times_four_plus_suit():
    assert parse_cards("2c2dAs") == [0, 1, 51]
    assert parse_cards(naive.deck()) == list(range(52))
    assert format_cards(range(52)) == "".join(naive.deck())


@pytest.mark.parametrize(
    "typed",
    [
        *["AhTc2d", "ahtc2d", "AHTC2D", "Ah10c2d", "Ah Tc 2d", "Ah,Tc,2d", " Ah, 10C\t2d\n"],
        *["A♥T♣2♦", "a♡ 10♧ 2♢", "A♥\ufe0fT♣\ufe0f2♦\ufe0f"],
        *[["Ah", "10c", "2♦"], (50, 32, 1), ["Ah", 32, "2d"], np.array([50, 32, 1], np.uint8)],
    ],
    ids=ascii,
)
def test_spellings(typed):
    assert format_cards(typed) == "AhTc2d"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("AhXx", "'Xx'"),
        ("Ah1c", "'1c'"),
        ("AhK", "'K'"),
        ("A h", "'A'"),
        ("Ah ah", "Ah appears twice"),
        ("Tc10♣", "Tc appears twice"),
        ([51, "As"], "As appears twice"),
        ([52], "card 52"),
        ([-1], "card -1"),
        ([1.0], "card 1.0"),
        ([True], "card True"),
        (b"AhKh", "must be text"),
        (None, "must be text"),
        (7, "must be text"),
    ],
    ids=ascii,
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_cards(typed)


def test_treys_integers_convert_both_ways():
    theirs = [Card.new(card) for card in naive.deck()]
    assert to_treys(naive.deck()) == theirs
    assert from_treys(theirs) == from_treys(np.array(theirs)) == list(range(52))


@pytest.mark.parametrize("cards", [[51], [Card.new("As") + 1], ["As"], Card.new("As"), None])
def test_other_things_are_not_treys_cards(cards):
    with pytest.raises(InputError, match="treys"):
        from_treys(cards)
