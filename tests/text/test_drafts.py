"""A later run clears the draft that a killed one left, and nothing else."""

import os
import subprocess
import tempfile
from contextlib import contextmanager

import pytest

from equity.batch.reading.source import held_still
from equity.ranges import saved
from equity.text.output import check_writable, whole_file
from tests.support import start_python

WRITER = """
import sys
from equity.text.output import whole_file
with whole_file(sys.argv[1]) as stream:
    stream.write("theirs")
    print(flush=True)
    sys.stdin.read()
"""
posix = pytest.mark.skipif(os.name != "posix", reason="needs flock, links and pipes")


@contextmanager
def writing(path):
    with start_python("-c", WRITER, path, stdin=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process


def kill_a_writer(path):
    with writing(path) as process:
        process.kill()
    (draft,) = path.parent.glob(".equity-*")
    return draft


def write(path):
    with whole_file(path) as stream:
        stream.write("ours")


def test_saving_a_range_clears_a_killed_save(ranges_folder):
    saved.store("a", saved.SavedRange("holdem", "AA"))
    kill_a_writer(ranges_folder / "@b.json")
    saved.store("c", saved.SavedRange("holdem", "KK"))
    assert sorted(os.listdir(ranges_folder)) == ["@a.json", "@c.json"]


@pytest.mark.parametrize("later", [write, check_writable])
def test_only_a_dead_writers_draft_is_cleared(tmp_path, later):
    with writing(tmp_path / "live") as live:
        (held,) = tmp_path.iterdir()
        with writing(tmp_path / "dead") as dead:
            dead.kill()
        assert len(list(tmp_path.iterdir())) == 2
        later(tmp_path / "out")
        assert list(tmp_path.glob(".equity-*")) == [held]
    assert (live.returncode, (tmp_path / "live").read_text()) == (0, "theirs")


def test_a_draft_of_the_same_process_is_kept(tmp_path):
    with whole_file(tmp_path / "out") as stream:
        write(tmp_path / "out")
        stream.write("last")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["last"]


@posix
def test_the_users_files_are_kept(tmp_path):
    for name in "a.tmp", ".equity-notes.tmp", f".equity-{'0' * 16}.tmp.bak":
        (tmp_path / name).touch()
    (tmp_path / f".equity-{'1' * 16}.tmp").symlink_to("a.tmp")
    os.mkfifo(tmp_path / f".equity-{'2' * 16}.tmp")
    before = set(tmp_path.iterdir())
    write(tmp_path / "out")
    assert set(tmp_path.iterdir()) == {*before, tmp_path / "out"}


@posix
@pytest.mark.parametrize("step", ["os.dup", "os.replace"])
def test_another_run_may_come_before_the_lock_or_the_rename(tmp_path, monkeypatch, step):
    def interrupted(*arguments):
        monkeypatch.undo()
        check_writable(tmp_path / "other")
        return getattr(os, step.removeprefix("os."))(*arguments)

    monkeypatch.setattr(step, interrupted)
    write(tmp_path / "out")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["ours"]


@posix
def test_a_jobs_copy_of_a_stream_is_a_private_draft(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    left = kill_a_writer(tmp_path / "out")
    with held_still(os.devnull) as copy:
        assert not left.exists()
        check_writable(tmp_path / "out")
        assert list(tmp_path.iterdir()) == [copy.path]
        assert copy.path.stat().st_mode & 0o777 == 0o600
    assert not list(tmp_path.iterdir())
