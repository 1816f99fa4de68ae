"""However a job is stopped, the same command ends with the bytes of an undisturbed run."""

import json
import os
import re

import pandas as pd
import pytest

import equity
from equity.batch.reading import open_table
from equity.cli import main
from tests.batch.jobs import after, interrupt, mixed_file, read_rows, run, undisturbed, write_rows
from tests.support import run_python

pytestmark = pytest.mark.slow

# The command, but with a mishap once it has saved its fifth piece.
MISHAP = """
import itertools, os, resource, signal, sys
from equity.batch.writing.journal import Saved
from equity.cli import main

def add(saved, piece, add=Saved.add, calls=itertools.count(1)):
    add(saved, piece)
    if next(calls) == 5:
        {}

Saved.add = add
sys.exit(main())
"""
FULL = (
    "resource.setrlimit(resource.RLIMIT_FSIZE, [(saved._folder / 'rows').stat().st_size + 99] * 2)"
)


@pytest.fixture
def source(tmp_path):
    return mixed_file(tmp_path / "spots.csv")


def stop(source, output, chunks=6, **options):
    with pytest.raises(KeyboardInterrupt):
        run(source, output, progress=after(chunks, interrupt), **options)
    (folder,) = output.parent.glob("*.partial")
    return folder


@pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")
@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize(
    ("mishap", "status", "said"),
    [
        ("os.kill(os.getpid(), signal.SIGINT)", 130, "equity: interrupted"),
        ("os.kill(os.getpid(), signal.SIGKILL)", -9, "Seed"),
        (FULL, 2, "File too large. Finished work is kept"),
    ],
    ids=["ctrl-c", "kill", "full disk"],
)
def test_a_stopped_command_goes_on_with_its_drawn_seed(
    source, capsys, suffix, mishap, status, said
):
    output = source.with_name(f"out{suffix}")
    output.write_text("an earlier result")
    command = ["batch", str(source), "-o", str(output), "--trials", "2000", "--json"]
    found, _, err = run_python("-c", MISHAP.format(mishap), *command)
    assert found == status and said in err and "Traceback" not in err
    assert output.read_text() == "an earlier result"
    seed = int(re.search(r"Seed (\d+)", err)[1])
    assert main(command) == 1
    summary = json.loads(capsys.readouterr().out)
    assert 0 < summary["resumed"] < 60
    assert (summary["rows"], summary["errors"], summary["seed"]) == (60, 15, seed)
    assert output.read_bytes() == undisturbed(source, suffix, seed=seed)
    assert sorted(source.parent.iterdir()) == [output, source]


def test_each_run_adds_to_the_last_at_any_thread_count(source):
    output, seen = source.with_name("out.jsonl"), []
    for threads in 1, 2, 1:
        stop(source, output, 2, threads=threads)
        assert not output.exists()
    summary = run(source, output, progress=seen.append)
    assert output.read_bytes() == undisturbed(source, ".jsonl")
    whole = []
    run(source, output, progress=whole.append)
    assert seen == whole[6:] and summary.first_error.startswith("row 4: ")


def flip(data):
    at = len(data) * 3 // 4
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


DAMAGE = {
    "torn": lambda data: data[:-3],
    "flipped": flip,
    "zeroed": lambda data: data[:-60] + bytes(60),
    "empty": lambda data: b"",
    "longer": lambda data: data + b'[99999999999999, 1, 1, 0, null, []]\n{"a\xff',
}


