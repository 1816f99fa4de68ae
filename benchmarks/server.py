"""`equity serve` under load: `python -m benchmarks.server [REQUESTS]`.

Eight clients send a seeded mix of requests, and each answer is compared with the library's. The
exit status is 1 for a wrong answer, a 5xx, anything in the server's log, or memory that grows.
"""

import json
import random
import statistics
import sys
import tempfile
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from time import perf_counter
from typing import Any, NamedTuple

import psutil

import equity
from benchmarks.tables import print_table
from equity.bench.machine import machine
from equity.bench.timing import readable
from evaluator.cards import NAMES
from tests.web import FORM, JSON, ROOT, Server, form, read

CLIENTS = 8
STAGES = 10
MAX_GROWTH = 1.1  # of the highest memory, from the first half of the run to the second
NIGHT = ROOT / "examples/night.txt"
MIX = {
    "Two hands": 20,
    "Two ranges, flop": 20,
    "Two ranges, preflop": 10,
    "Three ranges, sampled": 8,
    "Omaha": 5,
    "Study": 8,
    "Range text": 10,
    "Draw odds": 5,
    "With a warning": 5,
    "Bad input": 8,
    "Review of 150 hands": 1,
}


class Question(NamedTuple):
    kind: str
    path: str
    body: bytes
    status: int
    answer: dict[str, Any]  # the reply must have all of this


def _range(text: str) -> dict[str, Any]:
    hands = equity.Range.parse(text)
    return {"text": str(hands), "count": len(hands), "combos": hands.combos()}


_LIBRARY = {
    "calculate": lambda **spot: equity.calculate(**spot).to_dict(),
    "study": lambda **spot: equity.study_spot(**spot).to_dict(),
    "draw": lambda **draw: equity.draw_odds(**draw).to_dict(),
    "range": _range,
}


def _question(kind: str, rng: random.Random) -> Question:
    if kind.startswith("Review"):
        review = equity.review_hands(NIGHT).to_dict()
        body = form([(NIGHT.name, NIGHT.read_bytes())])
        return Question(kind, "/api/review", body, 200, review | {"hands": len(review["hands"])})
    cards = "".join(rng.sample(NAMES, 11))
    flop, ranges = cards[:6], [f"{rng.randint(50, 600) / 10}%" for _ in range(3)]
    route, arguments = {
        "Two hands": ("calculate", {"players": [cards[:4], cards[4:8]], "pot": 100, "call": 50}),
        "Two ranges, flop": ("calculate", {"players": ranges[:2], "board": flop}),
        "Two ranges, preflop": ("calculate", {"players": ranges[:2]}),
        "Three ranges, sampled": ("calculate", {"players": ranges, "seed": rng.getrandbits(53)}),
        "Omaha": ("calculate", {"players": [cards[:8], cards[8:16]], "game": "omaha"}),
        "Study": ("study", {"players": ranges[:2], "board": flop}),
        "Range text": ("range", {"text": ranges[0]}),
        "Draw odds": ("draw", {"desired": rng.randint(1, 20), "draw": rng.randint(1, 7)}),
        "With a warning": ("calculate", {"players": [f"QQ,QQ:{rng.random():.6f}", ranges[0]]}),
        "Bad input": ("calculate", {"players": [ranges[0], cards[:4]], "board": flop}),
    }[kind]
    try:
        status, answer = 200, json.loads(json.dumps(_LIBRARY[route](**arguments)))
    except equity.InputError as error:
        status, answer = 422, {"detail": str(error), "field": error.field}
    return Question(kind, f"/api/{route}", json.dumps(arguments).encode(), status, answer)


class Outcome(NamedTuple):
    kind: str
    seconds: float
    is_wrong: bool
    is_5xx: bool


def _client(server: Server, questions: list[Question]) -> list[Outcome]:
    outcomes = []
    with closing(server.connect()) as connection:
        for kind, path, body, status, answer in questions:
            start = perf_counter()
            connection.request("POST", path, body, FORM if path == "/api/review" else JSON)
            reply = read(connection)
            seconds = perf_counter() - start
            right = reply.status == status and answer.items() <= reply.json().items()
            outcomes.append(Outcome(kind, seconds, not right, reply.status >= 500))
    return outcomes


def _row(kind: str, crowded: list[Outcome], alone: list[Outcome]) -> list[str]:
    quiet, busy = (
        sorted(one.seconds for one in run if kind in (one.kind, "All")) for run in (alone, crowded)
    )
    times = statistics.median(quiet), statistics.median(busy), busy[len(busy) * 99 // 100]
    return [kind, f"{len(busy):,}", *map(readable, times)]


def main() -> int:
    count, rng = int(sys.argv[1]) if sys.argv[1:] else 2000, random.Random(0)
    warnings.simplefilter("ignore", equity.RangeWarning)
    few = [_question(kind, rng) for kind in list(MIX) * 9]
    mix = [_question(kind, rng) for kind in rng.choices(list(MIX), list(MIX.values()), k=count)]
    crowded: list[Outcome] = []
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        process = psutil.Process(server.when_ready().process.pid)
        alone = _client(server, few)  # which also loads what each kind needs
        memory, start = [process.memory_info().rss], perf_counter()
        with ThreadPoolExecutor(CLIENTS) as pool:
            for stage in range(STAGES):
                shares = [mix[stage::STAGES][client::CLIENTS] for client in range(CLIENTS)]
                for outcomes in pool.map(_client, [server] * CLIENTS, shares):
                    crowded += outcomes
                memory.append(process.memory_info().rss)
        seconds, log = perf_counter() - start, server.log()
    kinds = [kind for kind in MIX if any(one.kind == kind for one in crowded)]
    print_table(
        ["Request", "Count", "Median alone", f"Median, {CLIENTS} clients", "99th percentile"],
        [_row(kind, crowded, alone) for kind in [*kinds, "All"]],
    )
    wrong = sum(one.is_wrong for one in alone + crowded)
    failed = sum(one.is_5xx for one in alone + crowded)
    print(f"{count:,} requests in {readable(seconds)}: {wrong} wrong answers, {failed} 5xx")
    print("Resident MB at the start and after each tenth:", *(size // 10**6 for size in memory))
    print(log + machine())
    grew = max(memory[STAGES // 2 + 1 :]) > MAX_GROWTH * max(memory[: STAGES // 2 + 1])
    return int(bool(wrong or failed or log or grew))


if __name__ == "__main__":
    sys.exit(main())
