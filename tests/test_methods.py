"""The exact methods against one another, and the tables that they generated.

The public interface does not offer a choice among them, so this file reaches inside.
"""

import random

import pytest

from equity import calculate
from equity.engine import dispatch
from equity.engine.exact import matchups
from equity.engine.exact.enumeration import Enumeration
from equity.engine.exact.sweep import Sweep
from equity.engine.seats import take_seats
from equity.engine.threads import Work
from equity.ranges.ordering import HOLDEM
from equity.spot import read_spot
from evaluator.games import find_game
from tests import naive
from tests.support import TIGHT, WIDE, all_dead_but, column
from tools.matchups import count_row


def assert_same(result, expected):
    assert (result.method, result.deals) == ("exact", expected.deals)
    for name in "win", "tie", "lose", "equity":
        assert column(result, name) == pytest.approx(column(expected, name), abs=1e-11)


def count_by(method, players, board="", dead="", game="holdem"):
    """`calculate`, with a method's class in place of the dispatcher's choice."""
    spot = read_spot(players, board, dead, find_game(game))
    seats = take_seats(spot)
    return dispatch._result(spot, [0] * len(seats), method(spot, seats).totals(Work()), None)


@pytest.mark.parametrize("method", [Sweep, matchups.Matchups, Enumeration])
def test_known_hands_by_class_agree_with_each_method(method):
    hands = ["Ah5h", "6h5d"]
    assert_same(count_by(method, hands), calculate(hands))


@pytest.mark.parametrize("method", [Sweep, Enumeration])
def test_the_matchup_table_agrees_with_each_method(method):
    players = ["QQ:0.5,AKs,7h6h:0.1", "KK,AQs:0.25,AhKh:0.75,7h7d:1e-3"]
    assert_same(count_by(method, players), count_by(matchups.Matchups, players))


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        ([WIDE, TIGHT], "Kc7h2s", ""),
        (["JJ+:0.3,AK,T9s:1e-7", "88+,AJs+:0.01,QJ:1e-12"], "QhJhTh", "Ah2c"),
        (["random", TIGHT], "5s4s3s2s", "As"),
        (["random", "random"], "9h8h6h5h2h", ""),
        (["random", WIDE], "7c7d7hKs", ""),
        (["QQ+,AKs:0.5", "TT+,KQs"], "", all_dead_but("".join(naive.deck()[-26:]))),
    ],
)
def test_the_sweep_agrees_with_enumeration(players, board, dead):
    assert_same(count_by(Sweep, players, board, dead), count_by(Enumeration, players, board, dead))


def test_the_matchup_table_answers_as_known_hands_do():
    rng = random.Random(1)
    for _ in range(500):
        cards = rng.sample(naive.deck(), 4)
        hands = ["".join(cards[:2]), "".join(cards[2:])]
        assert_same(count_by(matchups.Matchups, hands), calculate(hands))


@pytest.mark.parametrize("row", [0, 57, 168])
def test_rebuilding_gives_the_shipped_table(row):
    assert (count_row(row) == matchups.table()[row]).all()


def test_starting_hands_are_ordered_by_equity_against_a_random_hand():
    equities = {hand: calculate([hand, "random"]).players[0].equity for hand in HOLDEM}
    assert len(set(equities.values())) == 169
    assert list(HOLDEM) == sorted(equities, key=equities.get, reverse=True)
    assert (equities["AA"], equities["32o"]) == pytest.approx((0.8520, 0.3230), abs=5e-5)
