"""`equity solve`."""

import json
import re

import pytest

from equity.solver import Question
from tests.solver.spots import IP, OOP, TURN, solve

SPOT = f"solve {OOP} {IP} --board Qs8s3c7s --pot 20 --stack 40"


@pytest.mark.parametrize(
    "sizes", ["75%", "turn 75% river 75%", "turn=75% --bets river=75%", "75%,"]
)
def test_the_json_is_the_librarys(run, sizes):
    status, out, err = run(f"{SPOT} --bets {sizes} --raises 3x --line 'check, bet 15' --json")
    assert (status, err) == (0, "")
    assert json.loads(out) == solve(TURN).to_dict("check, bet 15")


def test_a_doubtful_range_of_combos_is_warned_of(run):
    assert "warning: --combos: weights were read as" in run(f"{SPOT} --bets 75% --combos AA:50")[2]


def test_the_grids_and_tables_show_the_strategy(run):
    status, out, _ = run(f"{SPOT} --bets 75% --line 'check, bet, call, 2h' --combos AA")
    node = solve(TURN).at("check, bet, call, 2h")
    assert status == 0 and "After check, bet 15, call, 2h, OOP acts. The pot is 50.00." in out
    aces = re.search(r"^A +(\d+) .* A +(\d+) ", out, re.MULTILINE).groups()
    assert list(map(int, aces)) == [
        round(100 * one) for one in node.by_hand["AA"].frequencies.values()
    ]
    assert re.search(rf"^overpair .* {node.by_class['overpair'].ev:.2f}$", out, re.MULTILINE)
    evs = node.to_dict()["combos"]["AsAh"]["action_ev"]
    assert re.search(rf"^AsAh .* {evs[0]:.2f} +{evs[1]:.2f}$", out, re.MULTILINE)


@pytest.mark.parametrize(
    ("more", "said"),
    [
        ("--line 'check, check'", "a card comes: add one to --line"),
        ("--line 'bet, fold'", "the betting is over"),
        ("--lock '; random; check' --line 'bet, raise'", "OOP has no hand here: none takes"),
        ("--lock '; random; check' --line bet", "this strategy means little"),
        ("--raises --rake 5% --rake-cap 3", "rake 5% up to 3\nBets:   75%\nRaises: none"),
    ],
)
def test_other_things_that_it_says(run, more, said):
    status, out, _ = run(f"{SPOT} --bets 75% {more}")
    assert status == 0 and said in out


def test_a_saved_solution_shows_the_same(run, tmp_path):
    solved = run(f"{SPOT} --bets 75% --line check --max-iterations 5 --save {tmp_path}/a")
    assert solved[2].endswith("and not the 0.5% asked for\n")
    assert run(f"solve --open {tmp_path}/a --line check") == (
        0,
        solved[1],
        solved[2].split("\n", 1)[1],
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (f"{SPOT} --line 'bet 1'", "the line is not in the tree"),
        (f"{SPOT} --combos ZZ", "ZZ"),
        (f"{SPOT} --save /no/such/folder/a", "its folder does not exist"),
        (f"{SPOT} --bets 33 75", "cannot read the size '33'"),
        (f"{SPOT} --open a", "--open takes no OOP"),
        ("solve AA KK --board Qs8s3c7s", "a spot needs --pot, --stack"),
        ("solve --board Qs8s3c7s --pot 1 --stack 1 --bets 75% AA KK", "ranges before any sizes"),
    ],
)
def test_a_refusal_comes_before_the_work(run, line, cause, monkeypatch):
    monkeypatch.delattr(Question, "solve")
    status, out, err = run(line)
    assert (status, out) == (2, "") and cause in err
