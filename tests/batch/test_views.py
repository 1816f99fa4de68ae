"""Text in Arrow's `string_view` is read and written as plain text is."""

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import equity
from tests.batch.jobs import read_rows, run

VIEW = pa.string_view()
SPOTS = {
    "p1": ["unused", "AhKh", "QQ+,AKs,AQs,AJs,KQs", "A♥ K♥", None, "[50, 46]"],
    "p2": ["unused", "QsQd", "JsJd", "15% then pair+", "AA", "22"],
    "board": ["", "Kc7h2s", None, "Kc7h2s9d", "", "Kc 7h 2s 9d 9c"],
    "game": [None, "holdem", None, "", "holdem", None],
    "pot": [None, "1,200", None, None, None, None],
    "call": [None, "50", None, None, None, None],
    "note": ["", '=A1, or a "longer" note', None, "é", "", "x"],
}


def coded(cells):
    names = sorted(set(cells) - {None})
    places = [None if cell is None else names.index(cell) for cell in cells]
    return pa.DictionaryArray.from_arrays(pa.array(places, pa.uint32()), pa.array(names, VIEW))


def from_polars(cells, kind):
    return pa.table(pl.DataFrame({"cells": pl.Series(cells, dtype=kind)}))[0]


LAYOUTS = {
    "views": lambda cells: pa.array(cells, VIEW),
    "chunks": lambda cells: pa.chunked_array([cells[:2], [], cells[2:]], VIEW),
    "dictionary": coded,
    "dictionaries": lambda cells: pa.chunked_array([coded(cells[:3]), coded(cells[3:])]),
    "polars": lambda cells: from_polars(cells, pl.String),
    "polars categories": lambda cells: from_polars(cells, pl.Categorical),
}
writes_views = pytest.mark.skipif(
    int(pa.__version__.partition(".")[0]) < 21, reason="this pyarrow has no views in Parquet"
)


@pytest.mark.parametrize("rows", [slice(None), slice(1, 5), slice(0)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_views_give_the_answers_of_plain_text_and_keep_their_types(layout, rows):
    table = pa.table({name: LAYOUTS[layout](cells) for name, cells in SPOTS.items()})[rows]
    expected = equity.calculate_many(pa.table(SPOTS)[rows], add="class", seed=1)
    found = equity.calculate_many(table, add="class", seed=1)
    assert found.to_pylist() == expected.to_pylist()
    assert found.schema.types[: len(SPOTS)] == table.schema.types
    columns = equity.calculate_many(dict(zip(SPOTS, table.columns, strict=True)), seed=1)
    assert columns["error"].tolist() == expected["error"].to_pylist()


@pytest.mark.parametrize("kind", [pa.list_(VIEW), pa.large_list(VIEW), pa.list_(VIEW, 2)])
def test_lists_of_views(kind):
    hands = pa.array([["2c", "2d"], ["Ah", "Kh"], ["As", "Ks"]], kind)[1:]
    found = equity.calculate_many({"p1": hands, "p2": ["AhQd", "QsQd"]})
    assert "Ah appears twice" in found["error"][0]
    assert found["equity1"][1] == equity.calculate(["AsKs", "QsQd"]).players[0].equity


def carried(text, raw, times=100):
    """The spots, beside columns that hold text or bytes at some depth."""
    notes = SPOTS["note"] * times
    inner = {
        "raw": pa.array([note and note.encode() for note in notes], raw),
        "list": pa.array([[note] for note in notes], pa.list_(text)),
        "struct": pa.array([{"a": note} for note in notes], pa.struct({"a": text})),
        "map": pa.array([[("a", note)] for note in notes], pa.map_(text, text)),
    }
    return pa.table({name: pa.array(cells * times, text) for name, cells in SPOTS.items()} | inner)


@writes_views
@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
@pytest.mark.parametrize("files", ["v", "vv", "vp", "pv"])
def test_parquet_files_of_views(files, suffix, tmp_path):
    tables = {"v": carried(VIEW, pa.binary_view()), "p": carried(pa.string(), pa.binary())}
    outputs = []
    for name, kinds in ("found", files), ("expected", "p" * len(files)):
        (folder := tmp_path / name).mkdir()
        for number, kind in enumerate(kinds):
            pq.write_table(tables[kind], file := folder / f"{number}.parquet")
        outputs.append(tmp_path / f"{name}{suffix}")
        run(folder if len(kinds) > 1 else file, outputs[-1])
    assert read_rows(outputs[0]) == read_rows(outputs[1])
    if suffix == ".parquet":
        kind = pq.read_schema(outputs[0]).field("note").type
        assert kind == (pa.large_string() if "p" in files else VIEW)
