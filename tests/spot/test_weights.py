"""Players that are given as 1,326 weights, judged in exact fractions."""

import numpy as np
import pytest

from equity import InputError, Range, calculate, study_spot
from tests import naive
from tests.support import weights_of

TURN = "Qc7d2s9d"
LIGHT = {"KhKd": 1e-300, "9s8s": 3e-300, "5h4h": 2e-300}
HEAVY_AND_LIGHT = {"AsAh": 1e300} | LIGHT


def given(player):
    """As a `Range` where one can hold the weights."""
    return Range.from_weights(player) if set(player.values()) == {1} else weights_of(player)


def assert_right(result, players, board):
    right = naive.calculate(players, board).equity
    assert [player.equity for player in result.players] == pytest.approx(right, abs=1e-11)


@pytest.mark.parametrize(
    ("players", "board"),
    [
        ([{"AhKh": 1}, {"QsQd": 2, "JsTs": 1e6}], TURN),
        ([{"AhKh": 7}, LIGHT], TURN),
        ([LIGHT, LIGHT, {"JsTs": 1e-300, "AcAd": 5e-324}, LIGHT], TURN),
        ([{"JsTs": 1, "JhTh": 1}, HEAVY_AND_LIGHT], TURN),
        ([{"AsKs": 1}, HEAVY_AND_LIGHT], TURN),
        ([{"AsKs": 1, "AhQh": 1}, HEAVY_AND_LIGHT], TURN),
        ([{"JsTs": 1e308, "3c3d": 1e308}, HEAVY_AND_LIGHT], "As7d2s9d"),
        ([{"JsTs": 1, "3c3d": 1e-200}, HEAVY_AND_LIGHT, {"6c6d": 1e-9, "KhKd": 1e-99}], TURN),
    ],
)
def test_weights_of_any_scale(players, board):
    result = calculate(map(given, players), board)
    assert_right(result, players, board)
    assert result.warnings == []
    assert calculate([player.range for player in result.players], board) == result
    assert_right(study_spot(map(given, players), board), players, board)
    sampled = calculate(map(given, players), board, method="monte-carlo", trials=20_000, seed=1)
    assert sampled.players[0].equity == pytest.approx(result.players[0].equity, abs=0.02)


@pytest.mark.parametrize(
    "players",
    [
        [HEAVY_AND_LIGHT] * 3,
        [{"AsAh": 1, "KhKd": 1e-100}, {"AsKs": 1, "9s8s": 1e-200}],
        [{"AsAh": 1, "AdAc": 1} | LIGHT, {"AsAh": 1, "AdAc": 1}, {"AsAh": 1, "AdAc": 1}],
    ],
)
def test_it_refuses_where_raised_weights_would_decide(players):
    with pytest.raises(InputError, match="may decide the answer"):
        calculate(map(given, players), TURN)


def test_a_study_keeps_the_light_hands_for_the_cards_that_block_the_heavy_ones():
    hero = {"JsTs": 1, "3c3d": 1}
    found = study_spot([given(hero), given(HEAVY_AND_LIGHT)], TURN)
    right = naive.calculate([hero, LIGHT], TURN + "As").equity[0]
    assert found.players[0].next_card["As"] == pytest.approx(right)


def test_weights_that_a_range_can_hold_are_that_range():
    hands = Range.parse("QQ+:0.5,AKs:0.25")
    for weights in hands.weights(), hands.weights().tolist(), hands.weights().astype(np.float32):
        assert calculate(["JsTs", weights], TURN) == calculate(["JsTs", hands], TURN)
    counts = (hands.weights() * 8).astype(int)
    assert calculate(["JsTs", counts], TURN).players[1].range == "QQ+,AKs:0.5"


@pytest.mark.parametrize(
    ("weights", "options", "cause"),
    [
        (weights_of({"AsAh": -1}), {}, "AsAh has -1"),
        (weights_of({"KsKh": np.nan}), {}, "KsKh has nan"),
        (weights_of({"KsKh": np.inf}), {}, "KsKh has inf"),
        (np.zeros(1326), {}, "empty"),
        ([1.0] * 169, {}, "needs 1326 weights"),
        (np.ones((2, 1326)), {}, "needs 1326 weights"),
        (np.ones(1326), {"game": "omaha"}, "for two-card games"),
        (np.ones(1326), {"game": "shortdeck"}, "2d2c is not in the deck"),
        (weights_of({"AsAh": 1, "AsKs": 1e-99}), {"dead": "As"}, "no hand left"),
    ],
)
def test_bad_weights(weights, options, cause):
    with pytest.raises(InputError, match=f"player 2.*{cause}") as refusal:
        calculate(["random", weights], **options)
    assert refusal.value.field == "players.1"
