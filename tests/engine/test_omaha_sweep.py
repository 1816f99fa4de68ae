"""The Omaha sweep, against the rule book and against enumeration."""

from itertools import combinations

import numpy as np
import pytest

from equity import InputError, Range, RangeWarning, calculate, hand_equities, study_spot
from equity.engine import Wanted, Work, recording
from equity.engine.exact import suits
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.exact.sweep.method import DetailedSweep, Sweep
from equity.study.holdings import Holdings
from evaluator import format_cards
from tests import naive
from tests.engine.test_methods import (
    assert_details_as_enumeration,
    assert_every_method_as_naive,
    assert_same,
    count_by,
    seated,
)
from tests.support import all_dead_but, column, cut_deck, random_spot

GAMES = ["omaha", "omaha-hilo", "omaha5", "omaha5-hilo"]


def only(ranks, board):
    return all_dead_but("".join(cut_deck("omaha", ranks)) + board)


@pytest.mark.parametrize("game", [*GAMES, "omaha6"])
@pytest.mark.parametrize(("board_size", "spare"), [(0, 6), (3, 5), (4, 6), (5, 8)])
@pytest.mark.parametrize("seed", range(3))
def test_as_naive(game, board_size, spare, seed):
    assert Sweep in assert_every_method_as_naive(
        *random_spot(seed, 2, board_size, [14, 9], spare, game)
    )


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
@pytest.mark.parametrize("board", ["3c4d5h7s8c", "3c4c5cKsKd", "9c9dKcKs3h"])
def test_ranges_that_share_hands_and_often_tie_as_naive(game, board):
    cards = "AcAdAh2c2d2s6c6h3dKh"
    dead = all_dead_but(cards + board)
    hands = list(map("".join, combinations(naive.split(cards), 4)))
    players = [{hand: (1, 0.5, 0.01)[at % n] for at, hand in enumerate(hands[::n])} for n in (2, 3)]
    assert Sweep in assert_every_method_as_naive(players, board, dead, game)


WIDE = [
    (["AA@100,KK!AA@30,A2!AA!KK@0.0001", "30%"], "Kh7h2s4d3c", only("AKQ7432", "")),
    (["random", "A2@100,A3!A2@40,K!A@7"], "8h7h2h4d", only("AK432", "8h7h")),
    (["random", "random"], "5s5d4s", only("A236", "5s5d4s")),
    (["As2s3dKd", "20%"], "Kh7h2h4d3c", "Qs"),
]


def sized(players, game):
    return [hand + "Qd" * ("5" in game) if hand == "As2s3dKd" else hand for hand in players]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("players", "board", "dead"), WIDE)
def test_as_enumeration(game, players, board, dead):
    question = sized(players, game), board, dead, game
    found, expected = count_by(Sweep, *question), count_by(Enumeration, *question)
    assert_same(found, expected)
    if "hilo" in game:
        assert column(found, "low") == pytest.approx(column(expected, "low"), abs=1e-11)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("most_hands", [5, 10_000])
@pytest.mark.parametrize("board", ["8h4h3s", "8h4h3s5d", "8h4h3s5dKh"])
def test_breaks_down_as_enumeration_does(monkeypatch, game, most_hands, board):
    monkeypatch.setattr(recording, "MOST_HANDS", most_hands)
    dead = all_dead_but("AcAhAs2c2h2d6h6s7cKcKdKhQh5d" + board)
    spot, seats = seated(["A@100,K!A@30", "2@100,6!2@0.0001"], board, dead, game)
    assert_details_as_enumeration(DetailedSweep, spot, seats, Wanted(Holdings(spot).classes))


@pytest.mark.parametrize("game", ["omaha", "omaha-hilo"])
def test_folding_suits_changes_nothing(monkeypatch, game):
    question = ["AA@100,A2!AA@50", "K3"], "7h6h5h", only("AK32", "7h6h5h"), game
    monkeypatch.setattr(suits, "_WORTH_FOLDING", 0)
    assert Sweep(*seated(*question)).alike
    folded = count_by(Sweep, *question)
    monkeypatch.setattr(suits, "_WORTH_FOLDING", float("inf"))
    assert_same(folded, count_by(Sweep, *question))


def test_threads_change_nothing():
    question = seated(["5%", "10%@100,AA@30"], "Kh7h2s9d", "", "omaha")
    assert Sweep(*question).totals(Work(1)) == Sweep(*question).totals(Work(2))


