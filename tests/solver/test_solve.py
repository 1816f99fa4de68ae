"""Solutions against known answers, and against a best response by the rule book."""

import random
import signal
import threading
import tracemalloc

import numpy as np
import pytest

import equity
from equity.solver import Question, walker
from tests import naive
from tests.shared import cases
from tests.solver.spots import POLAR, RIVER, TURN, confirm, solve
from tests.support import run_python

SHORT = {"oop": "AA,KQs,T9s", "ip": "JJ,AKs:0.5,87s", "pot": 10, "stack": 14, "raises": ["allin"]}


@pytest.mark.parametrize("case", cases("solves.jsonl"))
def test_the_shared_cases(case):
    case = dict(case)
    ev, reached = case.pop("ev"), case.pop("exploitability")
    found = solve(case, accuracy=max(reached, 1e-4) * (5 if len(case["board"]) == 6 else 1))
    assert found.ev == pytest.approx(
        ev, abs=2 * (reached + found.exploitability) * case["pot"] + 1e-4
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "spot",
    [
        RIVER,
        RIVER | {"rake": 0.05, "rake_cap": 2},
        RIVER
        | {
            "rake": 0.1,
            "bets": ["10%", "50%", "200%", "allin"],
            "raises": ["1.2x", "70%"],
            "stack": 25,
        },
        RIVER | {"oop": "random", "ip": "40%", "board": "AhKhQh2h2s", "bets": ["50%"]},
        RIVER | {"bets": []},
        TURN,
        TURN
        | {
            "board": "QsQh8s8h",
            "rake": 0.05,
            "rake_cap": 2.5,
            "raises": ["allin"],
        },  # two pairs of suits
        TURN | {"oop": "AhKh,AsAd,7c7d,6d5d:0.2", "bets": {"turn": [], "river": ["50%"]}},
        TURN
        | {"board": "Ks9s6s2s", "bets": {"turn": ["25%", "50%"], "river": []}, "raises": ["2x"]},
        SHORT | {"board": "As9d6c7h", "game": "shortdeck-trips", "bets": ["60%"]},
        SHORT
        | {
            "board": "Qs9s6s",
            "game": "shortdeck",
            "bets": {"flop": ["50%"], "turn": [], "river": ["allin"]},
        },
    ],
    ids=lambda spot: spot["board"],
)
def test_a_naive_best_response_confirms_the_exploitability(spot):
    found = solve(spot, accuracy=0.003)
    assert found.exploitability <= 0.003
    confirm(spot, found)
    assert spot.get("rake") or sum(found.ev) == pytest.approx(spot["pot"], abs=1e-12)


@pytest.mark.filterwarnings("ignore::equity.SolverWarning")
@pytest.mark.parametrize("seed", range(12))
def test_so_it_does_for_random_rivers_that_are_far_from_solved(seed):
    rng = random.Random(seed)
    cards = rng.sample(naive.deck()[rng.choice([0, 28]) :], 17)
    oop, ip = (
        ",".join(f"{hand}:{rng.choice([1, 0.4, 0.01])}" for hand in sorted(hands))
        for hands in ({"".join(sorted(rng.sample(cards[5:], 2))) for _ in range(20)} for _ in "12")
    )
    spot = {
        "oop": oop,
        "ip": ip,
        "board": "".join(cards[:5]),
        "pot": 7,
        "stack": rng.choice([2, 30, 200]),
    }
    spot["bets"] = rng.sample(["20%", "45%", "100%", "250%", "allin"], rng.randint(1, 4))
    spot["raises"] = rng.sample(["2.5x", "4x", "60%", "allin"], rng.randint(0, 2))
    confirm(spot, solve(spot, accuracy=0, max_iterations=rng.randint(1, 12)))


def test_an_all_in_of_a_hundred_pots_is_solved_too():
    spot = TURN | {"stack": 2000, "bets": ["75%", "allin"], "raises": ["allin"]}
    found = solve(spot, accuracy=0.001)  # rare calls decide this, so frequencies need many digits
    assert found.iterations < 4000
    confirm(spot, found)


def test_the_polarised_river_is_the_textbooks():
    found = solve(POLAR, accuracy=0.0002)
    bets = found.at("bet 100").ranges[0]
    value = bets.holding("overpair", POLAR["board"]).weight
    assert (value, bets.weight - value) == pytest.approx((6, 3), abs=0.02)
    assert found.at("bet 100").overall.frequencies["call"] == pytest.approx(0.5, abs=0.005)
    assert found.ev == pytest.approx((50, 50), abs=0.05)


