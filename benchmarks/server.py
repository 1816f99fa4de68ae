"""`equity serve` under load.

Eight clients send a seeded mix of requests, and each answer is compared with the library's. A wrong
answer, or anything in the server's log, fails the benchmark.
"""

import json
import random
import statistics
import warnings
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from time import perf_counter
from typing import Any, NamedTuple

import psutil

import equity
from benchmarks.processes import scratch
from benchmarks.run import NIGHT, Run
from benchmarks.tables import Table, megabytes, ratio
from equity.bench.timing import readable
from evaluator.cards import NAMES
from tests.web import FORM, JSON, Server, form, read

CLIENTS = 8
STAGES = 10
MAX_GROWTH = 1.1  # of the highest memory, from the first half of the run to the second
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


def _client(server: Server, questions: list[Question]) -> list[float]:
    times = []
    with closing(server.connect()) as connection:
        for kind, path, body, status, answer in questions:
            start = perf_counter()
            connection.request("POST", path, body, FORM if path == "/api/review" else JSON)
            reply = read(connection)
            times.append(perf_counter() - start)
            if reply.status != status or not answer.items() <= reply.json().items():
                raise SystemExit(f"{kind}: a wrong answer, {reply.status}, to {body[:200]!r}")
    return times


def table(run: Run) -> Table:
    count, rng, times = run.size(2000, 80), random.Random(0), list[float]()
    warnings.simplefilter("ignore", equity.RangeWarning)
    few = [_question(kind, rng) for kind in list(MIX) * run.size(9, 1)]
    mix = [_question(kind, rng) for kind in rng.choices(list(MIX), list(MIX.values()), k=count)]
    with scratch() as folder, Server(folder) as server:
        process = psutil.Process(server.when_ready().process.pid)
        _client(server, few)  # to load what each kind needs
        memory = [process.memory_info().rss / 1e6]
        with ThreadPoolExecutor(CLIENTS) as pool:
            for stage in range(STAGES):
                shares = [mix[stage::STAGES][client::CLIENTS] for client in range(CLIENTS)]
                for more in pool.map(_client, [server] * CLIENTS, shares):
                    times += more
                memory.append(process.memory_info().rss / 1e6)
        if log := server.log():
            raise SystemExit(log)
    waits = map(readable, (statistics.median(times), sorted(times)[count * 99 // 100]))
    growth = max(memory[STAGES // 2 + 1 :]) / max(memory[: STAGES // 2 + 1])
    return Table(
        ["Requests", "Median", "99th percentile", "Memory", "Its growth"],
        [[f"{count:,}", *waits, megabytes(memory[-1]), ratio(growth, most=MAX_GROWTH)]],
    )
