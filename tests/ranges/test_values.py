"""Ranges as values: made from weights, combined, and printed. Plain dictionaries judge them."""

import dataclasses
import operator
import pickle
import random
import re
from functools import reduce
from itertools import pairwise

import numpy as np
import pytest

from equity import InputError, Range, RangeWarning, calculate
from equity.ranges.notation import formulas
from tests import naive

TWINS = {operator.or_: max, operator.and_: min, operator.sub: lambda a, b: max(a - b, 0)}
TEXTS = {
    2: ["15%", "TT+,AKs:0.5", "Ax:0.25,KK", "random"],
    4: ["AAK", "AA$ds@50,KKQ@25", "1%", "KQ$ds!A"],
    5: ["AAKK", "AAK$ds!KK@50,KKQQ@25", "AKQJT"],
    6: ["AAKKQ", "AAKKJ!Q@50,KKQQJ!A@25"],
}


def starting_ranges(rng, game):
    ranges = [Range.parse(text, game=game) for text in TEXTS[naive.GAMES[game].hole_cards]]
    hands = [hand for one in ranges for hand in one.combos()]
    weights = {rng.choice(hands): rng.choice([1, 0.5, rng.random()]) for _ in range(300)}
    made = Range.from_weights(weights, game=game)
    assert made.combos() == weights
    return [*ranges, made]


@pytest.mark.parametrize("game", naive.GAMES)
def test_operators_agree_with_dictionaries_and_print_what_they_hold(game):
    rng = random.Random(game)
    ranges = starting_ranges(rng, game)
    for _ in range(16):
        a, b = rng.choice(ranges), rng.choice(ranges)
        first, second = a.combos(), b.combos()
        if operation := rng.choice([*TWINS, None]):
            made, twin = operation(a, b), TWINS[operation]
            expected = {
                hand: twin(first.get(hand, 0), second.get(hand, 0)) for hand in first | second
            }
        else:
            factor = rng.choice([0.5, 0.1, 1 / max(first.values(), default=1) / 1.5])
            made, expected = a * factor, {hand: weight * factor for hand, weight in first.items()}
        expected = {hand: weight for hand, weight in expected.items() if weight}
        assert made.combos() == expected
        assert (len(made), bool(made)) == (len(expected), bool(expected))
        assert made.weight == pytest.approx(sum(expected.values()))
        listed = Range.from_weights(expected, game=game)
        assert (made, hash(made)) == (listed, hash(listed))
        narrowed = made.holding("pair+:0.3, straight draw, two pair+", "Jh9h6s")
        for hands in filter(None, [made, narrowed]):
            assert Range.parse(str(hands), game=game) == hands
        ranges += [made, narrowed] if rng.random() < 0.3 else [made]


@pytest.mark.parametrize("game", ["holdem", "omaha", "draw"])
def test_parts_that_add_up_to_a_range_leave_nothing_of_it(game):
    whole, rng = Range.parse("AA", game=game), random.Random(game)
    with pytest.raises(InputError, match="is empty"):
        Range.parse("AA ! {AA:0.7} ! {AA:0.3}", game=game)
    assert whole - whole * 0.7 == whole * 0.3
    for digits in [1, 2, 3, 6, 9, 12, 17] * 5:
        cuts = [0, *sorted(round(rng.random(), digits) for _ in range(rng.randint(1, 5))), 1]
        parts = [round(high - low, digits) for low, high in pairwise(cuts)]
        assert not reduce(operator.sub, [whole * part for part in parts], whole), parts


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize(
    ("first", "second", "left"),
    [("AA:1e-20", "KK", 1e-20), ("AA:3e-25", "AA:1e-25", 2e-25), ("AA", "AA:0.999999999", 1e-9)],
)
def test_a_weight_that_is_really_tiny_survives(first, second, left, game):
    hands = Range.parse(first, game=game) - Range.parse(second, game=game)
    assert max(hands.combos().values()) == pytest.approx(left, rel=1e-6, abs=0)


