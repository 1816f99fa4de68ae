"""Range as a value: what it holds, how it prints, and what the engine takes from it."""

import copy
import itertools
import pickle
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from equity.errors import InputError, RangeWarning
from equity.ranges import COMBOS, Range, read_range
from equity.ranges.ordering import HOLDEM
from evaluator.cards import NAMES as CARD_NAMES
from tests.shared import cases

pytestmark = pytest.mark.filterwarnings("error::equity.errors.RangeWarning")

CARD_PAIRS = sorted((high, low) for low, high in itertools.combinations(range(52), 2))
WIDE = "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,96s+,86s+,75s+,65s,54s,A2o+,K9o+,Q9o+,J9o+,T9o"


@pytest.mark.parametrize("case", cases("ranges.jsonl"))
def test_known_answers(case):
    if "error" in case:
        with pytest.raises(InputError) as refusal:
            Range.parse(case["text"])
        assert case["error"] in str(refusal.value)
    else:
        hands = Range.parse(case["text"])
        assert len(hands) == case["combos"]
        assert hands.weight == pytest.approx(case["weight"], abs=1e-6)
        assert Range.parse(str(hands)) == hands


def test_size_weight_and_combos():
    hands = Range.parse("AKs:0.5,2c2d")
    assert (len(hands), hands.weight) == (5, 3.0)
    assert list(hands.combos().items()) == [
        ("2d2c", 1.0),
        ("AcKc", 0.5),
        ("AdKd", 0.5),
        ("AhKh", 0.5),
        ("AsKs", 0.5),
    ]
    assert (hands.warnings, hands.ordering) == ((), None)


def test_every_class_holds_the_combos_of_its_name():
    expected = {}
    for high, low in CARD_PAIRS:
        first, second = CARD_NAMES[high], CARD_NAMES[low]
        suits = "" if first[0] == second[0] else "s" if first[1] == second[1] else "o"
        expected.setdefault(first[0] + second[0] + suits, {})[first + second] = 1.0
    assert len(HOLDEM) == 169
    assert {name: Range.parse(name).combos() for name in HOLDEM} == expected


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        (WIDE, WIDE),
        ("*", "random"),
        ("*:0.5", "random:0.5"),
        ("KhAh", "AhKh"),
        ("QdQs", "QsQd"),
        ("KK,AA,33,22,77", "KK+,77,33-22"),
        ("T9s-87s", "T9s,98s,87s"),
        ("A2s,A3s,A4s,AK", "AKs,A4s-A2s,AKo"),
        ("AsKs,AhKh,AdKd,AcKc,AsKh", "AKs,AsKh"),
        ("22@88,33@44,AA", "AA,22:0.88,33:0.44"),
        ("[33.3]KQs[/33.3]", "KQs:0.333"),
        ("AA:0.00001", "AA:1e-05"),
    ],
)
def test_printing(text, printed):
    hands = Range.parse(text)
    assert str(hands) == printed
    assert repr(hands) == f"Range.parse('{printed}')"


def test_equality_ignores_the_spelling():
    plain, warned, top = Range.parse("KK+"), read_range("AA:100,KK"), Range.parse("1%")
    assert plain == warned == top
    assert len({plain, warned, top}) == 1
    assert plain != Range.parse("KK+:0.5")
    assert plain != "KK+"


def test_immutable_and_picklable():
    hands = read_range("10%,AKs:50")
    with pytest.raises(AttributeError):
        hands.ordering = None
    hands.combos().clear()
    with pytest.raises(ValueError, match="WRITEABLE"):
        hands.weights().flags.writeable = True
    for twin in pickle.loads(pickle.dumps(hands)), copy.deepcopy(hands):
        assert twin == read_range("10%,AKs:50")
        assert (twin.warnings, twin.ordering) == (hands.warnings, hands.ordering)
    assert hands.weights().sum() == len(hands) - 2


def test_parse_issues_warnings_at_the_caller_and_read_range_does_not():
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        quiet = read_range("22+,QQ:50")
        Range.parse("22+,QQ:50")
    assert len(quiet.warnings) == 2
    assert tuple(str(warning.message) for warning in caught) == quiet.warnings
    assert {(warning.category, warning.filename) for warning in caught} == {
        (RangeWarning, __file__)
    }


def test_weights_are_in_the_order_of_the_combos():
    weights = Range.parse("AsAh:0.25,KK:0,2c2d").weights()
    assert (weights.dtype, weights.tolist()) == (np.float64, [1, *[0] * 1324, 0.25])
    assert (COMBOS.dtype, COMBOS.flags.writeable) == (np.uint8, False)
    assert COMBOS.tolist() == list(map(list, CARD_PAIRS))


WEIGHTS = st.sampled_from([0.0, 1.0, 0.5, 0.22]) | st.floats(1e-30, 1)


@given(
    st.lists(WEIGHTS, min_size=1, max_size=4),
    st.sampled_from([0, 0.02, 1]),
    st.integers(0, 2**32),
)
def test_printed_text_parses_back(levels, scatter, seed):
    random = np.random.default_rng(seed)
    vector = np.zeros(1326)
    for name in HOLDEM:
        vector += read_range(name).weights() * random.choice(levels)
    odd = random.random(1326) < scatter
    vector[odd] = random.random(odd.sum())
    vector[random.integers(1326)] = 1
    hands = Range.from_weights(vector)
    again = Range.parse(str(hands))
    assert again == hands
    assert again.weights().tolist() == vector.tolist()
    assert Range.parse(" ".join(map(repr, vector.tolist()))) == hands


PIECES = [
    *"AKT9522sohdxy*+-:@%,,; \n()[]{}#/.01e♥",
    *["AA", "22", "T9s", "AhKh", "Ax", "10", "50", "0.5", "1e999", "[50]", "[/50]", "0.5(", "15%"],
]


@settings(max_examples=600)
@given(st.text() | st.lists(st.sampled_from(PIECES), max_size=7).map("".join))
def test_any_text_gives_a_range_or_an_input_error(text):
    try:
        hands = read_range(text)
    except InputError as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert 0 < hands.weight <= len(hands) <= 1326
        assert Range.parse(str(hands)) == hands
