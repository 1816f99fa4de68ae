import gc
import os
import re
import shlex
import signal

import pytest
from hypothesis import settings

from equity.cli import main

# The tests start hundreds of processes on busy cores, and compile a great deal.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(50_000)

# A background job inherits an ignored Ctrl-C, and would pass that on to the processes under test.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if {"chromium", "firefox"} & set(item.fixturenames):
        item.add_marker("browser")
    elif {"running", "patient"} & set(item.fixturenames):  # a real server
        item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def none_of_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EQUITY_RANGES", str(tmp_path_factory.mktemp("ranges")))
        patch.setenv("EQUITY_DB", str(tmp_path_factory.mktemp("hands") / "hands.duckdb"))
        yield


@pytest.fixture
def ranges_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("EQUITY_RANGES", str(tmp_path / "ranges"))
    return tmp_path / "ranges"


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line in this process, for its exit status, output and messages."""
    for name in "FORCE_COLOR", "TTY_COMPATIBLE":
        monkeypatch.delenv(name, raising=False)

    def run(line):
        try:
            status = main(shlex.split(line))
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        return status, out, re.sub(r"Compiling .*\n", "", err)

    return run


@pytest.fixture(autouse=True)
def no_hidden_faults(monkeypatch):
    """A review lists a hand on which it fails. In a test, that must not pass for a sound skip."""

    def fail(fault):
        pytest.fail(f"the review failed on a hand: {fault!r}")

    monkeypatch.setattr("equity.histories.faults.unforeseen", fail)
