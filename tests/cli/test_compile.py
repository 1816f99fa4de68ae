"""`equity compile` builds all that any later question needs."""

import json

import pytest

from tests.support import run_python

LATER = """
import importlib, json, pkgutil
from numba.core.dispatcher import Dispatcher
import equity, evaluator
from equity.cli import main

def signatures():
    found = {}
    for package in equity, evaluator:
        for module in pkgutil.walk_packages(package.__path__, package.__name__ + "."):
            if "__main__" not in module.name and "cluster" not in module.name:
                for thing in vars(importlib.import_module(module.name)).values():
                    if isinstance(thing, Dispatcher) and thing.targetoptions.get("nogil"):
                        found[thing.__module__ + thing.__name__] = [
                            str(one.return_type) for one in thing.nopython_signatures
                        ]
    return found

assert main(["compile"]) == 0
before = signatures()
weighted = equity.Range.parse("30%") * 0.5 | equity.Range.parse("AA")
for players, board, dead, game in [
    (["AhKh", weighted, "QQ+"], "Kc7h6s", "", "holdem"),
    (["QQ+", "TT+", "AK", "15%", "AhKd"], "Kc7h6s9d", "", "holdem"),
    (["QQ+,AK", weighted], "", "2c", "holdem"),
    (["AhKh", "top pair+"], "Kc7h6s", "", "shortdeck"),
    (["QQ+", "random"], "Kc7h6s9d", "", "shortdeck-trips"),
    (["AhKhQdJd9s", "AAKK"], "Kc7h6s9d", "", "omaha5"),
    (["AhKhQdJd9s8s", "30%", "random"], "", "", "omaha6"),
    (["Ah2hQdJd9s", "A3 then flush draw"], "Kc7h6h", "", "omaha5-hilo"),
    (["AsKsQsJs", "TT99"], "", "", "omaha-hilo"),
    (["AhKh", "QQ+"], "Kc7h6s2d/2c3c4c5c", "", "holdem"),
    (["AhKhQdJd9s", "AAKK"], "Kc", "", "courchevel"),
    (["As2s3d4h5h", "RRKh9c7d"], "", "", "stud-hilo"),
    (["As2s3d", "random"], "", "", "razz"),
    (["AsAd", "wwww"], "", "", "draw"),
]:
    for ask in equity.calculate, equity.study_spot:
        ask(players, board, dead, game=game, trials=2000)
equity.calculate_many({"p1": ["AhKh"] * 2, "p2": ["QQ+", "15%"], "board": ["Kc7h6s", ""]})
equity.review_hands(["examples/night.txt", "examples/sit-and-go.txt"], range="15%")
equity.pushfold([9, 5, 7], prizes=[2, 1]), equity.shove("15%", "15%", "5%", pot=1, risk=9)
evaluator.describe("Kc Kd 7h 7s 2c")
print(json.dumps([before, signatures()]))
"""


@pytest.mark.slow
def test_every_kernel_is_built_and_no_question_needs_another():
    status, out, err = run_python("-c", LATER)
    assert status == 0, err
    before, after = json.loads(out.splitlines()[-1])
    assert len(before) > 20
    assert [kernel for kernel, returned in before.items() if not returned] == []
    assert "Tuple" not in str(before)  # see `kernel`
    assert after == before


def test_a_second_run_compiles_nothing(run):
    assert run("compile --game shortdeck")[0] == 0
    assert run("compile --game holdem") == (0, "Every kernel was compiled already.\n", "")
    assert json.loads(run("compile --game holdem --json")[1]) == {"compiled": 0}


def test_an_unknown_game_is_refused(run):
    status, _, err = run("compile --game holdem --game snap")
    assert status == 2 and "unknown game 'snap'" in err


def test_it_fails_where_nothing_can_be_kept(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "file" / "below"))
    status, _, err = run_python("-m", "equity", "compile")
    assert status == 2 and "set NUMBA_CACHE_DIR" in err and "cannot be kept" in err
