"""`calculate` as a caller meets it: the choice of method, the result, threads and progress."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from equity import InputError, Range, RangeWarning, calculate
from tests.support import TIGHT, WIDE, column

# One for each way of working.
JOBS = {
    "known hands": {"players": ["AhKh", "QsQd", "7c6c"]},
    "table": {"players": [WIDE, TIGHT]},
    "sweep": {"players": ["random", WIDE], "board": "Kc7h2s", "dead": "2c"},
    "enumeration": {"players": [TIGHT, "TT+", "AK"], "board": "9c7h2s", "method": "exact"},
    "multiway sweep": {"players": [TIGHT, WIDE, "random"], "board": "9c7h2s"},
    "table less dead cards": {"players": [WIDE, TIGHT], "dead": "2c"},
    "sample": {"players": [WIDE, TIGHT, "random"], "seed": 1},
    "contested sample": {"players": ["TT+"] * 9, "trials": 20_000, "seed": 1},
}
LONG_JOBS = {
    "sweep": {"players": ["random", WIDE], "dead": "2c7hJs", "method": "exact"},
    "multiway sweep": {"players": [WIDE, WIDE, TIGHT, TIGHT], "board": "9c7h2s", "method": "exact"},
    "enumeration": {"players": ["AhKh", "7c6d", WIDE, WIDE], "method": "exact"},
    "omaha": {"players": ["AA", "KK"], "board": "9c7h2s", "game": "omaha", "method": "exact"},
    "trials": {"players": [WIDE] * 3, "trials": 10**12, "seed": 1},
    "target": {"players": [WIDE] * 3, "target_error": 1e-6, "seed": 1},
}


@pytest.mark.parametrize(
    ("players", "options", "method"),
    [
        (["AhKh", "QsQd", "7c6c"], {"trials": 10, "seed": 1}, "exact"),
        (["random", "random"], {}, "exact"),
        (["random", "random"], {"board": "Kc7h2s"}, "exact"),
        (["AA", "KK", "QQ"], {}, "exact"),
        (["QQ+,AKs", "22+,A2s+,KQo", "random"], {"seed": 1}, "monte-carlo"),
        (["AhKh", "QsQd"], {"board": "Kc7h2s9d3c", "method": "monte-carlo"}, "monte-carlo"),
    ],
)
def test_the_choice_of_method(players, options, method):
    result = calculate(players, **options)
    assert result.method == method
    assert (result.seed is None) == (max(column(result, "std_error")) == 0) == (method == "exact")


@pytest.mark.parametrize(
    "players",
    [
        ("ah kh", "Q♠,Q♦"),
        [["Ah", "Kh"], [43, 41]],
        np.array([[50, 46], [43, 41]]),
        [Range.parse("AhKh"), Range.parse("QdQs")],
    ],
)
def test_ways_to_give_a_spot(players):
    expected = calculate(["AhKh", "QsQd"], "Kc7h2s", "Tc")
    assert calculate(players, ["Kc", "7♥", 3], "10c") == expected


@pytest.mark.parametrize("hand", ["ahkh", "Ah Kh", "A♥K♥", ["Ah", "Kh"]], ids=ascii)
def test_a_known_hand_is_known_however_it_is_spelt(hand):
    assert column(calculate([hand, "AA"], "9c7h2s"), "combos") == [1, 3]
    with pytest.raises(InputError, match="Ah appears twice"):
        calculate([hand, "QsQd"], "Ah7h2s")


def test_the_result_says_what_was_understood():
    result = calculate(["KhAh", "AA, KK, QQ", "2%"], "kc 7h 2s", "q♠")
    assert (result.game, result.board, result.dead) == ("holdem", "Kc7h2s", "Qs")
    assert column(result, "range")[:2] == ["AhKh", "QQ+"]
    assert column(result, "combos")[:2] == [1, 3 + 1 + 3]
    assert [bool(name) for name in column(result, "ordering")] == [False, False, True]


@pytest.mark.parametrize("job", JOBS)
def test_to_dict_is_plain_json_with_the_same_names(job):
    result = calculate(**JOBS[job])
    fields = result.to_dict()
    assert json.loads(json.dumps(fields, allow_nan=False)) == fields
    for name in "method", "deals", "seed", "break_even", "call_ev":
        assert fields[name] == getattr(result, name)
    for name in "win", "tie", "lose", "equity", "std_error":
        assert [player[name] for player in fields["players"]] == column(result, name)
    assert type(result.deals) is int


def test_a_doubtful_range_is_warned_of_and_kept_in_the_result():
    with pytest.warns(RangeWarning, match="player 2") as caught:
        result = calculate(["AhKh", "QQ+,KK:0.5"], "9c7h2s")
    assert result.warnings == [str(warning.message) for warning in caught]


def test_calls_from_several_threads_in_any_order_give_the_same_answers():
    expected = {name: calculate(**job) for name, job in JOBS.items()}
    names = [*JOBS, *reversed(JOBS), *sorted([*JOBS] * 3)]
    with ThreadPoolExecutor(6) as pool:
        results = list(pool.map(lambda name: calculate(**JOBS[name]), names))
    assert results == [expected[name] for name in names]


@pytest.mark.parametrize("job", JOBS)
def test_progress_rises_to_one_and_changes_nothing(job):
    seen = []
    assert calculate(**JOBS[job], progress=seen.append) == calculate(**JOBS[job])
    assert seen == sorted(seen)
    assert seen[0] >= 0
    assert seen[-1] == 1
    assert seen.count(1) == 1


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("job", LONG_JOBS)
def test_raising_from_progress_stops_long_work(job, threads):
    seen, before = [], set(threading.enumerate())

    def stop_soon(done):
        seen.append((done, threading.current_thread()))
        if len(seen) == 8:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        calculate(**LONG_JOBS[job], threads=threads, progress=stop_soon)
    assert len(seen) == 8
    assert 0 < seen[-1][0] < 0.5
    assert {thread for _, thread in seen} == {threading.current_thread()}
    assert set(threading.enumerate()) <= before
