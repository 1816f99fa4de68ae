"""The user's own columns come back with their values and types."""

import json
import random
from datetime import date
from decimal import Decimal

import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import equity
from equity.batch.reading import parquet, rows
from tests.batch.jobs import after, interrupt, read_rows, run, undisturbed, write_rows

BIG = 2**62 + 1
SPOT = {"p1": "AhKh", "p2": "QsQd", "board": "Kc7h2s"}
INDEXES = {
    "default": pd.RangeIndex(4),
    "range": pd.RangeIndex(10, 30, 5),
    "named range": pd.RangeIndex(BIG, BIG + 4, name="hand"),
    "numbers": pd.Index([7, 3, BIG, 5]),
    "text": pd.Index(list("dcab"), name="hand"),
    "times": pd.DatetimeIndex(["2024-05-01", "2024-05-03"] * 2, tz="Europe/Warsaw", name="at"),
    "two levels": pd.MultiIndex.from_product([["a", "b"], [1, BIG]], names=["site", None]),
}


def pandas_frame(index="default"):
    own = {
        "id": pd.array([BIG, None, 3, 4], "Int64"),
        "small": pd.array([1, None, 3, 4], "UInt8"),
        "rate": pd.array([0.1, None, 3, 4], "Float32"),
        "won": pd.array([True, None, False, True], "boolean"),
        "who": pd.array(["a", None, "c", "d"], "string"),
        "arrow": pd.array([BIG, None, 3, 4], "int64[pyarrow]"),
        "seat": pd.Categorical(["bb", "sb", None, "bb"], ["utg", "sb", "bb"], ordered=True),
        "month": pd.period_range("2024-01", periods=4, freq="M"),
        "took": pd.to_timedelta([1, 2, 3, 4], "s"),
    }
    frame = pd.DataFrame(SPOT | own).set_axis(INDEXES[index])
    frame.attrs["site"] = "stars"
    return frame


def polars_frame():
    own = {
        "id": pl.Series([2**64 - 1, None], dtype=pl.UInt64),
        "seat": pl.Series(["bb", None], dtype=pl.Enum(["utg", "bb"])),
        "tag": pl.Series(["x", "y"], dtype=pl.Categorical),
        "pair": pl.Series([[1, 2], [3, 4]], dtype=pl.Array(pl.Int8, 2)),
        "more": [{"day": date(2024, 5, 1), "sum": Decimal("1.50")}, None],
    }
    return pl.DataFrame({name: [cell] * 2 for name, cell in SPOT.items()} | own)


def assert_kept(found, frame):
    pd.testing.assert_frame_equal(found.iloc[:, : frame.shape[1]], frame)
    assert (found.attrs, found["deals"].tolist()) == (frame.attrs, [990] * len(frame))


@pytest.fixture
def output(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "BATCH_ROWS", 3)
    return tmp_path / "out.parquet"


@pytest.mark.parametrize("index", INDEXES)
def test_pandas_gets_its_index_and_dtypes_back(tmp_path, output, index):
    frame = pandas_frame(index)
    assert_kept(equity.calculate_many(frame), frame)
    assert_kept(equity.calculate_many(pa.table(frame)).to_pandas(), pa.table(frame).to_pandas())
    frame.to_parquet(source := tmp_path / "in.parquet")
    with pytest.raises(KeyboardInterrupt):
        run(source, output, progress=after(1, interrupt))
    assert run(source, output).resumed
    assert_kept(pd.read_parquet(output), frame)
    assert output.read_bytes() == undisturbed(source, ".parquet")


@pytest.mark.parametrize("index", sorted(INDEXES.keys() - {"range"}))
def test_and_from_a_folder(tmp_path, output, index):
    frame = pandas_frame(index)
    (folder := tmp_path / "in").mkdir()
    frame.iloc[:1].to_parquet(folder / "0.parquet")
    frame.iloc[1:].to_parquet(folder / "1.parquet")
    run(folder, output)
    assert_kept(pd.read_parquet(output), frame)


def test_integers_stay_whole_where_a_folders_files_differ(tmp_path, output):
    (folder := tmp_path / "in").mkdir()
    pd.DataFrame([SPOT | {"id": BIG, "extra": BIG}]).to_parquet(folder / "0.parquet")
    pd.DataFrame(SPOT | {"id": pd.array([None], "Int64")}).to_parquet(folder / "1.parquet")
    run(folder, output)
    found = pd.read_parquet(output)
    assert found["id"].tolist() == found["extra"].tolist() == [BIG, pd.NA]


@pytest.mark.parametrize("format", ["csv", "jsonl"])
def test_a_named_range_index_is_a_column_in_text(tmp_path, output, format):
    pandas_frame("named range").to_parquet(source := tmp_path / "in.parquet")
    run(source, output := output.with_suffix(f".{format}"))
    assert [int(row["hand"]) for row in read_rows(output)] == list(range(BIG, BIG + 4))


def test_columns_that_pandas_labels_by_number(tmp_path, output):
    pd.DataFrame([["AhKh", "QsQd", BIG]]).to_parquet(source := tmp_path / "in.parquet")
    run(source, output, columns={"p1": "0", "p2": "1"})
    assert pd.read_parquet(output)["2"].tolist() == [BIG]


@pytest.mark.parametrize("layout", ["{", "[]", '{"columns": [1]}'])
def test_metadata_that_would_mislead_a_reader_is_left_out(tmp_path, output, layout):
    metadata = {"pandas": layout, "org.apache.spark.sql.parquet.row.metadata": "{}"}
    pq.write_table(pa.Table.from_pylist([SPOT], metadata=metadata), tmp_path / "in.parquet")
    run(tmp_path / "in.parquet", output)
    assert not pq.read_schema(output).metadata


