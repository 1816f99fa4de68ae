"""Race the solver against another: `python -m benchmarks.solver --peer COMMAND`.

The command reads one JSON object: the arguments of `equity.solve`, with `bets` by street, and
`runs`. It solves that many times, from the ranges' text to the EVs, and prints an object of
`seconds` for each run, `ev`, `exploitability` and `iterations`. Ours runs in the same way.
"""

import argparse
import json
import os
import shlex
import subprocess
import sys
import time
from collections.abc import Iterator
from typing import Any

from benchmarks.tables import print_table

_WIDE = {
    "oop": "TT-22,AJs-A2s,KJs-K2s,Q2s+,J4s+,T6s+,96s+,85s+,74s+,64s+,53s+,43s,AJo-A2o,K8o+,Q9o+,"
    "J9o+,T8o+,98o,87o",
    "ip": "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A4o+,K9o+,Q9o+,J9o+,T9o",
}
_NARROW = {
    "oop": "99+,ATs+,A5s:0.5,A4s:0.5,KJs+,QJs:0.6,JTs:0.4,AQo+,KQo:0.3",
    "ip": "JJ-55,AQs-A9s,KTs+,QTs+,JTs,T9s,98s:0.5,87s:0.5,AQo:0.7,AKo:0.25",
}
_THREE = ["33%", "75%", "150%"]
_RIVER = _WIDE | {"pot": 20, "stack": 90, "bets": {"river": _THREE}, "runs": 200}
_TURN = _WIDE | {"pot": 10, "stack": 95, "bets": {"turn": _THREE[:2], "river": _THREE}}
_FLOP = _NARROW | {"pot": 24, "stack": 88}
_FLOP["bets"] = {"flop": ["33%"], "turn": ["66%"], "river": ["66%"]}
_SMALL = _NARROW | {"pot": 36, "stack": 82, "bets": {"turn": ["50%"], "river": ["50%"]}}
SPOTS = {
    "River, wide": _RIVER | {"board": "Qs8d3c7h2d"},
    "Turn, wide": _TURN | {"board": "Qs8d3c7h"},
    "Flop, narrow": _FLOP | {"board": "Qs8d3c"},
    "Turn, wide, two suits, raked": _TURN | {"board": "KsTs6h2h", "rake": 0.05, "rake_cap": 3},
    "Flop, narrow, one suit": _FLOP | {"board": "Js7s2s"},
    "Turn, narrow, one size": _SMALL | {"board": "Jd3h7c2d", "runs": 10},
    "River, narrow, one size": _SMALL | {"board": "Jd3h7c2d9s", "runs": 200},
}
_OURS = [sys.executable, "-m", "benchmarks.solver", "--ours"]


def _be_the_command() -> None:
    import psutil

    import equity
    from equity.ranges import range as ranges
    from equity.ranges.two_card import TwoCardRange

    spot, seconds = json.load(sys.stdin), []
    equity.solve("AA", "KK", "2c3d4h7s", 1, 1)  # load the kernels
    idle = psutil.Process().memory_info().rss
    for _ in range(spot.pop("runs")):
        ranges._recent.cache_clear()  # the peer reads the text in every run
        TwoCardRange._read.cache_clear()
        started = time.perf_counter()
        found = equity.solve(**spot)
        seconds.append(time.perf_counter() - started)
        figures = {name: getattr(found, name) for name in ("ev", "exploitability", "iterations")}
        del found
    print(json.dumps(figures | {"seconds": seconds, "idle": idle}))


def _ask(command: list[str], spot: dict[str, Any], threads: int) -> dict[str, Any]:
    question = {"raises": ["3x"], "accuracy": 0.005, "runs": 3, "threads": threads} | spot
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(question).encode())
        process.stdin.close()
        found: dict[str, Any] = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if found["exploitability"] > question["accuracy"]:
        raise SystemExit(f"{command[0]} did not reach the accuracy on {spot['board']}")
    return found | {"seconds": min(found["seconds"]), "peak": peak}


def _time(found: dict[str, Any]) -> str:
    seconds = found["seconds"]
    time = f"{seconds:.3g} s" if seconds >= 1 else f"{1000 * seconds:.3g} ms"
    return f"{time} ({found['iterations']})"


def _cells(spot: dict[str, Any], peer: str | None) -> Iterator[str]:
    ours, two = _ask(_OURS, spot, 1), _ask(_OURS, spot, 2)
    yield from (_time(ours), f"{ours['seconds'] / two['seconds']:.2f}x")
    yield f"{(ours['peak'] - ours['idle']) / 1e6:z.0f} MB ({ours['peak'] / 1e6:.0f})"
    if peer:
        theirs = _ask(shlex.split(peer), spot, 1)
        allowed = 2 * spot["pot"] * (ours["exploitability"] + theirs["exploitability"])
        if max(abs(a - b) for a, b in zip(ours["ev"], theirs["ev"], strict=True)) > allowed:
            raise SystemExit(f"on {spot['board']} the EVs are {ours['ev']} and {theirs['ev']}")
        yield from (_time(theirs), f"{theirs['peak'] / 1e6:.0f} MB")
        yield f"{theirs['seconds'] / ours['seconds']:.1f}x"


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.solver", description=__doc__)
    parser.add_argument("words", nargs="*", help="run only the rows whose title has one of these")
    parser.add_argument("--peer", metavar="COMMAND")
    parser.add_argument("--ours", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.ours:
        return _be_the_command()
    _ask(_OURS, SPOTS["River, wide"], 1)  # compile
    words = [word.lower() for word in options.words] or [""]
    titles = [title for title in SPOTS if any(word in title.lower() for word in words)]
    columns = ["Tree", "Ours (iterations)", "On two threads", "Memory (with Python)"]
    columns += ["Peer (iterations)", "Its memory", "Ratio"] * bool(options.peer)
    print_table(columns, [[title, *_cells(SPOTS[title], options.peer)] for title in titles])
    from equity.bench.machine import machine  # late, as a child's peak starts from this size

    print(machine())


if __name__ == "__main__":
    main()
