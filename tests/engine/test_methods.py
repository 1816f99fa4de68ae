"""The exact methods against one another, and the tables that they generated.

The public interface does not offer a choice among them, so this file reaches inside.
"""

import random
from math import comb

import numpy as np
import pytest

from equity import InputError, Range, calculate
from equity.engine import EXACT, Request, costs, dispatch
from equity.engine.exact import deals, suits
from equity.engine.exact.enumeration import method as enumeration
from equity.engine.exact.enumeration.detailed import DetailedEnumeration
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.exact.known_hands.counting import count_known
from equity.engine.exact.matchups import method as matchups
from equity.engine.exact.matchups.less_dead import MatchupsLessDead
from equity.engine.exact.multiway.method import DetailedMultiwaySweep, MultiwaySweep
from equity.engine.exact.short_path import count_at_once
from equity.engine.exact.sweep.method import DetailedSweep, Sweep
from equity.engine.recording import USUAL, Recorder
from equity.engine.results import make_result
from equity.engine.seats import take_seats
from equity.engine.threads import Work
from equity.ranges.ordering import HOLDEM
from equity.spot.spot import read_spot
from evaluator.games import find_game
from evaluator.masks import subsets
from tests import naive
from tests.support import TIGHT, WIDE, all_dead_but, column, cut_deck, random_spot, range_text
from tools.matchups import count_row


def assert_same(result, expected):
    assert (result.method, result.deals) == ("exact", expected.deals)
    for name in "win", "tie", "lose", "equity":
        assert column(result, name) == pytest.approx(column(expected, name), abs=1e-11)


def seated(players, board="", dead="", game="holdem"):
    spot = read_spot(players, board, dead, find_game(game))
    return spot, take_seats(spot)


def count_by(method, *question):
    """`calculate`, with a method's class in place of the dispatcher's choice."""
    spot, seats = seated(*question)
    return make_result(spot, [0] * len(seats), method(spot, seats).totals(Work()))


def by_classes(hands):
    """Known hands before the flop, counted and not looked up."""
    spot, _ = seated(hands)
    return make_result(spot, [1, 1], count_known(spot.game, spot.players, 0, spot.live))


def assert_every_method_as_naive(players, board, dead, game):
    """Returns the methods that cover the spot."""
    expected = naive.calculate(players, board, dead, game)
    question = [range_text(player) for player in players], board, dead, game
    methods = [method for method in dispatch._TOTALLING if method.covers(*seated(*question))]
    for method in methods:
        found = count_by(method, *question)
        assert found.deals == expected.deals, method
        for name in ["win", "tie", "equity"] + ["low"] * naive.GAMES[game].low:
            assert column(found, name) == pytest.approx(getattr(expected, name), rel=1e-9, abs=0)
    return methods


@pytest.mark.parametrize("game", ["holdem", "shortdeck", "shortdeck-trips"])
@pytest.mark.parametrize(("board_size", "spare"), [(0, 6), (3, 7), (4, 10), (5, 14)])
@pytest.mark.parametrize(
    ("sizes", "method"),
    [
        ([40, 1, 1], Enumeration),
        ([12, 10], Sweep),
        ([12, 10, 1, 1], MultiwaySweep),
        ([9, 8, 7], MultiwaySweep),
        ([7, 6, 6, 3, 1], MultiwaySweep),
    ],
)
def test_each_method_as_naive(game, board_size, spare, sizes, method):
    spot = random_spot(0, len(sizes), board_size, sizes, spare, game)
    assert method in assert_every_method_as_naive(*spot)


@pytest.mark.parametrize("seats", [3, 4, 5])
@pytest.mark.parametrize("board_size", [3, 4, 5])
@pytest.mark.parametrize("seed", range(6))
def test_tiny_ranges_are_counted_at_once_as_naive(seed, board_size, seats):
    sizes = [random.Random(seed).choice([3, 4]), 3, 2, 1, seed % 3 + 1][:seats]
    players, board, dead, game = random_spot(seed, seats, board_size, sizes, 9)
    texts, expected = list(map(range_text, players)), naive.calculate(players, board, dead, game)
    spot, taken = seated(texts, board, dead)
    combos, totals = count_at_once(spot)
    found = make_result(spot, combos, totals)
    assert (combos, found.deals) == ([seat.size for seat in taken], expected.deals)
    for name in "win", "tie", "equity":
        assert column(found, name) == pytest.approx(getattr(expected, name), rel=1e-9, abs=0)