def test_a_result_too_wide_to_list_prints_as_its_formula():
    aces, kings = (Range.parse(text, game="omaha6") for text in ("AA", "KK@50"))
    made = ((aces | kings) * 0.5 - Range.parse("QQ", game="omaha6")).holding("set+", "Kc7h2s")
    assert str(made) == "{AA**** | {KK****:0.5}}*0.5 ! {QQ****} then Kc7h2s set+"
    assert Range.parse(str(made), game="omaha6") == made


def test_a_long_chain_of_operations_still_prints(monkeypatch):
    monkeypatch.setattr(formulas, "MAX_DEPTH", 3)
    hands = Range.parse("AAK", game="omaha")
    for _ in range(5):
        hands *= 0.5
        assert Range.parse(str(hands), game="omaha") == hands
    with pytest.raises(InputError, match=r"could not be printed.*3 deep"):
        Range.parse("AA", game="omaha6") * 0.5 * 0.5 * 0.5 * 0.5


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_an_emptied_range_is_falsy_and_cannot_be_played(game):
    aces = Range.parse("AA", game=game)
    for empty in aces - aces, aces * 0, aces * 1e-40, aces.holding("flush", "Kc7h2s"):
        assert (bool(empty), str(empty), empty | aces, aces & empty) == (False, "", aces, empty)
        assert eval(repr(empty)) == empty == empty.holding("set", "Kc7h2s") * 2
        with pytest.raises(InputError, match="player 2: the range is empty"):
            calculate(["KK", empty], game=game)


def test_operands_are_checked():
    aces = Range.parse("AA:0.5")
    assert np.float64(2) * aces == aces * 2 == Range.parse("AA")
    for factor in 2.5, -1, float("nan"), float("inf"), 10**400:
        with pytest.raises(InputError, match="outside 0 to 1"):
            aces * factor
    with pytest.raises(InputError, match="holdem cannot be combined with one of shortdeck"):
        aces | Range.parse("AA", game="shortdeck")
    for operation in *TWINS, operator.mul:
        with pytest.raises(TypeError):
            operation(aces, None)


def test_an_array_is_copied_and_plays_as_its_text_does():
    weights = np.random.default_rng(1).random(1326)
    hands, kept = Range.from_weights(weights), weights.copy()
    weights[:] = 0
    assert hands.weights().tolist() == kept.tolist()
    by_array, by_text = (calculate(["AhKh", one], "Kc7h2s9d9c") for one in (hands, str(hands)))
    assert pickle.loads(pickle.dumps(by_array)) == by_text
    assert dataclasses.asdict(by_array.players[1])["range"] == str(hands)
    for like in kept.astype(np.float32), list(kept), kept > 0.5, kept.repeat(2)[::2], -0.0 * kept:
        assert Range.from_weights(like) == Range.from_weights(np.abs(np.array(like, float)))


