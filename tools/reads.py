"""Fit the model that reads opponents: `python -m tools.reads HANDS`.

HANDS holds PokerStars histories in which every player's cards are dealt face up. It rewrites the
model and the ranges that come with the package, and needs scikit-learn, from the `bench` extra.
"""

import json
import sys
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

import equity
from equity.betting.positions import position_names
from equity.ranges import Range, saved
from equity.ranges.combos import MASKS
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.reads import model, postflop, preflop, starting_hands
from equity.reads.line import CALL, RAISE, Line, Postflop, Preflop, trace
from equity.reads.model import PARTS, Model, Network
from equity.reads.ranges import Ranges, Reading
from equity.review.reviewed import ReviewedHand
from evaluator.cards import to_mask

CREDIT = (
    "Fitted to hands from Data File S1 of Noam Brown and Tuomas Sandholm, 'Superhuman AI for "
    "multiplayer poker', Science 365 (2019), as rewritten by VitamintK/pluribus-hand-parser."
)
_EXPERT = preflop.Style()
Example = tuple[list[float], list[float], int]  # a hand's features, a situation's, and the outcome


def part_of(hand: ReviewedHand) -> int:
    """The part of the model that is not fitted to this hand."""
    return int(hand.id) % PARTS


def _seats(hand: ReviewedHand) -> tuple[Line, list[int]]:
    """The line, and each seat's combo."""
    masks = list(map(to_mask, hand.settled.deal.cards))
    return trace(hand.settled.script(len(hand.settled.moves))), MASKS.searchsorted(masks).tolist()


def _preflop_examples(hand: ReviewedHand) -> Iterator[Example]:
    line, combos = _seats(hand)
    for step in line.steps:
        if isinstance(step.situation, Preflop):
            held = starting_hands.features()[:, HAND_OF_COMBO[combos[step.seat]]]
            yield held.tolist(), preflop.features(step.situation), step.action


def _postflop_examples(
    hand: ReviewedHand, before: Network, after: Network | None
) -> Iterator[Example]:
    """With no network for after the flop, ranges stay as they were before it."""
    line, combos = _seats(hand)
    experts, cards = Reading((_EXPERT,) * len(combos)), hand.settled.deal.boards[0]
    table = Ranges(Model(before, after or before), line, experts, cards)
    for step in line.steps:
        if isinstance(step.situation, Postflop):
            board = table.board(step.situation.street)
            kind = board.kinds[combos[step.seat]]
            seat, at = step.seat, step.at
            weights = table.weights(seat, at) if after else table.holding(seat, at).weights()
            held = board.features(weights)[:, kind]
            yield held.tolist(), postflop.features(step.situation, board), postflop.outcome(step)


def _fit(examples: list[Example], units: int, penalty: float, seed: int) -> Network:
    hands, situations, outcomes = map(np.array, zip(*examples, strict=True))
    fitted = MLPClassifier(
        (units,), "tanh", solver="lbfgs", alpha=penalty, max_iter=400, random_state=seed
    )
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        fitted.fit(np.hstack([hands, situations]).astype(np.float32), outcomes)
    (first, second), (first_bias, second_bias) = fitted.coefs_, fitted.intercepts_
    bounds = np.quantile(situations, [0.002, 0.998], axis=0)
    return Network(
        *(one.astype(np.float32) for one in (first, first_bias, second, second_bias, bounds))
    )


def fit(hands: list[ReviewedHand], seed: int) -> Model:
    """A hand's standing in its range depends on the model, so the later streets take two rounds."""
    before = _fit([one for hand in hands for one in _preflop_examples(hand)], 20, 4.0, seed)
    found = None
    for _ in range(2):
        examples = [one for hand in hands for one in _postflop_examples(hand, before, found)]
        found = _fit(examples, 20, 16.0, seed)
    assert found
    return Model(before, found)


def usual_ranges(fitted: Model) -> dict[str, str]:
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
        held = preflop.narrow(fitted, preflop.dealt(None), _EXPERT, now, action, 0.0, None)
        return str(Range.from_weights((4 * held.weights()).round() / 4))

    openers = range(len(seats) - 1, 0, -1)
    return {f"{seats[seat]}-open": text(seat, None, RAISE) for seat in openers} | {
        f"{seats[seat]}-call-{seats[raiser]}": text(seat, raiser, CALL)
        for seat in range(len(seats) - 2, -1, -1)
        for raiser in openers
        if raiser > seat
    }


def main() -> None:
    hands = equity.review_hands(sys.argv[1:]).hands
    parts = [fit([one for one in hands if part_of(one) != part], part) for part in range(PARTS)]
    arrays: dict[str, Any] = {
        f"{name}_{field}": [getattr(getattr(part, name), field) for part in parts]
        for name in ("preflop", "postflop")
        for field in Network._fields
    }
    np.savez_compressed(model.PATH, format=model.FORMAT, credit=CREDIT, **arrays)
    saved.BUILT_IN.write_text(json.dumps(usual_ranges(model.shipped()), indent=2) + "\n")


if __name__ == "__main__":
    main()
