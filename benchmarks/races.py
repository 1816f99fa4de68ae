"""The races: one question each, put to us and to a peer through their public Python APIs.

A runner gets ready, then returns the call to time, which gives the answer as a list of numbers.
A row of a table may have several races, and then shows the one in which we do worst.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

import numpy as np

import equity
import evaluator
from benchmarks import peers
from benchmarks.processes import with_avx2
from benchmarks.run import Run
from benchmarks.spots import FLOP, A, B, C, D, named
from benchmarks.tables import Table, ratio
from equity.bench.hands import random_hands
from equity.bench.libraries import PEERS, ours
from equity.bench.machine import on_one_core
from equity.bench.timing import Call, best_times, readable

FLOPS = FLOP, "Jh9h6s", "Th9h8h", "8h8s7d", "7h7s2h", "QsQhQd"  # each pattern of suits and pairs
ERROR = 0.00005
DEALS = 2_000_000
MANY = 1_000_000
FEW = 20_000
_SECONDS = 1  # for each side of a race


@dataclass(frozen=True)
class Race:
    title: str
    ours: Callable[[], Call]
    peer: str
    theirs: Callable[[], Call]
    tolerance: float = 1e-9

    def agree(self, ours: Any, theirs: Any) -> bool:
        return bool(np.allclose(ours, theirs, rtol=0, atol=self.tolerance))


_hands = cache(random_hands)


def _calculate(players: list[str], **options: Any) -> Call:
    return lambda: [
        player.equity for player in equity.calculate(players, threads=1, **options).players
    ]


_PEER_NAMES = {
    peers.pokerfast: "OMPEval",
    peers.xiapl_hands: "xiapl",
    peers.xiapl_ranges: "xiapl",
    peers.poker_equity: "poker-equity",
}


def _ranking(ours_name: str, peer: str, count: int) -> Race:
    def our_call() -> Call:
        entrant = next(entrant for entrant in ours() if entrant.name == f"evaluator.{ours_name}")
        return entrant.ready(_hands(count), entrant.races[0])

    race = "bulk" if count == MANY else "single"
    title = f"{ours_name}, {count:,} hands"
    return Race(title, our_call, peer, lambda: PEERS[peer]().ready(_hands(count), race))


def _like_treys(name: str, held: int, shown: int) -> Race:
    """Our class of this name against treys' own, on other hands than seven cards of Hold'em."""

    def call(package: str) -> Call:
        rank = getattr(import_module(package), name)().evaluate
        decks = np.random.default_rng(1).permuted(np.tile(np.arange(52), (FEW, 1)), axis=1)
        deals = evaluator.to_treys(decks[:, : held + shown]).tolist()
        hands = [(cards[:held], cards[held:]) for cards in deals]
        return lambda: [rank(hand, board) for hand, board in hands]

    title = f"{name}, {held + shown} cards"
    return Race(title, partial(call, "evaluator"), "treys", partial(call, "treys"))


def _race(players: list[str], peer: Callable[..., Call] = peers.pokerfast, **options: Any) -> Race:
    sampled = {"target_error", "trials"} & options.keys()
    error = options.get("target_error") or 0.5 / options.get("trials", 1) ** 0.5
    return Race(
        ", ".join([named(players), *(f"{name} {own}" for name, own in options.items() if own)]),
        partial(_calculate, players, method="monte-carlo" if sampled else "exact", **options),
        _PEER_NAMES[peer],
        partial(peer, players, **options),
        tolerance=7 * error if sampled else 1e-9,
    )


def _counted(game: str, hands: str, board: str = "") -> Race:
    return _race(hands.split(), peers.poker_equity, game=game, board=board)


def _sampled(game: str, hands: str, board: str = "") -> Race:
    return _race(hands.split(), peers.poker_equity, game=game, trials=DEALS, board=board)


class Row(NamedTuple):
    title: str
    races: list[Race]
    target: float | None = None


_HOLDEM = [
    Row(
        "Known hands, preflop",
        [_race(["AhKh", "QsQd"], dead="2c"), _race(["AhKh", "QsQd", "7c6c"])],
    ),
    Row("Two hands, flop", [_race(["AhKh", "QsQd"], peers.xiapl_hands, board=FLOP)]),
    Row("A, B, flop", [_race([A, B], peers.xiapl_ranges, board=FLOP)]),
    Row("A, B, six flops", [_race([A, B], board=flop) for flop in FLOPS], 35),
    Row(
        "Tiny ranges, turn or river",
        [
            _race(tiny, board=board)
            for tiny in (["AA", "KK", "QQ"], ["AKs", "QQ", "JJ", "TT"])
            for board in ("9c7h2s5d", "9c7h2s5d3c")
        ],
        1.2,
    ),
    Row("C, A, B, flop", [_race([C, A, B], board=FLOP)]),
    Row("C, D, preflop, 2c7hJs dead", [_race([C, D], dead="2c7hJs")]),
    Row("Sampling C, A, B", [_race([C, A, B], target_error=ERROR)], 10),
    Row("Sampling six ranges", [_race([C, A, B, A, B, "random"], target_error=ERROR)], 10),
    Row("Sampling four, flop", [_race([C, A, B, B], board=FLOP, target_error=ERROR)], 8),
]
_OTHER_GAMES = [
    Row(
        "Omaha and short deck, preflop",
        [
            _counted("omaha", "AsKsQdJd 2c7cJh9d"),
            _counted("omaha-hilo", "As2sKd3d 4c5cJhAh"),
            _counted("omaha5", "AsKsQdJd9c 2c7cJh9d8h"),
            _counted("shortdeck", "AhKh QsQd"),
        ],
    ),
    Row("Courchevel", [_counted("courchevel", "AsKsQdJd9c 2c7cJh9d8h", "Tc")]),
    Row(
        "Stud and draw games",
        [
            _counted("stud", "AsAd7c4h9d KhQh9h2c3s"),
            _counted("stud-hilo", "As2d7c4h9d KhKd9h2c3s"),
            _counted("razz", "As2d7c4h9d 3h5d8h2cKs"),
            _counted("draw", "AsAd KhQh9h2h"),
            _counted("badugi", "As2d3c 4s5d"),
        ],
    ),
    Row(
        "One card or none to come",
        [
            _counted("stud", "AsAd7c4h9d2d8s KhQh9h2c3s5h6h"),
            _counted("deuce-seven", "9s7d5c4h2s 8h6d4s3c"),
        ],
    ),
    Row(
        "Sampling Omaha and Courchevel",
        [
            _sampled("omaha", "AsKsQdJd random"),
            _sampled("omaha-hilo", "As2sKd3d random"),
            _sampled("omaha5", "AsKsQdJd9c random"),
            _sampled("courchevel", "AsKsQdJd9c random", "Tc"),
        ],
    ),
    Row(
        "Sampling the other games",
        [
            _sampled("shortdeck", "AhKh random"),
            _sampled("stud", "AsAd7c **Kh"),
            _sampled("stud-hilo", "As2d7c **Kh"),
            _sampled("razz", "As2d7c **5h"),
            _sampled("draw", "AsAd KhQh9h2h"),
            _sampled("deuce-seven", "7s5d3c2h 8h6d4s"),
            _sampled("badugi", "As2d3c 4s5d"),
        ],
    ),
]
_RANKING = [
    Row("An array", [_ranking("evaluate_many", "treys", MANY)], 4000),
    Row("The same array", [_ranking("evaluate_many", "phevaluator", MANY)]),
    Row("Card numbers", [_ranking("evaluate", "treys", FEW)]),
    Row("Text", [_ranking("evaluate on text", "treys", FEW)]),
    Row("Five cards", [_like_treys("Evaluator", 2, 3)]),
    Row("Omaha", [_like_treys("PLOEvaluator", 4, 5)]),
]
_ROWS = {row.title: row for row in [*_HOLDEM, *_OTHER_GAMES, *_RANKING]}
RACES = [race for row in _ROWS.values() for race in row.races]


def _time(run: Run, race: Race) -> tuple[float, float]:
    """Our speed as a multiple of the peer's, and our time."""
    ours = race.ours()
    ours()  # compile
    (own, answer), (theirs, expected) = best_times(
        ours, race.theirs(), seconds=run.seconds(_SECONDS)
    )
    if not race.agree(answer, expected):
        raise SystemExit(f"{race.title}: {race.peer} gives another answer")
    print(f"{race.title}: {readable(own)}, {race.peer} {readable(theirs)}", flush=True)
    return theirs / own, own


@on_one_core()
def _worst(run: Run, titles: list[str]) -> dict[str, tuple[float, float]]:
    return {title: min(_time(run, race) for race in _ROWS[title].races) for title in titles}


def _table(run: Run, rows: list[Row]) -> Table:
    titles = [row.title for row in rows if run.wants(row.title)]
    found, narrow, cells = _worst(run, titles), with_avx2(_worst, run, titles), []
    for title, (lead, seconds) in found.items():
        _, races, target = _ROWS[title]
        leads = ratio(lead, target), ratio(narrow[title][0], target) if narrow else ""
        cells.append([title, races[0].peer, readable(seconds), *leads])
    return Table(["Work", "Peer", "Ours", "Ratio", "With AVX2"], cells)


holdem = partial(_table, rows=_HOLDEM)
other_games = partial(_table, rows=_OTHER_GAMES)
ranking = partial(_table, rows=_RANKING)
