"""The naive twin is itself checked, in every game, before anything is checked against it."""

from itertools import pairwise

import pytest

from tests import naive
from tests.support import cases_where


@pytest.mark.parametrize(
    "case", cases_where("equity.jsonl", lambda case: case.get("deals", 10**9) <= 1000)
)
def test_known_answers(case):
    players = [{hand: 1} for hand in case["players"]]
    answer = naive.calculate(players, case["board"], case["dead"], case["game"])
    assert answer.deals == case["deals"]
    for name in "win", "tie", "equity":
        assert getattr(answer, name) == pytest.approx(case[name], abs=1e-9)


@pytest.mark.parametrize(
    ("game", "worst_first"),
    [
        ("holdem", "AsKdQhJc9s 2s2d5h4c3s 3s3d2h2c4s AsAdAhKcQs As2d3h4c5s 2s3d4h5c6s"),
        ("holdem", "AsKdQhJcTs 7s5s4s3s2s 2s2d2h3c3s 2s2d2h2c3s As2s3s4s5s AsKsQsJsTs"),
        ("shortdeck", "AsAdAhKcQs As6d7h8c9s 6s7d8h9cTs AsAdAhKcKs Js9s8s7s6s 6s6d6h6c7s"),
        ("shortdeck", "AsAdAhAcKs As6s7s8s9s 6s7s8s9sTs"),
        ("shortdeck-trips", "AsAdKhKcQs As6d7h8c9s AsKdQhJcTs 6s6d6h7c8s AsAdAhKcKs Js9s8s7s6s"),
    ],
)
def test_order_of_hands(game, worst_first):
    strengths = [naive.high(naive.split(hand), game=game) for hand in worst_first.split()]
    assert all(worse < better for worse, better in pairwise(strengths))


@pytest.mark.parametrize(
    ("game", "hands", "board", "equities"),
    [
        ("holdem", "AhKh QsQd", "Kc7h2s", [911 / 990, 79 / 990]),
        ("holdem", "2c3d 4c5d 7h8h", "AsKsQsJsTs", [1 / 3] * 3),
        ("omaha", "QsQc7d5d AdKdKhKs", "2d5cQhJs", [35 / 40, 5 / 40]),
        ("omaha", "AhKsQdJc 2c2d7s8s", "3h4h9hTh2s", [0, 1]),  # one heart makes no flush
        ("omaha-hilo", "AsAhKdQd 2c3c4d5d", "KsKh9c9dJs", [1, 0]),  # no low
        ("omaha-hilo", "As2sKdKh Ad2d9c9h", "3c4h8dKsQc", [3 / 4, 1 / 4]),
        ("omaha-hilo", "As2sKdKh Ad2d9c9h Ah2hJcJh", "3c4h8dKsQc", [4 / 6, 1 / 6, 1 / 6]),
    ],
)
def test_spots_with_plain_answers(game, hands, board, equities):
    players = [{hand: 1} for hand in hands.split()]
    assert naive.calculate(players, board, game=game).equity == pytest.approx(equities)


def test_weights_multiply_over_the_deals_that_do_not_clash():
    players = [{"AsAh": 1, "3s3h": 0.5}, {"AsKd": 1, "QsQh": 0.25}]
    answer = naive.calculate(players, "2c4d7h9sJc")
    assert answer.deals == 3
    assert answer.equity[0] == pytest.approx((0.25 + 0.5) / (0.25 + 0.5 + 0.125))
