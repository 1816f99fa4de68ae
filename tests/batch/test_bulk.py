"""Rows are answered many at a time, and no work is done twice."""

import random
import sys

import numpy as np
import pytest

import equity
from equity.batch import solver
from equity.batch.answering import one_range
from equity.engine import showdowns
from equity.ranges import range as ranges
from equity.ranges import reading
from tests import naive
from tests.batch.rows import spell


def test_known_hands_take_no_python_for_each_row():
    def lines_run(count):
        spots = {"p1": ["AhKh", "a♥ 10♥"], "p2": ["QsQd", "2c2d"], "p3": ["", "3c,3d"]}
        spots |= {"board": ["Kc7h2s", "Kc7h2s 9d"], "game": ["holdem", ""]}
        spots |= {"pot": ["$1", "2.5"], "call": [1, 2]}
        spots = {name: np.array(cells * count) for name, cells in spots.items()}
        lines = []

        def trace(*event):
            lines.append(None)
            return trace

        before = sys.gettrace()
        sys.settrace(trace)
        try:
            answers = equity.calculate_many(spots, threads=1)
        finally:
            sys.settrace(before)
        assert answers["deals"].tolist() == [990, 42] * count
        return len(lines)

    equity.calculate_many({"p1": ["AhKh"], "p2": ["QsQd"]})
    lines_run(10)
    assert lines_run(5000) < lines_run(10) + 1000


def test_a_repeated_range_is_parsed_once(monkeypatch):
    texts, read = [], reading.read_formula
    monkeypatch.setattr(reading, "read_formula", lambda *ask: texts.append(ask[0]) or read(*ask))
    ranges._recent.cache_clear()
    ranges._recent_patterns.cache_clear()
    hands = [f"{rank}c{rank}d{other}h{other}s" for rank in "345678" for other in "345678"]
    rows = [("5%", "9% then pair", "holdem"), ("5%", "junk", "holdem")] * 20
    rows += [(hand, "AAKK", "omaha") for hand in hands]
    spots = dict(zip(["p1", "p2", "game"], zip(*rows, strict=True), strict=True))
    equity.calculate_many(spots | {"board": ["2c9dThJs"] * len(rows)}, threads=1)
    assert sorted(texts) == ["5%", "9% then pair", "AAKK", "junk"]


def test_rows_with_one_range_go_in_bulk_and_keep_their_warnings(monkeypatch):
    monkeypatch.setattr(solver, "answer", None)
    spots = {
        "p1": ["AhKh", "AK:50", "QQ+"],
        "p2": ["15%", "2c2d", "AhKh"],
        "board": ["", "Kc7h2s", "Kc7h2s9d"],
    }
    with pytest.warns(equity.RangeWarning, match="p1: weights were read as percentages"):
        assert equity.calculate_many(spots)["method"].tolist() == ["exact"] * 3


@pytest.mark.parametrize("by_streets", [False, True])
def test_rows_that_narrow_go_in_bulk_each_on_its_own_board(by_streets, monkeypatch):
    chance, rows = random.Random(5), []
    texts = ["random then flop pair+", "40% then turn pair+ ! river set", "random then ace high+"]
    decks = [chance.sample(naive.deck("holdem"), 6) for _ in range(40)]
    for _ in range(300):
        deck = chance.choice(decks)
        board = deck[:3] + chance.sample(deck[3:], 2)
        hand = chance.sample([card for card in naive.deck("holdem") if card not in board], 2)
        rows.append((chance.choice(texts), "".join(hand), board))
    expected = [equity.calculate(row[:2], row[2]).players[0].equity for row in rows]
    spots = {"p1": [row[0] for row in rows], "p2": [row[1] for row in rows]}
    parts = {"flop": slice(3), "turn": slice(3, 4), "river": slice(4, 5)}
    for name, part in (parts if by_streets else {"board": slice(5)}).items():
        spots[name] = [spell(row[2][part], chance) for row in rows]
    monkeypatch.setattr(solver, "answer", None)
    monkeypatch.setattr(one_range, "_ROWS_AT_ONCE", 64)
    assert equity.calculate_many(spots)["equity1"].tolist() == expected


def test_equal_exact_rows_are_answered_once(monkeypatch):
    asked, counted = [], []
    answer, count = solver.answer, showdowns.count_against
    monkeypatch.setattr(solver, "answer", lambda *ask: asked.append(ask) or answer(*ask))
    monkeypatch.setattr(
        showdowns, "count_against", lambda *ask: counted.extend(ask[1]) or count(*ask)
    )
    rows = [("QQ+", "AK", "Kc7h2s"), ("QQ+", "AK", "Kc7h2s9d"), ("AhKh", "15%", "Kc7h2s")]
    spots = dict(
        zip(["p1", "p2", "board"], zip(*rows[:2] * 50, *rows[2:] * 50, strict=True), strict=True)
    )
    equities = equity.calculate_many(spots, threads=1)["equity1"]
    assert (len(asked), len(set(equities))) == (2, 3)
    assert len(counted) <= 2  # once in each chunk that has the row
