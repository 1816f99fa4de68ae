"""Nothing is lost, whatever becomes of the process, the disk or the file."""

import os
import random
import subprocess
import sys
import time

import duckdb
import pyarrow.parquet
import pytest

import equity
from equity.database import schema, store
from equity.database.schema import KEPT
from tests.database.support import HANDS, NIGHT, SIT_AND_GO, rows
from tests.support import ROOT

# Small batches, so that there are many moments at which to fail.
IMPORT = """
import sys
from equity.cli import main
from equity.database.importing import run as importing
importing.BATCH = 20
{}
print(flush=True)
sys.exit(main(["import", "--db", *sys.argv[1:]]))
"""


def importing(db, *paths, setup=""):
    command = [sys.executable, "-c", IMPORT.format(setup), db.path, *paths]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
    process.stdout.readline()
    return process


def assert_holds(db, *paths):
    (whole := equity.Database(":memory:")).import_hands(paths)
    assert db.stats("player").to_dict() == whole.stats("player").to_dict()
    assert db.stats().tournaments == whole.stats().tournaments
    assert rows(db, "SELECT text FROM texts ORDER BY ALL") == rows(
        whole, "SELECT text FROM texts ORDER BY ALL"
    )


def test_a_database_that_is_not_there_is_not_made_by_asking(db):
    assert (db.stats().rows, db.review().hands, db.info()["bytes"]) == ([], [], 0)
    assert not db.path.parent.exists()


def test_the_edition_is_made_of_sources_that_exist():
    assert [pattern for pattern in schema.SOURCES if not any(ROOT.glob(pattern))] == []


def test_format_1_is_what_it_was():
    """To change a kept table, raise the format and migrate to it."""
    assert {name: " ".join(columns) for name, columns in KEPT.items()} == {
        "format": "version",
        "state": "state",
        "texts": "number reader path file text",
        "tags": "number room player tag",
        "notes": "number room player note",
        "removed": "twin mark",
        "folders": "path is_file",
        "files": "path stamp hands whole",
    }


def test_a_file_with_only_the_kept_tables_of_format_1_opens_whole(tmp_path, save):
    old = {"storage_compatibility_version": "v1.4.0"}
    with duckdb.connect(path := tmp_path / "old.duckdb", config=old) as con:
        con.execute("""
            CREATE TABLE format AS SELECT 1 AS version;
            CREATE TABLE state AS
                SELECT '{"heroes": ["Villain1"], "edition": "old", "last": 9}' state;
            CREATE TABLE texts (number BIGINT, reader TEXT, path TEXT, file TEXT, text TEXT);
            CREATE TABLE tags AS
                SELECT 9::BIGINT number, NULL::TEXT room, NULL::TEXT player, 'odd' tag;
            CREATE TABLE notes AS
                SELECT NULL::BIGINT number, 'pokerstars' room, 'Hero' player, 'hm' note;
            CREATE TABLE removed AS SELECT (-1661557442115087866)::BIGINT twin, 0::BIGINT mark;
            CREATE TABLE folders (path TEXT, is_file BOOLEAN);
            CREATE TABLE files (path TEXT, stamp TEXT, hands BIGINT, whole BOOLEAN)""")
        con.execute("INSERT INTO texts VALUES (9, 'lines', 'a', 'a', ?)", [HANDS[0]])
    (hand,) = (db := equity.Database(path)).review().hands
    assert (hand.hero, hand.tags, db.notes(player="Hero").note) == ("Villain1", ("odd",), "hm")
    assert db.import_hands(save(HANDS[:3])).removed == 1


def newer(path):
    with duckdb.connect(path) as con:
        con.execute("UPDATE format SET version = 2")


def foreign(path):
    path.unlink()
    with duckdb.connect(path) as con:
        con.execute("CREATE TABLE recipes (name TEXT)")


