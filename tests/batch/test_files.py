"""What a job writes, and what the command says."""

import datetime
import json
import os
import subprocess
from decimal import Decimal

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import equity
from equity.batch import solver
from equity.cli import main
from tests.batch.jobs import FORMATS, mixed_file, read_csv, read_rows, run, undisturbed, write_csv
from tests.support import finish, run_python, start_python

HEADER, FLOP = ["p1", "p2", "board"], ["AhKh", "QsQd", "Kc7h2s"]
ADDED = "method,deals,equity1,equity2,win1,win2,tie1,tie2,std_error1,std_error2,break_even,error"
FIGURES = f"exact,990,{911 / 990},{79 / 990},{911 / 990},{79 / 990},0.0,0.0,0.0,0.0,,"
TYPED = [
    "007",
    "22",
    "1e5",
    "1.50",
    " a ",
    "",
    "NA",
    "null",
    "a,b",
    'a "b"',
    "a\nb",
    "a\tb",
    "\\é♠",
]
NUMBERS = ["-5", "+5", "-0.25", "-1,5", "-1e-3", "-5%", "-$5", "-", "a=b", "'=1"]
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", '=A("b","c")', "-5\n=1", "＝1", "\rx"]


@pytest.fixture
def spots(tmp_path):
    return write_csv(tmp_path / "spots.csv", [HEADER, FLOP])


def test_the_plain_case_to_the_byte(spots):
    expected = f"p1,p2,board,{ADDED}\nAhKh,QsQd,Kc7h2s,{FIGURES}\n"
    assert undisturbed(spots, ".csv") == expected.encode()
    assert undisturbed(spots, ".TSV") == expected.replace(",", "\t").encode()


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_holds_the_answers_of_the_python_call(tmp_path, format):
    source, output = mixed_file(tmp_path / "spots.csv"), tmp_path / f"out.{format}"
    summary = run(source, output)
    assert (summary.rows, summary.errors, summary.seed) == (60, 15, 1)
    assert summary.first_error.startswith("row 4: p1: ")
    table = pa.Table.from_pylist(read_csv(source))
    expected = equity.calculate_many(table, seed=1, trials=2000).to_pylist()
    for found, row in zip(read_rows(output), expected, strict=True):
        assert list(found) == list(row)
        if format in ("csv", "tsv"):
            found = {name: type(row[name])(cell) for name, cell in found.items() if cell}
            row = {name: cell for name, cell in row.items() if cell not in ("", None)}
        assert found == row
    assert sorted(tmp_path.iterdir()) == [output, source]


@pytest.mark.parametrize("format", FORMATS)
def test_the_bytes_depend_on_neither_the_threads_nor_the_chunks(tmp_path, monkeypatch, format):
    source = mixed_file(tmp_path / "spots.csv")
    outputs = {undisturbed(source, f".{format}", threads=threads) for threads in (1, 2, 7)}
    monkeypatch.setattr(solver, "_CHUNK_ROWS", 1)
    assert outputs == {undisturbed(source, f".{format}")}


@pytest.mark.parametrize("format", FORMATS)
def test_cells_come_back_as_typed_but_never_as_formulas(tmp_path, format):
    notes = [*TYPED, *NUMBERS, *FORMULAS]
    source = write_csv(tmp_path / "in.csv", [[*HEADER, "=Note"], *([*FLOP, n] for n in notes)])
    output = tmp_path / f"out.{format}"
    assert run(source, output).errors == 0
    mark = "'" * (format in ("csv", "tsv"))
    found = [row[f"{mark}=Note"] for row in read_rows(output)]
    assert found == [*TYPED, *NUMBERS, *(mark + formula for formula in FORMULAS)]


@pytest.mark.parametrize("format", FORMATS)
def test_a_row_that_cannot_be_read_has_its_reason_and_no_answer(tmp_path, format):
    source = write_csv(tmp_path / "in.csv", [HEADER, [*FLOP, "surplus"], FLOP])
    run(source, tmp_path / f"out.{format}")
    bad, good = read_rows(tmp_path / f"out.{format}")
    assert list(bad) == HEADER + ADDED.split(",")
    assert "surplus" in bad["error"] and not bad["deals"] and int(good["deals"]) == 990


def test_a_formula_after_another_separator_is_kept_inside_quotes(tmp_path):
    source = write_csv(tmp_path / "in.csv", [["a", "b", *HEADER], ["x;=1", "x,=1", *FLOP]])
    assert b'\n"x;=1","x,=1",' in undisturbed(source, ".csv")
    assert b'\n"x;=1"\t"x,=1"\t' in undisturbed(source, ".tsv")


@pytest.mark.parametrize("format", FORMATS)
def test_a_table_without_rows(tmp_path, format):
    assert run(write_csv(tmp_path / "in.csv", [HEADER]), tmp_path / f"out.{format}").rows == 0
    assert read_rows(tmp_path / f"out.{format}") == []


