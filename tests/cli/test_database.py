"""`equity import`, `equity stats` and `equity database`."""

import json

import pytest

import equity
from tests.database.support import NIGHT, SIT_AND_GO


@pytest.fixture(autouse=True)
def path(tmp_path, monkeypatch):
    monkeypatch.setenv("EQUITY_DB", str(tmp_path / "hands.duckdb"))
    return tmp_path / "hands.duckdb"


@pytest.fixture
def imported(run):
    return run(f"import {NIGHT} {SIT_AND_GO}")


def test_named_files_are_not_stored_and_give_the_same_answers(run, path):
    lines = ["stats --by position --json", "stats --player villain1", "review --hand 1112"]
    direct = [run(f"{line} {NIGHT}") for line in lines]
    assert not path.exists() and "equity import FOLDER" in run("stats")[2] + run("review")[2]
    found = json.loads(run(f"import {NIGHT} --json")[1])
    assert (found["added"], found["duplicates"], found["skipped"]) == (150, 0, [])
    assert [run(line) for line in lines] == direct
    assert json.loads(direct[0][1]) == equity.Database().stats("position").to_dict()


def test_statistics_say_what_was_skipped_whether_it_is_stored_or_not(run, tmp_path):
    (cut := tmp_path / "cut.txt").write_bytes(NIGHT.read_bytes()[:-700])
    direct = run(f"stats {cut} --json")
    run(f"import {cut}")
    assert run("stats --json") == direct and len(json.loads(direct[1])["skipped"]) == 1
    assert "Skipped 1, which `equity review` lists." in run("stats")[1]


def test_another_file_is_named_by_db(run, path):
    other = path.with_name("other.duckdb")
    assert f"{other} holds 150 hands" in run(f"import {NIGHT} --db {other}")[1]
    assert not path.exists() and str(other) in run(f"database --db {other}")[1]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("stats", "Without showdown|Rake paid|Six-handed|Experts|Return"),
        ("stats --by stakes", "1 USD|Tournaments|Opponents"),
        ("stats --by Positions --stat 4bet --stakes NL100", "4-bet|  experts"),
        ("stats --by hand", "Big blinds won|The best and the worst"),
        ("stats --by hand --stat vpip", "VPIP, in percent"),
        ("stats --by player --limit 2", "more, which --limit"),
        ("stats --by session", "2026-03-01 "),
        ("stats --pool", "All opponents|Hands shown"),
        ("stats --list three_bet", "count|yes"),
        ("import", "Added 0 hands, had"),
        ("database", "1 tournament|To delete it all"),
        ("database sql 'SELECT max(big_blind) AS top FROM hands WHERE NOT tournament'", "top|1"),
    ],
)
def test_the_terminal(run, imported, line, words):
    status, out, err = run(line)
    assert (status, err) == (0, "")
    assert [word for word in words.split("|") if word not in out] == []
    assert json.loads(run(f"{line} --json")[1])


def test_tags_notes_and_removal(run, imported):
    run("database tag bluff '[red]odd' --hand 1112"), run("database note 'too thin' --hand 1112")
    assert "Tags: [red]odd, bluff\nNote: too thin" in run("review --hand 1112")[1]
    run("database note 'calls a lot' --player villain1")
    assert "Note: calls a lot" in run("stats --player Villain1")[1]
    assert "Removed 1 hand." in run("database remove --tag bluff")[1]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("stats --by weather", "'weather'"),
        ("stats --player Nobody", "no player 'Nobody'"),
        ("stats --player Villain1 --pool", "not both"),
        ("stats --list luck", "'luck'"),
        ("stats --game razz", "Games: holdem"),
        ("stats --limit 0", "limit"),
        ("review --hand 5", "no hand '5' in the database"),
        ("review --since 2030-01-01", "It was tried on 196 hands"),
        (f"stats {NIGHT} --since 2030-01-01", "It was tried on 150 hands"),
        ("stats --player vill", "no player 'vill'. Type the whole name, such as 'Villain"),
        ("review --html {path}", "one of the inputs"),
        ("import nowhere", "no such file"),
        (f"import {NIGHT.parents[1] / 'pyproject.toml'}", "no hand could be read"),
        ("database remove", "say which hands"),
        ("database remove --game holdem --player Villain1", "does not take --player"),
        ("database tag --hand 1112", "write: equity database tag TAG"),
        ("database tag odd", "either a hand or a player"),
        ("database --db {path.parent}", "not an ordinary file"),
    ],
)
def test_refusals(run, imported, path, line, cause):
    hands = equity.Database().info()["hands"]
    status, _, err = run(line.format(path=path))
    assert (status, cause in err) == (2, True), err
    assert equity.Database().info()["hands"] == hands
