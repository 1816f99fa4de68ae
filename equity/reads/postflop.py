"""Narrow a range after the flop, by how each hand stands on the board and within the range."""

from math import log, log1p

import numpy as np

from equity.histories.record import RIVER
from equity.reads.board import Board
from equity.reads.frequencies import Cut
from equity.reads.line import CALL, FOLD, RAISE, Postflop, Step
from equity.reads.model import Floats, Model, softmax

SIZES = (0.45, 0.8, 1.2)  # in pots: the model tells apart the raises between these
_SURPRISE = 0.02  # so often a hand is played as any other would be


def features(now: Postflop, board: Board) -> list[float]:
    return [
        now.street == 1,
        now.street == 3,
        now.raises > 0,
        now.raises > 1,
        5 * now.price,
        log(min(max(now.faced, 0.1), 3) / 0.6) if now.raises else 0,
        now.callers > 0 and now.raises > 0,
        min(now.opponents, 3) - 1,
        min(now.to_act, 2),
        log1p(now.depth) - 1.5,
        now.depth == 0,
        now.has_checked,
        now.has_bet,
        now.has_lead,
        now.lead_to_act,
        now.checked_through,
        now.streets_bet,
        min(now.preflop_raises, 3) - 1,
        now.raised_preflop,
        *board.texture(),
    ]


def outcome(step: Step) -> int:
    """Which of the model's outputs a step is."""
    return step.action + sum(step.size > size for size in SIZES)


def chances(model: Model, board: Board, weights: Floats, now: Postflop) -> Floats:
    """How likely each kind of hand is to take each action, by [outcome, kind]."""
    logits = model.postflop.logits(board.features(weights), features(now, board))
    if not now.raises:
        logits[FOLD] = -np.inf
    elif not now.depth:  # all that can be bet is in
        logits[CALL], logits[RAISE:] = np.logaddexp.reduce(logits[CALL:]), -np.inf
    return softmax(logits)


def calling(model: Model, board: Board, weights: Floats, now: Postflop) -> Floats:
    """Each combo's chance of calling a shove.

    The experts met few shoves before the river, and the model folds too much to small ones. There
    a range defends at least as often as makes a bluff of that price break even.
    """
    folds = chances(model, board, weights, now)[FOLD].clip(1e-6, 1 - 1e-6)
    shares = np.bincount(board.kinds, weights * board.unblocked)
    cut = Cut(np.log(1 / folds - 1), shares / (shares.sum() or 1))
    least = (1 - 2 * now.price) / (1 - now.price) if now.street < RIVER else 0.0
    return board.spread(cut.at(least) if cut.usual < least else 1 - folds)


def narrow(model: Model, board: Board, weights: Floats, step: Step, passive: float) -> Floats:
    """`passive` is by how much the player's entering exceeds their raising, as in a `Style`."""
    now = step.situation
    assert isinstance(now, Postflop)
    row = CALL if now.raises and not now.depth else outcome(step)
    likely = chances(model, board, weights, now)[row].astype(np.float64).take(board.kinds)
    if row >= RAISE and passive:
        likely *= board.tilt(weights, -min(max(passive, -1), 2) / 2)
    kept = board.unblocked * weights
    if not (total := kept.sum()):
        return kept
    narrowed = kept * (likely + _SURPRISE * (kept @ likely) / total)
    return narrowed / narrowed.max()