def test_parquet_keeps_its_types(tmp_path):
    kept = {"n": [-1, None], "x": [2.0, float("nan")], "yes": [True, None], "list": [[1], []]}
    kept |= {"day": [datetime.date(2020, 1, 2)] * 2, "sum": [Decimal("-1.50")] * 2}
    kept |= {"tag": pa.array(["=a", "b"]).dictionary_encode(), "raw": [b"\xff", b"a"]}
    kept |= {"at": pa.array([1, 2], pa.timestamp("ns")), "none": [None, None]}
    table = pa.table({"p1": [22, 33], "p2": ["AK", "AQ"], **kept})
    pq.write_table(table, source := tmp_path / "in.parquet")
    for format in FORMATS:
        assert run(source, tmp_path / f"out.{format}").errors == 0
    written = pq.read_table(tmp_path / "out.parquet").select(table.column_names)
    assert str(written) == str(pq.read_table(source))
    first, second = read_rows(tmp_path / "out.jsonl")
    assert [first[name] for name in kept][:7] == [-1, 2.0, True, [1], "2020-01-02", -1.5, "=a"]
    assert second["n"] is second["x"] is None
    first, _ = read_rows(tmp_path / "out.csv")
    expected = ["-1", "2.0", "true", "[1]", "2020-01-02", "-1.50", "'=a"]
    assert [first[name] for name in kept][:7] == expected


def test_json_lines_come_back_as_typed(tmp_path):
    typed = '{"id":1.50,"p1":"AhKh",  "p2":"QsQd","more":{"a":[1e400,"é"]}'
    (source := tmp_path / "in.jsonl").write_text(f"{typed} }} \nnot json\n", "utf-8")
    good, bad = undisturbed(source, ".jsonl").decode().splitlines()
    assert good.startswith(f'{typed}, "method": "exact", "deals": 1712304, ')
    assert "not json" in json.loads(bad)["error"]


@pytest.mark.parametrize(
    ("mark", "pot", "amount"),
    [
        *((mark, "12,5", 12.5) for mark in ",;"),
        *((mark, "12.5", 12.5) for mark in ",;"),
        (";", "1.200,50 €", 1200.5),
        (";", "0,125", 0.125),
        (";", "1 200", 1200),
        (",", "$1,200.50", 1200.5),
        (",", "1.200", 1.2),
        ("\t", "1.200 €", "may have a decimal mark or a thousands mark"),
        (";", "1.200", "may have a decimal mark or a thousands mark"),
        (",", "1,200", 1200),
        (";", "1,200", "may have a decimal mark or a thousands mark"),
        (";", "-5", "pot must be a number"),
        (",", "nan", "pot must be a number"),
    ],
)
def test_amounts(tmp_path, mark, pot, amount):
    rows = [["p1", "p2", "pot", "call"], ["AhKh", "QsQd", pot, "1"], ["AK", "QQ", pot, "1"]]
    run(write_csv(tmp_path / "in.csv", rows, delimiter=mark), tmp_path / "out.csv")
    known, ranges = read_rows(tmp_path / "out.csv")
    for row in known, ranges:
        assert row["pot"] == pot
        if isinstance(amount, str):
            assert amount in row["error"]
        else:
            assert float(row["break_even"]) == 1 / (amount + 1)


def test_exit_statuses_and_the_summary(tmp_path, spots, capsys):
    output = str(tmp_path / "out.csv")
    assert main(["batch", str(spots), "-o", output, "--seed", "1"]) == 0
    assert capsys.readouterr() == ("", "1 row, 0 with an error.\n")
    write_csv(spots, [HEADER, FLOP, ["AhKh", "", ""], FLOP])
    assert main(["batch", str(spots), "-o", output, "--json"]) == 1
    out, err = capsys.readouterr()
    summary = json.loads(out)
    assert (summary["rows"], summary["errors"]) == (3, 1)
    assert err.startswith(
        f"Seed {summary['seed']}.\n3 rows, 1 with an error.\nThe first is row 2: "
    )


