"""Time the database: `python -m benchmarks.database [CHECKOUT PATH ...]`. Linux only.

CHECKOUT holds another release, whose review of the PATHs is raced against our import of them.
With no arguments it imports a million made-up hands, and asks for each view of their statistics.
"""

import random
import re
import sys
import tempfile
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.made_up import deal
from benchmarks.review import run_command
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import readable

_DIFFERENT, _SESSION, _SITTING, _NAMES = 20_000, 1_000, 50, 30_000
_HEADER = re.compile(r"#\d+(:.* - )\d{4}/.*?( ET)")
_VIEWS = [
    "stats",
    *(
        f"stats --by {by}"
        for by in ("position", "stakes", "hand", "session", "day", "month", "player")
    ),
    "stats --player Player7",
    "stats --pool",
    "stats --by position --since 2027-01-01 --stakes NL100",
    "stats --opponent Player7",
    "stats --list three_bet",
    "stats --by player --json",
    "review --hand 900000",
]


def _write_sessions(folder: Path, first: int, last: int, texts: list[str]) -> None:
    """A file for each day. The play repeats, under other ids, times and opponents' names."""
    for start in range(first, last, _SESSION):
        rng, hands = random.Random(start), []
        for number in range(start, start + _SESSION):
            if not number % _SITTING:
                names = rng.sample(range(_NAMES), 6)
            time = datetime(2025, 1, 1) + timedelta(number // _SESSION, 20 * (number % _SESSION))
            text = _HEADER.sub(
                rf"#{number}\g<1>{time:%Y/%m/%d %H:%M:%S}\2", texts[number % len(texts)]
            )
            for seat in range(1, 6):
                text = text.replace(f"Villain{seat}", f"Player{names[seat]}")
            hands.append(text)
        (folder / f"{start:07}.txt").write_text("".join(hands))


def _a_million(folder: Path) -> None:
    texts, db = [text for text, _ in deal(_DIFFERENT)], ["--db", folder / "hands.duckdb"]
    (histories := folder / "histories").mkdir()
    rows, first = [], 0
    run_command(["stats", Path(__file__).parents[1] / "examples" / "night.txt"])  # to compile
    for last in 100_000, 900_000, 1_000_000, 1_001_000, 1_001_000:
        _write_sessions(histories, first, last, texts)
        seconds, peak = run_command(["import", histories, *db])
        each = readable(seconds / (last - first)) if last > first else ""
        rows.append([f"{first:,}", f"{last - first:,}", readable(seconds), each, f"{peak:.0f} MB"])
        first = last
    print_table(["Stored", "Added", "Time", "For each", "Peak"], rows)
    print(f"The file has {(folder / 'hands.duckdb').stat().st_size / 1e6:.0f} MB.\n")
    times = [min(run_command([*view.split(), *db])[0] for _ in range(3)) for view in _VIEWS]
    print_table(
        ["Command", "Time"],
        [[view, readable(one)] for view, one in zip(_VIEWS, times, strict=True)],
    )


def _race(other: Path, paths: list[Path], folder: Path) -> None:
    """Whole commands, from a warm cache. They take turns, and each keeps its best."""
    times: dict[str, list[float]] = {}
    for turn in range(4):
        db = ["--db", folder / f"{turn}.duckdb"]
        for title, command, checkout in [
            ("The other's review", ["review", *paths], other),
            ("Import", ["import", *paths, *db], None),
            ("Import again", ["import", *paths, *db], None),
            ("Review, judging", ["review", *db], None),
            ("Review again", ["review", *db], None),
        ]:
            times.setdefault(title, []).append(run_command(command, checkout)[0])
    best = {title: min(own) for title, own in times.items()}
    theirs = best["The other's review"]
    rows = [[title, readable(one), f"{theirs / one:.1f}x"] for title, one in best.items()]
    print_table(["Command", "Time", "Speed"], rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        if sys.argv[1:]:
            other, *paths = (Path(name).resolve() for name in sys.argv[1:])
            _race(other, paths, Path(folder))
        else:
            _a_million(Path(folder))
    print(machine())


if __name__ == "__main__":
    main()
