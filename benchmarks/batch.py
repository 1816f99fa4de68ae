"""Speed, memory and scaling of `equity batch`, as whole processes from CSV to CSV.

Files go to the temporary folder, which needs 2.5 GB.
"""

import csv
import random
from pathlib import Path

from benchmarks.processes import scratch, time_python
from benchmarks.run import Run
from benchmarks.spots import A, named
from benchmarks.tables import Table, megabytes, ratio
from equity.bench.machine import on_one_core
from equity.bench.timing import readable
from evaluator.cards import NAMES


def write_spots(path: Path, rows: int, against: str = "") -> Path:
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
    return time_python("-m", "equity", "batch", spots, "-o", output, "--threads", threads)


def _compare(ours: Path, theirs: Path) -> None:
    with ours.open() as left, theirs.open() as right:
        for row, other in zip(csv.DictReader(left), csv.DictReader(right), strict=True):
            for name, cell in other.items():
                if row[name] != cell and abs(float(row[name]) - float(cell)) > 1e-9:
                    raise SystemExit(f"the loop gives another {name}: {row} {other}")
    theirs.unlink()


@on_one_core()
def _race(folder: Path, rows: int, against: str) -> list[str]:
    spots, theirs = folder / "spots.csv", folder / "theirs.csv"
    peer, loop = ("OMPEval", "range_loop") if against else ("xiapl", "batch_loop")
    _command(write_spots(spots, 10, against))  # compile
    our_time, _ = _command(write_spots(spots, rows, against))
    their_time, _ = time_python("-m", f"benchmarks.{loop}", spots, theirs)
    _compare(folder / "ours.csv", theirs)
    title = f"{rows:,} against {named([against]) or 'hands'}"
    return [title, peer, readable(our_time), ratio(their_time / our_time)]


def against_loops(run: Run) -> Table:
    jobs = (1_000_000, ""), (100_000, "QQ+,AK"), (100_000, A)
    with scratch() as folder:
        rows = [_race(folder, run.size(count, 100), against) for count, against in jobs]
    return Table(["Rows", "Peer", "Ours", "Ratio"], rows)


def scaling(run: Run) -> Table:
    few, rows = run.size(1_000_000, 1_000), []
    with scratch() as folder:
        _command(write_spots(folder / "spots.csv", 10))  # compile
        for count, turns in (few, run.size(3, 1)), (10 * few, 1):
            spots = write_spots(folder / "spots.csv", count)
            runs = [[_command(spots, threads) for threads in (1, 2)] for _ in range(turns)]
            (one, low), (two, high) = map(min, zip(*runs, strict=True))
            rows.append([f"{count:,}", readable(one), ratio(one / two), megabytes(max(low, high))])
    return Table(["Rows", "One thread", "Speed on two", "Peak"], rows)
