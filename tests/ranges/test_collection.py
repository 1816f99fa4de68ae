"""A range as a Python collection, judged by its `combos()`."""

import copy
import dataclasses
import operator
import pickle
import random
import re
from collections.abc import Collection
from itertools import islice, product

import numpy as np
import pandas as pd
import pytest

import equity
import evaluator
from equity import InputError, Range, RangeWarning
from equity.ranges.omaha import grid
from evaluator.cards import NAMES, from_mask, parse_cards
from evaluator.games import GAMES

pytestmark = pytest.mark.filterwarnings("error::equity.RangeWarning")

TEXTS = {
    "holdem": "QQ+,AKs:0.5,7h2c:0.25",
    "shortdeck": "QQ+,AKs:0.5",
    "omaha": "AAKQ@50,JT9s8s",
    "omaha6": "AAKKQ9@50,JJTT9s8s",
    "stud": "AA7c@50,KsKd*",
    "razz": "As2s3d4d5c6*@50",
    "draw": "AsK@50,QQ",
    "badugi": "A@50,2c",
}
COMPARISONS = operator.le, operator.lt, operator.ge, operator.gt


@pytest.mark.parametrize("game", TEXTS)
def test_members_and_weights_are_those_of_combos(game):
    rng, hands = random.Random(1), Range(TEXTS[game], game=game)
    combos, deck = hands.combos(), from_mask(GAMES[game].deck)
    assert isinstance(hands, Collection) and list(hands) == list(combos)
    for name in rng.choices(list(combos), k=200):
        cards = parse_cards(name)
        if rng.random() < 0.5:  # a near miss
            cards[-1] = rng.choice([card for card in deck if card not in cards])
        weight = combos.get(evaluator.format_cards(sorted(cards, reverse=True)), 0.0)
        rng.shuffle(cards)
        names = [NAMES[card] for card in cards]
        typed = " ".join(names).replace("T", "10").replace("h", "♥").upper()
        for hand in cards, np.array(cards), tuple(names), "".join(names), typed:
            assert (hands[hand], type(hands[hand]), hand in hands) == (weight, float, weight > 0)
    assert list(hands - hands) == [] and cards not in hands - hands


@pytest.mark.parametrize("game", ["omaha", "omaha6", "stud", "razz"])
def test_hands_that_are_listed_a_few_at_a_time_keep_their_order(game, monkeypatch):
    monkeypatch.setattr(grid, "_LISTED_AT_ONCE", 3)
    hands = Range(TEXTS[game], game=game)
    assert list(hands) == list(hands.combos())


def test_a_range_too_wide_to_list_is_iterated_lazily(monkeypatch):
    listed, hands_of = [], grid.hands_of
    monkeypatch.setattr(grid, "hands_of", lambda *ask: listed.append(hands_of(*ask)) or listed[-1])
    hands = Range("random", game="omaha6")
    assert list(islice(hands, 2)) == ["3d3c2s2h2d2c", "3h3c2s2h2d2c"]
    assert sum(len(masks) for masks, _ in listed) < 20_000
    assert "AsAhAdAcKsKh" in hands


@pytest.mark.parametrize(
    ("hand", "game", "message"),
    [
        ("AKs", "holdem", "'AKs' is not one combo: unknown card"),
        ("22", "holdem", "use >= to ask"),
        ("AhAh", "holdem", "Ah appears twice"),
        ("Ah", "holdem", "'Ah' has 1 card, and a hand in holdem has 2"),
        ("", "holdem", "has 0 cards"),
        (None, "holdem", "None is not one combo"),
        (5, "holdem", "5 is not one combo"),
        ([50, 52], "holdem", "unknown card 52"),
        (Range("AhKh"), "holdem", "Range.parse('AhKh') is not one combo"),
        ("Ah2h", "shortdeck", "2h is not in the deck"),
        ("AAKK", "omaha", "'AAKK' is not one combo"),
        ("AhKh", "omaha", "it would fit the game holdem"),
        ("AhAd7c2c", "stud", "has 4 cards, and the hands of"),
        ("**7c", "stud", "is not one combo"),
    ],
)
def test_what_is_no_hand_is_refused(hand, game, message):
    for ask in operator.contains, operator.getitem:
        with pytest.raises(InputError, match=re.escape(message)):
            ask(Range(TEXTS[game], game=game), hand)