@pytest.mark.parametrize("source", ["in/0.parquet", "in"])
def test_polars_gets_its_dtypes_back(tmp_path, output, source):
    frame = polars_frame()
    (tmp_path / "in").mkdir()
    frame.write_parquet(tmp_path / "in/0.parquet")
    run(tmp_path / source, output)
    for found in pl.read_parquet(output), equity.calculate_many(frame):
        polars.testing.assert_frame_equal(found.select(frame.columns), frame)


def as_parquet(tmp_path, cells):
    """The column that these JSON values become."""
    lines = (f'{json.dumps(SPOT)[:-1]}, "x": {cell}}}\n' for cell in cells)
    (source := tmp_path / "in.jsonl").write_text("".join(lines))
    assert run(source, tmp_path / "out.parquet").errors == 0
    return pq.read_table(tmp_path / "out.parquet")["x"]


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        ([str(BIG), "null", "-0"], pa.int64()),
        ([str(2**64 - 1), "1"], pa.uint64()),
        ([str(2**64 - 1), "-1", "9" * 38], pa.decimal128(38)),
        (["1", "1.50", "-1E3", "0.10000000000000001", "1e-07", "-Infinity"], pa.float64()),
        (["true", "null", "false"], pa.bool_()),
        (['"007"', '"2024-05-01"', '"[1]"', "null"], pa.string()),
        ([f"[{BIG}, null]", "[]", "null"], pa.list_(pa.int64())),
        (["[[1, 2.5]]", "[null, []]"], pa.list_(pa.list_(pa.float64()))),
        (
            [f'{{"a": {10**30}, "b": [true]}}', '{"b": null, "a": 1}', "null"],
            pa.struct({"a": pa.decimal128(38), "b": pa.list_(pa.bool_())}),
        ),
    ],
    ids=str,
)
def test_json_values_keep_their_types_in_parquet_and_back(tmp_path, cells, kind):
    found, values = as_parquet(tmp_path, cells), list(map(json.loads, cells))
    assert (found.type, found.to_pylist()) == (kind, values)
    run(tmp_path / "out.parquet", again := tmp_path / "again.jsonl", prefix="new_")
    finite = [None if value == float("-inf") else value for value in values]
    assert [row["x"] for row in read_rows(again)] == finite


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "true"],
        ["[1]", "1"],
        ['[1, "a"]'],
        [str(BIG), "0.5"],
        ["0.12345678901234567890123"],
        ["1e400"],
        ["1e-400"],
        ["1e" + "9" * 30],
        ["9" * 39],
        ["9" * 5000],
        ["{}"],
        ['{"a": 1, "a": 2}'],
        [r'["\ud800"]'],
        [r'{"\ud800": 1}'],
        ["[" * 90 + "]" * 90],
        [json.dumps(dict.fromkeys(range(1001), 1))],
    ],
    ids=lambda cells: str(cells)[:30],
)
def test_json_that_no_type_holds_stays_as_it_was_typed(tmp_path, cells):
    assert as_parquet(tmp_path, cells).to_pylist() == cells


def test_nan_in_json_is_null_at_any_depth(tmp_path):
    assert as_parquet(tmp_path, ["NaN", "[1, NaN]"]).to_pylist() == [None, [1, None]]
    found = as_parquet(tmp_path, ['{"a": NaN, "b": NaN}', '{"a": [true], "b": "c"}'])
    assert found.to_pylist() == [{"a": None, "b": None}, {"a": [True], "b": "c"}]


def test_pandas_reads_json_integers_with_gaps_whole(tmp_path, output):
    source = write_rows(tmp_path / "in.jsonl", [SPOT | {"id": BIG, "n": 1}, SPOT | {"n": 2}])
    run(source, output)
    found = pd.read_parquet(output)
    assert (found["id"].tolist(), found["n"].dtype) == ([BIG, pd.NA], "int64")


@pytest.mark.parametrize("seed", range(10))
def test_random_json_survives_parquet(tmp_path, monkeypatch, seed):
    draw = random.Random(seed)
    monkeypatch.setattr(rows, "BATCH_TEXT", 2000)
    leaves = [draw.random, lambda: draw.randrange(-(2**70), 2**70) >> draw.randrange(70)]
    leaves += [lambda: draw.random() < 0.5, lambda: draw.choice(["1", "é\n", "[", ""])]

    def maker(depth):
        """Values of one type, with nulls at every level."""
        if not depth:
            make = draw.choice(leaves)
        elif draw.random() < 0.5:
            item = maker(depth - 1)
            make = lambda: [item() for _ in range(draw.randrange(3))]  # noqa: E731
        else:
            fields = {key: maker(draw.randrange(depth)) for key in "ab"}
            make = lambda: {key: field() for key, field in fields.items()}  # noqa: E731
        return lambda: make() if draw.random() < 0.9 else None

    make = maker(seed % 4)
    values = [make() for _ in range(50)]
    assert as_parquet(tmp_path, map(json.dumps, values)).to_pylist() == values


def test_decimals_are_json_numbers_with_all_their_digits(tmp_path):
    number = Decimal("12345678901234567890.123456789")
    own = {"sum": number, "more": {"sums": [number, None], "who": "a"}}
    run(write_rows(tmp_path / "in.parquet", [SPOT | own]), output := tmp_path / "out.jsonl")
    row = json.loads(output.read_text(), parse_float=Decimal)
    assert {name: row[name] for name in own} == own