@pytest.mark.parametrize(
    ("header", "arguments", "message"),
    [
        (["Error"], "-o out.csv", "'Error' has a result's name"),
        (["equity1"], "-o out.csv", "'equity1' has a result's name"),
        (["x", "x"], "-o out.jsonl", "2 columns are named 'x'"),
        ([], "-o out.xlsx", "cannot tell how to write 'out.xlsx'"),
        ([], "--format xml", "cannot tell how to write 'xml'"),
        ([], "-o nowhere/out.csv", "its folder does not exist"),
        ([], "-o out.csv --game snap", "unknown game 'snap'"),
        ([], "-o out.csv --threads 0", "threads must be"),
        ([], "-o out.csv --scheduler=", "the scheduler must be like"),
        ([], "--json", "needs -o FILE"),
    ],
)
def test_refusals_leave_nothing(tmp_path, monkeypatch, capsys, header, arguments, message):
    monkeypatch.chdir(tmp_path)
    source = write_csv(tmp_path / "in.csv", [HEADER + header, FLOP + header])
    assert main(["batch", "in.csv", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert not out and message in err and err.count("\n") == 1
    assert list(tmp_path.iterdir()) == [source]


@pytest.mark.parametrize("link", [None, os.symlink, os.link])
def test_the_input_is_never_overwritten(tmp_path, spots, link):
    before, other = spots.read_bytes(), tmp_path / "link.csv" if link else spots
    if link:
        link(spots, other)
    for ends in (spots, other), (other, spots):
        with pytest.raises(equity.InputError, match="it is the input"):
            run(*ends)
    assert spots.read_bytes() == before


def test_nor_through_a_redirected_stream(spots, monkeypatch):
    for name, mode, ends in ("stdin", "r", ("-", spots)), ("stdout", "a", (spots, "-")):
        with spots.open(mode) as stream, monkeypatch.context() as patch:
            patch.setattr(f"sys.{name}", stream)
            with pytest.raises(equity.InputError, match="it is the input"):
                run(*ends)


@pytest.mark.parametrize("format", FORMATS)
def test_the_standard_output_has_a_files_bytes(tmp_path, capsysbinary, format):
    source = mixed_file(tmp_path / "spots.csv", 12)
    run(source, "-", format=format)
    assert capsysbinary.readouterr().out == undisturbed(source, f".{format}")


def test_through_pipes_the_output_has_the_inputs_format(spots):
    with start_python("-m", "equity", "batch", "-", stdin=subprocess.PIPE, text=False) as process:
        out, _ = process.communicate(spots.read_bytes().replace(b",", b"\t"))
    assert (process.returncode, out) == (0, undisturbed(spots, ".tsv"))


@pytest.mark.skipif(os.name != "posix", reason="Windows reports a closed pipe as a bad argument")
@pytest.mark.parametrize("format", ["csv", "parquet"])
def test_a_closed_pipe_ends_the_job_quietly(spots, format):
    reading, writing = os.pipe()
    os.close(reading)
    command = "-m", "equity", "batch", spots, "--seed=1", f"--format={format}"
    process = start_python(*command, stdout=writing)
    os.close(writing)
    assert finish(process) == (141, None, "")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_standard_output_is_one_message(spots):
    with open("/dev/full", "w") as full:
        status, _, err = run_python("-m", "equity", "batch", spots, "--seed=1", stdout=full)
    assert (status, err.count("\n")) == (2, 1) and "No space left" in err


def test_progress_rises_to_one(tmp_path):
    seen = []
    run(mixed_file(tmp_path / "spots.csv"), tmp_path / "out.csv", progress=seen.append)
    assert len(seen) > 5 and seen == sorted(set(seen)) and seen[0] < 0.1 and seen[-1] == 1


def test_a_note_of_several_lines_before_the_players(tmp_path):
    (tmp_path / "in.csv").write_text('note,p1,p2\n"a\nb",AhKh,QsQd\n')
    summary = equity.run_batch(tmp_path / "in.csv", tmp_path / "out.csv")
    assert (summary.rows, summary.errors) == (1, 0)
    assert '"a\nb",AhKh,QsQd,exact' in (tmp_path / "out.csv").read_text()


@pytest.mark.parametrize("mark", ",\t|")
@pytest.mark.parametrize(
    ("last", "doubtful"),
    [
        (["AhKh", "QsQd", "12,5", "1", ""], True),
        (["AhKh", "QsQd", "12", "1", "1.250,75 €"], True),
        (["22,33", "QsQd", "1,200.50", "1", "a,5"], False),
    ],
)
def test_a_decimal_comma_anywhere_makes_a_point_doubtful(
    tmp_path, monkeypatch, mark, last, doubtful
):
    monkeypatch.setattr("equity.batch.reading.rows.BATCH_ROWS", 2)
    rows = [["p1", "p2", "pot", "call", "stack"], *[["AhKh", "QsQd", "1.200", "1", ""]] * 5, last]
    summary = run(write_csv(tmp_path / "in.csv", rows, delimiter=mark), tmp_path / "out.csv")
    assert summary.errors == 5 * doubtful


def test_times_that_python_cannot_hold_are_written(tmp_path):
    moment, span = pa.timestamp("ns"), pa.duration("ns")
    times = {
        "0:01:30.000000001": pa.array([90 * 10**9 + 1], span),
        f"{2**62} s": pa.array([2**62], pa.duration("s")),
        "['1970-01-01 00:00:00.000000001', None]": pa.array([[1, None]], pa.list_(moment)),
        "['12921-08-18']": pa.array([[4_000_000]], pa.list_(pa.date32())),
        "{'took': ['0:00:02']}": pa.array(
            [{"took": [2 * 10**9]}], pa.struct({"took": pa.list_(span)})
        ),
        "[['a', '0:00:00']]": pa.array([[("a", 0)]], pa.map_(pa.string(), span)),
        "1970-01-01 00:00:00.000Z": pa.array([0], pa.timestamp("ms", "Mars/Olympus")),
    }
    pq.write_table(
        pa.table({"p1": ["AA"], "p2": ["KK"], **times}), source := tmp_path / "in.parquet"
    )
    for format in FORMATS:
        assert run(source, tmp_path / f"out.{format}").errors == 0
    (row,) = read_rows(tmp_path / "out.jsonl")
    assert [str(row[name]) for name in times] == list(times)