@pytest.mark.parametrize("game", TEXTS)
def test_comparisons_go_by_weight_and_agree_with_the_operators(game):
    whole = Range(TEXTS[game], game=game)
    part = Range.from_weights(dict.fromkeys(islice(whole, 2), 0.25), game=game)
    ranges = whole, whole * 0.5, part, part * 4, part * (1 + 1e-15), whole - whole
    for a, b in product([*ranges, Range.from_weights({}, game=game)], repeat=2):
        theirs = b.combos()
        within = all(weight <= theirs.get(hand, 0) for hand, weight in a.combos().items())
        assert (a <= b) is (b >= a) is (a & b == a) is (a | b == b) is within
        assert (a < b) is (b > a) is (within and a != b)


@pytest.mark.parametrize("game", TEXTS)
@pytest.mark.parametrize("operate", [operator.or_, operator.and_, operator.sub, *COMPARISONS])
def test_text_on_either_side_is_read_in_the_ranges_game(game, operate):
    text = TEXTS[game].split(",")[0]
    hands, read = Range(TEXTS[game], game=game) * 0.75, Range(text, game=game)
    assert operate(hands, text) == operate(hands, read)
    assert operate(text, hands) == operate(np.str_(text), hands) == operate(read, hands)


@pytest.mark.parametrize("operate", [operator.or_, operator.sub, *COMPARISONS])
def test_an_operand_that_does_not_fit_is_refused(operate):
    hands = Range("QQ+")
    for a, b, message in [
        (hands, "junk", "junk"),
        ("top pair", hands, "needs a board"),
        (hands, Range("AA", game="omaha"), "cannot be combined"),
        (Range("AAK", game="stud"), "AAKK", "same number of cards"),
    ]:
        with pytest.raises(InputError, match=message):
            operate(a, b)
    for other in None, 3, ["AhKh"], {"AhKh"}:
        with pytest.raises(TypeError):
            operate(hands, other)


def test_warnings_point_at_the_line_that_gave_the_text():
    with pytest.warns(RangeWarning, match="percentages") as caught:
        found = Range("AK:50"), Range("AA") | "AK:50", "AK:50" - Range("AA"), Range("AA") < "AK:50"
    assert [warning.filename for warning in caught] == [__file__] * 4
    assert found[0].warnings == found[1].warnings == found[2].warnings != ()


@pytest.mark.parametrize("game", TEXTS)
def test_the_constructor_gives_the_value_that_parse_does(game):
    made, parsed = Range(TEXTS[game], game=game), Range.parse(TEXTS[game], game=game)
    twins = pickle.loads(pickle.dumps(made)), copy.copy(made), copy.deepcopy(made)
    for twin in made, dataclasses.replace(made, ordering="mine"), *twins:
        assert isinstance(twin, Range) and type(twin) is type(parsed)
        assert (twin, hash(twin), repr(twin)) == (parsed, hash(parsed), repr(parsed))
    assert made != str(made) and len({made, parsed, str(made)}) == 2
    with pytest.raises(AttributeError):
        made.game = "razz"


def test_the_constructor_takes_the_keywords_of_parse():
    assert Range("T9s+", connectors="ladder") == Range("AKs-T9s")
    assert Range(text="AK,QQ then overpair", board="2c3c7d") == Range("QQ")
    with pytest.raises(InputError, match="must be text"):
        Range(["AhKh"])


def test_numpy_and_pandas_take_a_range_as_one_value():
    ranges = [Range("AA"), Range("KK"), Range("random", game="omaha6")]
    assert np.asarray(ranges[0]).item() is ranges[0]
    for column in np.array(ranges), np.array(ranges, object), pd.Series(ranges):
        assert column.tolist() == ranges
    assert np.array(ranges[:2]).shape == (2,)
    assert pd.DataFrame({"a": range(6), "b": ranges[0]})["b"].tolist() == ranges[:1] * 6
    with pytest.raises(TypeError):
        reversed(ranges[0])


@pytest.mark.parametrize(
    "ask",
    [
        equity.calculate,
        equity.study_spot,
        equity.calculate_many,
        equity.equity_matrix,
        evaluator.parse_cards,
        evaluator.evaluate,
        evaluator.evaluate_many,
        Range.from_weights,
        lambda hands: equity.calculate(["AA", "KK"], dead=hands),
        lambda hands: equity.icm(hands, [1]),
    ],
)
def test_a_range_does_not_pass_for_a_list_of_players_or_cards(ask):
    for hands in Range("AhKh,QsQd"), Range("(2c,3c,4c,5c,6c)", game="draw"):
        with pytest.raises(InputError, match=r"Range\.parse|shape"):
            ask(hands)
