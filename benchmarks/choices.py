"""How well the dispatcher chooses.

On random spots, every exact method that covers one is timed beside the one that was chosen.
"""

import random
from collections.abc import Iterator
from functools import partial
from timeit import repeat
from typing import Any, NamedTuple

import numpy as np

from benchmarks.processes import with_avx2
from benchmarks.run import Run
from benchmarks.tables import Table, ratio
from equity import InputError, Range
from equity.bench.timing import readable
from equity.engine import Request, Work, dispatch
from equity.engine.recording import Recorder
from equity.engine.seats import take_seats
from equity.spot.spot import Spot, read_spot
from evaluator.cards import from_mask, mask_text
from evaluator.games import GAMES

_LONGEST = 0.5  # estimated seconds, past which a spot is left out
_HOPELESS = 30  # times the best estimate, past which a method is not timed


class Timed(NamedTuple):
    spot: Spot
    method: Any
    seconds: float


def random_spot(rng: random.Random) -> Spot:
    game = GAMES[rng.choice(["holdem"] * 8 + ["shortdeck"] * 2 + ["omaha", "omaha-hilo"])]
    deck = rng.sample(from_mask(game.deck), game.deck.bit_count())
    if not game.two_card:
        tops = [f"{3000 ** rng.random() / 100:.2f}%" for _ in range(2)]
        return read_spot(tops, deck[: rng.choice([3, 4, 5])], "", game)
    players: list[Any] = [[deck.pop(), deck.pop()] for _ in range(rng.choice([0, 0, 0, 1, 1, 3]))]
    for _ in range(rng.choice([2, 2, 2, 3, 3, 4, 5])):
        hands = Range.parse(f"{min(100, 130 ** rng.random()):.0f}%", game=game.name)
        if rng.random() < 0.25:
            weights = np.random.default_rng(rng.getrandbits(32)).random(1326)
            hands = Range.from_weights(hands.weights() * weights, game=game.name)
        players.append(hands)
    dead = deck[5 : 5 + rng.choice([0, 0, 1, 2, 4])]
    return read_spot(players, deck[: rng.choice([0, 3, 4, 5])], dead, game)


def time_methods(rng: random.Random, detailed: bool) -> Iterator[Timed]:
    """For one spot, from the lowest estimate up. Each time includes the estimate's own."""
    try:
        spot = random_spot(rng)
        seats, kinds = take_seats(spot), dispatch._DETAILING if detailed else dispatch._TOTALLING
        chosen = dispatch._choose(kinds, spot, seats, Request("auto", patience=_LONGEST))
        others = [kind(spot, seats) for kind in kinds if kind.covers(spot, seats)]
        for method in sorted(others, key=lambda other: type(other) is not type(chosen)):
            if chosen and method.seconds <= min(_HOPELESS * (chosen.seconds + 1e-4), 3):
                run = (
                    partial(method.details, Work(1), Recorder(spot, seats))
                    if detailed
                    else partial(method.totals, Work(1))
                )
                yield Timed(
                    spot,
                    method,
                    min(repeat(run, number=1, repeat=2 if method.seconds > 0.02 else 7)),
                )
    except InputError:
        return


def _describe(spot: Spot) -> str:
    sizes = " / ".join(str(seat.size) for seat in take_seats(spot))
    return f"{spot.game.name}: {sizes} hands on {mask_text(spot.shown) or 'no board'}"


def _losses(run: Run) -> dict[str, tuple[float, float]]:
    """The chosen method's time as a multiple of the best one's: the mean, and the worst."""
    rng, count, found = random.Random(), run.size(300, 12), {}
    for title, detailed in ("`calculate`", False), ("`study_spot`", True):
        races = filter(None, (list(time_methods(rng, detailed)) for _ in range(count)))
        pairs = [(race[0], min(race, key=lambda timed: timed.seconds)) for race in races]
        losses = [chosen.seconds / best.seconds for chosen, best in pairs]
        found[title] = float(np.mean(losses)), max(losses)
        worst = pairs[np.argmax(losses)]
        times = (f"{type(one.method).__name__} {readable(one.seconds)}" for one in worst)
        print(f"The worst for {title}, in {_describe(worst[0].spot)}:", " for ".join(times))
    return found


def table(run: Run) -> Table:
    found, narrow = _losses(run), with_avx2(_losses, run)
    rows = [
        [title, *(ratio(own[title][at]) if own else "" for at in (0, 1) for own in (found, narrow))]
        for title in found
    ]
    return Table(["Call", "Mean", "Mean, AVX2", "Worst", "Worst, AVX2"], rows)
