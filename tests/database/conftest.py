import pytest

import equity
from tests.database.support import NIGHT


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
        for module in "state", "importing.run", "reviewing.judgements":
            monkeypatch.setattr(f"equity.database.{module}.edition", lambda: "later")

    return install
