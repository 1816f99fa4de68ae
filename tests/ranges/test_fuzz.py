"""Damaged cards and ranges give a result or an InputError.

For a longer run: `FUZZ=20 pytest tests/ranges/test_fuzz.py tests/histories/test_fuzz.py`.
"""

import os
import re
from math import comb

import pytest
from hypothesis import given, note, settings
from hypothesis import strategies as st

from equity.errors import InputError
from equity.ranges import read_range
from evaluator import format_cards, from_treys, parse_cards, to_treys
from evaluator.games import GAMES

ODD_NUMBERS = [
    *["0", "00", "-1", "-0", "+5", "1", "100", "0.001", ".5", "5.", "1,5", "1,000", "1.2.3", "1_0"],
    *["1e9", "1e999", "1e-999", "1e99999999999999999999", "inf", "nan", "0x1f", "9" * 14, "9" * 30],
    *["9" * 5000, "0." + "0" * 400 + "1", "٣", "１２", "²", "½", "①", "1٣"],
]
ODD_TEXT = [*"\0\t\r\n\x1c\x85\xa0\u2028\ufeffİıſKß♥()[]{}<>\"'\\/#&*+-:;,.@%$€!?= ", "", "x" * 400]
_TOKEN = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W0-9]+|.", re.S)


def examples(usual):
    return settings(max_examples=usual * int(os.environ.get("FUZZ", 1)))


def shuffled(parts, spare, chance):
    """With one part deleted, repeated, swapped or taken from `spare`, or one end cut off."""
    at, other = chance.randrange(len(parts)), chance.randrange(len(parts))
    before, part, after = parts[:at], parts[at], parts[at + 1 :]
    swapped = list(parts)
    swapped[at], swapped[other] = parts[other], part
    return chance.choice(
        [
            [*before, *after],
            [*before, part, part, *after],
            swapped,
            [*before, chance.choice(spare), *after],
            [*before, chance.choice(spare), part, *after],
            chance.choice([before, after]),
        ]
    )


def corrupted(text, spare, chance):
    """With one token or character out of place, or one number made odd."""
    tokens = _TOKEN.findall(text) or [""]
    numbers = [at for at, token in enumerate(tokens) if token[:1].isdigit()]
    if numbers and chance.randrange(3) == 0:
        tokens[chance.choice(numbers)] = chance.choice(ODD_NUMBERS)
        return "".join(tokens)
    parts = chance.choice([tokens, list(text) or [""]])
    return "".join(shuffled(parts, chance.choice([_TOKEN.findall(spare), ODD_TEXT]), chance))


@st.composite
def damaged(draw, samples):
    chance, text = draw(st.randoms(use_true_random=True)), draw(st.sampled_from(samples))
    for _ in range(draw(st.integers(1, 3))):
        text = corrupted(text, chance.choice(samples), chance)
    note(repr(text))
    return text


CARDS = ["AhKh", "Ah 10♥, kd", "2c3c4c5c6c", "A♠\ufe0f 10♦\ufe0f"]
ITEMS = st.integers(-2, 53) | damaged(["Ah", "10c"]) | st.floats() | st.none() | st.booleans()


@examples(200)
@given(damaged(CARDS) | st.text() | st.lists(ITEMS, max_size=3) | st.binary() | ITEMS)
def test_cards(typed):
    try:
        cards = parse_cards(typed)
    except InputError as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert len(set(cards) & set(range(52))) == len(cards)
        assert parse_cards(format_cards(typed)) == from_treys(to_treys(typed)) == cards


TWO_CARD = [
    "QQ+,AKs:0.5,A9s-A6s,KhQh",
    "[50]AA, KK[/50], 0.25(T9s+), 99-",
    "100:QQ+,AKs,33.3:JJ,77",
    "5%-12.5%, AxKy@40, Kxs+",
    "#Range1# Button {JJ+; 10h9h:50; 88:25}",
    "30%:xx, Ah Kh",
    "*:0.5,AA:0",
    " ".join(["0", "0.5", "1"] * 442),
]
OMAHA = [
    "AAKKds,QQJJ$ss@50,JT98 r",
    "AxAyKxKy:0.5,AsKsQd10d",
    "(AAK,KKQ):(xxyy)!QQJ@25",
    "[A,K][Q,J]T9$np,AARR",
    "AAK:2.5%-10%,KKQ!1%",
    "AsKsQdJd9c:0.25\nAhKhQcJc9d8d:1",
]


def assert_parses_back_or_is_refused(text, game, connectors=None):
    try:
        hands = read_range(text, game, connectors)
    except InputError as refusal:
        assert 0 < len(str(refusal)) < 400
    else:
        assert 0 < hands.weight <= len(hands) <= comb(game.deck.bit_count(), game.hole_cards)
        again = read_range(str(hands), game)
        assert (again, str(again)) == (hands, str(hands))


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@examples(200)
@given(damaged(TWO_CARD), st.sampled_from([None, "kicker", "ladder"]))
def test_two_card_ranges(game, text, connectors):
    assert_parses_back_or_is_refused(text, GAMES[game], connectors)


@pytest.mark.parametrize("game", ["omaha", "omaha5", "omaha6"])
@examples(40)
@given(damaged(OMAHA))
def test_omaha_ranges(game, text):
    assert_parses_back_or_is_refused(text, GAMES[game])
