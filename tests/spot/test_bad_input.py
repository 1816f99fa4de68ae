"""Every refusal is an InputError that names the cause."""

from math import inf, nan

import numpy as np
import pytest

import evaluator
from equity import InputError, calculate
from tests import naive
from tests.support import WIDE, all_dead_but

HANDS = ["AhKh", "QsQd"]
METHODS = ["auto", "exact", "monte-carlo"]


def test_there_is_one_error_and_it_is_a_value_error():
    assert InputError is evaluator.InputError
    assert issubclass(InputError, ValueError)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("players", "board", "dead", "cause"),
    [
        (["AhKh", "AhQd"], "", "", "Ah appears twice.*player 1.*player 2"),
        (["AhAh", "QsQd"], "", "", "player 1.*Ah"),
        (HANDS, "Qs7h2s", "", "Qs appears twice.*player 2.*board"),
        (HANDS, "", "Kh", "Kh appears twice.*player 1.*dead"),
        (HANDS, "Kc7h2s", "2s", "2s appears twice.*board.*dead"),
        (HANDS, "KcKc2s", "", "board: Kc appears twice"),
        (HANDS, "", "2c2c", "dead cards: 2c appears twice"),
        (["AhKh", "QsQz"], "", "", "player 2.*QsQz"),
        (["AhKh", "QQ+,banana"], "", "", "player 2.*banana"),
        (["AhKh", ""], "", "", "player 2.*empty"),
        (["AhKh", "QQ:0"], "", "", "player 2.*zero"),
        (["AhKh", "QQ:-1"], "", "", "player 2.*-1"),
        (["AhKh", "QQ:nan"], "", "", "player 2.*nan"),
        (["AhKhQh", "QsQd"], "", "", "player 1.*AhKhQh"),
        ([[0, 1, 2], "QsQd"], "", "", "player 1.*has 3 cards.*holdem has 2"),
        ([[0, 52], "QsQd"], "", "", "player 1.*52"),
        (["AhKh", None], "", "", "player 2.*None"),
        (["AhKh", 7], "", "", "player 2.*7"),
        (HANDS, "Kc7h1s", "", "board: unknown card '1s'"),
        (HANDS, [0, 1, -1], "", "board: unknown card -1"),
        (HANDS, 5, "", "board"),
        (HANDS, "", "joker", "dead cards: unknown card"),
        (HANDS, "Kc", "", "0, 3, 4 or 5 cards, not 1"),
        (HANDS, "Kc7h", "", "0, 3, 4 or 5 cards, not 2"),
        (HANDS, "Kc7h2s3s4s5s", "", "0, 3, 4 or 5 cards, not 6"),
        ([], "", "", "2 to 10 players, not 0"),
        (["AhKh"], "", "", "2 to 10 players, not 1"),
        (["random"] * 11, "", "", "2 to 10 players, not 11"),
        ("AhKh QsQd", "", "", "must be a list"),
        (set(HANDS), "", "", "must be a list"),
        (None, "", "", "must be a list"),
        (["random"] * 10, "", "".join(naive.deck()[:28]), "too many players for the deck"),
        (HANDS, "", all_dead_but("AhKhQsQd2c3c4c5c"), "too many players for the deck"),
        (["KK", "AA"], "AsAhAd", "", "player 2's range 'AA' has no hand left"),
        (["AKs", "QQ"], "", "AsAhKdKc", "player 1's range 'AKs' has no hand left"),
        (["AsAh", "AdKd", "AA"], "", "", "player 3's range 'AA' has no hand left"),
    ],
)
def test_bad_spots(players, board, dead, cause, method):
    with pytest.raises(InputError, match=cause):
        calculate(players, board, dead, method=method)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        (["AA"] * 3, "", ""),
        (["AK,AQ,KQ"] * 7, "", ""),
        (["JJ+"] * 9, "", ""),
        (["Ax,Kx"] * 9, "", ""),
        (["TT+"] * 10, "Ac7h2s", ""),
        (["random", WIDE, "AA", "AA", "AK", "random"], "", ""),
        (["AsKs,AsQs", "AsJs,AsTs"], "", ""),
        (["AA", "AA"], "Ac7h2s", ""),
        (["AA", "AA"], "", "Ac"),
    ],
)
def test_ranges_that_cannot_be_dealt_together(players, board, dead, method):
    with pytest.raises(InputError, match="dealt together"):
        calculate(players, board, dead, method=method, seed=1)


def test_too_long_a_count_is_refused_with_the_estimate():
    with pytest.raises(InputError, match=r"estimated [\d.]+ years.*10 minutes.*monte-carlo"):
        calculate([WIDE] * 7, method="exact")


BAD_OPTIONS = {
    "game": ["snap", "", None, ["holdem"]],
    "method": ["fast", "", None, ["exact"]],
    "trials": [0, -1, 1.5, nan, inf, 10**30, True, "many", [1]],
    "target_error": [0, -0.1, 2, 1e-12, nan, inf, True, "small", 1j],
    "seed": [-1, 0.5, 2**64, nan, inf, True, "lucky"],
    "threads": [0, -1, 1.5, 10**9, nan, True, "all"],
    "progress": [True, "bar"],
}


@pytest.mark.parametrize(
    ("name", "value"), [(name, value) for name, values in BAD_OPTIONS.items() for value in values]
)
def test_bad_options_are_refused_whether_or_not_they_would_be_used(name, value):
    for players in HANDS, [WIDE] * 3:
        with pytest.raises(InputError, match=name):
            calculate(players, **{name: value})


@pytest.mark.parametrize(
    "price", [{"pot": 100}, {"call": 50}, {"pot": -1, "call": 50}, {"pot": 100, "call": nan}]
)
def test_a_bad_price_is_refused_before_any_work(price):
    with pytest.raises(InputError, match=r"pot|call"):
        calculate([WIDE] * 3, progress=lambda done: pytest.fail("work began"), **price)


@pytest.mark.parametrize(
    "options",
    [{"board": "x" * 10**5}, {"dead": "\x1b[2J"}, {"trials": 10**5000}, {"game": "a\nb" * 999}],
    ids=["long board", "control codes", "huge number", "many lines"],
)
def test_a_message_is_one_short_printable_line(options):
    with pytest.raises(InputError) as refusal:
        calculate(HANDS, **options)
    assert len(str(refusal.value)) < 300
    assert str(refusal.value).isprintable()


def test_a_huge_number_among_cards_is_refused_as_a_card():
    with pytest.raises(InputError, match="unknown card a huge number"):
        calculate(HANDS, board=[0, 1, 10**5000])


def test_a_target_that_only_the_trials_can_end():
    result = calculate(["AA", "KK"], method="monte-carlo", target_error=1e-300, trials=200_000)
    assert 200_000 <= result.deals < 204_000


def test_natural_mistakes_are_told_what_to_write():
    with pytest.raises(InputError, match="not 1: add 'random'"):
        calculate(["AhKh"])
    with pytest.raises(InputError, match=r"^pot must be a number like 5000 or 0.5, not '1k'"):
        calculate(["AhKh", "QQ"], pot="1k", call=50)
    with pytest.raises(InputError, match="evaluate_many"):
        evaluator.evaluate(np.arange(14).reshape(2, 7))
    assert calculate(["AhKh", "QQ"], game="NLHE").game == "holdem"
