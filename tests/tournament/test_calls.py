import json
from itertools import permutations
from statistics import fmean

import pytest

from equity import InputError, calculate, pot_odds
from tests.naive import deck, showdown, split
from tests.tournament import naive

BUBBLE = {"stacks": [2500, 0, 3800], "prizes": [65, 35]}
FOLD, WIN, TIE, LOSE = (
    naive.icm([own, 5200 - own, 3800], [65, 35])[0] for own in (2500, 5200, 2850, 500)
)


def test_the_break_even_in_prizes():
    price = pot_odds(2700, 2000, **BUBBLE)
    assert price.icm_break_even == pytest.approx((FOLD - LOSE) / (WIN - LOSE))
    assert price.risk_premium == pytest.approx(price.icm_break_even - 2000 / 4700)
    assert (price.break_even, price.verdict, price.icm_std_error) == (2000 / 4700, None, 0)


def test_winner_takes_all_is_the_same_as_chips():
    price = pot_odds(2700, 2000, stacks=[2500, 100, 3800], prizes=[9])
    assert price.icm_break_even == pytest.approx(price.break_even)


def test_a_tie_is_worth_more_than_half_a_win():
    needed = pot_odds(2700, 2000, **BUBBLE).icm_break_even
    never, often = (pot_odds(2700, 2000, needed - 0.005, tie=tie, **BUBBLE) for tie in (0, 0.6))
    assert (never.verdict, often.verdict, never.chip_verdict) == ("fold", "call", "call")
    win = needed - 0.305
    assert often.icm_call_ev == pytest.approx(win * WIN + 0.6 * TIE + (0.4 - win) * LOSE - FOLD)


def test_calculate_counts_its_own_ties():
    found = calculate(["AhKd", "AK,QQ+"], pot=2700, call=2000, **BUBBLE)
    hero = found.players[0]
    assert hero.tie > 0.3
    assert found.icm_call_ev == pytest.approx(
        hero.win * WIN + hero.tie * TIE + hero.lose * LOSE - FOLD
    )
    assert found.to_dict()["icm_break_even"] == pot_odds(2700, 2000, **BUBBLE).icm_break_even
    assert "icm_break_even" not in calculate(["AA", "KK"], pot=1, call=1).to_dict()


def test_a_quarter_of_a_hi_lo_pot():
    found = calculate(
        ["Ah2h9c9d", "As2sKcKd"], "3c4d8sKhQd", game="omaha-hilo", pot=2700, call=2000, **BUBBLE
    )
    assert found.icm_call_ev == pytest.approx(naive.icm([1675, 3525, 3800], [65, 35])[0] - FOLD)


@pytest.mark.parametrize(
    ("hands", "board", "game"),
    [
        (["As2s5dKh", "Ad2d9c6h"], "3c4h8dQs", "omaha-hilo"),
        (["Ah5h", "Ad6d"], "Kh7h2s9c/Kd7d3s9s", "holdem"),
        (["As2s5dKh", "Ad2d9c6h"], "3c4h8dQs/7c6c3sTd", "omaha-hilo"),
    ],
)
def test_each_size_of_split_has_its_own_worth(hands, board, game):
    holes, boards = list(map(split, hands)), list(map(split, board.split("/")))
    left = [card for card in deck() if card not in "".join([*hands, board])]
    paid = [{card: sum(showdown(holes, [*one, card], game)[0]) for card in left} for one in boards]
    worths = []
    for rivers in permutations(left, len(boards)):
        own = 500 + 4700 * fmean(map(dict.get, paid, rivers))
        worths.append(naive.icm([own, 5200 - own, 3800], [65, 35])[0])
    found = calculate(hands, board, game=game, pot=2700, call=2000, **BUBBLE)
    assert found.icm_call_ev == pytest.approx(fmean(worths) - FOLD, abs=0.002)


def test_a_split_too_rare_to_be_sampled_is_still_priced():
    players = ["Ah2hKsKd", "TsTcJdJs,As2s9c9d:0.000000001"]
    found = calculate(players, "3c4d8sKhQd", game="omaha-hilo", pot=2700, call=2000, **BUBBLE)
    assert 0 < found.players[0].tie < 1e-8
    assert found.icm_call_ev == pytest.approx(WIN - FOLD)


def test_a_bounty_counts_only_for_a_knockout():
    price = pot_odds(2700, 2000, bounty=10, **BUBBLE)
    assert price.icm_break_even == pytest.approx((FOLD - LOSE) / (WIN + 10 - LOSE))
    covered = {"stacks": [2000, 1, 3800], "prizes": [65, 35]}
    assert pot_odds(2700, 2000, bounty=10, **covered) == pot_odds(2700, 2000, **covered)


def test_a_caller_who_busts_is_placed_above_those_already_out():
    paid = pot_odds(2700, 2000, stacks=[2000, 0, 3800, 0], prizes=[50, 30, 15, 5])
    assert paid == pot_odds(2700, 2000, stacks=[2000, 0, 3800], prizes=[50, 30, 15])


def test_a_large_field_is_sampled():
    price = pot_odds(2700, 2000, stacks=[2000, 0, *[3000] * 28], prizes=[1])
    assert 0 < price.icm_std_error < 0.001
    assert abs(price.risk_premium) < 4 * price.icm_std_error


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"stacks": [1999, 0, 3800]}, "call of 2000 is larger than your stack of 1999"),
        ({"stacks": [2500]}, "yours, your opponent's"),
        ({"stacks": [0, 0]}, "all 0"),
        ({"stacks": [2500, -1]}, "-1"),
        ({"stacks": None}, "go together"),
        ({"prizes": None}, "go together"),
        ({"stacks": None, "prizes": None, "bounty": 5}, "a bounty needs them"),
        ({"prizes": [35, 65]}, "first place down"),
        ({"prizes": [5, 5, 5]}, "whatever happens"),
        ({"stacks": [2500] * 2000, "prizes": range(600, 0, -1)}, "too many to price"),
        ({"bounty": -1}, "bounty must be"),
    ],
)
def test_refusals(given, words):
    with pytest.raises(InputError, match=words):
        pot_odds(2700, 2000, **BUBBLE | given)
    with pytest.raises(InputError, match=words):
        calculate(["AA", "KK"], pot=2700, call=2000, **BUBBLE | given)


def test_other_refusals():
    with pytest.raises(InputError, match="one opponent, and here are 2"):
        calculate(["AA", "KK", "QQ"], pot=2700, call=2000, **BUBBLE)
    with pytest.raises(InputError, match="give the pot and the call"):
        calculate(["AA", "KK"], **BUBBLE)
    with pytest.raises(InputError, match="cannot include"):
        pot_odds(2700, 2000, 0.1, tie=0.3, **BUBBLE)


def test_the_commands(run):
    flags = "--pot 2700 --call 2000 --stacks 2500 0 3800 --prizes 65 35"
    assert "In prizes it needs 49.1%: a risk premium of +6.5 points." in run(f"odds {flags}")[1]
    assert "Verdict: fold (in chips: call)." in run(f"calc AhKh QsQd {flags}")[1]
    for command in "odds", "calc AA KK":
        found = json.loads(run(f"{command} {flags} --json")[1])
        assert found["icm_break_even"] == pytest.approx((FOLD - LOSE) / (WIN - LOSE))
    assert "not counted" in run("odds --pot 9 --call 5 --stacks 5 1 7 --prizes 2 1 --bounty 1")[2]