@pytest.mark.parametrize(
    ("weights", "game", "message"),
    [
        *[
            ([0.5] * 1325 + [bad], "holdem", f"AsAh has {bad}")
            for bad in (-1.0, 1.5, 1e-31, np.nan, np.inf)
        ],
        ([1.0] * 169, "holdem", "1326 weights, not an array of shape (169,)"),
        (np.ones((2, 663)), "holdem", "shape (2, 663)"),
        *[
            (bad, "holdem", "must be numbers")
            for bad in ("AA", None, ["1"] * 1326, [[1], []], {"AhKh": "1"})
        ],
        (np.ma.masked_less(np.linspace(0, 1, 1326), 0.5), "holdem", "must be numbers"),
        (np.ones(1326), "shortdeck", "2d2c is not in the deck"),
        ({"Ah2h": 1}, "shortdeck", "2h is not in the deck"),
        ({"AKs": 1}, "holdem", "one combo"),
        ({"AhKh": 1, "KhAh": 0.5}, "holdem", "'AhKh' and 'KhAh' are the same hand"),
        ({"AhKh": 1}, "omaha", "has 2 cards"),
        ({"AhKhQd2c": 2}, "omaha", "AhKhQd2c has 2.0"),
        (np.ones(1326), "omaha", "a mapping"),
    ],
    ids=lambda value: ascii(value)[-20:],
)
def test_bad_weights_are_refused(weights, game, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Range.from_weights(weights, game=game)


def test_omaha_has_no_array_of_weights():
    with pytest.raises(InputError, match=r"use combos\(\)"):
        Range.parse("AA", game="omaha").weights()


@pytest.mark.parametrize(
    ("text", "expected", "game"),
    [
        ("5% ! QQ+", "JJ-77,AJs+,AKo", "holdem"),
        ("TT+,AK ! AA,AKo ! JJ:0.25", "KK-QQ,TT,AKs,JJ:0.75", "holdem"),
        ("AA,{Kx & KQ},JJ", "AA,KQ,JJ", "holdem"),
        ("QQ+:0.5 | KK & KK+", "AA:0.5,KK", "holdem"),
        ("{QQ+:0.5}*2, {JJ}:0.5, {TT}@25", "QQ+,JJ:0.5,TT:0.25", "holdem"),
        ("BTN open {QQ+ ! KK} | JJ", "AA,QQ-JJ", "holdem"),
        ("limp then call | UTG {QQ+}", "QQ+", "holdem"),
        ("{AA,KK} ! {AAKK,QQ}", "(AA,KK)!(AAKK,QQ)", "omaha"),
        ("AA!AAA & KK", "AAKK", "omaha"),
        ("BTN @100bb {AA}", "AA", "holdem"),
        ("BTN - open: {AA}", "AA", "holdem"),
        ("{AA};", "AA", "omaha"),
    ],
)
def test_formulas(text, expected, game):
    assert Range.parse(text, game=game) == Range.parse(expected, game=game)


@pytest.mark.parametrize(
    ("text", "expected", "game", "warning"),
    [
        ("QQ+!KK,AA", "QQ", "holdem", "all the hands after it"),
        ("AA ! KK,QQ", "AA!KK,QQ", "omaha", "its own item alone"),
        ("KK | AA ! KK", "KK,AA", "omaha", "its own item alone"),
        ("top pair {AA}", "AA", "holdem", "read as the range's name"),
        ("{QQ+},KK:0.5", "AA,QQ,KK:0.5", "holdem", "the later one is used"),
    ],
)
def test_a_formula_that_could_be_read_two_ways_gets_a_warning(text, expected, game, warning):
    with pytest.warns(RangeWarning, match=warning):
        hands = Range.parse(text, game=game)
    assert hands == Range.parse(expected, game=game)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("AA ! AA", "leaves no hand"),
        ("AA !", "empty at its end"),
        ("| AA", "empty before '| AA'"),
        ("AA}", "braces do not match"),
        ("UTG {AA}\nMP {KK}", "is joined to what stands beside it"),
        ("UTG {AA}, MP {KK}", "is joined to what stands beside it"),
        ("AA | BTN {KK}", "is joined to what stands beside it"),
        *[
            (f"{title}{{QQ+}}", "outside the braces")
            for title in ("15% - ", "15% minus ", "not ", "0.5*", "50:")
        ],
        ("15% - QQ+", "write ! before them"),
        ("15% ! (QQ+,AK)", "braces group hands"),
        ("{AA}*2", "outside 0 to 1"),
        ("{AA}:50", "0 to 1"),
        ("{" * 51 + "AA" + "}" * 51, "50 deep"),
        ("AA|" * 300 + "AA", "500 parts"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_formulas_are_refused(text, message):
    with pytest.raises(InputError, match=re.escape(message)):
        Range.parse(text)


WORDS = [
    *("AA", "KK", "AK", "QQ+", "AKQJ", "(AK)QJ", "[T-7]", "$B", "$nt", "2%", "0.5", "50", "@x"),
    *("then flop", "then", "top pair", "set", "wrap 13", "pair+", "Kh7h2s", "[50]", "[/50]"),
    *",,,;{}{}|&!!*:@+-()\n",
]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_any_formula_prints_back_or_is_refused(game):
    rng, read = random.Random(game), 0
    for _ in range(4000):
        text = rng.choice([" ", ""]).join(rng.choices(WORDS, k=rng.randint(1, 6)))
        try:
            hands = Range.parse(text, game=game, board="Kh7h2s9d")
        except InputError:
            continue
        assert Range.parse(str(hands), game=game) == hands, text
        read += 1
    assert read > 100
