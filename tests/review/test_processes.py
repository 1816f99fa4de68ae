"""A review is the same on one process and on two, wherever it is called from, and stops cleanly."""

import json
import os
import pickle
import signal
import zipfile
from contextlib import suppress

import loky
import psutil
import pytest

import equity
from equity.histories import pieces as cutting
from equity.review import settling, verdicts
from equity.review.export import export
from tests.review.reports import NIGHT, night, nuts_folded
from tests.review.samples import HISTORIES
from tests.review.summaries import GG, STARS, WINAMAX, duel
from tests.review.support import review_text
from tests.support import TIMEOUT, finish, run_python, start_python

SIT_AND_GO = NIGHT.with_name("sit-and-go.txt")
OPTIONS = {"hero": "hERO", "range": "25%", "starts": {"UTG": "15%"}, "prizes": [65, 35]}
FLAGS = "--hero hERO --range 25% --start UTG=15% --prizes 65 35"


def cut_small(patch, size):
    patch.setattr(cutting, "_HEAD", 1000)
    patch.setattr(cutting, "PIECE", size)
    patch.setattr(settling, "PIECE", size)
    patch.setattr(verdicts, "_TASK", 10)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hands")
    lost = nuts_folded(3).replace("Cat: calls $10\n", "")
    (folder / "long.txt").write_text(night(60) + lost + nuts_folded(4, 4) + STARS + night(5))
    (folder / "notes.txt").write_text("a shopping list")
    with zipfile.ZipFile(folder / "more.zip", "w") as archive:
        archive.writestr("again.txt", night(70))
        archive.write(SIT_AND_GO, "sit-and-go.txt")
        archive.writestr("summaries.txt", GG + WINAMAX)
        archive.writestr("duel.txt", duel(1, 500, 500).replace("501", "88"))
    return folder


def outcome(review, path):
    export(review, path)
    return json.loads(json.dumps(review.to_dict())), path.read_bytes()


@pytest.fixture(scope="module")
def alone(folder, tmp_path_factory):
    review = equity.review_hands(folder, processes=1, **OPTIONS)
    assert (review.duplicates, len(review.skipped), review.left_out) == (65, 2, 1)
    assert review.ranges and review.mistakes() and len(review.prize_totals()) == 2
    return outcome(review, tmp_path_factory.mktemp("export") / "hands.ohh")


@pytest.fixture
def sent(monkeypatch):
    """The tasks that are given to the helper, as futures. The work is cut into many."""
    cut_small(monkeypatch, 8000)
    futures, submit = [], loky.ProcessPoolExecutor.submit

    def spy(*given):
        futures.append(submit(*given))
        return futures[-1]

    monkeypatch.setattr(loky.ProcessPoolExecutor, "submit", spy)
    return futures


def helpers():
    return [one for one in psutil.Process().children() if "LokyProcess" in str(one.cmdline())]


def assert_helped_in_both_rounds(sent):
    kinds = [type(pickle.loads(one.result())) for one in sent[1:]]  # the first only starts it
    assert kinds.count(tuple) >= 3 and kinds.count(list) >= 3


def test_two_processes_give_what_one_does(folder, alone, sent, tmp_path):
    review = equity.review_hands(folder, processes=2, **OPTIONS)
    assert outcome(review, tmp_path / "hands.ohh") == alone
    assert_helped_in_both_rounds(sent)
    assert helpers() == []


