"""Jobs on a real Dask cluster, started here on loopback."""

import json
import socket
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import distributed
import pandas as pd
import pytest

import equity
from equity.batch import cluster as clusters
from equity.batch import writing
from equity.cli import main
from tests.batch.jobs import after, mixed_file, run, undisturbed, wait_until, write_csv, write_rows
from tests.support import ROOT, finish, start_python

pytestmark = pytest.mark.slow

LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"


def start(stack, folder, *words):
    """In a folder of its own, so that it cannot lean on the job's files."""
    code = f"import sys; sys.path.insert(0, {str(ROOT)!r}); from dask.__main__ import main; main()"
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    process = stack.enter_context(start_python("-c", code, *words, *LOOPBACK, cwd=folder, **quiet))
    stack.callback(process.kill)
    return process


def start_scheduler(stack, folder):
    file = folder / "scheduler.json"
    process = start(stack, folder, "scheduler", "--port", "0", "--scheduler-file", file)
    wait_until(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
    return process, json.loads(file.read_text())["address"]


def start_worker(stack, folder, address):
    words = "--no-nanny", "--nthreads", "1", "--local-directory", folder
    return start(stack, folder, "worker", address, *words)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with ExitStack() as stack:
        _, address = start_scheduler(stack, folder)
        workers = [start_worker(stack, folder, address) for _ in range(2)]
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield SimpleNamespace(address=address, workers=workers)


@pytest.fixture
def source(tmp_path):
    return mixed_file(tmp_path / "spots.csv", 400)


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".parquet"])
def test_the_same_bytes_as_on_one_machine(cluster, source, monkeypatch, suffix):
    monkeypatch.setattr(writing, "_ROW_GROUP_BYTES", 5000)
    assert undisturbed(source, suffix, scheduler=cluster.address) == undisturbed(source, suffix)


def test_workers_follow_the_options_and_the_tables_habits(cluster, tmp_path):
    rows = [["hero", "p2", "board"], ["[22, 33]", "QQ+", "[50, 0, 9, 13]"], ["AK", "22", ""]]
    source = write_csv(tmp_path / "spots.csv", rows)
    options = {"columns": {"p1": "hero"}, "add": "class,streets,hilo", "prefix": "new_"}
    found = undisturbed(source, ".csv", scheduler=cluster.address, **options)
    assert found == undisturbed(source, ".csv", **options) and b",no_pair," in found


def test_carried_columns_keep_their_types(cluster, tmp_path):
    spots = [{"p1": "AhKh", "p2": "QsQd", "id": 2**62 + 1}, {"p1": "AA", "p2": "KK", "id": None}]
    frame = pd.DataFrame(spots, ["b", "a"], dtype=object).astype({"id": "Int64"})
    frame.to_parquet(tmp_path / "in.parquet")
    for source in tmp_path / "in.parquet", write_rows(tmp_path / "in.jsonl", spots):
        run(source, output := tmp_path / "out.parquet", scheduler=cluster.address)
        assert pd.read_parquet(output)["id"].tolist() == [2**62 + 1, pd.NA]
        assert output.read_bytes() == undisturbed(source, ".parquet")


def test_the_chunks_in_flight_are_bounded(cluster, source, monkeypatch):
    sent, flying, submit = [], [], distributed.Client.submit
    monkeypatch.setattr(
        distributed.Client, "submit", lambda *a, **k: sent.append(None) or submit(*a, **k)
    )
    progress = lambda done: flying.append(len(sent) - len(flying))  # noqa: E731
    undisturbed(source, ".csv", scheduler=cluster.address, progress=progress)
    assert len(sent) > 12 and 4 <= max(flying) <= 6


def test_a_worker_of_another_release_is_refused(cluster, source, monkeypatch):
    monkeypatch.setattr("equity.batch.cluster.__version__", "99")
    with pytest.raises(equity.InputError, match=r"a worker has release .*, and needs 99"):
        undisturbed(source, ".csv", scheduler=cluster.address)


def test_a_worker_is_killed_in_mid_job(cluster, source):
    victim = cluster.workers[0]
    found = undisturbed(source, ".csv", scheduler=cluster.address, progress=after(3, victim.kill))
    assert victim.poll() is not None and found == undisturbed(source, ".csv")


def test_an_unreachable_scheduler_is_one_message_and_leaves_nothing(source, monkeypatch):
    monkeypatch.setattr(clusters, "_CONNECT_SECONDS", 0.3)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(equity.InputError, match=f"cannot reach a Dask scheduler at '{address}"):
            run(source, source.with_name("out.csv"), scheduler=address)
    assert list(source.parent.iterdir()) == [source]


def test_a_scheduler_that_dies_is_one_message_and_the_job_goes_on_locally(source, tmp_path_factory):
    folder, output = tmp_path_factory.mktemp("doomed"), source.with_name("out.csv")
    # The command, held after its fourth piece until its standard input closes.
    code = """import itertools, sys
from equity.batch import cluster
from equity.batch.writing.journal import Saved
from equity.cli import main
def add(self, piece, add=Saved.add, calls=itertools.count(1)):
    add(self, piece)
    if next(calls) == 4:
        print(flush=True)
        sys.stdin.read()
Saved.add, cluster._CONNECT_SECONDS = add, 5
sys.exit(main())"""
    with ExitStack() as stack:
        scheduler, address = start_scheduler(stack, folder)
        words = "batch", source, "-o", output, "--seed=1", "--trials=2000", "--scheduler", address
        job = start_python("-c", code, *words, stdin=subprocess.PIPE)
        stack.callback(job.kill)
        assert job.stderr.readline().startswith("Waiting for a worker")
        start_worker(stack, folder, address)
        job.stdout.readline()
        scheduler.kill()
        status, _, err = finish(job)
    assert status == 2 and err.count("\n") == 1, err
    assert f"lost the Dask scheduler at '{address}'" in err
    assert run(source, output).resumed > 0
    assert output.read_bytes() == undisturbed(source, ".csv")


def test_workers_get_a_saved_range_that_only_the_client_has(cluster, tmp_path, ranges_folder):
    assert main(["ranges", "save", "open", "QQ+,AKs:0.5"]) == 0
    source = write_csv(tmp_path / "spots.csv", [["p1", "p2"], *[["JhJd", "@open"]] * 9])
    summary = run(source, tmp_path / "out.csv", scheduler=cluster.address)
    assert summary.errors == 0
    assert (tmp_path / "out.csv").read_bytes() == undisturbed(source, ".csv")
