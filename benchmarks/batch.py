"""Speed, memory and scaling of `equity batch`: `python -m benchmarks.batch`. Linux only.

Files go to the temporary folder, which needs 200 bytes a row: 2.5 GB in all.
"""

import argparse
import csv
import random
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter, process_time

import equity
from benchmarks.races import A
from benchmarks.startup import measure
from benchmarks.tables import print_table
from equity.bench.machine import machine, on_one_core
from equity.bench.timing import readable
from evaluator.cards import NAMES

_ROUNDS = 5


def _write_spots(path: Path, rows: int, against: str = "") -> Path:
    sample = random.Random(1).sample
    with path.open("w") as file:
        file.write("id,p1,p2,board\n")
        for row in range(rows):
            cards = "".join(sample(NAMES, 7))
            second = f'"{against}"' if against else cards[4:8]
            file.write(f"{row},{cards[:4]},{second},{cards[8:]}\n")
    return path


def _command(spots: Path, threads: int = 1) -> tuple[float, float]:
    """The seconds and peak megabytes of a whole process."""
    (output := spots.with_name("ours.csv")).unlink(missing_ok=True)
    arguments = ["-m", "equity", "batch", str(spots), "-o", str(output), "--threads", str(threads)]
    return measure(arguments, str(spots.parent))


def _compare(ours: Path, theirs: Path) -> None:
    with ours.open() as left, theirs.open() as right:
        for row, other in zip(csv.DictReader(left), csv.DictReader(right), strict=True):
            for name, cell in other.items():
                if row[name] != cell and abs(float(row[name]) - float(cell)) > 1e-9:
                    raise SystemExit(f"the loop gives another {name}: {row} {other}")
    theirs.unlink()


def _race(spots: Path, rows: int) -> None:
    theirs = spots.with_name("theirs.csv")
    loop = ["-m", "benchmarks.batch_loop", str(spots), str(theirs)]
    with on_one_core():
        runs = [(_command(spots)[0], measure(loop, str(spots.parent))[0]) for _ in range(2)]
    _compare(spots.with_name("ours.csv"), theirs)
    our_time, their_time = map(min, zip(*runs, strict=True))
    times = readable(our_time), readable(their_time), f"{their_time / our_time:.1f}x"
    print_table(["Rows", "Ours", "Loop over xiapl", "Ratio"], [[f"{rows:,}", *times]])


def _against_ranges(spots: Path, rows: int) -> None:
    """Whole processes on one core: a hand against a range, on a flop."""
    table, source, theirs = [], spots.with_name("ranges.csv"), spots.with_name("theirs.csv")
    for title, text in ("QQ+,AK", "QQ+,AK"), ("A", A):
        _command(_write_spots(source, 10, text))  # fills the compile cache
        _write_spots(source, rows, text)
        with on_one_core():
            our_time, peak = _command(source)
            their_time, _ = measure(["-m", "benchmarks.range_loop", str(source), str(theirs)], "")
        _compare(spots.with_name("ours.csv"), theirs)
        times = readable(our_time), readable(their_time), f"{their_time / our_time:.1f}x"
        table.append([f"{rows:,} against {title}", *times, f"{peak:.0f} MB"])
    print_table(["Rows", "Ours", "Loop over OMPEval", "Ratio", "Our peak"], table)


def _growth(spots: Path, rows: int) -> None:
    table = []
    large = _write_spots(spots.with_name("large.csv"), 10 * rows)
    for threads in 1, 2:
        (short, low), (long, high) = _command(spots, threads), _command(large, threads)
        times = readable(short), readable(long), f"{long / short:.1f}x"
        table.append([str(threads), *times, f"{low:.0f} MB", f"{high:.0f} MB"])
    large.unlink()
    sizes = f"{rows:,} rows", f"{10 * rows:,} rows"
    print_table(["Threads", *sizes, "Ratio", *(f"Peak, {size}" for size in sizes)], table)


def _seconds(call: Callable[[], object]) -> float:
    start = perf_counter()
    call()
    return perf_counter() - start


