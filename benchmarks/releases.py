"""Race the review against another release's: `python -m benchmarks.releases CHECKOUT PATH ...`.

CHECKOUT is a folder that holds the other release. The PATHs are real hands.
"""

import sys
import tempfile
from pathlib import Path

import equity
from benchmarks import sit_and_gos
from benchmarks.review import made_up_file, run_command
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import readable

ROOT = Path(__file__).parents[1]


def _race(title: str, other: Path, paths: list[Path], turns: int) -> list[str]:
    """The whole command, from a warm cache. The two take turns, and each keeps its best."""
    runs = [
        [run_command(["review", *paths], checkout) for checkout in (other, ROOT)]
        for _ in range(turns)
    ]
    (before, was), (after, now) = (min(own) for own in zip(*runs, strict=True))
    times = readable(before), readable(after), f"{before / after:.2f}x"
    return [title, *times, f"{was:.0f} MB", f"{now:.0f} MB"]


def main() -> None:
    other, *paths = (Path(name).resolve() for name in sys.argv[1:])
    rows = [
        _race(f"{len(equity.review_hands(paths).hands):,} real", other, paths, 4),
        _race("A night's 150", other, [ROOT / "examples" / "night.txt"], 10),
    ]
    with tempfile.TemporaryDirectory() as folder:
        games, texts = Path(folder, "games.txt"), list(sit_and_gos.deal(100))
        games.write_text("".join(texts))
        rows.append(_race("100 made-up sit-and-gos", other, [games], 3))
        games.write_text("".join(text for text in texts if " Hand #" in text))
        rows.append(_race("Those with no summaries", other, [games], 3))
        rows.append(_race("100,000 made up", other, [made_up_file(Path(folder), 100_000)], 2))
    print_table(["Hands", "The other", "Ours", "Ratio", "Its peak", "Our peak"], rows)
    print(machine())


if __name__ == "__main__":
    main()
