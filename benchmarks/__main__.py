"""Print our speed beside the peers', on one thread each."""

import argparse
from collections.abc import Iterator

from rich.console import Console
from rich.progress import track

from benchmarks.races import RACES, Race
from benchmarks.timing import best_times, machine, print_table, readable


def _cells(race: Race) -> Iterator[str]:
    ours = race.ours()
    ours()  # compile
    try:
        theirs = race.theirs()
    except ImportError:
        yield from (readable(best_times(ours)[0][0]), race.peer, "not installed", "")
        return
    (our_time, our_answer), (their_time, their_answer) = best_times(ours, theirs)
    if not race.agree(our_answer, their_answer):
        raise SystemExit(f"{race.title}: {race.peer} gives another answer")
    ratio = their_time / our_time
    yield from (readable(our_time), race.peer, readable(their_time))
    yield f"{ratio:,.{0 if ratio >= 20 else 1}f}x"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose title has one of these")
    words = parser.parse_args().words or [""]
    races = [race for race in RACES if any(word.lower() in race.title.lower() for word in words)]
    shown = track(races, "Racing", console=Console(stderr=True), transient=True, auto_refresh=False)
    print_table(
        ["Work", "Ours", "Peer", "Its time", "Ratio", "Targets"],
        (
            [race.title, *_cells(race), ", ".join(f"{t:,g}x" for t in race.targets)]
            for race in shown
        ),
    )
    print(machine())


if __name__ == "__main__":
    main()
