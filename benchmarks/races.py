"""The races: one question each, put to us and to a peer through their public Python APIs.

A runner gets ready, then returns the call to time, which gives the answer as a list of numbers.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module
from typing import Any

import numpy as np

import equity
import evaluator
from benchmarks import peers
from equity.bench.hands import random_hands
from equity.bench.libraries import PEERS, ours
from equity.bench.timing import Call
from evaluator.games import GAMES

A = "22+,A2s+,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,ATo+,KJo+"
B = "22+,A2s+,K2s+,Q5s+,J7s+,T7s+,96s+,86s+,75s+,65s,54s,A2o+,K9o+,Q9o+,J9o+,T9o"
C = "77+,ATs+,KQs,AJo+"
D = "22+,A2s+,KQo"
FLOP = "Kc7h2s"
FLOPS = FLOP, "Jh9h6s", "Th9h8h", "8h8s7d", "7h7s2h", "QsQhQd"  # each pattern of suits and pairs
ERROR = 0.00005
DEALS = 2_000_000
MANY = 1_000_000
FEW = 20_000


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


def _name(peer: Callable[..., Call]) -> str:
    return "poker-equity" if peer is peers.poker_equity else peer.__name__.partition("_")[0]


def _ranking(title: str, ours_name: str, peer: str, count: int) -> Race:
    def our_call() -> Call:
        entrant = next(entrant for entrant in ours() if entrant.name == f"evaluator.{ours_name}")
        return entrant.ready(_hands(count), entrant.races[0])

    race = "bulk" if count == MANY else "single"
    return Race(title, our_call, peer, lambda: PEERS[peer]().ready(_hands(count), race))


def _like_treys(title: str, name: str, held: int, shown: int) -> Race:
    """Our class of this name against treys' own, on other hands than seven cards of Hold'em."""

    def call(package: str) -> Call:
        rank = getattr(import_module(package), name)().evaluate
        decks = np.random.default_rng(1).permuted(np.tile(np.arange(52), (FEW, 1)), axis=1)
        deals = evaluator.to_treys(decks[:, : held + shown]).tolist()
        hands = [(cards[:held], cards[held:]) for cards in deals]
        return lambda: [rank(hand, board) for hand, board in hands]

    return Race(title, partial(call, "evaluator"), "treys", partial(call, "treys"))


def _race(title: str, players: list[str], peer: Callable[..., Call], **options: Any) -> Race:
    sampled = {"target_error", "trials"} & options.keys()
    error = options.get("target_error") or 0.5 / options.get("trials", 1) ** 0.5
    return Race(
        title,
        partial(_calculate, players, method="monte-carlo" if sampled else "exact", **options),
        _name(peer),
        partial(peer, players, **options),
        tolerance=7 * error if sampled else 1e-9,
    )


def _counted(title: str, game: str, hands: list[str], board: str = "") -> Race:
    place = f" on {board}" if board else ", preflop" * GAMES[game].has_board
    title = f"Exact {title}: {', '.join(hands)}{place}"
    return _race(title, hands, peers.poker_equity, game=game, board=board)


def _sampled(title: str, game: str, hand: str, *others: str, board: str = "") -> Race:
    hands = [hand, *(others or ["random"])]
    title = f"Monte Carlo {title}, 2 M deals: {', '.join(hands)}" + f" on {board}" * bool(board)
    return _race(title, hands, peers.poker_equity, game=game, trials=DEALS, board=board)


RACES = [
    _ranking("Rank 1 M random 7-card hands, as one array", "evaluate_many", "treys", MANY),
    _ranking("Rank 1 M random 7-card hands, as one array", "evaluate_many", "phevaluator", MANY),
    _ranking("Rank them one at a time inside `@njit`", "evaluate in @njit", "treys", MANY),
    _ranking(f"Rank {FEW:,} from Python, as card numbers", "evaluate", "treys", FEW),
    _ranking(f"Rank {FEW:,} from Python, as text", "evaluate on text", "treys", FEW),
    _ranking(f"Rank {FEW:,} from Python, as treys' integers", "Evaluator.evaluate", "treys", FEW),
    _like_treys(f"Rank {FEW:,} five-card hands from Python", "Evaluator", 2, 3),
    _like_treys(f"Rank {FEW:,} Omaha hands from Python", "PLOEvaluator", 4, 5),
    _race("Exact: AhKh, QsQd, preflop, 2c dead", ["AhKh", "QsQd"], peers.pokerfast, dead="2c"),
    _race("Exact: AhKh, QsQd, 7c6c, preflop", ["AhKh", "QsQd", "7c6c"], peers.pokerfast),
    _race(f"Exact: AhKh, QsQd on {FLOP}", ["AhKh", "QsQd"], peers.xiapl_hands, board=FLOP),
    _race(f"Exact: A, B on {FLOP}", [A, B], peers.xiapl_ranges, board=FLOP),
    _race(f"Exact: random, random on {FLOP}", ["random"] * 2, peers.xiapl_ranges, board=FLOP),
    *(_race(f"Exact: A, B on {flop}", [A, B], peers.pokerfast, board=flop) for flop in FLOPS),
    *(
        _race(f"Exact: {', '.join(tiny)} on {board}", tiny, peers.pokerfast, board=board)
        for tiny in (["AA", "KK", "QQ"], ["AKs", "QQ", "JJ", "TT"])
        for board in ("9c7h2s", "9c7h2s5d", "9c7h2s5d3c")
    ),
    _race(f"Exact: C, A, B on {FLOP}", [C, A, B], peers.pokerfast, board=FLOP),
    _race("Exact, from a shipped table: C, D, preflop", [C, D], peers.pokerfast),
    _race("Exact: C, D, preflop, 2c dead", [C, D], peers.pokerfast, dead="2c"),
    _race("Exact: C, D, preflop, 2c7hJs dead", [C, D], peers.pokerfast, dead="2c7hJs"),
    _race("Monte Carlo: C, A, B", [C, A, B], peers.pokerfast, target_error=ERROR),
    _race(
        "Monte Carlo: C, A, B, A, B, random",
        [C, A, B, A, B, "random"],
        peers.pokerfast,
        target_error=ERROR,
    ),
    _race(
        f"Monte Carlo: C, A, B, B on {FLOP}",
        [C, A, B, B],
        peers.pokerfast,
        board=FLOP,
        target_error=ERROR,
    ),
    _counted("Omaha", "omaha", ["AsKsQdJd", "2c7cJh9d"]),
    _sampled("Omaha", "omaha", "AsKsQdJd"),
    _counted("Omaha hi/lo", "omaha-hilo", ["As2sKd3d", "4c5cJhAh"]),
    _sampled("Omaha hi/lo", "omaha-hilo", "As2sKd3d"),
    _counted("five-card Omaha", "omaha5", ["AsKsQdJd9c", "2c7cJh9d8h"]),
    _sampled("five-card Omaha", "omaha5", "AsKsQdJd9c"),
    _counted("short deck", "shortdeck", ["AhKh", "QsQd"]),
    _sampled("short deck", "shortdeck", "AhKh"),
    _counted("Courchevel", "courchevel", ["AsKsQdJd9c", "2c7cJh9d8h"], "Tc"),
    _sampled("Courchevel", "courchevel", "AsKsQdJd9c", board="Tc"),
    _sampled("Courchevel hi/lo", "courchevel-hilo", "As2sKd3d9c", board="5c"),
    _counted("stud", "stud", ["AsAd7c4h9d", "KhQh9h2c3s"]),
    _counted("stud", "stud", ["AsAd7c4h9d2d8s", "KhQh9h2c3s5h6h"]),
    _sampled("stud", "stud", "AsAd7c", "**Kh"),
    _sampled("stud", "stud", "AsAd7c", "**Kh", "**Qs", "**9d", "**5h", "**2c"),
    _counted("stud hi/lo", "stud-hilo", ["As2d7c4h9d", "KhKd9h2c3s"]),
    _sampled("stud hi/lo", "stud-hilo", "As2d7c", "**Kh"),
    _counted("razz", "razz", ["As2d7c4h9d", "3h5d8h2cKs"]),
    _sampled("razz", "razz", "As2d7c", "**5h"),
    _counted("five-card draw", "draw", ["AsAd", "KhQh9h2h"]),
    _sampled("five-card draw", "draw", "AsAd", "KhQh9h2h"),
    _counted("deuce-to-seven", "deuce-seven", ["9s7d5c4h2s", "8h6d4s3c"]),
    _sampled("deuce-to-seven", "deuce-seven", "7s5d3c2h", "8h6d4s"),
    _counted("badugi", "badugi", ["As2d3c", "4s5d"]),
    _sampled("badugi", "badugi", "As2d3c", "4s5d"),
]
