"""Text that was read before gives what a first reading would, and is not worked out again."""

import random

import pytest

from equity import InputError, Range, RangeWarning
from equity.errors import EmptyRange
from equity.ranges import TwoCardRange, read_range, saved
from equity.ranges import range as ranges
from evaluator.cards import parse_cards
from evaluator.games import GAMES

TEXTS = [
    "AK then flop pair+",
    "AK,99 then turn pair+ ! set",
    "AK,99 then flop pair then river two pair+",
    "AK,99 then top pair+",
    "AK,99 then suited",
    "AK,99 then preflop pocket pair",
    "AK,99 then Kd9d6d pair+",
    "@mine then flop pair+",
    "@mine ! AA",
    "{T9s+}*0.5",
    "AK then flop flush",
    "AK then top pear",
]
BOARDS = ["", "Kc9h6s", "9hKc6s", "Kc9h6s9d", "Kc9h6sAd", "Kc9h6s9dAc", "Kc9h6s9d7c", "AcQc7c9d6s"]


def forget():
    ranges._recent.cache_clear()
    ranges._recent_patterns.cache_clear()


def reading(text, game, connectors, board, mine, so_far):
    def load(name):
        return saved.SavedRange(game, mine)

    try:
        hands = read_range(text, GAMES[game], connectors, parse_cards(board), load, so_far)
    except InputError as error:
        return type(error), str(error), error.field
    return hands, str(hands), hands.warnings, hands.ordering


def test_a_remembered_reading_is_what_a_first_one_gives():
    rng = random.Random(1)
    games = ["holdem"] * 8 + ["shortdeck"] * 3 + ["omaha"]
    choices = TEXTS, games, [None, "ladder"], BOARDS, ["KK,AQ", "99,AA"], [False, True]
    asked = [list(map(rng.choice, choices)) for _ in range(1000)]
    remembered = [reading(*ask) for ask in asked]
    for ask, found in zip(asked, remembered, strict=True):
        forget()
        assert reading(*ask) == found, ask


def test_text_that_narrows_on_the_flop_is_worked_out_once_for_it(monkeypatch):
    forget()
    boards, hold = [], TwoCardRange._holding
    monkeypatch.setattr(TwoCardRange, "_holding", lambda *ask: boards.append(ask[2]) or hold(*ask))
    for board in "Kc9h6s", "Kc9h6s2d", "Kc9h6s3d4d", "Qc9h6s2d", "Kc9h6s":
        Range.parse("15% then flop pair+", board=board)
    assert boards == [parse_cards("Kc9h6s"), parse_cards("Qc9h6s")]


@pytest.mark.parametrize("game", ["holdem", "omaha"])
@pytest.mark.parametrize("then", ["", " then flop pair+"])
def test_a_saved_range_is_never_stale(game, then, ranges_folder):
    def read(text):
        return Range.parse(text + then, game=game, board="Kc9h6s")

    for text in "AA", "KK", "AA":
        saved.store("mine", saved.SavedRange(game, text))
        assert read("@mine") == read(text)
    saved.remove("mine")
    with pytest.raises(InputError, match="no saved range '@mine'"):
        read("@mine")


def test_warnings_and_refusals_come_every_time():
    errors = []
    for _ in range(2):
        with pytest.warns(RangeWarning, match="percentages"):
            Range.parse("15% then flop pair:50", board="Kc9h6s")
        with pytest.raises(EmptyRange, match=r"leaves no hand on Kc9h6s$") as caught:
            Range.parse("AA then flop flush", board="Kc9h6s2d")
        errors.append(caught.value)
    assert errors[0] is not errors[1]


def test_text_that_is_too_long_is_not_kept():
    forget()
    with pytest.raises(InputError, match="the limit is"):
        Range.parse("AA," * 100_000)
    assert ranges._recent.cache_info().currsize == 0