@pytest.mark.parametrize(
    ("players", "board"),
    [
        (["15%", "30%"], "Jh9h6s"),
        (["15%", "30%", "50%", "AhKh"], "Jh9h6s"),
        (["QQ+", "AK", "JJ+"], ""),
        (["5%", "5%", "5%"], ""),
        (["10%", "10%", "15%", "30%"], "Kh7h2s9d"),
    ],
)
def test_the_lanes_may_change_how_a_spot_is_counted_but_never_whether(monkeypatch, players, board):
    def choose(narrow, patience):
        monkeypatch.setattr(costs, "NARROW_LANES", narrow)
        return dispatch._choose(dispatch._TOTALLING, *question, Request("auto", patience=patience))

    question = seated(players, board)
    least = choose(1, float("inf")).seconds
    for narrow in 1, 2:
        assert choose(narrow, least)
        assert not choose(narrow, least * 0.99)


def test_narrow_lanes_favour_the_sweep(monkeypatch):
    def sweeps(narrow):
        monkeypatch.setattr(costs, "NARROW_LANES", narrow)
        spots = (seated([f"{top}%", f"{top}%"], "Jh9h6s") for top in range(2, 40))
        return [type(dispatch._choose(dispatch._TOTALLING, *spot, EXACT)) for spot in spots]

    assert 0 < sweeps(1).count(Sweep) < sweeps(2).count(Sweep) < 38


@pytest.mark.parametrize("known", [[], ["2c3d"], ["2c3d", "2d3c"], ["Ac2c"]])
@pytest.mark.parametrize("board", ["AsKdQhJc", "AsKdQhJcTs", "9s9d9hJcJs"])
def test_ties_of_three_and_more_as_naive(known, board):
    ranges = ["TT,T8s:0.3,44", "T8s,T7s:0.7,4c5c", "TT:0.1,T7s,AhAd,4d5d"]
    players = [Range.parse(text).combos() for text in [*ranges, *known]]
    dead = all_dead_but("".join(cut_deck("holdem", "AT87542")) + "3c3dKs" + board)
    assert MultiwaySweep in assert_every_method_as_naive(players, board, dead, "holdem")


@pytest.mark.parametrize("tiny", [0.02, 1e-4, 1e-12, 1e-29])
def test_tiny_weights_decide_in_every_method(tiny):
    light = {"KsKh": tiny, "QsQh": 3 * tiny, "9s9d": tiny, "AdKh": 2 * tiny, "AcQh": tiny / 7}
    heavy = {"AsAh": 0.9, "AsKs": 0.3, "AsQs": 0.7, "As9s": 1}
    players = [heavy | light, light | heavy, heavy | {"9d3c": tiny}]
    assert MultiwaySweep in assert_every_method_as_naive(players, "2c7d9hJs", "", "holdem")


@pytest.mark.parametrize("game", ["holdem", "shortdeck"])
@pytest.mark.parametrize(
    "board",
    ["Kc7h6s", "Kh7h6s", "Kh7h6h", "7c7h7s", "Kh7h6s9s", "Kh7h6h9h", "Kh7h6d9c", "Kh7h6h9hTh"],
)
def test_classes_of_runouts_count_as_the_runouts_do(game, board):
    hands = Range.parse("QQ,AJ:0.5,T8s,98s:0.25,AhKs,7d6c,9h8d", game=game)
    known = ["AsQh", "Jc8c"]
    free = {
        hand: weight
        for hand, weight in hands.combos().items()
        if not set(naive.split(hand)) & set(naive.split("".join(known) + board))
    }
    each = [calculate([known[0], hand, known[1]], board, game=game) for hand in free]
    found = calculate([known[0], hands, known[1]], board, game=game)
    for name in "win", "tie", "equity":
        mean = np.average([column(one, name) for one in each], 0, list(free.values()))
        assert column(found, name) == pytest.approx(mean, abs=1e-12)


