"""Time and memory of `equity review`: alone, beside pokerkit, and beside another release."""

import io
import re
from contextlib import redirect_stderr, suppress
from pathlib import Path

import equity
from benchmarks import sit_and_gos
from benchmarks.made_up import deal
from benchmarks.processes import scratch, time_equity
from benchmarks.run import NIGHT, POKERSTARS, POOLS, ROOT, Run
from benchmarks.tables import Table, megabytes, ratio
from equity.bench.machine import on_one_core
from equity.bench.timing import best_times, readable


def _made_up_file(folder: Path, count: int) -> Path:
    with (history := folder / f"{count}.txt").open("w") as file:
        file.writelines(text for text, _ in deal(count))
    return history


def whole_command(run: Run) -> Table:
    """The report is the slowest form, so it alone is also timed on many hands."""
    few, many = run.size((10_000, 100_000), (100, 200))
    with scratch() as folder:
        histories = {count: _made_up_file(folder, count) for count in (few, many)}
        html, rows = ["--html", str(folder / "report.html")], []
        time_equity("review", histories[few], *html)  # compile
        for count, flags in (few, []), (few, ["--json"]), (few, html), (many, html):
            seconds, peak = time_equity("review", histories[count], *flags)
            title = f"{count:,}" + "".join(f", `{flag}`" for flag in flags[:1])
            rows.append([title, readable(seconds), megabytes(peak)])
    return Table(["Made-up hands", "Time", "Peak"], rows)


def _pokerkit(text: str) -> int:
    from pokerkit import HandHistory

    with redirect_stderr(io.StringIO()), suppress(Exception):
        return len(list(HandHistory.from_pokerstars(text + "\n\n\n")))
    return 0


def _race_pokerkit(run: Run, title: str, hands: list[str], file: Path) -> list[str]:
    """Our whole review, equities included, against pokerkit's parser alone."""
    both = []
    for hand in dict.fromkeys(hands):
        file.write_text(hand, encoding="utf-8")
        both += [hand] * (len(equity.review_hands(file).hands) == _pokerkit(hand) == 1)
    text = "\n\n\n\n".join(both)
    file.write_text(text, encoding="utf-8")
    (ours, review), (theirs, count) = best_times(
        lambda: equity.review_hands(file), lambda: _pokerkit(text), seconds=run.seconds(3)
    )
    assert len(review.hands) + review.duplicates == count
    return [f"{count:,} {title}", readable(ours / count), ratio(theirs / ours)]


@on_one_core()
def against_pokerkit(run: Run) -> Table:
    files = sorted(run.real(POKERSTARS).iterdir())[: run.size(None, 20)]
    text = "\n".join(file.read_text("utf-8-sig", "replace") for file in files)
    sets = {
        "made up": [text.strip() for text, _ in deal(run.size(500, 20))],
        "real": [hand.strip() for hand in re.split("(?m)^(?=PokerStars )", text) if hand],
    }
    with scratch() as folder:
        rows = [_race_pokerkit(run, *own, folder / "race.txt") for own in sets.items()]
    return Table(["PokerStars hands", "Ours, each", "Speed, to pokerkit's"], rows)


def real_hands(run: Run) -> list[Path]:
    return [run.real(name) for name in run.size(POOLS, (POKERSTARS,))]


def _race_release(run: Run, title: str, paths: list[Path], turns: int) -> list[str]:
    """The two take turns, and each keeps its best."""
    runs = [
        [time_equity("review", *paths, checkout=checkout) for checkout in (run.release, ROOT)]
        for _ in range(run.size(turns, 1))
    ]
    (before, was), (after, now) = (min(own) for own in zip(*runs, strict=True))
    return [title, readable(after), ratio(before / after), ratio(now / was) if was else ""]


def against_release(run: Run) -> Table:
    paths, games, many = real_hands(run), run.size(100, 2), run.size(100_000, 200)
    with scratch() as folder:
        (tournaments := folder / "games.txt").write_text("".join(sit_and_gos.deal(games)))
        time_equity("review", *paths, tournaments, checkout=run.release)  # compile
        count = len(equity.review_hands(paths).hands)
        races = [
            (f"{count:,} real", paths, 2),
            ("A night's 150", [NIGHT], 5),
            (f"{games} made-up sit-and-gos", [tournaments], 2),
            (f"{many:,} made up", [_made_up_file(folder, many)], 1),
        ]
        rows = [_race_release(run, *race) for race in races]
    return Table(["Hands", "Time", "Speed, to the release's", "Peak, to its"], rows)
