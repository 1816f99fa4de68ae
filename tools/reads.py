"""Fit the model that reads opponents: `python -m tools.reads ORDINARY EXPERTS`.

Each path holds hands in which every player's cards are known. It rewrites the model that comes with
the package, and needs scikit-learn, from the `bench` extra.
"""

import argparse
import json
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.reads import part_of, settled_hands
from equity.betting.positions import position_names
from equity.histories.hand import Hand
from equity.ranges import Range, saved
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.reads import model, postflop, preflop, starting_hands
from equity.reads.equities import find_combo
from equity.reads.line import CALL, RAISE, Postflop, Preflop, trace
from equity.reads.model import PARTS, Model, Network, Player
from equity.reads.ranges import Ranges, Reading
from equity.reads.styles import PreflopStyle, Style
from tools.postflop_network import Example, bounds_of, fit_postflop

CREDIT = (
    "The ordinary players are fitted to Bovada hands from santiweight/poker-handhistory "
    "(BSD-3-Clause). The experts are fitted to hands from Data File S1 of Noam Brown and Tuomas "
    "Sandholm, 'Superhuman AI for multiplayer poker', Science 365 (2019), as rewritten by "
    "VitamintK/pluribus-hand-parser."
)


def _fit_preflop(hands: list[Hand], seed: int) -> Network:
    """A file's owner is in every hand, and so is left out of all that is fitted."""
    held, situations, actions = [], [], []
    for hand in hands:
        for step in trace(hand.script(len(hand.moves))).steps:
            if isinstance(step.situation, Preflop) and step.seat != hand.hero:
                _, combo = find_combo(hand.deal.cards[step.seat])
                held.append(starting_hands.features()[:, HAND_OF_COMBO[combo]])
                situations.append(preflop.features(step.situation))
                actions.append(step.action)
    fitted = MLPClassifier(
        (20,), "tanh", solver="lbfgs", alpha=4.0, max_iter=400, random_state=seed
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted.fit(np.hstack([held, situations]).astype(np.float32), actions)
    (first, second), (first_bias, second_bias) = fitted.coefs_, fitted.intercepts_
    return Network(first, first_bias, second, second_bias, bounds_of(situations))


def _examples(hand: Hand, player: Player, narrows: bool) -> Iterator[Example]:
    """Unless it `narrows`, ranges stay as they were before the flop."""
    line, reading = trace(hand.script(len(hand.moves))), Reading((Style(),) * hand.dealt_in)
    table = Ranges(Model(player, player), line, reading, hand.deal.boards[0])
    for step in line.steps:
        if isinstance(now := step.situation, Postflop) and step.seat != hand.hero:
            board, seat, at = table.board(now.street), step.seat, step.at
            weights = table.weights(seat, at) if narrows else table.holding(seat, at).weights()
            held = board.features(weights)[:, board.kinds[find_combo(hand.deal.cards[seat])[1]]]
            yield Example(held.tolist(), postflop.features(now, board), now, postflop.outcome(step))


def fit(hands: list[Hand], seed: int, before: Network | None = None) -> Player:
    """A hand's standing in its range depends on the model, so the later streets take two rounds."""
    before = before or _fit_preflop(hands, seed)
    player = Player(before, before, before)
    for narrows in False, True:
        examples = [one for hand in hands for one in _examples(hand, player, narrows)]
        betting = [one for one in examples if not one.now.raises]
        answering = [one for one in examples if one.now.raises]
        player = Player(before, fit_postflop(betting, 12, seed), fit_postflop(answering, 8, seed))
    return player


def usual_ranges(expert: Player) -> dict[str, str]:
    """Each seat's opening range at a table of six, and each later seat's call of that raise."""
    seats = [name.lower() for name in position_names(6, 2)[::-1]]
    posted = {0: 1.0, 1: 0.5}

    def text(seat: int, raiser: int | None, action: int) -> str:
        bet = 1.0 if raiser is None else 3.0 if raiser in posted else 2.25  # the experts' sizes
        call = bet - posted.get(seat, 0)
        pot = 1.5 + call + (0 if raiser is None else bet - posted.get(raiser, 0))
        now = Preflop(
            seat, int(raiser is not None), raiser or 0, 0, False, False, call / pot, False, False
        )
        held = preflop.narrow(expert, preflop.dealt(None), PreflopStyle(), now, action, 0.0, None)
        return str(Range.from_weights((4 * held.weights()).round() / 4))

    openers = range(len(seats) - 1, 0, -1)
    return {f"{seats[seat]}-open": text(seat, None, RAISE) for seat in openers} | {
        f"{seats[seat]}-call-{seats[raiser]}": text(seat, raiser, CALL)
        for seat in range(len(seats) - 2, -1, -1)
        for raiser in openers
        if raiser > seat
    }


def _fit_parts(path: str, kept: list[Network] | None = None) -> list[Player]:
    hands = settled_hands(path)
    return [
        fit([one for one in hands if part_of(one) != part], part, kept[part] if kept else None)
        for part in range(PARTS)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for who in Model._fields:
        parser.add_argument(who)
    parser.add_argument(
        "--chart",
        action="store_true",
        help="also fit the experts' play before the flop, and the built-in ranges that it gives",
    )
    given = parser.parse_args()
    kept = None if given.chart else [part.expert.preflop for part in model.parts()]
    fitted = {"ordinary": _fit_parts(given.ordinary), "expert": _fit_parts(given.expert, kept)}
    arrays: dict[str, Any] = {
        f"{who}_{name}_{field}": [getattr(getattr(part, name), field) for part in parts]
        for who, parts in fitted.items()
        for name in vars(parts[0])
        for field in Network._fields
    }
    np.savez_compressed(model.PATH, format=model.FORMAT, credit=CREDIT, **arrays)
    networks = zip(*(vars(part).values() for part in fitted["expert"]), strict=True)
    expert = Player(*map(model.average, networks))
    saved.BUILT_IN.write_text(json.dumps(usual_ranges(expert), indent=2) + "\n")


if __name__ == "__main__":
    main()
