"""What a chunk of a batch job costs a Dask scheduler and its client."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import perf_counter, process_time

import psutil

import equity
from benchmarks.batch import write_spots
from benchmarks.processes import scratch
from benchmarks.run import Run
from benchmarks.tables import Table
from equity.bench.timing import readable


@contextmanager
def _start_cluster() -> Iterator[tuple[str, int]]:
    """A scheduler and one worker thread on loopback: the address, and the scheduler's process."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    shared = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    commands = ["scheduler", "--port", str(port)], ["worker", address, "--no-nanny", "--nthreads=1"]
    with ExitStack() as stack:
        started = []
        for words in commands:
            command = [sys.executable, "-m", "dask", *words, *shared]
            started.append(
                stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
            )
            stack.callback(started[-1].kill)
        yield address, started[0].pid


def _clocks(source: Path, scheduler: str | None, pid: int) -> tuple[int, float, float, float]:
    """A job's chunks, then its seconds: on the clock, of the scheduler's CPU, and of our own."""

    def now() -> list[float]:
        return [perf_counter(), sum(psutil.Process(pid).cpu_times()[:2]), process_time()]

    (output := source.with_name("ours.csv")).unlink(missing_ok=True)
    reports: list[float] = []
    before = now()
    equity.run_batch(source, output, threads=1, scheduler=scheduler, progress=reports.append)
    clock, theirs, ours = (end - start for start, end in zip(before, now(), strict=True))
    return len(reports) - 1, clock, theirs, ours


def _row(run: Run, title: str, source: Path, address: str, pid: int) -> list[str]:
    """The threads that each could feed are a chunk's work over the CPU time to pass it on."""
    runs = [[_clocks(source, at, pid) for at in (None, address)] for _ in range(run.size(2, 1))]
    (chunks, local, idle, _), (_, remote, busy, client) = (
        map(min, zip(*side, strict=True)) for side in zip(*runs, strict=True)
    )
    scheduler = max(busy - idle * remote / local, 0.01)  # it works when idle, too
    return [title, readable(local / chunks), *(f"{local / own:.0f}" for own in (scheduler, client))]


def table(run: Run) -> Table:
    count = run.size(1_000_000, 10_000)
    with scratch() as folder, _start_cluster() as (address, pid):
        ranges = folder / "ranges.csv"
        ranges.write_text("p1,p2,p3\n" + '"QQ+,AKs","22+,A2s+,KQo",random\n' * (count // 1000 + 1))
        works = {"Known hands": write_spots(folder / "spots.csv", count), "Three ranges": ranges}
        rows = [_row(run, *work, address, pid) for work in works.items()]
    return Table(["Rows", "A chunk", "Threads a scheduler feeds", "A client feeds"], rows)
