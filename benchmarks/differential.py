"""Random spots, put to us and to independent engines: `python -m benchmarks.differential`.

poker-equity counts known hands in seven games. For weighted ranges its answers to every way of
dealing them are averaged here. Wide Hold'em ranges go to xiapl (two, weighted) and to pokerfast
(three). No peer ranks trips over a straight, so `shortdeck-trips` goes to the tests' naive twin.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from math import prod
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.progress import track

import equity
from benchmarks import peers
from benchmarks.timing import print_table
from tests import naive

_TOLERANCE = 1e-9
_MOST_ERRORS = 5.5  # of a sampled equity: chance alone goes further once in 26 million
_BATCH = 500


class Spot(NamedTuple):
    game: str
    players: list[dict[str, float]]
    board: str
    dead: str
    peer: str

    def texts(self) -> list[str]:
        return [
            ",".join(hand if weight == 1 else f"{hand}:{weight}" for hand, weight in player.items())
            for player in self.players
        ]


def _few_hands(rng: random.Random) -> Spot:
    """Known hands and small ranges. Half the decks favour few ranks or suits, for rare hands."""
    game = rng.choice(list(naive.GAMES))
    size, deck = naive.GAMES[game].hole_cards, naive.deck(game)
    rng.shuffle(deck)
    if rng.random() < 0.5:
        liked = rng.sample("23456789TJQKA", 6) if rng.random() < 0.5 else rng.sample("cdhs", 2)
        deck.sort(key=lambda card: not set(card) & set(liked))
    shown = rng.choices([0, 3, 4, 5], [1, 4, 4, 3])[0]
    seats = min(rng.choice([2, 2, 2, 3, 3, 4, 5, 6, 8, 10]), (len(deck) - 7) // size)
    used = deck[: shown + seats * size]
    rng.shuffle(used)
    spare = deck[len(used) :]
    slow = game == "shortdeck-trips"
    left = rng.randint(5, 9) if slow and shown < 4 else len(spare) - rng.choice([0, 0, 1, 3])
    if not shown and rng.random() < (0.97 if size > 2 else 0.5):
        left = min(left, rng.randint(6, 18))  # or the peer would take most of a second
    dead = rng.sample(spare, max(0, len(spare) - max(left, 5)))
    hands = used[shown:]
    players = [{"".join(hands[at : at + size]): 1.0} for at in range(0, len(hands), size)]
    for player in rng.sample(players, rng.choice([0, 0, 1, 2]) * (left < 19 or shown > 0)):
        for _ in range(rng.randint(1, 3)):
            other = rng.sample(deck, size)
            if all(set(other) != set(naive.split(hand)) for hand in player):
                player["".join(other)] = rng.choice([1.0, 0.5, 0.037, 1e-4])
    return Spot(
        game, players, "".join(used[:shown]), "".join(dead), "naive" if slow else "poker-equity"
    )


def _wide_ranges(rng: random.Random) -> Spot:
    deck, weighted = naive.deck(), rng.random() < 0.5
    seen = rng.sample(deck, 7)
    board, dead = seen[: rng.choice([3, 4, 5])], seen[5 : 5 + rng.randint(0, 2) * (not weighted)]
    combos = ["".join(cards) for cards in combinations(deck, 2) if not set(cards) & {*board, *dead}]
    sizes = [rng.randint(8, 200 if weighted else 25) for _ in range(2 if weighted else 3)]
    players = [
        {hand: rng.randint(1, 64) / 64 if weighted else 1.0 for hand in rng.sample(combos, size)}
        for size in sizes
    ]
    return Spot(
        "holdem", players, "".join(board), "".join(dead), "xiapl" if weighted else "pokerfast"
    )


def _poker_equity(spot: Spot) -> dict[str, list[float]]:
    from poker_equity import exact_from_text

    weights, answers = [], []
    for hands in product(*spot.players):
        cards = naive.split("".join(hands) + spot.board + spot.dead)
        if len(set(cards)) == len(cards):
            found = exact_from_text(peers.VARIANTS[spot.game], list(hands), spot.board, spot.dead)
            weights.append(prod(map(dict.get, spot.players, hands)))
            answers.append(found["players"])
    names = {"equity": "equity", "win": "scoop"}
    names |= {"low": "low_equity"} if naive.GAMES[spot.game].low else {}
    return {
        ours: np.average([[seat[theirs] for seat in seats] for seats in answers], 0, weights)
        for ours, theirs in names.items()
    }


def _theirs(spot: Spot) -> dict[str, list[float]]:
    if spot.peer == "poker-equity":
        return _poker_equity(spot)
    if spot.peer == "xiapl":
        return {"equity": peers.xiapl_ranges(spot.texts(), spot.board)()}
    if spot.peer == "pokerfast":
        return {"equity": peers.pokerfast(spot.texts(), spot.dead, board=spot.board)()}
    found = naive.calculate(spot.players, spot.board, spot.dead, spot.game)
    return {"equity": found.equity, "win": found.win}


def _disagreements(spot: Spot, seed: int) -> Iterator[str]:
    """Each spot is counted, and every tenth is sampled too."""
    theirs = _theirs(spot)
    for method in ["exact", "monte-carlo"][: 1 + (seed % 10 == 0)]:
        options = {
            "game": spot.game,
            "method": method,
            "trials": 20_000,
            "seed": seed,
            "threads": 1,
        }
        players = equity.calculate(spot.texts(), spot.board, spot.dead, **options).players
        for name in theirs if method == "exact" else ["equity"]:
            for player, figure in zip(players, theirs[name], strict=True):
                if (
                    not abs(getattr(player, name) - figure)
                    <= _TOLERANCE + _MOST_ERRORS * player.std_error
                ):
                    yield f"{method} {name} {getattr(player, name)}, but {figure} for {spot}"


def _run(seeds: range) -> tuple[Counter[tuple[str, str]], list[str]]:
    counts, faults = Counter[tuple[str, str]](), []
    for seed in seeds:
        rng = random.Random(seed)
        spot = _wide_ranges(rng) if rng.random() < 0.04 else _few_hands(rng)
        counts[spot.game, spot.peer] += 1
        faults += list(_disagreements(spot, seed))[:1]
    return counts, faults


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.differential", description=__doc__)
    parser.add_argument("--spots", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first spot's seed")
    options = parser.parse_args()
    seeds = range(options.first, options.first + options.spots)
    batches = [seeds[at : at + _BATCH] for at in range(0, len(seeds), _BATCH)]
    counts, faults = Counter[tuple[str, str]](), []
    with ProcessPoolExecutor() as pool:
        parts = pool.map(_run, batches)
        for more, wrong in track(parts, "Comparing", len(batches), console=Console(stderr=True)):
            counts += more
            faults += wrong
    print_table(["Game", "Peer", "Spots"], ([*key, f"{counts[key]:,}"] for key in sorted(counts)))
    print(*faults, f"{len(faults):,} disagreements in {counts.total():,} spots.", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    raise SystemExit(main())
