"""`equity bench`, with the check cut short for speed."""

import json
import re
import sys
from dataclasses import fields, replace

import pytest

from equity.bench import answers, libraries
from equity.bench import run as bench
from equity.bench.hands import hands_of_every_kind
from equity.bench.result import Bench
from tests.support import run_python

QUICK = "bench --hands 50 --seconds 0.001"

MINE = """
import os, sys, time
from evaluator import evaluate, evaluate_many, from_treys

def plain(cards): return evaluate(cards)
def text(cards): return -evaluate("".join(cards))
def treys(hand, board): return evaluate(from_treys(hand), from_treys(board))
def seven(*cards): return (0, evaluate(cards))
def array(hands): return evaluate_many(hands)

def rude(cards):
    print("thinking")
    os.write(1, b"still thinking")
    return evaluate([cards.pop() for _ in range(7)])

def rude_array(hands):
    ranks = evaluate_many(hands)
    hands[:] = 0
    return ranks

def slow(cards):
    time.sleep(0.002)
    return evaluate(cards)

def no_kickers(cards): return evaluate(cards) // 10
def fussy(cards): return 1 // (evaluate(cards) > 1000) * evaluate(cards)
def forgetful(cards): return evaluate(cards) if 51 in cards else None
def quits(cards): sys.exit("no more")
def short(hands): return evaluate_many(hands)[1:]
def three(a, b, c): return 0
number = 7
"""