def weighted(seed, count):
    """So many combos, with weights that span several powers of ten."""
    rng = np.random.default_rng(seed)
    return Range.from_weights(rng.random(1326) ** 3 * (rng.permutation(1326) < count))


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        ([TIGHT, "JJ+,AK", "TT+,AQs+,KQs"], "Kh7h2h", ""),
        ([weighted(1, 300), weighted(2, 200), weighted(3, 100)], "Kh7h2s9h", "Ah"),
        ([weighted(4, 1326), "random", "AsKd"], "Kh7h2s9d", ""),
        (["random", WIDE, TIGHT], "5s4s3s2sAs", ""),
        ([TIGHT, "QQ+,AK", "AK", TIGHT, "AcQc"], "Kh7h2sKd9c", ""),
        (["JJ+", "AK", "AQs,TT"], "", "".join(cut_deck("holdem", "23456789"))),
    ],
)
def test_the_multiway_sweep_agrees_with_enumeration(players, board, dead):
    found = count_by(MultiwaySweep, players, board, dead)
    assert_same(found, count_by(Enumeration, players, board, dead))


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        ([weighted(1, 20), weighted(2, 15), weighted(3, 10)], "Kh7h2s", "Ah"),
        (["QQ+,AK", "AcKd", "TT+:0.5,AK"], "Kh7h2h9d", ""),
        (["QQ+,AK", "AK:0.3,99", "AcKd", "KK+", "TT+,AKs"], "Kh7h2h9d9c", ""),
        (["AA,KK:1e-9", "AsAh,AsKs,QQ:1e-9", "AK"], "", all_dead_but("".join(naive.deck()[-15:]))),
    ],
)
def test_the_multiway_sweep_breaks_down_as_enumeration_does(players, board, dead):
    assert_details_as_enumeration(DetailedMultiwaySweep, *seated(players, board, dead))


def assert_details_as_enumeration(method, spot, seats, wanted=USUAL):
    (found, count), (expected, expected_count) = (
        kind(spot, seats).details(Work(), Recorder(spot, seats, wanted))
        for kind in (method, DetailedEnumeration)
    )
    assert count == expected_count
    for own, other in zip(found, expected, strict=True):
        for name in ["by_hand", "by_category", "by_class"] + ["by_runout"] * bool(spot.board):
            assert np.allclose(getattr(own, name)[..., :4], getattr(other, name)[..., :4], 1e-9, 0)


@pytest.mark.parametrize(
    ("players", "board", "dead"),
    [
        ([weighted(1, 90), weighted(2, 60)], "Kh7h2s", "Ah"),
        (["QQ+,AK:1e-9", "TT+:0.5,AK,76s:1e-12"], "Kh7h2h9d", ""),
        (["AcKd", "random"], "Kh7h2h9d9c", ""),
    ],
)
def test_the_sweep_breaks_down_as_enumeration_does(players, board, dead):
    assert_details_as_enumeration(DetailedSweep, *seated(players, board, dead))


@pytest.mark.parametrize("dead", ["2c", "AsAh", "Kd7c7d", "AsAhKc2c3d"])
@pytest.mark.parametrize("players", [["QQ+:0.5,AKs", "KK,76s"], ["AdKh", "AA,KK:1e-9,7h6h"]])
def test_the_matchup_table_less_dead_cards_agrees_with_enumeration(players, dead):
    found = count_by(MatchupsLessDead, players, "", dead)
    assert_same(found, count_by(Enumeration, players, "", dead))


