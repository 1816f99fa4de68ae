import json

import numpy as np
import pytest

from equity import InputError, Range, calculate, equity_matrix, pushfold
from equity.engine import starting_matchups
from equity.ranges.starting_hands import NAMES, ONE_OF_EACH
from tests.tournament.simulation import Simulation


def weights(text):
    return Range.parse(text).weights() if text else np.zeros(1326)


@pytest.mark.parametrize(("stack", "shoves", "calls"), [(10, 0.583, 0.374), (15, 0.457, 0.285)])
def test_heads_up(stack, shoves, calls):
    solved = pushfold([stack * 200, stack * 300], [100, 200])
    push, call = weights(solved.push[0]), weights(solved.call[0][0])
    assert (round(push.mean(), 3), round(call.mean(), 3)) == (shoves, calls)
    # A best response, combo by combo.
    matrix = equity_matrix().astype(float)
    fits, won = ~np.isnan(matrix), np.nan_to_num(stack * (2 * matrix - 1))
    shoving = (won @ call + fits @ (1 - call)) / 1225 + 0.5
    calling = (won + fits) @ push / 1225
    gained = [
        (gain.clip(0) - gain * play).mean() for gain, play in [(shoving, push), (calling, call)]
    ]
    assert max(gained) < 0.00001
    assert solved.exploitability == pytest.approx(max(gained), abs=2e-7)
    assert list(solved.push_gains[0].values()) == pytest.approx(shoving[ONE_OF_EACH], abs=1e-4)


def test_the_table_of_starting_hands():
    met, won, tied = starting_matchups()
    for first, second in ("AKs", "AKo"), ("72o", "AA"), ("JJ", "JJ"), ("QJs", "A5s"):
        at, hero = (NAMES.index(first), NAMES.index(second)), calculate([first, second]).players[0]
        assert (won[at] / met[at], tied[at] / met[at]) == pytest.approx((hero.win, hero.tie))
    assert (met.sum(axis=1) == 1225).all()