# It looks hands up, since a true evaluator would take seconds to compile.
COMPILED = """
import numpy as np
from numba import njit
from evaluator import evaluate_many
from equity.bench.hands import hands_of_every_kind, random_hands

HANDS = np.vstack([hands_of_every_kind()[:200], random_hands(50)])
MASKS, RANKS = (1 << HANDS.astype(np.int64)).sum(axis=1), evaluate_many(HANDS)

@njit
def rank(cards):
    mask = at = 0
    for card in cards:
        mask |= 1 << card
    while MASKS[at] != mask:
        at += 1
    return RANKS[at]
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(bench, "hands_of_every_kind", lambda: hands_of_every_kind()[:200])
    monkeypatch.setattr(bench, "machine", lambda: "Some CPU")
    monkeypatch.setattr(bench, "PEERS", {"absent_peer": None})
    yield tmp_path
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]


def raced(result, race):
    return {speed["name"] for speed in result[race]}


def test_the_table_names_the_cpu_the_loops_and_what_is_not_installed(run):
    bench.PEERS["treys"] = libraries.PEERS["treys"]
    status, out, err = run(QUICK)
    assert (status, err) == (0, "")
    single, bulk = out.split("In bulk")
    assert "Some CPU" in single and "█" * 12 in single
    assert re.search(r"treys.Evaluator.evaluate +[\d.]+ [nµm]s", single)
    assert re.search(r"evaluator.evaluate_many +\d", bulk)
    assert re.search(r"treys.Evaluator.evaluate \* +\d", bulk)
    assert "pip install absent_peer" in bulk


def test_peers_that_break_or_are_wrong_are_reported_and_not_raced(run):
    treys = libraries.PEERS["treys"]()
    wrong = replace(treys, function=lambda hand, board: max(hand))
    bench.PEERS.update(treys=lambda: wrong, json=lambda: 1 / 0)
    status, out, _ = run(QUICK)
    assert status == 0
    assert "treys.Evaluator.evaluate is wrong" in out
    assert "cannot load json: ZeroDivisionError" in out
    assert "treys.Evaluator" not in out.partition("One hand at a time")[2]


def test_each_form_of_function_is_checked_and_raced(run):
    forms = {"plain": "numbers", "text": "text", "treys": "treys", "seven": "numbers"}
    forms |= {"rude": "numbers", "array": "array", "rude_array": "array"}
    flags = (f"--evaluator mine:{name} --takes {form}" for name, form in forms.items())
    status, out, _ = run(f"{QUICK} --json {' '.join(flags)}")
    result = json.loads(out)
    assert status == 0
    assert list(result) == [field.name for field in fields(Bench)]
    assert raced(result, "bulk") >= {f"mine:{name}" for name in forms}
    alone = {f"mine:{name}" for name in forms if "array" in name}
    assert {
        name for name in raced(result, "bulk") - raced(result, "single") if ":" in name
    } == alone
    assert [check["name"] for check in result["checks"] if check["better"] == "higher"] == [
        "mine:text"
    ]
    assert result["bulk"] == sorted(result["bulk"], key=lambda speed: speed["seconds_per_hand"])


def test_a_compiled_function_gets_a_compiled_loop_and_may_share_our_name(run, folder):
    (folder / "evaluator.py").write_text(COMPILED)
    status, out, _ = run(f"{QUICK} --json --evaluator evaluator:rank")
    result = json.loads(out)
    assert status == 0
    assert "evaluator:rank" in raced(result, "single")
    assert "evaluator:rank in @njit" in raced(result, "bulk")


def test_a_file_or_a_package_can_hold_the_function(run, folder):
    (folder / "code_of_mine").mkdir()
    (folder / "code_of_mine" / "ranks.py").write_text("from evaluator import evaluate")
    for name in "code_of_mine.ranks:evaluate", "code_of_mine/ranks.py:evaluate":
        status, out, _ = run(f"{QUICK} --evaluator {name}")
        assert status == 0
        assert re.match(rf"{name} is right on 250 hands, with only \d+ of .* Lower is better", out)


def test_a_wrong_function_gets_a_counter_example_and_no_race(run):
    status, out, _ = run(f"{QUICK} --evaluator mine:no_kickers")
    assert status == 1
    assert "calls them a tie" in out and "Nothing was raced" in out
    first, second = re.findall(r"  \w{14}  \w.*\n    given \[.*\], it returned (\d+)", out)
    assert first == second

    status, out, _ = run(f"{QUICK} --json --evaluator mine:no_kickers --evaluator mine:plain")
    assert status == 1
    assert {name for name in raced(json.loads(out), "single") if ":" in name} == {"mine:plain"}


def test_a_slow_function_gets_fewer_hands(run, monkeypatch):
    monkeypatch.setattr(answers, "PATIENCE", 0.05)
    monkeypatch.setattr("equity.bench.race._LONGEST_PASS", 0.01)
    status, out, _ = run(f"{QUICK} --json --evaluator mine:slow")
    result = json.loads(out)
    assert status == 0
    assert result["checks"][0]["hands"] < 250
    assert [speed["hands"] < 50 for speed in result["bulk"] if ":" in speed["name"]] == [True]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--evaluator mine", "module:function"),
        ("--evaluator nowhere:rank", "No module named 'nowhere'"),
        ("--evaluator nowhere.py:rank", "No such file"),
        ("--evaluator mine:rank", "has no attribute 'rank'"),
        ("--evaluator mine:number", "not a function"),
        ("--evaluator mine:three", r"takes \(a, b, c\)"),
        ("--evaluator mine:fussy", r"failed on \w{14}, given as \[.*\]: ZeroDivisionError"),
        ("--evaluator mine:text", r"given as \[.*\]: TypeError.*--takes"),
        ("--evaluator mine:quits", "SystemExit: no more"),
        ("--evaluator mine:forgetful", r"None for \w{14}.* cannot be compared"),
        ("--evaluator mine:short --takes array", "one answer for each row"),
        ("--evaluator mine:plain --takes text --takes array", "once for each"),
        ("--hands 0", "hands must be"),
        ("--seconds 0", "seconds must be"),
    ],
)
def test_refusals(run, arguments, cause):
    status, out, err = run(f"{QUICK} {arguments}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert re.search(cause, err)


@pytest.mark.skipif(sys.platform == "win32", reason="it calls the C library by its Unix name")
def test_what_c_code_prints_is_discarded_too():
    code = """if True:
        import ctypes
        from equity.bench.muting import muted
        print("before")
        with muted():
            ctypes.CDLL(None).puts(b"noise")
        print("after")"""
    assert run_python("-c", code) == (0, "before\nafter\n", "")