def scribbled(path):
    """A byte of the hands' texts, which no statistic reads."""
    with duckdb.connect(path, read_only=True) as con:
        query = "SELECT max(block_id) FROM pragma_storage_info('texts') WHERE column_name = 'text'"
        ((block,),) = con.execute(query).fetchall()
    data = bytearray(path.read_bytes())
    data[3 * 4096 + block * 262144 + 1000] ^= 1
    path.write_bytes(data)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (newer, "format 2, and this release reads format 1"),
        (foreign, "some other database"),
        (lambda path: path.write_bytes(NIGHT.read_bytes()), "damaged"),
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (scribbled, "damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_untouched(night, harm, cause):
    harm(night.path)
    before = night.path.read_bytes()
    for change in (
        lambda: night.import_hands(SIT_AND_GO),
        lambda: night.remove(hand="1001"),
        lambda: night.tag("odd", hand="1001"),
        night.review,
    ):
        with pytest.raises(equity.InputError, match=cause):
            change()
    assert night.path.read_bytes() == before


@pytest.mark.slow
def test_an_import_that_is_killed_again_and_again_is_finished_by_the_next(db):
    draw, counts = random.Random(3), [0]
    for _ in range(8):
        process = importing(db, NIGHT, SIT_AND_GO, "--again")
        time.sleep(draw.uniform(0.05, 2))
        process.kill()
        process.communicate()
        counts.append(db.info()["hands"])
    assert counts == sorted(counts)
    db.import_hands([NIGHT, SIT_AND_GO])
    assert_holds(db, NIGHT, SIT_AND_GO)


@pytest.mark.slow
@pytest.mark.parametrize("writes", [1, 2, 4, 6])
def test_an_import_that_fails_between_any_two_writes_is_finished_by_the_next(
    db, writes, monkeypatch
):
    real, left = store.Store.writing, iter(range(writes))

    def failing(self):
        if next(left, None) is None:
            raise KeyboardInterrupt
        return real(self)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("equity.database.importing.run.BATCH", 50)
        patch.setattr(store.Store, "writing", failing)
        db.import_hands([SIT_AND_GO, NIGHT])
    db.import_hands()
    assert_holds(db, NIGHT, SIT_AND_GO)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="it has no limit on a file's size")
@pytest.mark.parametrize("limit", [5_000, 100_000, 1_500_000])
def test_a_full_disk_loses_nothing(db, limit):
    if limit > 5_000:
        db.import_hands(SIT_AND_GO)
    setup = f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({limit}, {limit}))"
    process = importing(db, NIGHT, setup=setup)
    _, said = process.communicate()
    assert process.returncode == 0 or (process.returncode, "disk is full" in said) == (2, True), (
        said
    )
    assert process.returncode or limit > 100_000
    db.import_hands([SIT_AND_GO, NIGHT])
    assert_holds(db, NIGHT, SIT_AND_GO)


@pytest.mark.slow
def test_two_imports_at_once_beside_a_reader(db, save):
    first, second = save(HANDS[:100]), save(HANDS[50:], "b.txt")
    processes = [importing(db, path) for path in (first, second)]
    while any(process.poll() is None for process in processes):
        assert sum(row.money.net + row.money.rake for row in db.stats("player").rows) == 0
        time.sleep(0.1)
    assert [(one.returncode, one.communicate()[1]) for one in processes] == [(0, "")] * 2
    assert_holds(db, NIGHT)


@pytest.mark.slow
def test_a_file_that_another_program_holds_is_waited_for(night, monkeypatch):
    script = "import duckdb, sys; con = duckdb.connect(sys.argv[1]); print(flush=True); input()"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([sys.executable, "-c", script, night.path], **pipes) as holder:
        holder.stdout.readline()
        with (
            monkeypatch.context() as patch,
            pytest.raises(equity.InputError, match="another program"),
        ):
            patch.setattr(store, "MAX_WAIT", 0.1)
            night.stats()
        holder.stdin.close()
        assert night.stats().rows


def test_hands_are_exported_whole(night, tmp_path):
    night.tag("odd", hand="1112"), night.note("=1+1", hand="1112")
    assert night.export(tmp_path / "a.ohh")["hands"] == 150
    assert equity.review_hands(tmp_path / "a.ohh").totals() == night.review().totals()
    night.export(tmp_path / "a.parquet", tag="odd")
    (row,), (hand,) = (
        pyarrow.parquet.read_table(tmp_path / "a.parquet").to_pylist(),
        night.review(hand="1112").hands,
    )
    assert (row["id"], row["tags"], row["note"]) == ("1112", ["odd"], "=1+1")
    assert {seat["name"]: seat["net"] for seat in row["seats"]} == hand.net
    assert [one["action"] for one in row["actions"]] == [one.deed for one in hand.settled.moves]
    assert row["text"].split() == HANDS[111].split()
    for path, cause in (tmp_path / "a.csv", "end its name"), (night.path, "one of the inputs"):
        with pytest.raises(equity.InputError, match=cause):
            night.export(path)
