"""Print our speed beside the peers', on one thread each."""

import argparse
from collections.abc import Iterator
from importlib.util import find_spec

from benchmarks.grid import print_grid
from benchmarks.races import RACES, Race
from benchmarks.tables import print_table, with_progress
from equity.bench.machine import machine, on_one_core
from equity.bench.timing import best_times, ratio_text, readable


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
    yield from (readable(our_time), race.peer, readable(their_time))
    yield ratio_text(their_time / our_time)


@on_one_core()
def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "words", nargs="*", help="run only the rows whose title has one of these, or the `grid`"
    )
    parser.add_argument("--dead", type=int, default=0, help="dead cards in each spot of the grid")
    options = parser.parse_args()
    words = [word.lower() for word in options.words] or ["", "grid"]
    if races := [race for race in RACES if any(word in race.title.lower() for word in words)]:
        rows = ([race.title, *_cells(race)] for race in with_progress(races))
        print_table(["Work", "Ours", "Peer", "Its time", "Ratio"], rows)
    if "grid" in words and find_spec("pokerfast"):
        print_grid(options.dead)
    elif "grid" in words:
        print("The grid needs pokerfast, which is not installed.")
    print(machine())


if __name__ == "__main__":
    main()
