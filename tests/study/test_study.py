"""A study's parts, against separate calculations and against the rule book."""

import json
import random
from collections import Counter
from itertools import combinations, product
from statistics import mean, pstdev

import pytest

from equity import InputError, Range, calculate, hand_frequencies, study_spot
from equity.cli import main
from tests import naive
from tests.support import TIGHT, WIDE, all_dead_but, column

SPOTS = [
    (["QQ+:0.3,AK,T9s:1e-7", "JJ+,AJs+:0.01,QJ:1e-12"], "QhJh2c", "Ad", "holdem"),
    ([TIGHT, WIDE], "7c7d2hKd", "", "holdem"),
    (["AhKh", TIGHT], "9h8h6h5h2h", "", "holdem"),
    (["AA,KK", "AhAd,KK"], "Ks7s2s", "Ac", "holdem"),
    (["QQ+:0.5,AKs", "8s7s", "99,AQs"], "9s6s2d", "3c", "holdem"),
    (["TT+,AKs", "A6s,98s"], "7s8h9h", "", "shortdeck-trips"),
    (["AsKsQdJd", "AhAd2h*,KKQQ:0.5"], "Ts9s2c3d", "", "omaha"),
    (["As2s3d4d", "AhAd2h*", "KcKdQcQd"], "5s9s7c", "", "omaha-hilo"),
    (["QQ+,AKs:0.5", "TT+,KQs"], "", all_dead_but("".join(naive.deck()[-22:])), "holdem"),
    ([TIGHT, "QQ+:0.5,76s"], "", "", "holdem"),
]


def weighted_mean(figures, chances):
    assert figures.keys() == chances.keys() and sum(chances.values()) == pytest.approx(1)
    return sum(figures[name] * chances[name] for name in figures)


