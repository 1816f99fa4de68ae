"""The kinds of table that `calculate_many` takes and gives back."""

import warnings
from math import nan

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import equity

SPOTS = {
    "id": [7, 8, 9],
    "P 1": ["AhKh", "22", "AhAh"],
    "p2": ["QsQd", "AK", "QQ"],
    "board": ["Kc7h2s", None, None],
    "pot": [100.0, nan, nan],
    "call": [50, None, None],
}
KINDS = {
    "lists": dict,
    "numpy": lambda spots: {name: np.array(cells) for name, cells in spots.items()},
    "pandas": lambda spots: pd.DataFrame(spots, index=[5, 5, 1]),
    "pandas objects": lambda spots: pd.DataFrame(spots, dtype=object),
    "pandas categories": lambda spots: pd.DataFrame(spots).astype("category"),
    "pandas nullable": lambda spots: pd.DataFrame(spots).convert_dtypes(),
    "polars": pl.DataFrame,
    "polars categories": lambda spots: pl.DataFrame(spots).cast({pl.String: pl.Categorical}),
    "arrow": pa.table,
    "arrow in pieces": lambda spots: pa.Table.from_batches(pa.table(spots).to_batches(1)),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_of_table_comes_back_as_itself(kind):
    spots = KINDS[kind](SPOTS)
    answers = equity.calculate_many(spots)
    assert type(answers) is type(spots)
    found = {name: np.asarray(answers[name]) for name in ("id", "equity1", "break_even", "error")}
    assert found["id"].tolist() == [7, 8, 9]
    pair = equity.calculate(["22", "AK"]).players[0].equity
    np.testing.assert_array_equal(found["equity1"], [911 / 990, pair, nan])
    np.testing.assert_array_equal(found["break_even"], [1 / 3, nan, nan])
    assert [isinstance(error, str) for error in found["error"]] == [False, False, True]
    assert "equity1" not in getattr(spots, "column_names", spots)
    if "pandas" in kind:
        pd.testing.assert_frame_equal(answers[list(SPOTS)], spots)


@pytest.mark.parametrize("cells", [[22, 33], [22.0, 33.0], [22.0, "33"], np.array([b"22", b"33"])])
def test_a_pair_that_became_a_number_is_still_a_range(cells):
    answers = equity.calculate_many({"p1": cells, "p2": [equity.Range.parse("AK"), "AK"]})
    expected = [equity.calculate([pair, "AK"]).players[0].equity for pair in ("22", "33")]
    assert answers["equity1"].tolist() == expected


def test_a_lazy_frame_comes_back_lazy():
    answers = equity.calculate_many(pl.LazyFrame(SPOTS).filter(pl.col("id") < 9))
    assert isinstance(answers, pl.LazyFrame)
    assert answers.collect().equals(equity.calculate_many(pl.DataFrame(SPOTS)[:2]))


def test_a_record_array_an_empty_table_and_broken_text():
    records = np.array([("AhKh", "QsQd")], [("p1", "U4"), ("p2", "U4")])
    assert equity.calculate_many(records)["deals"].tolist() == [1712304]
    for empty in {"p1": [], "p2": []}, pa.table({"p1": [], "p2": []}), pd.DataFrame(records)[:0]:
        with warnings.catch_warnings(action="error"):
            assert len(equity.calculate_many(empty)["equity2"]) == 0
    assert "ud800" in equity.calculate_many({"p1": ["\ud800"], "p2": ["AA"]})["error"][0]


@pytest.mark.parametrize(
    ("spots", "message"),
    [
        ([["AhKh", "QsQd"]], "must be a pandas, Polars or Arrow table"),
        ([{"p1": "AA", "p2": "KK"}, None], "but row 2 is None"),
        ("spots.csv", "list of dicts, not 'spots.csv'"),
        (equity.Range("AA"), "list of dicts, not Range"),
        ([{}], "needs the columns p1 and p2"),
        ([{"p1": "AA", "p2": "KK"}, {"P1": "AA"}], "'p1' and 'P1' are both p1"),
        ([{"p1": "AA", "p2": "KK"}, {"error": 1}], "'error' has a result's name"),
        ({"p1": equity.Range("AA"), "p2": ["KK"] * 6}, "'p1' must be a list"),
        ({"p1": ["AA"]}, "needs the columns p1 and p2"),
        ({"p1": ["AA"], "p2": "KK"}, "'p2' must be a list"),
        ({"p1": ["AA"], "p2": ["KK", "QQ"]}, "differ in length"),
        ({"p1": [[["Ah", "Kh"]]], "p2": ["KK"]}, "'p1' holds list"),
        ({"p1": [], "p2": [], "P1": []}, "'p1' and 'P1' are both p1"),
        ({"p1": [], "p2": [], "p11": []}, "'p11' is past p10"),
        ({"p1": [], "p2": [], "Equity 2": []}, "'Equity 2' has a result's name"),
    ],
)
def test_refusals(spots, message):
    with pytest.raises(equity.InputError, match=message):
        equity.calculate_many(spots)