def _threads(spots: Path, rows: int) -> None:
    from benchmarks.threads import parallel_kernel

    kernel = parallel_kernel(rows // 10_000 + 2)

    def job(threads: int) -> None:
        equity.run_batch(spots, spots.with_name("ours.csv"), threads=threads)

    works = {"The kernel alone": kernel, "`run_batch`, CSV to CSV": job}
    works["The command, with its start-up"] = partial(_command, spots)
    times = {(title, threads): float("inf") for title in works for threads in (1, 2)}
    for _ in range(_ROUNDS):
        for title, threads in times:
            seconds = _seconds(partial(works[title], threads))
            times[title, threads] = min(times[title, threads], seconds)
            spots.with_name("ours.csv").unlink(missing_ok=True)
    gains = {title: times[title, 1] / times[title, 2] for title in works}
    print_table(
        ["Work", "One thread", "Two", "Speed-up", "Of the kernel's"],
        (
            [
                title,
                *(readable(times[title, threads]) for threads in (1, 2)),
                f"{gain:.2f}x",
                f"{gain / gains['The kernel alone']:.0%}",
            ]
            for title, gain in gains.items()
        ),
    )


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
    import psutil

    def now() -> list[float]:
        return [perf_counter(), sum(psutil.Process(pid).cpu_times()[:2]), process_time()]

    (output := source.with_name("ours.csv")).unlink(missing_ok=True)
    reports: list[float] = []
    before = now()
    equity.run_batch(source, output, threads=1, scheduler=scheduler, progress=reports.append)
    clock, theirs, ours = (end - start for start, end in zip(before, now(), strict=True))
    return len(reports) - 1, clock, theirs, ours


def _cluster(spots: Path, rows: int) -> None:
    from unittest.mock import patch

    from equity.batch import solver

    ranges = spots.with_name("ranges.csv")
    ranges.write_text("p1,p2,p3\n" + '"QQ+,AKs","22+,A2s+,KQo",random\n' * (rows // 1000 + 1))
    works = [
        ("One row a chunk", _write_spots(spots.with_name("few.csv"), 500), 1),
        ("Known hands", spots, solver._CHUNK_ROWS),
        ("Three ranges", ranges, solver._CHUNK_ROWS),
    ]
    table = []
    with _start_cluster() as (address, pid):
        for title, source, most in works:
            with patch.object(solver, "_CHUNK_ROWS", most):
                runs = [[_clocks(source, at, pid) for at in (None, address)] for _ in range(3)]
            (chunks, local, idle, _), (_, remote, busy, client) = (
                map(min, zip(*side, strict=True)) for side in zip(*runs, strict=True)
            )
            scheduler = max(busy - idle * remote / local, 0.01)  # it works when idle, too
            each = [local, remote - local, scheduler, client]
            threads = [f"{local / seconds:.0f}" for seconds in (scheduler, client)]
            table.append(
                [title, *(f"{1e3 * seconds / chunks:.1f} ms" for seconds in each), *threads]
            )
    titles = ["Per chunk", "Local", "More on a cluster", "Scheduler's CPU", "Client's CPU"]
    print_table([*titles, "Threads a scheduler feeds", "A client feeds"], table)
    print("The threads are an estimate: a chunk's work over the CPU time spent to pass it on.")


def main() -> None:
    # The first three measure child processes, whose peak memory starts from this one's size.
    parts = {
        "race": _race,
        "ranges": _against_ranges,
        "growth": _growth,
        "threads": _threads,
        "cluster": _cluster,
    }
    parser = argparse.ArgumentParser(prog="python -m benchmarks.batch", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    parser.add_argument("--rows", type=int, default=1_000_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        _command(_write_spots(Path(folder, "spots.csv"), 10))  # fills the compile cache
        spots = _write_spots(Path(folder, "spots.csv"), options.rows)
        for name, part in parts.items():
            if name in options.only:
                part(spots, options.rows)
    print(machine())


if __name__ == "__main__":
    main()
