"""The database: an import beside another release's review, and a million made-up hands."""

import random
import re
from datetime import datetime, timedelta
from pathlib import Path

from benchmarks.made_up import deal
from benchmarks.processes import scratch, time_equity
from benchmarks.review import real_hands
from benchmarks.run import NIGHT, ROOT, Run
from benchmarks.tables import Table, megabytes, ratio
from equity.bench.timing import readable

_DIFFERENT, _SESSION, _SITTING, _NAMES = 20_000, 1_000, 50, 30_000
_TARGET = 5  # for an import's speed, to that of the release's review
_HEADER = re.compile(r"#\d+(:.* - )\d{4}/.*?( ET)")
_VIEWS = [
    "stats",
    *(
        f"stats --by {by}"
        for by in ("position", "stakes", "hand", "session", "day", "month", "player")
    ),
    "stats --player Player7",
    "stats --pool",
    "stats --by position --since {year}-01-01 --stakes NL100",
    "stats --opponent Player7",
    "stats --list three_bet",
]


def _write_sessions(run: Run, folder: Path, first: int, last: int, texts: list[str]) -> None:
    """A file for each day. The play repeats, under other ids, times and opponents' names."""
    for start in range(first, last, _SESSION):
        rng, hands = random.Random(start), []
        for number in range(start, start + _SESSION):
            if not number % _SITTING:
                names = rng.sample(range(run.size(_NAMES, 10)), 6)
            time = datetime(2025, 1, 1) + timedelta(number // _SESSION, 20 * (number % _SESSION))
            text = _HEADER.sub(
                rf"#{number}\g<1>{time:%Y/%m/%d %H:%M:%S}\2", texts[number % len(texts)]
            )
            for seat in range(1, 6):
                text = text.replace(f"Villain{seat}", f"Player{names[seat]}")
            hands.append(text)
        (folder / f"{start:07}.txt").write_text("".join(hands))


def a_million(run: Run) -> Table:
    tenth, rows, stored = run.size(100_000, _SESSION), [], 0
    texts = [text for text, _ in deal(run.size(_DIFFERENT, 100))]

    def add_row(title: str, seconds: float, peak: float) -> None:
        """Memory is sampled, so a quick command's peak would be too low."""
        rows.append([title, readable(seconds), megabytes(peak) if seconds > 3 else ""])

    def best(command: str) -> tuple[float, float]:
        words = command.format(year=run.size(2027, 2025)).split()
        return min(time_equity(*words, *db) for _ in range(run.size(2, 1)))

    with scratch() as folder:
        (histories := folder / "histories").mkdir()
        db = "--db", (file := folder / "hands.duckdb")
        time_equity("stats", NIGHT)  # compile
        for more in tenth, tenth * run.size(8, 1), tenth, _SESSION, 0:
            _write_sessions(run, histories, stored, stored + more, texts)
            add_row(
                f"Import {more:,}" + " more" * bool(stored), *time_equity("import", histories, *db)
            )
            stored += more
        add_row(f"`stats`, slowest of {len(_VIEWS)} views", *max(map(best, _VIEWS)))
        add_row("`stats --by player --json`", *best("stats --by player --json"))
        add_row("`review --hand`, once judged", *best(f"review --hand {run.size(900_000, 900)}"))
        return Table([f"A file of {megabytes(file.stat().st_size / 1e6)}", "Time", "Peak"], rows)


def against_release(run: Run) -> Table:
    """The commands take turns, and each keeps its best."""
    paths, times = real_hands(run), dict[str, list[float]]()
    for checkout in run.release, ROOT:
        time_equity("review", *paths, checkout=checkout)  # compile
    for _ in range(run.size(2, 1)):
        with scratch() as folder:
            db = "--db", folder / "hands.duckdb"
            for title, command, checkout in [
                ("Theirs", ["review", *paths], run.release),
                ("`import`", ["import", *paths, *db], ROOT),
                ("`import` again", ["import", *paths, *db], ROOT),
                ("`review`", ["review", *db], ROOT),
                ("`review` again", ["review", *db], ROOT),
            ]:
                times.setdefault(title, []).append(time_equity(*command, checkout=checkout)[0])
    theirs = min(times.pop("Theirs"))
    rows = [
        [
            title,
            readable(min(own)),
            ratio(theirs / min(own), _TARGET if title == "`import`" else None),
        ]
        for title, own in times.items()
    ]
    return Table(["Command", "Time", "Speed, to the release's review"], rows)
