"""Race the solver against another, and time it on two threads.

A peer's command reads one JSON object: the arguments of `equity.solve`, with `bets` by street, and
`runs`. It solves that many times, from the ranges' text to the EVs, and prints an object of
`seconds` for each run, `ev`, `exploitability` and `iterations`. Ours runs in the same way.
"""

import json
import os
import shlex
import subprocess
import sys
import time
from typing import Any

from benchmarks.run import Run
from benchmarks.tables import Table, megabytes, ratio, with_target
from equity.bench.timing import readable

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
    "Wide river": _RIVER | {"board": "Qs8d3c7h2d"},
    "Wide turn": _TURN | {"board": "Qs8d3c7h"},
    "Narrow flop": _FLOP | {"board": "Qs8d3c"},
    "Wide turn, raked": _TURN | {"board": "KsTs6h2h", "rake": 0.05, "rake_cap": 3},
    "Narrow flop, monotone": _FLOP | {"board": "Js7s2s"},
    "Narrow turn": _SMALL | {"board": "Jd3h7c2d", "runs": 10},
    "Narrow river": _SMALL | {"board": "Jd3h7c2d9s", "runs": 200},
}
_OURS = [sys.executable, "-m", "benchmarks.solver"]
_TARGETS = {"Wide river": 2, "Wide turn": 2.5, "Narrow flop": 2.5}
_TWO_THREADS = 1.7  # the target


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


def _ask(run: Run, command: list[str], spot: dict[str, Any], threads: int = 1) -> dict[str, Any]:
    question = {"raises": ["3x"], "accuracy": 0.005, "runs": 2, "threads": threads} | spot
    question |= run.size({}, {"accuracy": 0.04, "runs": 1})
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(json.dumps(question).encode())
        process.stdin.close()
        found: dict[str, Any] = json.load(process.stdout)
        peak = os.wait4(process.pid, 0)[2].ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    if found["exploitability"] > question["accuracy"]:
        raise SystemExit(f"{command[0]} did not reach the accuracy on {spot['board']}")
    return found | {"seconds": min(found["seconds"]), "peak": peak}


def _trees(run: Run) -> dict[str, dict[str, Any]]:
    _ask(run, _OURS, SPOTS["Wide river"])  # compile
    return {title: spot for title, spot in SPOTS.items() if run.wants(title)}


def _race(run: Run, title: str, spot: dict[str, Any]) -> list[str]:
    assert run.peer
    ours, theirs = _ask(run, _OURS, spot), _ask(run, shlex.split(run.peer), spot)
    allowed = 2 * spot["pot"] * (ours["exploitability"] + theirs["exploitability"])
    if max(abs(a - b) for a, b in zip(ours["ev"], theirs["ev"], strict=True)) > allowed:
        raise SystemExit(f"on {spot['board']} the EVs are {ours['ev']} and {theirs['ev']}")
    print(f"{title}: {ours['iterations']} iterations, the peer {theirs['iterations']}", flush=True)
    added, whole, peak = (
        megabytes(size / 1e6)
        for size in (ours["peak"] - ours["idle"], ours["peak"], theirs["peak"])
    )
    if title == "Narrow flop":
        whole = with_target(whole, "the peer's", ours["peak"] <= theirs["peak"])
    lead = ratio(theirs["seconds"] / ours["seconds"], _TARGETS.get(title))
    return [title, readable(ours["seconds"]), lead, added, whole, peak]


def race(run: Run) -> Table:
    titles = ["Tree", "Ours", "Ratio", "Memory", "With Python", "The peer's"]
    return Table(titles, [_race(run, *tree) for tree in _trees(run).items()])


def threads(run: Run) -> Table:
    rows = []
    for title, spot in _trees(run).items():
        if "river" not in title:  # a river uses one thread
            one, two = (_ask(run, _OURS, spot, count)["seconds"] for count in (1, 2))
            rows.append([title, ratio(one / two, _TWO_THREADS)])
    return Table(["Tree", "Speed on two threads"], rows)


if __name__ == "__main__":
    _be_the_command()