@pytest.mark.parametrize("count", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_the_command(count, folder, alone, sent, run, tmp_path):
    path = tmp_path / "hands.ohh"
    status, out, _ = run(f"review {folder} {FLAGS} --processes {count} --json --ohh {path}")
    assert (status, json.loads(out), path.read_bytes()) == (0, *alone)
    if count == 1:
        assert sent == []
    else:
        assert_helped_in_both_rounds(sent)


@pytest.mark.parametrize("count", [0, -1, 1.5, 65, "two"])
def test_a_bad_count_is_refused(count):
    with pytest.raises(equity.InputError, match=f"processes.*{count}"):
        equity.review_hands(NIGHT, processes=count)


def test_a_namesake_in_an_earlier_piece_is_not_the_hero(monkeypatch):
    text = night(12).replace("Villain1", "BOB") + nuts_folded(1)
    whole = review_text(text, hero="Bob")
    assert [hand.id for hand in whole.hands if hand.hero] == ["1"]
    cut_small(monkeypatch, 4000)
    cut = review_text(text, hero="Bob")
    assert ([hand.id for hand in cut.hands if hand.hero], cut.warnings) == (["1"], whole.warnings)


@pytest.mark.parametrize("joint", ["\n\n", "\r\n", "\n\ufeff", ""])
def test_a_file_in_pieces_reads_as_it_does_whole(joint, monkeypatch, tmp_path):
    in_lines = HISTORIES.keys() - {"ipoker", "ohh", "phh", "pokernow"}
    texts = [text for site in sorted(in_lines) for text in HISTORIES[site]] + [STARS, GG, WINAMAX]
    texts += [text[: len(text) // 2] for text in texts[::4]]
    path = tmp_path / "hands.txt"
    path.write_bytes(joint.join(["Bob: folds\n", *map(str.strip, texts * 2)]).encode())

    def read():
        with path.open(encoding="utf-8") as file:
            pieces = list(cutting.pieces(file))
        return len(pieces), [found for piece in pieces for found in piece.read()]

    count, whole = read()
    assert count == 1 and len(whole) > len(texts)
    for size in range(3000, 9000, 1499):
        cut_small(monkeypatch, size)
        count, cut = read()
        assert cut == whole and (count > 3 or not joint)


@pytest.mark.parametrize("after", [0, pytest.param(0.01, marks=pytest.mark.slow)])
def test_a_helper_that_is_killed_loses_nothing(after, folder, alone, sent, monkeypatch, tmp_path):
    """It dies with a task in hand, as it starts or once it has finished another."""
    spy, done, killed = loky.ProcessPoolExecutor.submit, [0], []

    def submit(*given):
        if killed or done[-1] < after or not sent:
            return spy(*given)
        killed.extend(helpers())
        killed[0].suspend()
        try:
            return spy(*given)
        finally:
            killed[0].kill()

    monkeypatch.setattr(loky.ProcessPoolExecutor, "submit", submit)
    review = equity.review_hands(folder, processes=2, progress=done.append, **OPTIONS)
    assert outcome(review, tmp_path / "hands.ohh") == alone
    assert len(killed) == 1 and sent[-1].exception()


SCRIPT = f"""
import json, multiprocessing, threading
import equity, loky

sent, submit = [], loky.ProcessPoolExecutor.submit
loky.ProcessPoolExecutor.submit = lambda *given: sent.append(submit(*given)) or sent[-1]

def review():
    found = equity.review_hands({str(NIGHT)!r}, processes=2)
    print(json.dumps([sum(not one.exception() for one in sent[1:]), found.to_dict()]), flush=True)
"""
CALLERS = {
    "no guard": "review()",
    "spawn": "multiprocessing.set_start_method('spawn'); review()",
    "thread": "thread = threading.Thread(target=review); thread.start(); thread.join()",
    "notebook": "review()",
    "daemon": """if __name__ == '__main__':
    worker = multiprocessing.get_context('spawn').Process(target=review, daemon=True)
    worker.start(); worker.join()""",
}


@pytest.fixture(scope="module")
def one_night():
    return json.loads(json.dumps(equity.review_hands(NIGHT, processes=1).to_dict()))


@pytest.mark.slow
@pytest.mark.parametrize("caller", CALLERS)
def test_any_program_may_call_it(caller, one_night, tmp_path):
    path = tmp_path / "program.py"
    path.write_text(f"{SCRIPT}\n{CALLERS[caller]}\n")
    with path.open() as source:
        status, out, err = run_python("-" if caller == "notebook" else path, stdin=source)
    assert (status, err) == (0, "")
    helped, found = json.loads(out)  # a program that ran twice would print twice
    assert found == one_night
    assert helped >= 2 or caller == "daemon"  # which may not start a process


# The thread that feeds the helpers ends late, as it may on a busy machine.
LATE_FEEDER = """
import sys, threading, time
from loky.backend.queues import Queue
import equity.review.processes

feed = Queue._feed

def late(*given):
    feed(*given)
    time.sleep(1)

Queue._feed, equity.review.processes._FEEDER_SECONDS = staticmethod(late), 60
equity.review_hands(sys.argv[1], processes=2)
print([thread.name for thread in threading.enumerate()])
"""


@pytest.mark.slow
def test_no_thread_outlives_a_review_to_warn_of_leaks_at_exit():
    assert run_python("-c", LATE_FEEDER, NIGHT) == (0, "['MainThread']\n", "")


# It presses Ctrl-C itself, at a known moment. Its process group holds only what it has started.
INTERRUPTED = """
import os, signal, sys
import loky, psutil
from equity.cli import main

sent, submit, moment = [], loky.ProcessPoolExecutor.submit, int(sys.argv[1])

def spy(*given):
    if len(sent) == 2:
        sent[1].result()
    sent.append(submit(*given))
    if len(sent) == moment:
        children = psutil.Process().children()
        print(*(one.pid for one in children if "LokyProcess" in str(one.cmdline())), flush=True)
        os.killpg(0, signal.SIGINT)
    return sent[-1]

loky.ProcessPoolExecutor.submit = spy
sys.exit(main(["review", sys.argv[2], "--processes", "2"]))
"""


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("task", [1, 2, 3], ids=["launching", "starting", "working"])
def test_ctrl_c_stops_every_process(task):
    process = start_python("-c", INTERRUPTED, str(task), NIGHT, start_new_session=True)
    try:
        process.wait(TIMEOUT)
        (helper,) = map(int, process.stdout.readline().split())
        assert not psutil.pid_exists(helper)
        status, _, err = finish(process)  # the pipes close once the last of the group has gone
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert (status, err) == (130, "equity: interrupted\n")
