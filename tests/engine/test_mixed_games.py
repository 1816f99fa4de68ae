"""Equity in stud, draw games and Courchevel, and on two boards."""

import json
import random

import numpy as np
import pytest

from equity import InputError, Range, calculate, shove, study_spot
from equity.engine import costs, share_many
from equity.engine.exact.stud_and_draw import method as stud_and_draw
from evaluator.cards import parse_cards, to_mask
from evaluator.games import GAMES
from tests import naive, shared
from tests.naive import mixed as naive_mixed
from tests.naive import mixed_spots
from tests.naive.mixed import COURCHEVEL, SIZES
from tests.support import run_python


def figures(result, name):
    return [getattr(player, name) for player in result.players]


def check(question, sample=True):
    """Counted, studied and sampled, against the twin."""
    right, game = naive_mixed.calculate(*question), question.game
    spot = question.texts(), question.board, question.dead
    counted = calculate(*spot, game=game, method="exact")
    for result in counted, study_spot(*spot, game=game, method="exact"):
        assert (result.method, result.deals) == ("exact", right.deals), question
        for name in "win", "tie", "equity":
            assert figures(result, name) == pytest.approx(getattr(right, name), abs=1e-12), question
    results = [(counted, 1e-12)]
    if sample:
        results += [
            (calculate(*spot, game=game, method="monte-carlo", trials=100_000, seed=1), 0.012)
        ]
    for result, tolerance in results:
        for name in ["win", "tie", "equity"] + ["low"] * GAMES[game].has_low:
            assert figures(result, name) == pytest.approx(getattr(right, name), abs=tolerance)
        for player, equity, boards in zip(result.players, right.equity, right.boards, strict=True):
            assert abs(player.equity - equity) <= 4.5 * player.std_error + 1e-12, question
            assert player.board_equities == (
                pytest.approx(boards, abs=tolerance) if boards[1:] else None
            )