@pytest.mark.parametrize(
    "table",
    [
        {"stacks": [15, 1.2, 15, 15]},
        {"stacks": [12, 4, 20, 0.2], "ante": 0.25, "bb_ante": 1, "prizes": [50, 30, 20]},
        {"stacks": [5, 0.5, 7], "bounties": [2, 6, 3]},
        {"stacks": [6, 6, 14], "prizes": [65, 35], "bounties": [10, 30, 20], "progressive": True},
        {"stacks": [9, 20, 3, 12], "opener": "BTN", "open_to": 2.5, "open_range": "30%,76s:0.5"},
        {"stacks": [4, 20, 9, 12], "opener": "CO", "open_to": 4, "open_range": "22+,A2+"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_no_seat_gains_by_playing_otherwise_in_a_simulation(table):
    solved = pushfold(**table)
    played = Simulation(solved, 1_000_000, **table)
    near = 0.03 * played.big_blind
    assert played.best_deviations()[0] < 0.01 and solved.exploitability < near / 10
    assert solved.values == pytest.approx(played.values, abs=near)
    first, second, *_ = (at for at, seat in enumerate(played.order) if seat not in played.all_in)
    shover, caller = solved.positions[first], solved.positions[second]
    choices = [
        (shover, [], solved.push_gains[first]),
        (caller, [shover], solved.call_gains[first][second - first - 1]),
        *((one.seat, one.after, one.gains) for one in solved.overcalls if one.chance > 0.05),
    ]
    for seat, after, gains in choices:
        hands = [name for name, weight in zip(NAMES, played.held(seat), strict=True) if weight]
        expected = np.mean([gains[name] for name in hands])
        assert played.gain(seat, after, hands) == pytest.approx(expected, abs=4 * near)


@pytest.mark.slow
def test_the_simulation_finds_a_seat_that_never_overcalls():
    solved = pushfold(stacks := [15, 1.2, 15, 15])
    for one in solved.overcalls:
        one.range = ""
    assert Simulation(solved, 300_000, stacks).best_deviations()[1] > 0.1


def test_a_short_caller_does_not_shut_out_the_deep_stacks():
    solved = pushfold([15, 1.2, 15, 15])
    assert solved.push_share[0] < 0.25 and solved.push_gains[0]["72o"] < -0.5
    assert [(one.seat, one.after) for one in solved.overcalls] == [
        ("SB", ["CO", "BTN"]),
        ("BB", ["CO", "BTN"]),
        ("BB", ["CO", "SB"]),
        ("BB", ["BTN", "SB"]),
        ("BB", ["CO", "BTN", "SB"]),
    ]
    first = solved.overcalls[0]
    assert first.chance == pytest.approx(solved.push_share[0] * solved.call_share[0][0])
    assert weights(first.range).mean() == pytest.approx(first.share) and first.weights["KK"] == 1
    assert solved.warnings == []


def test_rare_choices_are_solved_as_well_as_common_ones():
    solved = pushfold([90, 8, 8, 8, 8], bb_ante=1, prizes=[40, 30, 20, 10])
    assert solved.push_share[0] == 1  # so that no hand comes to the later shoves
    choices = [*zip(solved.push_weights, solved.push_gains, strict=True)]
    for played, gains in choices + [(one.weights, one.gains) for one in solved.overcalls]:
        regrets = [max(gain, 0) - gain * played[name] for name, gain in gains.items()]
        assert np.mean(regrets) < 0.01 * 100 / 122  # of a big blind's worth


@pytest.mark.slow
def test_the_standard_errors_are_those_of_other_deals(monkeypatch):
    solved = pushfold([8, 8, 8])
    assert solved.to_dict() == pushfold([8, 8, 8], threads=1).to_dict()
    seeded = np.random.default_rng
    monkeypatch.setattr(np.random, "default_rng", lambda seed: seeded(seed + 1000))
    other = pushfold([8, 8, 8])
    gaps = np.subtract(*(list(one.push_gains[0].values()) for one in (solved, other)))
    assert 0.5 < gaps.std() / solved.push_std_error[0] < 2 and solved.deals > 800_000
    exact = pushfold([8, 8])
    assert (exact.deals, exact.push_std_error, exact.overcalls) == (0, [0], [])


def test_a_bounty_widens_the_call_that_can_win_it():
    def calls(stacks, **bounties):
        return pushfold(stacks, **bounties).call_share[0][0]

    plain, halved = (calls([8, 20], bounties=[4, 0], progressive=half) for half in (False, True))
    assert calls([8, 20]) + 0.05 < halved < plain - 0.05
    assert calls([8, 20], bounties=4) == calls([8, 20], bounties=[4, 4])
    assert halved == calls([8, 20], bounties=[2, 0])
    assert calls([20, 8], bounties=[4, 0]) == calls([20, 8])
    assert sum(pushfold([8, 20], prizes=[65, 35], bounties=[30, 10]).values) == pytest.approx(140)


def test_a_looser_opener_is_shoved_over_more_often():
    tight, loose = (
        pushfold([30, 30, 18, 18], opener="button", open_range=hands) for hands in ("8%", "45%")
    )
    assert (loose.positions, loose.opener, loose.stacks) == (
        ["SB", "BB", "BTN"],
        "BTN",
        [18, 18, 30],
    )
    assert tight.push_share[1] < 0.08 < 0.2 < loose.push_share[1]
    assert (weights(tight.call[1][0]) <= weights("8%")).all()


def test_a_bubble_tightens_the_calls_and_winner_takes_all_does_not():
    chips, bubble, winner = (pushfold([10] * 3, prizes=one) for one in (None, [1, 1], [5]))
    assert bubble.call_share[1][0] < 0.15 < 0.35 < chips.call_share[1][0]
    assert winner.push_share == pytest.approx(chips.push_share, abs=0.003)
    assert (chips.unit, bubble.unit, chips.positions) == (
        "big blinds",
        "prizes",
        ["BTN", "SB", "BB"],
    )


def test_calls_that_are_never_made_do_not_scare_aces():
    solved = pushfold([15, 1.1, 40, 40], prizes=[1, 1, 1])
    assert solved.push_weights[0]["AA"] == 1 and solved.call_share[0][-1] < 0.02


@pytest.mark.slow
def test_nine_seats():
    solved = pushfold([12, 8, 20, 5, 14, 9, 30, 11, 7], bb_ante=1, prizes=[50, 30, 20])
    assert [len(calls) for calls in solved.call] == [8, 7, 6, 5, 4, 3, 2, 1]
    assert sum(solved.values) == pytest.approx(100) and solved.exploitability < 0.001
    assert len(solved.overcalls) == 2**9 - 1 - 9 - 36
    for text, share, gains in zip(solved.push, solved.push_share, solved.push_gains, strict=True):
        assert weights(text).mean() == pytest.approx(share) and gains["AA"] > 0


@pytest.mark.parametrize("stacks", [[10, 0.3], [0.3, 10], [0.5, 0.5]])
def test_a_seat_with_nothing_to_add_must_play(stacks):
    solved = pushfold(stacks)
    assert (solved.push, solved.call) == (["random"], [["random"]])
    assert solved.values == pytest.approx(stacks)


def test_it_warns_of_deep_stacks():
    (warning,) = pushfold([100, 100]).warnings
    assert "smaller raises" in warning


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"stacks": [10]}, "2 to 9 seats, not 1"),
        ({"stacks": [10] * 10}, "2 to 9 seats, not 10"),
        ({"stacks": [10, 0, 10]}, "stack 2 is 0"),
        ({"stacks": [10, -1]}, "-1"),
        ({"bounties": [1, 2, 3]}, "each of the 2 seats, not 3"),
        ({"bounties": [-1]}, "-1"),
        ({"progressive": True}, "needs the bounties"),
        ({"bounties": [1], "progressive": "no"}, "not 'no'"),
        ({"opener": "SB"}, "needs both"),
        ({"open_to": 3}, "needs both"),
        ({"opener": "BB", "open_range": "AA"}, "can open are SB, not 'BB'"),
        ({"opener": "SB", "open_range": "AX+K"}, "open_range: "),
        ({"opener": "SB", "open_range": "AA", "open_to": 1.5}, "from 2 to .* 10, not 1.5"),
        ({"opener": "SB", "open_range": "AA", "open_to": 11}, "not 11"),
        ({"stacks": [50_000, 80_000]}, "in the same chips"),
        ({"blinds": [2, 1]}, "not '2 1'"),
        ({"blinds": [0, 0]}, "not '0 0'"),
        ({"ante": -1}, "ante must be"),
        ({"prizes": [1, 2]}, "first place down"),
        ({"prizes": [1, 1]}, "whatever happens"),
    ],
)
def test_refusals(given, words):
    with pytest.raises(InputError, match=words):
        pushfold(**{"stacks": [10, 10]} | given)


