"""Each refusal names its cause, and comes before any work."""

import tracemalloc

import numpy as np
import pytest

import equity
from equity.solver import run
from tests.solver.spots import RIVER, solve


@pytest.mark.parametrize(
    ("more", "field", "cause"),
    [
        ({"oop": "AhKh", "ip": "AhAs,KhKs"}, "ip", "cannot be dealt together"),
        ({"oop": "AhKh", "ip": "AhAs,JJ:0.00000001", "pot": 0}, "pot", "more than 0"),
        ({"oop": "AhKh,9c9d:1e-9", "ip": "AhAs,JhJs:1e-9"}, "ip", "can hardly ever be dealt"),
        ({"oop": "QsQh"}, "oop", "the board Qs8d3c7h2d blocks every hand of 'QsQh'"),
        ({"ip": "QQ+,ZZ"}, "ip", "^ip: .*'ZZ'"),
        ({"ip": np.zeros(1326)}, "ip", "the range is empty"),
        ({"ip": None}, "ip", "^ip: "),
        ({"board": ""}, "board", "3 to 5 cards, and has 0"),
        ({"board": "Qs8d"}, "board", "3 to 5 cards, and has 2"),
        ({"board": "Qs8d3c/2c2d2h"}, "board", "not on two"),
        ({"game": "shortdeck"}, "board", "2d is not in the deck"),
        ({"game": "omaha"}, "game", "not omaha"),
        ({"stack": 0}, "stack", "no betting"),
        ({"stack": -1}, "stack", "-1"),
        ({"stack": 1e6}, "stack", "10,000 times the pot"),
        ({"pot": "$20", "stack": "90bb"}, "stack", "different units"),
        ({"pot": float("nan")}, "pot", "nan"),
        ({"rake": 5}, "rake", "such as 0.05 or 5%, not 5"),
        ({"rake_cap": 3}, "rake", "needs a rake"),
        ({"accuracy": -1}, "accuracy", "-1"),
        ({"max_iterations": 0}, "max_iterations", "from 1 to"),
        ({"threads": 0}, "threads", "from 1 to"),
        ({"bets": ["75"]}, "bets", "cannot read the size '75': write a share of the pot such as"),
        ({"bets": [0.75]}, "bets", "cannot read the size 0.75"),
        ({"bets": ["-5%"]}, "bets", "cannot read the size '-5%'"),
        ({"bets": ["nan%"]}, "bets", "cannot read the size"),
        ({"bets": "33,75%"}, "bets", "cannot read the size '33'"),
        ({"bets": "0,125 chips"}, "bets", "cannot read the size '0'"),
        ({"bets": "7.5,100 chips"}, "bets", "cannot read the size '7.5'"),
        ({"bets": ["0%"]}, "bets", "more than 0, not '0%'"),
        ({"bets": ["2x"]}, "bets", "it is a raise's size"),
        ({"raises": ["1x"]}, "raises", "more than 1x"),
        ({"bets": "75% pot"}, "bets", "'75% pot' may be one size or two"),
        ({"raises": "2x pot"}, "raises", "'2x pot' may be one size or two"),
        ({"bets": "oop turn 33% river 50%"}, "bets", "may or may not go on to the next sizes"),
        ({"bets": 75}, "bets", "must be a list"),
        ({"bets": ""}, "bets", "has no size"),
        ({"bets": "turn river 50%"}, "bets", "'river' before any size on the turn"),
        ({"bets": {"rivr": ["50%"]}}, "bets", "not 'rivr'"),
        ({"bets": "river 50% river 75%"}, "bets", "on the river twice"),
        ({"bets": "river 50% ip 75%"}, "bets", "say which hold for ip on the river"),
        ({"bets": ["50%"] * 21}, "bets", "21 sizes, and the limit is 20"),
        ({"bets": ["0.1%"], "raises": ["1.01x"]}, "raises", "a line of over 200 actions"),
        (
            {"bets": ["1%"], "raises": ["2x", "2.1x", "2.2x", "2.3x"]},
            "bets",
            "over 100,000 decisions",
        ),
    ],
)
def test_a_refusal_names_its_cause(more, field, cause):
    with pytest.raises(equity.InputError, match=cause) as error:
        solve(RIVER | more)
    assert error.value.field == field


def test_a_tree_that_will_not_fit_is_refused_before_its_memory_is_taken(monkeypatch):
    monkeypatch.setattr(run, "free_memory", lambda wanted: 8e9)
    tracemalloc.start()
    with pytest.raises(equity.InputError) as error:
        solve(RIVER, oop="random", ip="random", board="Qs8d3c")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2e7
    assert error.match(
        r"this tree of [\d,]+ decisions needs \d\d\.\d GB of memory, and 8.0 GB is free"
    )
    assert error.match(r"GB with only the last bet size on the flop, or .* GB with no raises")


def test_so_is_one_that_no_machine_could_hold():
    with pytest.raises(equity.InputError, match="GB is free"):
        equity.solve("random", "random", "Qs8d3c", 5, 100, ["25%", "50%", "75%", "125%"], ["3x"])


@pytest.mark.parametrize("name", ["accuracy", "rake"])
def test_a_share_that_looks_like_a_percentage_is_pointed_out(name):
    with pytest.warns(equity.SolverWarning, match=r"50% of the pot: write 0.5% if"):
        solve(RIVER | {name: 0.5})