@pytest.mark.parametrize(
    ("game", "board"),
    [(game, "Kc7h2s9d3c") for game in [*GAMES, "courchevel"]] + [("omaha", "Kc7h2s9d")],
)
def test_wide_ranges_are_counted_unasked_and_a_sample_agrees(game, board):
    question = ["15%", "30%"], board
    exact, study = calculate(*question, game=game), study_spot(*question, game=game)
    assert (exact.method, study.method, study.seed) == ("exact", "exact", None)
    assert column(study, "equity") == pytest.approx(column(exact, "equity"), abs=1e-12)
    sampled = calculate(*question, game=game, method="monte-carlo", seed=1).players[0]
    assert abs(sampled.equity - exact.players[0].equity) < 4.5 * sampled.std_error


def test_ranges_with_no_deal_are_refused():
    with pytest.raises(InputError, match="cannot be dealt together"):
        count_by(Sweep, ["AAA", "AA"], "Kh7h2s4d3c", "", "omaha")


class TestHandEquities:
    @pytest.mark.parametrize("game", [*GAMES, "holdem"])
    @pytest.mark.parametrize("board", ["Kh7h2s4d", "Kh7h2s4d3c"])
    def test_each_is_that_hand_s_own_calculation(self, game, board):
        hands, equities = hand_equities("3%", "2%", board, "Qs", game=game)
        assert (hands.dtype, hands.shape[1]) == (np.uint8, naive.GAMES[game].hole_cards)
        whole = calculate(["3%", "2%"], board, "Qs", game=game, trials=1).players[0]
        assert len(hands) == len(equities) == whole.combos
        for at in np.linspace(0, len(hands) - 1, 7).astype(int):
            one = calculate([hands[at], "2%"], board, "Qs", game=game, method="exact")
            assert equities[at] == pytest.approx(one.players[0].equity, abs=1e-12)

    def test_the_hands_are_in_the_order_of_combos(self):
        hands = hand_equities("AAKQ", "random", "9h7h2s4d3c").hands
        assert list(map(format_cards, hands)) == list(Range.parse("AAKQ", game="omaha").combos())

    def test_a_hand_that_blocks_the_whole_range_has_none(self):
        hands, equities = hand_equities("AsAhKsKh,QsQhJsJh", "AAA", "9h7h2s4d3c")
        assert np.isnan(equities).tolist() == [format_cards(one)[0] == "A" for one in hands]

    def test_hold_em_before_the_flop(self):
        equities = hand_equities("AA", "KK", game="holdem").equities
        assert equities == pytest.approx([calculate(["AA", "KK"]).players[0].equity] * 6)

    @pytest.mark.parametrize(
        ("question", "options", "field", "words"),
        [
            (("15%", "30%"), {}, "board", "give more of the board"),
            (("15%", "AA?!", "9h7h2s"), {}, "against", "against: "),
            (("AAK", "KKQ"), {"game": "stud"}, "game", "games with a board"),
            (("15%", "30%", "9h7h"), {}, "board", "not 2"),
        ],
    )
    def test_refusals(self, question, options, field, words):
        with pytest.raises(InputError, match=words) as refusal:
            hand_equities(*question, **options)
        assert refusal.value.field == field

    def test_a_warning_names_its_argument(self):
        with pytest.warns(RangeWarning, match="^against: "):
            hand_equities("AA", "KK,KK:0.5", "9h7h2s4d3c", game="holdem")


@pytest.mark.parametrize("options", [{}, {"method": "monte-carlo", "trials": 10**6, "seed": 1}])
def test_a_study_lists_all_combos_on_request(options):
    question = ["15%", "AA"], "Kc7h2s9d3c"
    study = study_spot(*question, game="omaha", all_combos=True, **options)
    hands, equities = hand_equities(*question[0], question[1])
    found = study.players[0]
    assert len(hands) > recording.MOST_HANDS
    for hand, equity in zip(map(format_cards, hands[::50]), equities[::50], strict=True):
        if hand in found.combos or not (options or np.isnan(equity)):
            error = found.combo_std_error.get(hand, 0)
            assert found.combos[hand] == pytest.approx(equity, abs=1e-12 + 5 * error)
    assert len(found.combos) > 0.9 * len(hands)
    assert sum(len(held.hands) for held in found.made_hands.values()) == len(hands)
    plain = study_spot(*question, game="omaha", **options).players[0]
    assert not plain.combos
    for name, held in plain.made_hands.items():
        assert found.made_hands[name].equity == pytest.approx(held.equity)


def test_all_combos_past_the_memory_are_refused(monkeypatch):
    monkeypatch.setattr("equity.engine.memory.usable_memory", lambda: 1e6)
    with pytest.raises(InputError, match="memory to list 1,000"):
        study_spot(["15%", "AA"], "Kc7h2s9d3c", game="omaha", all_combos=True)
    with pytest.raises(InputError, match="memory to list 3,333"):
        hand_equities("15%", "AA", "Kc7h2s9d3c")
