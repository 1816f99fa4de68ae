"""What Windows shells and consoles do differently, played out on any system."""

import errno
import io
import os
import shutil
import sys

import pytest

import equity
from equity.cli import main
from tests.support import ROOT, finish, start_python

DRAW = ["draw", "--desired", "4", "--draw", "5"]
STUDY = ["study", "QQ+,AK", "TT+", "--board", "Kc7h2s"]
SPOTS = str(ROOT / "examples" / "spots.csv")


@pytest.fixture
def home(tmp_path, monkeypatch):
    for name in "HOME", "USERPROFILE":
        monkeypatch.setenv(name, str(tmp_path))
    (tmp_path / "[2026]").mkdir()
    hands = (ROOT / "examples" / "night.txt").read_text().split("PokerStars ")
    for name, hand in zip(("a.txt", "b.txt", "c.log"), hands[1:], strict=False):
        (tmp_path / "[2026]" / name).write_text(f"PokerStars {hand}")
    shutil.copy(SPOTS, tmp_path)
    return tmp_path


def test_wildcards_and_the_home_folder(home, capsys):
    assert main(["review", "~/[2026]/*.txt", "--html", "~/report.html"]) == 0
    assert "Read 2 hands" in capsys.readouterr().out
    assert len(equity.review_hands("~/**/?.log").hands) == 1
    assert main(["batch", "~/spots.*", "-o", "~/out.csv", "--trials", "1"]) == 0
    assert main(["flops", "AhKh", "QsQc", "--game", "shortdeck", "-o", "~/flops.csv"]) == 0
    assert all((home / name).exists() for name in ("report.html", "out.csv", "flops.csv"))


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["review", "~/*.zip"], "no such file or folder"),
        (["review", "~/[2026]/*.txt", "--html", "~/[2026]/a.txt"], "one of the inputs"),
        (["batch", "~/[2026]/*"], "is 3 files"),
        (["batch", "~/spots.*", "-o", "~/spots.csv"], "it is the input"),
    ],
)
def test_an_expanded_path_is_checked_like_any_other(home, capsys, words, refusal):
    assert main(words) == 2
    assert refusal in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="no file there has such a name")
def test_a_file_with_a_wildcard_in_its_name_is_meant_alone(home):
    shutil.copy(home / "[2026]" / "a.txt", home / "[2026]" / "?.txt")
    assert len(equity.review_hands(home / "[2026]" / "?.txt").hands) == 1


@pytest.mark.parametrize("encoding", ["cp1252", "cp437"])
@pytest.mark.parametrize("words", [DRAW, STUDY], ids=["draw", "study"])
def test_a_legacy_console_gets_bars_that_it_can_show(monkeypatch, words, encoding):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(shown := io.BytesIO(), encoding))
    assert main(words) == 0
    assert b"###" in shown.getvalue() and b"?" not in shown.getvalue()


class ClosedOnWindows(io.RawIOBase):
    def writable(self):
        return True

    def write(self, data):
        raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("words", [DRAW, [*DRAW, "--json"], ["batch", SPOTS, "--trials", "1"]])
def test_a_closed_pipe_ends_a_command_quietly(monkeypatch, words):
    reading, writing = os.pipe()
    os.close(reading)
    status, _, err = finish(start_python("-m", "equity", *words, stdout=writing))
    os.close(writing)
    assert status == 141 and "rror" not in err
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(ClosedOnWindows(), write_through=True))
    assert main(words) == 141