@pytest.mark.parametrize(("players", "board", "dead", "game"), SPOTS)
def test_the_parts_agree_with_the_whole(players, board, dead, game):
    def equity_of(seat, players, board):
        return calculate(players, board, dead, game=game, method="exact").players[seat].equity

    study = study_spot(players, board, dead, game=game, trials=1000)
    whole = calculate(players, board, dead, game=game)
    assert (study.method, study.deals) == ("exact", whole.deals)
    for name in "equity", "win", "tie":
        assert column(study, name) == pytest.approx(column(whole, name), abs=1e-11)
    for seat, player in enumerate(study.players):
        assert weighted_mean(player.combos, player.combo_chance) == pytest.approx(player.equity)
        for combo in list(player.combos)[:: 1 + len(player.combos) // 12]:
            alone = equity_of(seat, [*players[:seat], combo, *players[seat + 1 :]], board)
            assert player.combos[combo] == pytest.approx(alone, abs=1e-9)
        assert bool(player.next_card) == (len(board) in (6, 8))
        if player.next_card:
            average = weighted_mean(player.next_card, study.next_card_chance)
            assert average == pytest.approx(player.equity)
        for card in list(player.next_card)[seat::4]:
            assert player.next_card[card] == pytest.approx(equity_of(seat, players, board + card))
        ends = min(player.combos.values()), max(player.combos.values())
        assert (player.distribution[0], player.distribution[100]) == ends


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [
        (["AhKh,QQ:0.5", "Js9s,77:0.25"], "Qh7hTs", "holdem"),
        (["AhKh,QQ:0.5", "Js9s,77:0.25", "2c2d"], "Qh7hTs2h", "holdem"),
        (["AhKh,QQ", "Js9s,77"], "Qh7hTs", "shortdeck"),
        (["As2s3d4d", "AhAd2h3h,KcKdQcQd:0.5"], "5s9s7cKh", "omaha-hilo"),
    ],
)
def test_final_hands_by_the_rule_book(players, board, game):
    ranges = [Range.parse(player, game=game).combos() for player in players]
    ends, wins, ties, total = Counter(), Counter(), Counter(), 0
    for hands in product(*ranges):
        seen = naive.split("".join(hands) + board)
        left = [card for card in naive.deck(game) if card not in seen]
        weight = len(set(seen)) == len(seen)
        for hand, weights in zip(hands, ranges, strict=True):
            weight *= weights[hand]
        for runout in combinations(left, 5 - len(board) // 2) if weight else ():
            holes, full = list(map(naive.split, hands)), [*naive.split(board), *runout]
            total += weight
            for seat, share in enumerate(naive.showdown(holes, full, game)):
                ending = seat, naive.category(holes[seat], full, game)
                ends[ending] += weight
                wins[ending] += weight * (sum(share) == 1)
                ties[ending] += weight * (0 < sum(share) < 1)
    for seat, player in enumerate(study_spot(players, board, game=game).players):
        assert tuple(player.final_hand) == naive.GAMES[game].order
        for name in player.final_hand:
            assert player.final_hand[name] == pytest.approx(ends[seat, name] / total)
            assert player.wins_with[name] == pytest.approx(wins[seat, name] / total)
            assert player.ties_with[name] == pytest.approx(ties[seat, name] / total)


@pytest.mark.parametrize(("players", "board", "dead", "game"), [SPOTS[1], SPOTS[4], SPOTS[7]])
def test_sampled_errors_are_true(players, board, dead, game):
    exact, scores = study_spot(players, board, dead, game=game), []
    for seed in range(6):
        options = {"game": game, "method": "monte-carlo", "trials": 100_000, "seed": seed}
        sampled = study_spot(players, board, dead, **options)
        for found, truth in zip(sampled.players, exact.players, strict=True):
            assert abs(found.equity - truth.equity) < 4.5 * found.std_error
            assert found.final_hand == pytest.approx(
                truth.final_hand, abs=4.5 * found.final_hand_std_error
            )
            for part, errors in (
                ("combos", found.combo_std_error),
                ("next_card", found.next_card_std_error),
            ):
                means, truths = getattr(found, part), getattr(truth, part)
                scores += [
                    (means[n] - truths[n]) / errors[n] for n in means if 0.05 < truths[n] < 0.95
                ]
    assert abs(mean(scores)) < 0.25 and 0.85 < pstdev(scores) < 1.15
    assert sampled == study_spot(players, board, dead, **options, threads=1)


def test_outs():
    draw, made = study_spot(["8h7h", "AsAd"], "9h6c2d").players
    assert sorted(draw.outs.cards) == sorted(rank + suit for rank in "5T" for suit in "cdhs")
    assert draw.outs.by_turn == pytest.approx(8 / 45)
    assert draw.outs.by_river == pytest.approx(1 - 37 / 45 * 36 / 44)
    assert made.outs is None
    outs = study_spot(["8h7h", "AsAd"], "9h6c2dKs").players[0].outs
    assert (outs.by_turn, outs.by_river) == (None, pytest.approx(8 / 44))
    assert study_spot(["3c2h", "AsAd"], "AhAc9d").players[0].outs.cards == []


def test_outs_to_a_shared_lead(capsys):
    outs = study_spot(["AhKd", "AsKc", "QsQd"], "Jd7c2s").players[0].outs
    assert outs.cards == outs.splits == ["Ad", "Ac", "Ks", "Kh"]
    assert (outs.by_turn, outs.level, outs.too_close) == (pytest.approx(4 / 43), False, [])
    assert main(["study", "AhKd", "AsKc", "QsQd", "--board", "Jd7c2s"]) == 0
    assert "No outs" not in capsys.readouterr().out


def test_a_freeroll_s_outs_are_the_cards_that_win_outright():
    draw, other = (one.outs for one in study_spot(["AhKh", "AsKc"], "Jh7h2c3d").players)
    assert ({card[1] for card in draw.cards}, len(draw.cards)) == ({"h"}, 9)
    assert (draw.level, draw.splits, other.level, other.cards) == (True, [], True, [])


@pytest.mark.parametrize("seed", range(5))
def test_noise_is_no_out(seed):
    study = study_spot(["random", "random"], "Kh9h6c", game="omaha", trials=50_000, seed=seed)
    assert [(one.outs.cards, len(one.outs.too_close)) for one in study.players] == [([], 49)] * 2


@pytest.mark.parametrize("trials", [500, 5_000, 200_000])
def test_sampled_outs_are_true_ones_and_the_rest_are_too_close(trials):
    spot = ["9s8s", TIGHT], "Ts7h2s4d"
    truth = set(study_spot(*spot).players[0].outs.cards)
    outs = study_spot(*spot, method="monte-carlo", trials=trials, seed=1).players[0].outs
    assert set(outs.cards) <= truth <= {*outs.cards, *outs.too_close}
    assert (set(outs.cards) == truth) == (trials == 200_000)


@pytest.mark.parametrize(
    ("players", "board", "game"),
    [(["As2sKd3d", "30%"], "Kc7h2h", "omaha-hilo"), (["AsKsQdJd", "random"], "Ts9s2c", "omaha")],
)
def test_a_study_too_large_to_count_has_the_calculation_s_exact_equities(players, board, game):
    whole = calculate(players, board, game=game)
    study = study_spot(players, board, game=game, trials=1000, seed=1, pot=100, call=50)
    assert (study.method, whole.method, study.deals) == ("exact", "exact", whole.deals)
    for name in "equity", "win", "tie", "std_error":
        assert column(study, name) == column(whole, name)
    hero = study.players[0]
    assert (list(hero.combos.values()), hero.combo_std_error) == ([hero.equity], {})
    assert study.seed == 1 and min(hero.next_card_std_error.values()) > 0


@pytest.mark.parametrize("players", [["AhKh", TIGHT, WIDE], [TIGHT, WIDE, "random"]])
def test_three_ways_after_the_flop_have_no_noise(players):
    whole, study = calculate(players, "Kc7h2h"), study_spot(players, "Kc7h2h")
    assert (whole.method, study.method, study.seed, study.deals) == (
        "exact",
        "exact",
        None,
        whole.deals,
    )
    assert column(study, "equity") == pytest.approx(column(whole, "equity"), abs=1e-12)
    last = study.players[2]
    assert (last.combo_std_error, last.next_card_std_error, last.outs.too_close) == ({}, {}, [])
    alone = calculate([*players[:2], "9c9d"], "Kc7h2h").players[2].equity
    assert last.combos["9d9c"] == pytest.approx(alone, abs=1e-12)
    turned = calculate(players, "Kc7h2h9s").players[2].equity
    assert last.next_card["9s"] == pytest.approx(turned, abs=1e-12)


def test_a_class_has_its_share_and_its_chance_given_blockers():
    hero = study_spot(["AA,QQ", "AK"], "9c7h2s").players[0]
    aces = study_spot(["AA,88", "AK"], "9c7h2s").players[0].made_hands["overpair"]
    assert (aces.share, aces.chance) == pytest.approx((1 / 2, 1 / 3))  # each AK blocks half the AA
    assert hero.made_hands["overpair"].chance == pytest.approx(1)


@pytest.mark.parametrize(
    ("hand", "board", "classes"),
    [
        ("7c7d", "Ks7h2d", "set"),
        ("Ac7d", "Ks7h7s", "trips"),
        ("Kc7d", "Ks7h2s", "two_pair"),
        ("AcAd", "Ks7h7s", "overpair"),
        ("Kc3d", "Ks8h8s", "top_pair"),
        ("Kc7d", "As7h2s", "middle_pair"),
        ("Kc2d", "Qs7h2s", "weak_pair"),
        ("9c9d", "Ks7h2s", "underpair"),
        ("AcKc", "9c7h2s", "ace_high backdoor_flush_draw overcards"),
        ("Ac2d", "3s4hKs", "ace_high gutshot"),
        ("8h7h", "9h6h2d", "no_pair flush_draw open_ended combo_draw"),
        ("Jc7d", "9s8h5s", "no_pair open_ended"),
        ("2c2d", "9s8h7s6d", "underpair"),
        ("Jc2d", "9s8h7s6d", "no_pair gutshot"),
        ("Qc4d", "Js9h2s", "no_pair backdoor_straight_draw"),
        ("9c4d", "AsKhQs", "no_pair"),
        ("Tc9c", "8c7c6d", "straight flush_draw"),
        ("3c2d", "AsKhQsJdTd", "board_plays"),
        ("Kc2d", "QsJhTs9d8d", "straight"),
        ("AcKc", "", "suited"),
    ],
)
def test_holding_classes(hand, board, classes):
    player = study_spot([hand, "random"], board, trials=1).players[0]
    assert [*player.made_hands, *player.draws] == classes.split()


def test_each_class_has_its_weighted_combos_and_equity():
    hero = study_spot(["KK,77:0.5,AK,A7s", TIGHT], "Kc7h2s").players[0]
    assert {name: held.combos for name, held in hero.made_hands.items()} == {
        "set": 4.5,
        "top_pair": 12,
        "middle_pair": 3,
    }
    sets = calculate(["KK,77:0.5", TIGHT], "Kc7h2s").players[0].equity
    assert hero.made_hands["set"].equity == pytest.approx(sets)
    assert hero.grid["A7s"] == pytest.approx(hero.made_hands["middle_pair"].equity)
    assert list(hero.grid) == ["AKs", "A7s", "AKo", "KK", "77"]


def test_straight_draws_by_the_rule_book():
    rng = random.Random(1)
    for game in ["holdem", "shortdeck"] * 40:
        cards = rng.sample(naive.deck(game), rng.choice([5, 6]))
        hole, board = cards[:2], cards[2:]

        def straight(cards, game=game):
            ranks = [rank + "cd"[at % 2] for at, rank in enumerate({card[0] for card in cards})]
            made = len(ranks) > 4 and naive.category(ranks, (), game) == "straight"
            return naive.high(ranks, (), game) if made else ()

        nexts = [card for card in naive.deck(game) if card[1] == "c"]
        ways = sum(straight([*cards, card]) > straight([*board, card]) for card in nexts)
        ways *= not straight(cards)
        draws = study_spot([hole, "random"], board, game=game).players[0].draws
        assert ("open_ended" in draws, "gutshot" in draws) == (ways > 1, ways == 1)
        runouts = combinations(nexts, 2) if len(board) == 3 and not straight(cards) else ()
        backdoor = any(straight([*cards, *two]) > straight([*board, *two]) for two in runouts)
        assert ("backdoor_straight_draw" in draws) == (backdoor and not ways)


@pytest.mark.parametrize(("players", "board", "dead", "game"), [SPOTS[0], SPOTS[1], SPOTS[6]])
def test_the_calling_range_pastes_back_in(players, board, dead, game):
    study = study_spot(players, board, dead, game=game, pot=100, call=50)
    for text, player in zip(players, study.players, strict=True):
        weights = Range.parse(text, game=game).combos()
        expected = {name: weights[name] for name, share in player.combos.items() if share >= 1 / 3}
        text = player.calling_range
        assert (Range.parse(text, game=game).combos() if text else {}) == expected


def test_a_wide_omaha_range_lists_no_combos():
    study = study_spot(["AsKsQdJd9c8c", "random"], "Ts9s2c", game="omaha6", trials=5000, seed=1)
    assert study.players[1].combos == {} and "10,000" in study.warnings[0]
    assert sum(column(study, "equity")) == pytest.approx(1)


def test_refusals():
    for players in ["AA"] * 3, ["AA", "AA"]:
        with pytest.raises(InputError, match="dealt together"):
            study_spot(players, "Ac7h2s")
    with pytest.raises(InputError, match="estimated"):
        study_spot([WIDE] * 4, method="exact")


def test_the_command(capsys):
    words = ["study", TIGHT, "QQ+", "--board", "Kc7h2s", "--pot", "100", "--call", "50"]
    assert main([*words, "--json"]) == 0
    study = study_spot([TIGHT, "QQ+"], "Kc7h2s", pot=100, call=50)
    assert json.loads(capsys.readouterr().out) == study.to_dict()
    assert main(words) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    kings = next(line for line in lines if line[:1] == ["K"] and len(line) == 14)
    assert kings[1:4] == [
        f"{100 * study.players[0].grid[hand]:.0f}" for hand in ("AKo", "KK", "KQs")
    ]
    assert [study.players[0].calling_range] in lines


def test_hand_frequencies():
    fives = [40, 624, 3744, 5108, 10200, 54912, 123552, 1098240, 1302540]
    sevens = [41584, 224848, 3473184, 4047644, 6180020, 6461620, 31433400, 58627800, 23294460]
    assert list(hand_frequencies(5).values()) == fives
    assert list(hand_frequencies(7).values()) == sevens
    short = hand_frequencies(5, game="shortdeck")
    assert list(short.items())[:3] == [
        ("straight_flush", 24),
        ("four_of_a_kind", 288),
        ("flush", 480),
    ]


@pytest.mark.parametrize("game", ["holdem", "omaha"])
def test_a_sampled_combo_near_the_price_is_on_neither_side(game, capsys):
    players = [WIDE, TIGHT] if game == "holdem" else ["AAK*", "AsQsJd*,KK9*,7755,9h8h7h*"]
    spot = {"board": "Kc7h2s9d", "game": game, "pot": 100, "call": 60}
    counted = study_spot(players, method="exact", **spot).players[0]
    study = study_spot(players, method="monte-carlo", trials=100_000, seed=1, **spot)
    right, calls, close = (
        Range.parse(text, game=game).combos().keys() if text else set()
        for text in (
            counted.calling_range,
            study.players[0].calling_range,
            study.players[0].too_close,
        )
    )
    assert calls and close and counted.too_close == ""
    assert calls <= right <= calls | close and not calls & close
    assert counted.combos.keys() - calls - close
    assert "too close to the price" in study.warnings[0]
    flags = f"--game {game} --board Kc7h2s9d --pot 100 --call 60 --method monte-carlo --trials 999"
    assert main(["study", *players, *flags.split()]) == 0
    assert "Too close to tell:" in capsys.readouterr().out
