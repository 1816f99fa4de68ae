"""Packed files and folders of Parquet files give the results of one plain file."""

import gzip
import os

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import equity
from tests.batch.jobs import after, interrupt, mixed_file, read_rows, run, undisturbed, write_rows

SPOT = {"p1": "AhKh", "p2": "QsQd", "board": "Kc7h2s"}


def packed(path, data=None):
    (target := path.with_name(f"{path.name}.gz")).write_bytes(
        gzip.compress(data or path.read_bytes())
    )
    return target


def refused(source, message, output="out.csv", **options):
    before = sorted(source.parent.rglob("*"))
    with pytest.raises(equity.InputError, match=message):
        run(source, source.parent / output, **options)
    assert sorted(source.parent.rglob("*")) == before


@pytest.mark.parametrize("format", ["csv", "tsv", "jsonl"])
def test_gzip_in_and_out(tmp_path, format):
    source = write_rows(tmp_path / f"in.{format}", [SPOT | {"note": "José"}] * 3)
    expected = undisturbed(source, f".{format}")
    assert gzip.decompress(undisturbed(packed(source), f".{format}.gz")) == expected
    assert gzip.decompress(undisturbed(source, ".GZ", format=format)) == expected
    wide = packed(source, source.read_text("utf-8").encode("utf-16"))
    assert undisturbed(wide, f".{format}") == expected


def test_a_packed_job_shows_progress_and_goes_on(tmp_path):
    source, seen = packed(mixed_file(tmp_path / "in.csv", 20)), []
    with pytest.raises(KeyboardInterrupt):
        run(source, output := tmp_path / "out.csv.gz", progress=after(2, interrupt))
    resumed = run(source, output, progress=seen.append).resumed
    assert 0 < resumed / 20 < seen[0] < 0.9
    assert output.read_bytes() == undisturbed(source, ".csv.gz")


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[:5],
        lambda data: data[:-4],
        lambda data: data[:30] + bytes(20) + data[50:],
        lambda data: data[:-8] + bytes(4) + data[-4:],
        lambda data: data + b"AA,KK\n",
    ],
)
def test_a_damaged_archive_is_refused_before_any_work(tmp_path, damage):
    source = packed(mixed_file(tmp_path / "in.csv"))
    source.write_bytes(damage(source.read_bytes()))
    refused(source, "the gzip file is damaged or cut short")


def test_parquet_is_not_packed_again(tmp_path):
    refused(write_rows(tmp_path / "in.csv", [SPOT]), "leave out the .gz", "out.parquet.gz")


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "spots").mkdir()
    for number in range(12):
        write_rows(folder / f"part.{number}.parquet", [{"id": number, **SPOT}])
    return folder


def test_a_folder_is_its_files_in_counting_order(folder):
    whole = write_rows(folder.with_name("whole.parquet"), [{"id": n, **SPOT} for n in range(12)])
    (folder / "_temporary").mkdir()
    for name in "_SUCCESS", ".part.0.parquet.crc", "_temporary/0.parquet", "README.md":
        (folder / name).touch()
    (folder / "part.3.parquet").rename(folder / "part.3")
    notes = []
    assert undisturbed(folder, ".csv", notify=notes.append) == undisturbed(whole, ".csv")
    assert notes == ["Left out 1 file, not being Parquet: ['README.md']."]


@pytest.mark.parametrize("writer", ["pandas", "polars"])
def test_partitions_are_columns(tmp_path, writer):
    keys = {
        "game": ["holdem", "shortdeck", None],
        "table": ["007", "a b/c", "1"],
        "day": [9, 10, 9],
    }
    spots = {"p1": ["AhKh"] * 3, "p2": ["QsQd"] * 3, "board": ["Kc7h6s"] * 3, **keys}
    if writer == "pandas":
        pd.DataFrame(spots).to_parquet(tmp_path / "spots", partition_cols=list(keys))
    else:
        pl.DataFrame(spots).write_parquet(tmp_path / "spots", partition_by=list(keys))
    run(tmp_path / "spots", tmp_path / "out.parquet")
    expected = equity.calculate_many(pa.table(spots)).to_pylist()
    assert read_rows(tmp_path / "out.parquet") == [expected[2], *expected[:2]]


def test_files_may_differ_in_their_columns_and_types(folder):
    other = {"note": ["x"], "p2": pa.array(["AA"]).dictionary_encode(), "p1": ["KK"], "id": [0.5]}
    pq.write_table(pa.table(other), folder / "z.parquet")
    notes = []
    run(folder, output := folder.with_name("out.parquet"), notify=notes.append)
    first, *_, last = read_rows(output)
    assert (first["id"], first["note"], first["deals"]) == (0, None, 990)
    assert (last["id"], last["note"], last["p2"], last["board"]) == (0.5, "x", "AA", None)
    assert notes[0].startswith("Some columns are missing from 13 files")


def test_a_folders_refusals(folder):
    refused(folder, "inside the folder that is the input", "spots/out.parquet")
    refused(folder, "there is no sheet", sheet="May")
    os.link(folder / "part.0.parquet", folder.with_name("link.parquet"))
    refused(folder, "one of the inputs", "link.parquet")
    last = write_rows(folder / "z.parquet", [{"id": "x"}])
    refused(folder, "'z.parquet': the column 'id' holds string, and int64 in earlier files")
    last.write_bytes(b"")
    refused(folder, "'z.parquet': the Parquet file is damaged")
    (empty := folder / "_delta_log").mkdir()
    refused(folder, "is a Delta table")
    refused(empty, "holds no Parquet file")


@pytest.mark.parametrize(
    ("change", "goes_on"),
    [
        (lambda folder: (folder / "_SUCCESS").touch(), True),
        (lambda folder: write_rows(folder / "part.0.parquet", [{"id": 99, **SPOT}]), False),
        (lambda folder: (folder / "part.0.parquet").rename(folder / "z.parquet"), False),
        (lambda folder: (folder / "part.11.parquet").unlink(), False),
    ],
)
def test_a_job_goes_on_only_with_the_same_files(folder, change, goes_on):
    with pytest.raises(KeyboardInterrupt):
        run(folder, output := folder.with_name("out.csv"), progress=after(3, interrupt))
    change(folder)
    assert run(folder, output).resumed == 3 * goes_on
    assert output.read_bytes() == undisturbed(folder, ".csv")


def test_a_file_that_changes_meanwhile_stops_the_job(folder):
    change = after(1, lambda: write_rows(folder / "part.11.parquet", [SPOT] * 2))
    with pytest.raises(equity.InputError, match=r"'part\.11\.parquet': the input changed"):
        run(folder, folder.with_name("out.csv"), progress=change)