@pytest.mark.parametrize("board", ["Qs8d3c", "Qs8d3c7h", "Qs8d3c7h2d"])
def test_with_no_betting_the_evs_are_the_equities(board):
    found = solve(RIVER, board=board, bets=[])
    result = equity.calculate([RIVER["oop"], RIVER["ip"]], board, method="exact")
    assert found.ev == pytest.approx([20 * player.equity for player in result.players], abs=1e-4)


def test_the_unit_of_money_and_the_scale_of_the_weights_change_nothing():
    usual, tiny = solve(RIVER), equity.Range.parse(RIVER["oop"]) * 2.0**-80
    found = solve(RIVER, oop=tiny, pot=20 * 2**30, stack=90 * 2**30)
    assert np.array_equal(found.at().strategy, usual.at().strategy)
    assert found.ev == pytest.approx([ev * 2**30 for ev in usual.ev], rel=1e-12)


@pytest.mark.filterwarnings("ignore::equity.SolverWarning")
@pytest.mark.parametrize("board", ["Qs8s3c", "Qs8d3c7h"])
def test_the_answer_does_not_depend_on_the_threads(board, monkeypatch):
    monkeypatch.setattr(walker, "all_cores", lambda: 5)
    monkeypatch.setattr(walker, "_WORTH_A_THREAD", 1)
    monkeypatch.setattr(walker, "_IN_A_CALL", 1)
    used, walk = set(), walker.walk
    monkeypatch.setattr(walker, "walk", lambda *given: used.add(given[6]) or walk(*given))
    one, *more = (
        solve(TURN, board=board, stack=20, max_iterations=6, threads=n) for n in (1, 2, 5)
    )
    assert used == set(range(5))
    for found in more:
        assert (found.ev, found.exploitability) == (one.ev, one.exploitability)
        assert np.array_equal(
            found._strategies.tables.strategies, one._strategies.tables.strategies
        )


def test_alike_suits_take_less_memory_and_play_alike():
    sizes = [Question(**TURN | {"board": board}).memory for board in ("Qs8d3c", "Qs8s3c", "Qs8s3s")]
    assert sizes[2] < 0.3 * sizes[0] < sizes[1] < 0.7 * sizes[0]
    found = solve(TURN)
    hearts, diamonds = (found.at(f"check, check, 2{suit}").to_dict()["combos"] for suit in "hd")
    assert hearts["KhJh"] == diamonds["KdJd"] and hearts["AsAd"] == diamonds["AsAh"]


def test_the_estimate_of_memory_is_close():
    solve(RIVER)
    question = Question(**TURN | {"oop": "40%", "ip": "30%", "stack": 90, "max_iterations": 1})
    tracemalloc.start()
    question.solve()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 0.9 * peak < question.memory < 1.1 * peak


def test_the_limit_of_work_says_what_was_reached():
    with pytest.warns(equity.SolverWarning, match="limit of 3 iterations") as said:
        found = solve(RIVER, max_iterations=3)
    assert found.iterations == 3 and found.warnings == (str(said[0].message),)
    assert f"{100 * found.exploitability:.3g}% of the pot, and not the 0.5%" in found.warnings[0]


@pytest.mark.parametrize("spot", [RIVER, TURN], ids=["river", "turn"])
def test_progress_rises_to_one(spot):
    heard = []
    solve(spot, progress=heard.append)
    assert heard == sorted(heard) and 0 < heard[0] < 0.5 < heard[-2] < heard[-1] == 1


@pytest.mark.parametrize("board", ["Qs8d3c", "Qs8d3c7h2d"])
def test_ctrl_c_stops_it_and_its_threads(board):
    before, heard = threading.active_count(), []

    def interrupt(done):
        heard.append(done)
        if len(heard) == 2:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        solve(TURN, board=board, accuracy=0, progress=interrupt)
    assert len(heard) == 2 and threading.active_count() == before


def test_other_work_never_loads_the_solver():
    code = """
import sys
from equity.cli import main
assert main(["calc", "AhKh", "QsQd", "--board", "Kc7h2s"]) == 0
print([name for name in sys.modules if name.startswith("equity.solver") or ".eights" in name])
"""
    status, out, err = run_python("-c", code)
    assert (status, out.splitlines()[-1]) == (0, "[]"), err
