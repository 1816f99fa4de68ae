"""Rows as a program holds them: in dicts, and with `Range` objects in their cells."""

from types import MappingProxyType

import numpy as np
import pandas as pd
import polars as pl
import pytest

from equity import InputError, Range, RangeWarning, calculate, calculate_many

ROWS = [
    {"id": 1, "p1": "AhKh", "p2": "QsQd", "board": "Kc7h2s"},
    {"board": ["Kc", "7h", "2s"], "p2": Range("QQ+:0.5,AK"), "p1": [50, 46], 7: object()},
    {"p1": 22, "p2": None, "p3": ("Qs", "Qd"), "board": None, "pot": 100, "call": "50"},
    {"p1": "AhKhQdJd", "p2": Range("TT99", game="plo"), "board": "Kc7h2s", "game": "PLO"},
    {"p1": "AhAh", "p2": "QQ", "note": {"any": ["thing"]}},
    {},
]


def test_dicts_come_back_with_their_own_keys_and_the_answers_of_their_columns():
    names = ["p1", "p2", "p3", "board", "game", "pot", "call"]
    options = {"add": "verdict", "prefix": "new_"}
    columns = calculate_many({name: [row.get(name) for row in ROWS] for name in names}, **options)
    added = [name for name in columns if name not in names]
    answers = calculate_many(ROWS, **options)
    assert [row["new_error"] is None for row in answers] == [True] * 4 + [False] * 2
    for number, (row, answer) in enumerate(zip(ROWS, answers, strict=True)):
        assert list(answer) == [*row, *added] and "new_deals" not in row
        assert all(answer[name] is row[name] for name in row)
        for name in added:
            cell = columns[name][number]
            is_missing = pd.isna(cell) or (name == "new_deals" and not cell)
            assert answer[name] == (None if is_missing else cell)
    expected = calculate(["AhKh", "QQ+:0.5,AK"], "Kc7h2s").players[0].equity
    assert answers[1]["new_equity1"] == expected


def test_any_iterable_of_mappings_will_do():
    def one_dict_again():
        row = {"hero": "AhKh"}
        for row["p2"] in "QQ", "22":
            yield row

    rows = [{"hero": "AhKh", "p2": "QQ"}, {"hero": "AhKh", "p2": "22"}]
    expected = calculate_many(rows, columns={"p1": "hero"})
    assert expected[0]["equity1"] < expected[1]["equity1"]
    for given in one_dict_again(), tuple(rows), map(MappingProxyType, rows), pd.Series(rows):
        assert calculate_many(given, columns={"p1": "hero"}) == expected
    assert calculate_many([]) == calculate_many(iter(())) == []


def test_a_key_that_looks_meant_is_warned_of_in_any_row():
    with pytest.warns(RangeWarning, match="'Player 3' is not read"):
        calculate_many([{"p1": "AA", "p2": "KK"}, {"p1": "AA", "p2": "KK", "Player 3": "QQ"}])


@pytest.mark.parametrize("board", [{}, {"board": None}, {"board": " "}, {"board": []}])
def test_a_row_does_not_lose_its_flop_to_the_board_of_another(board):
    hands = {"p1": "AhKh", "p2": "QQ"}
    rows = [hands | {"board": "Kc7h2s"}, hands | {"Flop": "Kc7h2s", "turn": "Qd"} | board]
    with pytest.raises(InputError, match=r"row 2 has its cards in 'Flop', .* the key 'board'"):
        calculate_many(rows)
    rows = [hands | {"board": "Kc7h2s", "flop": "dry"}, hands | {"flop": np.nan} | board]
    with pytest.warns(RangeWarning, match="'flop' is not read"):
        assert [row["deals"] for row in calculate_many(rows)] == [6 * 990, 6 * 1_712_304]


@pytest.mark.parametrize("weights", [np.ones(1326), [0.5] * 1326])
def test_a_list_of_weights_is_told_how_to_become_a_range(weights):
    for other in weights, "QQ":
        rows = calculate_many([{"p1": "AhKh", "p2": weights}, {"p1": "AhKh", "p2": other}])
        assert "1,326 items cannot be cards: give weights as a Range" in rows[0]["error"]


COLUMNS = {
    "list": list,
    "numpy": np.array,
    "numpy objects": lambda cells: np.array(cells, object),
    "pandas": pd.Series,
    "pandas categories": pd.Categorical,
    "polars": lambda cells: pl.Series(cells, dtype=pl.Object),
}


@pytest.mark.parametrize("kind", COLUMNS)
def test_a_column_of_ranges(kind):
    ranges = [Range("AA"), Range("QQ:0.5"), Range("JJ")]  # of one length, as an array's rows are
    found = calculate_many({"p1": COLUMNS[kind](ranges), "p2": ["AhKh"] * 3})["equity1"]
    assert found.tolist() == [calculate([one, "AhKh"]).players[0].equity for one in ranges]


def test_a_range_is_one_cell_among_lists_and_fills_a_pandas_column():
    hands, count = Range("QQ"), 3000
    answers = calculate_many({"p1": [["As", "Ad"]] * count + [hands], "p2": ["AhKh"] * (count + 1)})
    frame = calculate_many(pd.DataFrame({"p1": hands, "p2": ["AhKh"] * len(hands)}))
    expected = calculate([hands, "AhKh"]).players[0].equity
    assert {answers["equity1"][-1], *frame["equity1"]} == {expected}


def test_a_range_that_calculate_would_refuse_is_an_error_in_its_row():
    rows = [
        {"p1": Range("AA", game="omaha")},
        {"p1": Range("AA"), "game": "omaha"},
        {"p1": Range("AA") - "AA"},
        {"p1": Range("AA"), "game": "snap"},
    ]
    answers = calculate_many(row | {"p2": "KK", "p3": "QQ"} for row in rows)
    reasons = "read for omaha, not holdem", "for holdem, not omaha", "is empty", "unknown game"
    assert all(reason in row["error"] for reason, row in zip(reasons, answers, strict=True))
