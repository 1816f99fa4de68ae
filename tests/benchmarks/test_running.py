"""`python -m benchmarks` and the manual agree on the tables. Nothing here is timed."""

import shutil
from pkgutil import resolve_name

import pytest

from benchmarks import __main__ as command
from benchmarks import headlines
from benchmarks.catalog import ACCURACY, BENCHMARKS, README, SPEED, Benchmark
from benchmarks.run import ROOT, Run
from benchmarks.tables import Table, marked, read, write

EMPTY = "<!-- table:headlines -->\n<!-- /table -->\n"


@pytest.fixture
def run(tmp_path):
    (tmp_path / "docs").mkdir()
    for page in SPEED, ACCURACY:
        shutil.copy(ROOT / page, tmp_path / page)
    (tmp_path / README).write_text(EMPTY)
    return Run(manual=tmp_path)


def test_the_manual_marks_each_table_once_and_no_other():
    known = [(one.page, name) for one in BENCHMARKS.values() for name in one.tables]
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    found = [(page, name) for page in pages for name in marked(ROOT / page)]
    assert sorted([*found, (README, "headlines")]) == sorted(known)


@pytest.mark.parametrize("page", [SPEED, ACCURACY])
def test_every_table_on_a_page_is_as_the_writer_leaves_it(page, run):
    text, names = (ROOT / page).read_text("utf-8"), marked(ROOT / page)
    for name in names:
        write(run.manual / page, name, read(ROOT / page, name))
    assert (run.manual / page).read_text("utf-8") == text
    assert text.count("\n|---") == len(names)


@pytest.mark.parametrize("name", BENCHMARKS)
def test_each_benchmark_can_be_imported(name):
    assert callable(resolve_name(f"benchmarks.{BENCHMARKS[name].function}"))


def test_the_readme_has_the_manuals_figures():
    if not marked(ROOT / README):
        pytest.skip("the README has no table of headlines")
    assert read(ROOT / README, "headlines") == headlines.table(Run())


def test_the_headlines_follow_the_manual_and_are_written_only_on_request(run, capfd):
    grid = read(run.manual / SPEED, "grid")
    rows = [[row[0], "1x (**misses** 2x)", "2x", "3x", "4x"] for row in grid.rows]
    write(run.manual / SPEED, "grid", Table(grid.titles, rows, "An abacus"))
    assert command.run_all(["headlines"], run, write=False) == 0
    assert "| 3x | 4x |" in capfd.readouterr().out
    assert (run.manual / README).read_text() == EMPTY
    assert command.run_all(["headlines"], run, write=True) == 0
    found = read(run.manual / README, "headlines")
    assert [row[2:] for row in found.rows[:2]] == [["3x", "4x"], ["1x", "2x"]]
    assert found.cpu == "An abacus"
    assert found.rows[-1][0].endswith(read(run.manual / SPEED, "solver").cpu)


def test_a_failure_or_a_want_leaves_its_table_alone_and_the_rest_run(run, capfd, monkeypatch):
    monkeypatch.setitem(BENCHMARKS, "study", Benchmark("study", "spots:named"))
    assert command.run_all(["study", "solver", "verdicts"], run, write=True) == 1
    failed, *rest, written = capfd.readouterr().out.splitlines()[-4:]
    assert failed.startswith("study: FAILED") and written.startswith("headlines: written")
    assert rest == [
        "solver: left out, for want of --peer",
        "verdicts, winnings: left out, for want of --hands",
    ]
    for page in SPEED, ACCURACY:
        assert (run.manual / page).read_bytes() == (ROOT / page).read_bytes()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("holdem --only flop --write", "--write needs whole tables"),
        ("study --trial --write", "--write needs whole tables"),
        ("grid --only flop", "--only goes with"),
        ("gird", "'gird'"),
        ("reads --hands nowhere", "'nowhere' has no pools/"),
        ("import --release nowhere", "'nowhere' has no equity/"),
        ("solver --peer no-such-solver", "'no-such-solver' is not a command"),
    ],
)
def test_bad_arguments_are_refused_before_any_work(arguments, reason, capsys, monkeypatch):
    monkeypatch.delattr(command, "run_all")
    with pytest.raises(SystemExit, match="2"):
        command.main(arguments.split())
    assert reason in capsys.readouterr().err
