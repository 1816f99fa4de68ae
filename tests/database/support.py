"""What the database's tests share."""

import re

import pytest

import equity
from tests.support import ROOT

NIGHT, SIT_AND_GO = ROOT / "examples/night.txt", ROOT / "examples/sit-and-go.txt"
HANDS = re.split("(?m)^(?=PokerStars )", NIGHT.read_text())[1:]


@pytest.fixture
def db(tmp_path):
    return equity.Database(tmp_path / "it's here" / "hands.duckdb")


@pytest.fixture
def night(db):
    db.import_hands(NIGHT)
    return db


@pytest.fixture
def save(tmp_path):
    """Write a file in the folder `save.folder`."""

    def save(text, name="a.txt"):
        (path := save.folder / name).write_text("".join(text), "utf-8")
        return path

    save.folder = tmp_path / "histories"
    save.folder.mkdir()
    return save


@pytest.fixture
def new_release(monkeypatch):
    def install():
        for module in "state", "importing", "reviewing":
            monkeypatch.setattr(f"equity.database.{module}.edition", lambda: "later")

    return install


def rows(db, query, *parameters):
    return [tuple(row.values()) for row in db.sql(query, parameters or None).to_pylist()]


def assert_same_review(stored, direct):
    """But for what only the reading of files can tell."""
    stored, direct = stored.to_dict(), direct.to_dict()
    for found in stored, direct:
        found["skipped"] = sorted(map(str, found["skipped"]))
        found["warnings"] = [one for one in found["warnings"] if "legacy code page" not in one]
        found["warnings"] = [
            one.replace("The database holds", "The files hold") for one in found["warnings"]
        ]
        del found["duplicates"]
    assert stored == direct