def test_the_command(run):
    status, out, err = run("pushfold 10 10 --blinds 0.5 1")
    assert (status, err) == (0, "")
    assert "SB shoves 58.3%: 22+," in out and "BB calls 37.4%: 22+," in out
    assert "goes all-in or folds" in out and "No seat can gain over" in out
    printed = json.loads(run("pushfold 800 900 700 --blinds 50 100 --ante 10 --json")[1])
    assert printed == pushfold([800, 900, 700], [50, 100], ante=10).to_dict()
    assert "BTN shoves" not in run("pushfold 8 9 7 --seat sb")[1]
    assert "are BTN, SB, not 'BB'" in run("pushfold 8 9 7 --seat BB")[2]


@pytest.mark.slow
def test_the_commands_overcalls_bounties_and_raises(run):
    assert "After CO and BTN, SB overcalls" in (out := run("pushfold 15 1.2 15 15")[1])
    assert "standard error of each gain" in out and "estimated from 851,968 deals" in out
    out = run("pushfold 15 1.2 15 15 --seat co --called-by sb btn")[1]
    assert "After CO and BTN and SB, BB overcalls" in out and "shoves" not in out
    assert "only BTN or SB can call CO" in run("pushfold 9 9 9 9 --seat CO --called-by BB")[2]
    out = run("pushfold 5 18 22 --opener BTN --open-range 25% --open-to 5")[1]
    assert "BTN is all-in with 25" in out and "SB shoves, behind BTN's all-in," in out
    assert "needs the one seat" in run("pushfold 9 9 9 --called-by SB")[2]
    line = "pushfold 9 20 --bounties 3 4 --progressive --opener SB --open-range 60% --open-to 2.5"
    raised = {"opener": "SB", "open_range": "60%", "open_to": 2.5}
    expected = pushfold([9, 20], bounties=[3, 4], progressive=True, **raised)
    assert json.loads(run(f"{line} --json")[1]) == expected.to_dict()