@pytest.mark.parametrize("case", shared.cases("more-games.jsonl"))
def test_known_answers(case):
    result = calculate(case["players"], case["board"], case["dead"], game=case["game"])
    assert result.method == "exact"
    for name in {"equity", "win"} & case.keys():
        assert figures(result, name) == pytest.approx(case[name], abs=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("game", SIZES)
def test_stud_and_draw_agree_with_the_twin(game):
    for seed in range(25):
        check(mixed_spots.own_cards(random.Random(seed), game, 150))


@pytest.mark.parametrize("game", ["stud", "stud-hilo", "razz"])
def test_a_community_card_is_dealt_when_the_deck_runs_out(game):
    for seed in range(6):
        check(mixed_spots.deck_runs_out(random.Random(seed), game))


@pytest.mark.parametrize("game", COURCHEVEL)
def test_courchevel_agrees_with_the_twin(game):
    for seed in range(5):
        check(mixed_spots.flop_game(random.Random(seed), game, 1, 40))


@pytest.mark.parametrize("game", [*naive.GAMES, *COURCHEVEL])
def test_two_boards_agree_with_the_twin(game):
    for seed in range(12 if game == "holdem" else 3):
        check(mixed_spots.flop_game(random.Random(f"{game}{seed}"), game, 2, 100))


def test_small_tasks_count_the_same(monkeypatch):
    monkeypatch.setattr(stud_and_draw, "_MOST_HANDS", 3)
    monkeypatch.setattr(costs, "draws_at_once", lambda *_: False)
    for seed in range(12):
        check(mixed_spots.own_cards(random.Random(seed), "stud-hilo", 150), sample=False)


def test_eight_players_share_the_last_card():
    deck = naive.deck()
    random.Random(1).shuffle(deck)
    hands = ["".join(deck[at : at + 6]) for at in range(0, 48, 6)]
    result = calculate(hands, game="stud")
    rivers = [calculate(hands, card, game="stud") for card in deck[48:]]
    assert (result.deals, rivers[0].deals, rivers[0].board) == (4, 1, deck[48])
    means = np.mean([figures(river, "equity") for river in rivers], axis=0)
    assert figures(result, "equity") == pytest.approx(means)
    full_table = calculate(["random"] * 8, game="stud", seed=1)
    assert figures(full_table, "equity") == pytest.approx([1 / 8] * 8, abs=0.002)


def test_a_community_card_plays_for_all():
    hands = ["AsKsQsJs2c3d", "9h9d4c5d7hKc"]
    assert figures(calculate(hands, "Ts", game="stud"), "equity") == [1, 0]
    assert figures(calculate(hands, "9c", game="stud"), "equity") == [0, 1]


def test_unseen_cards_are_any_cards():
    starred = calculate(["AsAd7c4h2d8c", "**Kh9c3s3d"], game="stud")
    for spelling in "Kh9c3s3d", "x x kh 9♣ 3s 3d", Range.parse("Kh9c3s3d**", game="stud"):
        other = calculate(["AsAd7c4h2d8c", spelling], game="stud")
        assert figures(other, "equity") == pytest.approx(figures(starred, "equity"))
    assert (starred.players[1].range, starred.players[1].combos) == ("**Kh9c3s3d", 42 * 41 // 2)


def test_a_pair_in_the_hole():
    hero, up = "AsAd7c4h2d8c", "Kh9c3s5d"
    pairs = [
        a + b for a in naive.deck() for b in naive.deck() if a < b and a[0] == b[0] not in "K935"
    ]
    pairs = [pair for pair in pairs if not set(naive.split(pair)) & set(naive.split(hero))]
    each = [calculate([hero, pair + up], game="stud").players[0].equity for pair in pairs]
    result = calculate([hero, "RR" + up], game="stud")
    assert result.players[1].combos == len(pairs)
    assert result.players[0].equity == pytest.approx(np.mean(each))


def test_a_full_table_of_stud_ranges_is_dealt():
    ups = ["Kh9c2d", "Qs8d3h", "Jc7h4s", "Td6s5c", "9h5d2s", "8c4h3d", "7s6d2c"]
    result = calculate([f"[A,K,Q,J]*{up}" for up in ups], game="stud", trials=20_000, seed=1)
    assert sum(figures(result, "equity")) == pytest.approx(1)


@pytest.mark.filterwarnings("ignore::equity.RangeWarning")
def test_wide_ranges_of_unlike_sizes_are_sampled_without_bias():
    spot = ["RR**", "[2-8][2-8][2-8][2-8][2-8]$np"], "", "KsKhKdKcQsQhQdQcJsJhJdJcTsThTdTc9s9h9d9c"
    exact, sampled = (
        calculate(*spot, game="deuce-seven", method=method, seed=1).players[0]
        for method in ("exact", "monte-carlo")
    )
    assert abs(exact.equity - sampled.equity) < 4 * sampled.std_error


@pytest.mark.parametrize("game", ["stud-hilo", "badugi"])
def test_many_spots_at_once(game):
    played, rng = GAMES[game], random.Random(2)
    size = played.hole_cards
    decks = [rng.sample(naive.deck(), 2 * size) for _ in range(150)]
    spots = [("".join(deck[2:size]), "".join(deck[size + 1 :])) for deck in decks]
    hands = np.array([[to_mask(parse_cards(hand)) for hand in spot] for spot in spots]).T
    shares, deals = share_many(played, list(hands), 0 * hands[0], played.deck ^ hands.sum(axis=0))
    singly = [calculate(list(spot), game=game) for spot in spots]
    assert deals.tolist() == [one.deals for one in singly]
    assert shares[1].equity == pytest.approx([one.players[1].equity for one in singly])


def test_each_board_has_the_equity_that_it_has_alone():
    hands, boards = ["AsKsQdJd", "Th9h8c7c"], ["Kc7h2s", "9d8d3c"]
    result = calculate(hands, " / ".join(boards), game="omaha")
    alone = [
        calculate(hands, *one, game="omaha").players[0].equity for one in (boards, boards[::-1])
    ]
    assert result.players[0].board_equities == pytest.approx(alone)
    assert (result.board, result.players[0].scoop) == ("Kc7h2s/9d8d3c", result.players[0].win)
    assert "board_equities" not in calculate(hands, boards[0], game="omaha").to_dict()["players"][0]


def test_a_range_narrows_on_the_board_that_it_names():
    result = calculate(["AhAd", "15% then Kc7h2s top pair+"], "Kc7h2s/9d8d3c", trials=1000)
    assert (
        result.players[1].combos
        == calculate(["AhAd", "15% then top pair+"], "Kc7h2s", "9d8d3c").players[1].combos
    )


def test_courchevel_has_the_top_hands_of_five_card_omaha():
    ours, omaha = (Range.parse("1%", game=game) for game in ("courchevel-hilo", "omaha5-hilo"))
    assert ours.combos() == omaha.combos()


@pytest.mark.parametrize(
    ("game", "players", "board", "dead", "cause"),
    [
        ("stud", "AsKsQd 2c3c4c", "Kc7h2s", "", "stud has no board"),
        ("stud", "AsKsQd 2c3c4c", "Kc", "", "stud has no board.*community card"),
        ("razz", "AsKsQd 2c3c4c", "Kc/Kd", "", "razz has no board"),
        ("draw", "AsKs 2c3c", "Kc", "", "draw has no board.*discards"),
        ("stud", "AsKsQd2d3d4d5d6d 2c3c4c", "", "", "player 1.*8 cards.*3 to 7"),
        ("stud", "AsKsQd *****2c3c4c", "", "", "player 2.*8 cards"),
        ("stud", "AsKsQd RRKh9c8c7c6c5c", "", "", "player 2.*8 cards"),
        ("stud", "AsKs 2c3c4c", "", "", r"2 cards.*3 to 7.*AsKs\*"),
        ("badugi", "As2d3c4h5s 2c3d", "", "", "5 cards.*1 to 4"),
        ("stud", "random " * 9, "", "", "2 to 8 players"),
        ("stud", "random " * 8, "", "2c3c4c5c", "too many players.*49 cards.*48"),
        ("stud", "AsKsQsJsTs9s8s" + " random" * 7, "", "", "too many players.*56 cards"),
        ("draw", "random " * 10, "", "2c3c4c", "too many players.*50 cards.*49"),
        ("stud", "AsKh2c RRKh9c", "", "", "Kh appears twice.*player 1.*player 2"),
        ("stud", "AsKs2c **Kh", "", "Kh", "Kh appears twice.*player 2.*dead"),
        ("stud", "AsKs2c 15%", "", "", "no order of hands"),
        ("draw", "AsKs AA,wwww", "", "", "same number of cards.*'AA' has 2.*'wwww' has 4"),
        ("draw", "AsKs {AA}|{KKK}", "", "", "same number of cards"),
        ("draw", "AsKs trips", "", "", "classes need a board"),
        (
            "draw",
            "RR** " + "RR*** " * 7,
            "",
            "",
            "limit is 8,000,000",
        ),
        ("holdem", "AA KK", "Kc7h2s/9d8dKc", "", "Kc is on both boards"),
        ("holdem", "AA KK", "Kc7h2s/9d8d3c4c", "", "same length.*3 and 4"),
        ("holdem", "AA KK", "Kc7h2s/", "", "same length.*3 and 0"),
        ("holdem", "AA KK", "Kc7h/9d8d", "", "not 2"),
        ("holdem", "AA KK", "Kc7h2s9d8d3c", "", "Write / between two boards"),
        ("holdem", "AA KK", "Kc7h2s/9d8d3c/2c2d2h", "", "one board or two"),
        ("holdem", "Ah3c KK", "Kc7h2s/9d8d3c", "", "3c appears twice"),
        ("holdem", "AA set", "Kc7h2s/9d8d3c", "", "with two boards"),
        ("shortdeck", "AA KK", "Kc7h6s/9d8d3c", "", "3c is not in the deck"),
        ("omaha5", "random " * 9, "/", "", "two boards need 55 cards"),
        ("shortdeck", "AA set", "2c7h8s", "", "2c is not in the deck"),
        ("razz", "A23 A2#", "", "", "razz.*RRKh9c"),
        ("omaha5", "AA KK", "Kc", "", "not 1"),
        ("courchevel", "AA KK", "Kc7h", "", "0, 1, 3, 4 or 5 cards, not 2"),
        ("courchevel", "AA set", "Kc", "", "needs a flop"),
    ],
)
def test_a_refusal_names_its_cause(game, players, board, dead, cause):
    with pytest.raises(InputError, match=cause):
        calculate(players.split(), board, dead, game=game)


def test_what_needs_one_board_refuses_two():
    with pytest.raises(InputError, match="one board, not on two"):
        shove("AhKh", "20%", "5%", pot=5, risk=10, board="Kc7h2s/9d8d3c")
    with pytest.raises(InputError, match="one board, not on two"):
        Range.parse("top pair", board="Kc7h2s/9d8d3c")


def test_a_study_gives_each_players_own_next_card():
    hands = ["As2d3c7h9s", "4c5c6d8hKs"]
    study = study_spot(hands, game="razz")
    for seat, card in (0, "5s"), (1, "Kd"):
        later = [hand + card * (at == seat) for at, hand in enumerate(hands)]
        equity = calculate(later, game="razz").players[seat].equity
        assert study.players[seat].next_card[card] == pytest.approx(equity)
    assert study.players[0].outs is None and "Outs" in study.left_out[0]


def test_a_study_lists_what_unseen_cards_could_be():
    hero = "As2d3c8hKsKd"
    study = study_spot(["**4c7dQhJs", hero], game="razz", pot=40, call=20)
    player = study.players[0]
    assert (player.range, len(player.combos)) == ("**QhJs7d4c", 42 * 41 // 2)
    equity = calculate(["QhJs7d4c2hAh", hero], game="razz").players[0].equity
    assert player.combos["AhQhJs7d4c2h"] == pytest.approx(equity)
    callers = Range.parse(player.calling_range, game="razz").combos()
    assert set(callers) == {hand for hand, share in player.combos.items() if share >= 1 / 3 - 1e-9}


def test_a_study_says_that_a_hand_is_too_little_known_to_list():
    study = study_spot(["KhKd9c", "random"], game="draw", pot=9, call=1, trials=1000)
    assert (study.players[1].combos, study.players[1].calling_range) == ({}, None)
    assert "Player 2's combos" in study.left_out[-1]


@pytest.mark.parametrize(
    ("game", "hero", "villain"),
    [("stud", "AsAd7c7h2d3cJs", "hhKh9h4s5d"), ("razz", "As2d3c4h9s9dKc", "$L$L5h7cJd8d")],
)
def test_an_unseen_seventh_card_is_dealt_at_random(game, hero, villain):
    holes = Range.parse(villain, game=game).combos()
    each = [
        calculate([hero, hand], game=game).players[0].equity
        for hand in holes
        if not any(hand[at : at + 2] in hero for at in range(0, 12, 2))
    ]
    found = calculate([hero, villain + "*"], game=game).players[0].equity
    assert found == pytest.approx(sum(each) / len(each))


@pytest.mark.parametrize("hand", ["(AsAd)7c4h", "As Ad | 7c 4h", "[A♠ A♦] 7♣ 4♥", "AsAd/7c4h"])
def test_hole_cards_may_be_set_apart(hand):
    assert calculate([hand, "**Kh9c"], game="stud", trials=100).players[0].range == "AsAd7c4h"


def test_a_study_of_lowball_tells_the_lows_apart():
    pat, drawing = study_spot(["9s7d5c4h2s", "8h6d4s3c"], dead="Kc", game="deuce-seven").players
    assert (pat.final_hand["nine_low"], pat.next_card) == (1, {})
    assert (
        drawing.final_hand["eight_low"] == drawing.wins_with["eight_low"] == pytest.approx(9 / 42)
    )


def test_a_study_of_two_boards_gives_each_combo():
    study = study_spot(["AhKh", "QQ"], "Kc7h2s5d/9d8d3cQs")
    equity = calculate(["AhKh", "QhQd"], "Kc7h2s5d/9d8d3cQs").players[1].equity
    assert study.players[1].combos["QhQd"] == pytest.approx(equity)
    assert study.left_out and not study.players[1].final_hand and not study.players[1].next_card
    assert study_spot(["AhKh", "QQ"], "Kc7h2s5d").left_out == []


def test_a_study_counts_six_cards_to_come():
    dead = "".join(naive.deck()[:30])
    spot = ["AsAdKcKhQsQdJh", "******Js"], "", dead
    study, result = study_spot(*spot, game="stud", method="exact"), calculate(*spot, game="stud")
    assert (study.deals, study.players[0].equity) == (3003, pytest.approx(result.players[0].equity))


def test_the_commands(run):
    out = run("calc AhKh QsQd --board Kc7h2s/9d8d3c")[1]
    assert "Boards Kc7h2s/9d8d3c" in out and "Scoop" in out and "Board 2" in out
    answer = json.loads(run("calc AhKh QsQd --board Kc7h2s/9d8d3c --json")[1])
    assert len(answer["players"][0]["board_equities"]) == 2
    out = run("study 7s5d3c2h 9c8d6h4s2c --game 2-7")[1]
    assert "Deuce-to-seven" in out and "seven low" in out and "left out" in out
    assert "Ahead after" not in out
    assert "left out" in run("study AhKh QsQd --board Kc7h2s/9d8d3c")[1]


def test_holdem_compiles_none_of_it():
    program = """
import equity
from equity.engine.exact import two_boards
from equity.engine.exact.stud_and_draw import finished_hands, finished_showdowns
from equity.engine.sampling.random_boards import _play
equity.calculate(["AhKh", "QQ+"], "Kc7h2s"), equity.calculate(["AA", "KK"], method="monte-carlo")
kernels = finished_hands._list, finished_showdowns.compare, two_boards._by_smaller_set
rules = [types[0].instance_class.__name__ for types in _play.signatures]
print([kernel.signatures for kernel in kernels], rules)
"""
    assert run_python("-c", program)[1].strip() == "[[], [], []] ['HoldemRules']"
