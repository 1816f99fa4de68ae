"""Time and memory of `equity review`: `python -m benchmarks.review [FOLDER]`. Linux only.

The race against pokerkit uses made-up hands, and also the PokerStars files in FOLDER if given.
"""

import io
import os
import re
import shlex
import sys
import tempfile
from contextlib import redirect_stderr, suppress
from pathlib import Path
from select import select
from subprocess import DEVNULL
from time import perf_counter

import psutil

import equity
from benchmarks.made_up import deal
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import best_times, readable


def made_up_file(folder: Path, count: int) -> Path:
    with (history := folder / f"{count}.txt").open("w") as file:
        file.writelines(text for text, _ in deal(count))
    return history


def run_command(arguments: list[object], checkout: Path | None = None) -> tuple[float, float]:
    """The command's seconds, and the peak megabytes of all its processes together.

    A page that several processes share counts once.
    """
    command, peak = [sys.executable, "-m", "equity", *map(str, arguments)], 0
    start = perf_counter()
    process = psutil.Popen(command, cwd=checkout, stdout=DEVNULL, stderr=DEVNULL)
    ended = os.pidfd_open(process.pid)
    while not select([ended], [], [], 0.25)[0]:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(one.memory_full_info().pss for one in family))
    os.close(ended)
    if process.wait():
        raise SystemExit(f"{shlex.join(command)} failed")
    return perf_counter() - start, peak / 1e6


def _whole_command(folder: Path) -> None:
    rows = []
    for count in 10_000, 100_000:
        equity.review_hands(history := made_up_file(folder, count))  # which compiles what it needs
        for flags in [], ["--json"], ["--html", folder / "report.html"]:
            seconds, peak = run_command(["review", history, *flags])
            rows.append([f"{count:,}", "".join(flags[:1]), readable(seconds), f"{peak:.0f} MB"])
    print_table(["Hands", "Flag", "Time", "Peak"], rows)


def _pokerkit(text: str) -> int:
    from pokerkit import HandHistory

    with redirect_stderr(io.StringIO()), suppress(Exception):
        return len(list(HandHistory.from_pokerstars(text + "\n\n\n")))
    return 0


def _race(title: str, hands: list[str], file: Path) -> list[str]:
    """Our whole review, equities included, against pokerkit's parser alone."""
    both = []
    for hand in dict.fromkeys(hands):
        file.write_text(hand, encoding="utf-8")
        both += [hand] * (len(equity.review_hands(file).hands) == _pokerkit(hand) == 1)
    text = "\n\n\n\n".join(both)
    file.write_text(text, encoding="utf-8")
    (ours, review), (theirs, count) = best_times(
        lambda: equity.review_hands(file), lambda: _pokerkit(text)
    )
    assert len(review.hands) + review.duplicates == count
    each = [readable(seconds / count) for seconds in (ours, theirs)]
    return [title, f"{count:,}", *each, f"{theirs / ours:.1f}x"]


def main() -> None:
    sets = {"Made up": [text.strip() for text, _ in deal(500)]}
    for name in sys.argv[1:]:
        files = sorted(Path(name).iterdir())
        text = "\n".join(file.read_text("utf-8-sig", "replace") for file in files)
        sets["Real"] = [hand.strip() for hand in re.split("(?m)^(?=PokerStars )", text) if hand]
    with tempfile.TemporaryDirectory() as folder:
        _whole_command(Path(folder))
        rows = [_race(title, hands, Path(folder, "race.txt")) for title, hands in sets.items()]
    print_table(["Hands", "Both read", "Our review, each", "pokerkit, each", "Ratio"], rows)
    print(machine())


if __name__ == "__main__":
    main()
