"""Braces among patterns: ProPokerTools' "no pair", and the groups of a formula."""

import json
from itertools import permutations

import pytest

from equity import Range, RangeWarning
from tests.ranges.test_omaha import every_four_card_hand

pytestmark = pytest.mark.filterwarnings("error::equity.RangeWarning")

WHEEL, ANY = "A2345", "23456789TJQKA"


def omaha(text):
    return Range.parse(text, game="omaha")


@pytest.mark.parametrize(
    ("text", "outside", "braces"),
    [
        ("{****}", [], [[ANY] * 4]),
        ("{ $B$B$B$B }", [], [["AKQJ"] * 4]),
        ("{\n$B$B$B$B\n}", [], [["AKQJ"] * 4]),
        ("{$W$W}", [], [[WHEEL] * 2]),
        ("{AK**}", [], [["A", "K", ANY, ANY]]),
        ("AA{$W$W}", ["A", "A"], [[WHEEL] * 2]),
        ("{[A-Q][A-Q]}*9", ["9"], [["AKQ"] * 2]),
        ("{$W$W}{$B$B}", [], [[WHEEL] * 2, ["AKQJ"] * 2]),
    ],
)
def test_the_cards_in_braces_have_no_pair(text, outside, braces):
    slots = [(ranks, None) for ranks in outside]
    slots += [(ranks, number) for number, inside in enumerate(braces) for ranks in inside]

    def fits(cards):
        placed = list(zip(cards, slots, strict=True))
        braced = [(card, number) for card, (_, number) in placed if number is not None]
        return all(card in ranks for card, (ranks, _) in placed) and len({*braced}) == len(braced)

    every = {ranks for _, ranks, _ in every_four_card_hand()}
    good = {ranks for ranks in every if any(map(fits, permutations(ranks, len(slots))))}
    hands = omaha(text)
    assert hands.combos().keys() == {name for name, r, _ in every_four_card_hand() if r in good}
    assert omaha(str(hands)) == hands


@pytest.mark.parametrize(
    ("text", "same", "game"),
    [
        ("AA!{$B$B}", "AA!K!Q!J", "omaha"),
        ("{****}:xxyy, AA", "$np:xxyy, AA", "omaha"),
        ("{****}$ds", "$np$ds", "omaha"),
        ("({$B$B$B$B})@50", "AKQJ@50", "omaha"),
        ("{$B$B$B$B}, {$M$M$M$M}", "AKQJ,T987", "omaha"),
        ("{$B$B$B$B} then Kc7h2s pair+", "AKQJ then Kc7h2s pair+", "omaha"),
        ("{$W$W$W}", "[A-5][A-5][A-5]$np", "razz"),
        ("[Ax-5x][Ax-5x]2", "[A-5]x[A-5]x2", "razz"),
        # These can only be groups.
        ("{AA**}", "AA", "omaha"),
        ("{RR} ! {AK}", "RR!AK", "omaha"),
        ("{AK**ds}*0.5", "AK**ds@50", "omaha"),
        ("{random}", "random", "omaha"),
        ("{(AK**)} | {QQ+}", "AK,QQ+", "omaha"),
    ],
)
def test_braces_beside_other_notation(text, same, game):
    hands = Range.parse(text, game=game)
    assert hands == Range.parse(same, game=game) == Range.parse(str(hands), game=game)


@pytest.mark.parametrize(
    ("text", "same"),
    [("{AK**}*0.5", "AK@50"), ("{AK**}@50", "AK@50"), ("AA ! {K***}", "AA!K"), ("{A***}&K", "AK")],
)
def test_beside_an_operator_or_a_weight_they_group_and_say_so(text, same):
    with pytest.warns(RangeWarning, match="read as a group"):
        assert omaha(text) == omaha(same)


def test_a_printed_formula_is_never_taken_for_no_pair():
    first, second = omaha("AK"), omaha("{$W$W}")
    for hands in first * 0.5, second * 0.5, second - first, omaha("{(AK)} | {(Q)}, {(J)}"):
        assert omaha(str(hands)) == hands


def test_the_braces_of_a_saved_range_group(tmp_path, monkeypatch):
    monkeypatch.setenv("EQUITY_RANGES", str(tmp_path))
    stored = {"format": 1, "game": "omaha", "range": "{AK**}, {QJ**} ! {T***}"}
    (tmp_path / "@old.json").write_text(json.dumps(stored))
    assert omaha("@old") == omaha("(AK,QJ)!T")
