"""A solution's file."""

import json
import struct
import zipfile

import numpy as np
import pytest

import equity
from equity.solver import stored
from tests import naive
from tests.solver.naive import PLACES
from tests.solver.spots import RIVER, TURN, solve


@pytest.mark.parametrize(
    "spot",
    [
        TURN | {"rake": 0.05, "rake_cap": 1.1, "locks": ["check, check, any; AA; bet 15 40%"]},
        RIVER | {"bets": None, "raises": None, "pot": 0.07, "stack": 1 / 3},
        {
            "oop": "AA,T9s",
            "ip": "KK",
            "board": "Qs9s6s",
            "pot": 1,
            "stack": 1,
            "bets": ["allin"],
            "game": "shortdeck",
        },
    ],
    ids=["turn", "river", "flop"],
)
def test_a_saved_solution_opens_whole(spot, tmp_path):
    found = solve(spot)
    found.save(path := tmp_path / "spot.solution")
    again = equity.load_solution(path)
    assert again.to_dict("check") == found.to_dict("check")
    for old, new in zip(found.nodes(), again.nodes(), strict=True):
        assert old.line == new.line
        assert old.board[8:] > "3" or np.array_equal(old.strategy, new.strategy)
    assert again.best_response(1).ev == found.best_response(1).ev


def format_1(path, drop="", **changes):
    """A turn in format 1, written as the manual says. Every release must open this."""
    summary = {"bets": "turn: allin; river: none", "raises": "none", "is_tidied": False, "locks": 0}
    summary |= {"ev": [7, 3], "exploitability": 0.25, "iterations": 9, "warnings": []}
    index = {
        "format": 1,
        "game": "holdem",
        "board": "2s2h7s7h",
        "pot": 10,
        "stack": 5,
        "rake": 0,
        "rake_cap": None,
    }
    index |= {"ranges": [{"AdAc": 1, "KcQc": 0.5, "KdQd": 0.5}, {"JsJh": 1}], "summary": summary}
    index |= {"tree": [[5], [5], [], [], [], []], "alike": ["cdhs", "dchs"]}
    members = {"solution.json": json.dumps(index | changes)}
    members["2s2h7s7h.oop"] = struct.pack("<6f", *(0.25, 0.25, 1), *(0, 0, 1))
    members["2s2h7s7h.ip"] = struct.pack("<2f", 0, 0.5)
    for card in naive.deck():
        if card not in "2s2h7s7h" and card[1] != "d":
            members[f"2s2h7s7h{card}.oop"] = members[f"2s2h7s7h{card}.ip"] = b""  # no choice
    with zipfile.ZipFile(path, "w") as file:
        for name in members.keys() - {drop}:
            file.writestr(name, members[name])
    return path


def test_format_1_opens(tmp_path):
    found = equity.load_solution(format_1(tmp_path / "old"))
    assert (found.ev, found.exploitability, found.iterations) == ((7, 3), 0.25, 9)
    assert found.at().strategy[:, [PLACES["KdQd"], PLACES["AdAc"]]].tolist() == [
        [0.75, 0],
        [0.25, 1],
    ]
    assert str(found.at("bet 5").overall) == "fold 50%, call 50%"
    node = found.at("check, check, Kd")
    assert node.ranges[0].combos() == {"KcQc": 0.375} and node.overall.ev == pytest.approx(10)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"format": 2, "pot": "new"}, "it is of format 2, and this release reads 1"),
        ({"drop": "2s2h7s7hAs.ip"}, "damaged"),
        ({"drop": "solution.json"}, "not a solution"),
        ({"tree": [[5]]}, "damaged"),
        ({"tree": [[2, 5], [5], [], [], [], [], [], [], []]}, "damaged"),
        ({"alike": ["cdhs", "hdcs"]}, "damaged"),
        ({"alike": []}, "damaged"),
        ({"pot": "ten"}, "damaged"),
        ({"board": "2s2s7s7h"}, "2s appears twice"),
    ],
)
def test_a_newer_or_a_damaged_file_is_refused(tmp_path, changes, cause):
    with pytest.raises(equity.InputError, match=f"cannot open .*old.*: .*{cause}"):
        equity.load_solution(format_1(tmp_path / "old", **changes))


def test_no_cut_or_changed_byte_gives_another_solution(tmp_path):
    found = solve(RIVER)
    found.save(path := tmp_path / "river")
    whole, refused = path.read_bytes(), 0
    for at in range(0, len(whole), 13):
        for data in whole[:at], whole[:at] + bytes([whole[at] ^ 0x41]) + whole[at + 1 :]:
            path.write_bytes(data)
            try:
                again = equity.load_solution(path)
            except equity.InputError:
                refused += 1
            else:
                assert again.to_dict("check") == found.to_dict("check")
    assert refused > len(whole) / 13 * 1.8


@pytest.mark.parametrize(
    ("path", "cause"), [("none", "No such file"), (".", "directory"), (3, "not 3")]
)
def test_a_bad_path_is_refused(path, cause):
    with pytest.raises(equity.InputError, match=cause):
        equity.load_solution(path)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (path := tmp_path / "old").write_text("kept")

    def full(strategies):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(stored, "_members", full)
    with pytest.raises(equity.InputError, match="No space left"):
        solve(RIVER).save(path)
    assert path.read_text() == "kept" and list(tmp_path.iterdir()) == [path]