@pytest.mark.parametrize(
    ("method", "players", "board", "dead", "game"),
    [
        (Enumeration, ["AA,KK:0.5", "AKs", "QQ"], "", "", "holdem"),
        (Enumeration, ["AhKh", "99,T9s", "QQ+"], "9h8h7h", "", "holdem"),
        (Enumeration, ["AsKsQsJs", "TT99"], "", "", "omaha"),
        (MultiwaySweep, [TIGHT, WIDE, "QQ+:0.5,AK"], "Kh7h2s", "", "holdem"),
        (Sweep, ["QQ+,AKs:0.5", "TT+,KQs"], "", "6c", "shortdeck"),
    ],
)
def test_folding_suits_changes_nothing(monkeypatch, method, players, board, dead, game):
    monkeypatch.setattr(suits, "_WORTH_FOLDING", 0)
    assert method(*seated(players, board, dead, game)).alike
    folded = count_by(method, players, board, dead, game)
    monkeypatch.setattr(suits, "_WORTH_FOLDING", float("inf"))
    assert_same(folded, count_by(method, players, board, dead, game))


@pytest.mark.parametrize(
    ("players", "board", "dead", "renamings"),
    [
        (["QQ+", "AK"], "", "", 24),
        (["QQ+", "AK"], "", "2c", 6),
        (["QQ+", "AK"], "2c2d7h", "7s", 2),
        (["AhKh", "AsKs", "QQ"], "", "", 2),
        (["QQ+", "AK,AhKh:0.5"], "", "", 6),
        (["QQ+,7h6d", "AK"], "", "", 2),
    ],
)
def test_only_suits_that_everything_treats_alike_are_folded(players, board, dead, renamings):
    spot, seats = seated(players, board, dead)
    alike = suits.alike_suits(spot, seats, seconds=1)
    assert suits.RENAMINGS[alike] == renamings
    flops, times = suits.fold_runouts(alike, subsets(spot.live, 3))
    assert times.sum() == comb(spot.live.bit_count(), 3)
    assert renamings < 24 or len(flops) == 1755


@pytest.mark.parametrize("method", [Enumeration, MultiwaySweep])
def test_cutting_the_work_small_changes_nothing(monkeypatch, method):
    question = ["AK,99", "QQ+,AK", "KK+", "TT+:0.5"], "Kh7h2s9d"
    whole = count_by(method, *question)
    monkeypatch.setattr(deals, "_TRIES", 50)
    monkeypatch.setattr(deals, "_PART", 7 if method is Enumeration else 40)
    monkeypatch.setattr(enumeration, "_MET_AT_ONCE", 5)
    assert_same(count_by(method, *question), whole)


@pytest.mark.parametrize("method", [Enumeration, MultiwaySweep])
def test_each_method_refuses_ranges_with_no_deal(method):
    with pytest.raises(InputError, match="cannot be dealt together"):
        count_by(method, ["AA", "AA", "AA"], "Kh7h2s")


def test_known_hands_by_class_agree_with_the_sweep():
    hands = ["Ah5h", "6h5d"]
    assert_same(count_by(Sweep, hands), by_classes(hands))


@pytest.mark.parametrize(
    ("method", "players"),
    [
        *((one, ["QQ:0.5,AKs,7h6h:0.1", "KK,AQs:0.25,7h7d:1e-3"]) for one in (Sweep, Enumeration)),
        (Enumeration, ["AhKh", "KK,AQs:0.25,AhJh:0.75"]),
        (Enumeration, ["KK,AQs:0.25", "AhKh"]),
    ],
)
def test_the_matchup_table_agrees_with_each_method(method, players):
    found = calculate(players)
    assert_same(found, count_by(method, players))
    assert column(found, "combos") == [seat.size for seat in seated(players)[1]]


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
        assert_same(calculate(hands), by_classes(hands))


@pytest.mark.parametrize("row", [0, 57, 168])
def test_rebuilding_gives_the_shipped_table(row):
    assert (count_row(row) == matchups.table()[row]).all()


def test_starting_hands_are_ordered_by_equity_against_a_random_hand():
    equities = {hand: calculate([hand, "random"]).players[0].equity for hand in HOLDEM}
    assert len(set(equities.values())) == 169
    assert list(HOLDEM) == sorted(equities, key=equities.get, reverse=True)
    assert (equities["AA"], equities["32o"]) == pytest.approx((0.8520, 0.3230), abs=5e-5)