@pytest.mark.parametrize("suffix", [".csv", ".parquet"])
@pytest.mark.parametrize("name", ["rows", "journal"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_work_is_done_again(source, suffix, name, damage):
    output = source.with_name(f"out{suffix}")
    file = stop(source, output) / name
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    summary = run(source, output)
    assert bool(summary.resumed) == (damage != "empty") and summary.errors == 15
    assert output.read_bytes() == undisturbed(source, suffix)


def test_rows_of_two_seeds_are_never_mixed(source):
    output = source.with_name("out.csv")
    (stop(source, output, seed=None) / "job.json").write_text('{"format": 1, "seed": 5}')
    assert run(source, output, seed=None).resumed == 0
    assert output.read_bytes() == undisturbed(source, ".csv", seed=5)


@pytest.mark.parametrize("text", ['{"format": 2, "seed": 1}', '{"format": 1', "[1]", ""])
def test_progress_of_an_unknown_format_is_refused_and_kept(source, text):
    folder = stop(source, source.with_name("out.csv"))
    (folder / "job.json").write_text(text)
    with pytest.raises(equity.InputError, match="damaged, or from a later release"):
        run(source, source.with_name("out.csv"))
    assert (folder / "rows").stat().st_size


@pytest.mark.parametrize(
    "other",
    [
        {"seed": 2},
        {"seed": None},
        {"trials": 3000},
        {"target_error": 0.1},
        {"method": "monte-carlo"},
        {"game": "shortdeck"},
        {"format": "tsv"},
        {"columns": {"p1": "p2", "p2": "p1"}},
        {"add": "verdict"},
        {"prefix": "new_"},
    ],
    ids=str,
)
def test_progress_is_not_used_for_other_options(source, other):
    output, notes = source.with_name("out.csv"), []
    folder = stop(source, output)
    assert run(source, output, notify=notes.append, **other).resumed == 0
    assert folder.name in notes[0] and "is not used" in notes[0]
    assert run(source, output).resumed > 0


def test_nor_for_another_input_of_the_same_size_and_time(source):
    output, facts = source.with_name("out.csv"), source.stat()
    stop(source, output)
    source.write_bytes(source.read_bytes().replace(b"QQ+", b"JJ+", 1))
    os.utime(source, ns=(facts.st_atime_ns, facts.st_mtime_ns))
    assert run(source, output).resumed == 0
    assert output.read_bytes() == undisturbed(source, ".csv")


def test_an_input_that_changes_meanwhile_stops_the_job(source):
    output = source.with_name("out.csv")
    with pytest.raises(equity.InputError, match="the input changed"):
        run(source, output, progress=after(2, lambda: mixed_file(source, 61)))
    assert not output.exists()


def test_the_same_job_cannot_run_twice_at_once(source):
    output, tried = source.with_name("out.csv"), []

    def again():
        with pytest.raises(equity.InputError, match="already running"):
            run(source, output)
        tried.append(True)

    run(source, output, progress=after(2, again))
    assert tried and output.read_bytes() == undisturbed(source, ".csv")


def stop_as_the_first_release(source, output, monkeypatch, reads_as):
    """Two rows are saved with no revision. `reads_as` is what that release made of the input."""
    monkeypatch.setattr("equity.batch.solver._CHUNK_ROWS", 1)
    (other := source.with_name("other")).write_bytes(reads_as)
    with monkeypatch.context() as patch:
        patch.setattr("equity.batch.job.open_source", lambda *_: open_table(other))
        folder = stop(source, output, 2)
    (folder / "job.json").write_text('{"format": 1, "seed": 1}')


@pytest.mark.parametrize(
    ("note", "encoding", "misread", "kept"),
    [
        ('"a\nQQ,JJ,b"', "utf-8", '"a\nQQ,JJ,b', 1),
        ('"\nQQ,JJ,"', "utf-8", '"a\nQQ,JJ,b', 1),
        ('"really unclosed', "utf-8", '"really unclosed', 2),
        ("Michał", "cp1250", "Micha³", 1),
        ("José", "cp1252", "José", 2),
    ],
)
@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_only_misread_rows_of_the_first_release_are_done_again(
    tmp_path, monkeypatch, note, encoding, misread, kept, suffix
):
    source, output, said = tmp_path / "in.csv", tmp_path / f"out{suffix}", []
    text = "p1,p2,note\nAhKh,QsQd,\nAhKh,JsJd,{}\nAhKh,TsTd,\n"
    source.write_bytes(text.format(note).encode(encoding))
    stop_as_the_first_release(source, output, monkeypatch, text.format(misread).encode())
    assert run(source, output, notify=said.append).resumed == kept
    assert any("redone" in notice for notice in said) == (kept < 2)
    assert output.read_bytes() == undisturbed(source, suffix)


@pytest.mark.parametrize(("index", "kept"), [(None, 2), ("hand", 0)])
@pytest.mark.parametrize("suffix", [".csv", ".jsonl"])
def test_rows_saved_without_their_index_are_done_again(tmp_path, monkeypatch, index, kept, suffix):
    source, output = tmp_path / "in.parquet", tmp_path / f"out{suffix}"
    spots = {"p1": "AhKh", "p2": "QsQd", "x": [0.5, None, 1, 2]}
    pd.DataFrame(spots).rename_axis(index).to_parquet(source)
    stop_as_the_first_release(source, output, monkeypatch, source.read_bytes())
    assert run(source, output).resumed == kept
    assert output.read_bytes() == undisturbed(source, suffix)


def test_json_that_was_saved_as_text_gets_its_types(tmp_path, monkeypatch):
    rows = [{"id": 2**62 + n, "p1": ["Ah", "Kh"], "p2": "QsQd", "x": {"a": n}} for n in range(4)]
    source, output = write_rows(tmp_path / "in.jsonl", rows), tmp_path / "out.parquet"
    stop_as_the_first_release(source, output, monkeypatch, source.read_bytes())
    assert run(source, output).resumed == 2
    assert [{name: row[name] for name in rows[0]} for row in read_rows(output)] == rows


def test_progress_of_format_1_still_opens(tmp_path):
    (source := tmp_path / "in.csv").write_bytes(b"p1,p2,board\nAA,,\nAhKh,QsQd,Kc7h2s3d4d\n")
    (folder := tmp_path / "out.csv.c02398694eda3b2b7ef6f944.partial").mkdir()
    (folder / "job.json").write_bytes(b'{"format": 1, "seed": 7}')
    (folder / "rows").write_bytes(b"saved header\nsaved row\n")
    (folder / "journal").write_bytes(
        b'[13, 3613844177, 0, 0, null, ["a doubt"]]\n[10, 3724196182, 1, 1, "row 1: why", []]\n'
    )
    summary = equity.run_batch(source, tmp_path / "out.csv")
    assert summary == equity.BatchSummary(7, 2, 1, "row 1: why", 1, ["a doubt"])
    assert (tmp_path / "out.csv").read_bytes() == (
        b"saved header\nsaved row\nAhKh,QsQd,Kc7h2s3d4d,exact,1,1.0,0.0,1.0,0.0,0.0,0.0,0.0,0.0,,\n"
    )
