"""Narrow a range after the flop, by how each hand stands on the board and within the range."""

from bisect import bisect_left
from math import exp, log, log1p

import numpy as np

from equity.histories.record import RIVER
from equity.reads.board import Board
from equity.reads.forward import run_network
from equity.reads.frequencies import Cut
from equity.reads.line import CALL, FOLD, RAISE, Postflop, Step
from equity.reads.model import Floats, Model
from equity.reads.styles import PostflopStyle

SIZES = (0.25, 0.45, 0.8, 1.2)  # in pots: the model tells apart the raises between these
OUTCOMES = RAISE + 1 + len(SIZES)
_ROUNDING = 0.05  # by so much a depth may fall short of an all-in's size
_SURPRISE = 0.02  # so often a hand is played as any other would be
_RESPECT = 0.1  # a bet leans so much to strong hands, since surprises and a cautious fit blur it


def features(now: Postflop, board: Board) -> list[float]:
    return [
        now.street == 1,
        now.street == 3,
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
        *board.texture,
    ]


def highest(now: Postflop) -> int:
    """The outcome that puts in all that can be bet."""
    if now.raises and not now.depth:
        return CALL
    return RAISE + bisect_left(SIZES, now.depth + _ROUNDING)


def outcome(step: Step) -> int:
    """Which of the model's outputs a step is."""
    assert isinstance(step.situation, Postflop)
    return min(step.action + bisect_left(SIZES, step.size), highest(step.situation))


def chances(model: Model, board: Board, weights: Floats, now: Postflop) -> list[Floats]:
    """How likely an ordinary player is to take each action, and an expert, by [outcome, kind]."""
    situation = np.array(features(now, board), np.float32)
    spot = board.features(weights), situation, now.raises > 0, highest(now)
    return [run_network(*(one.answering if now.raises else one.betting), *spot) for one in model]


def in_style(style: PostflopStyle, ordinary: Floats, expert: Floats, board: Board) -> Floats:
    """A player's chances, from an ordinary player's and an expert's."""
    odds = ordinary + style.expert * (expert - ordinary)
    odds[FOLD] *= exp(style.folds)
    odds[RAISE:] *= np.exp(style.bets + style.bluffs * board.weakness)
    return odds / odds.sum(axis=0)


def calling(board: Board, weights: Floats, now: Postflop, folds: Floats) -> Floats:
    """Each combo's chance of calling a shove, from each kind's chance of folding.

    The model has met few shoves before the river, and folds too much to small ones. There a range
    defends at least as often as makes a bluff of that price break even.
    """
    folds = folds.clip(1e-6, 1 - 1e-6)
    shares = np.bincount(board.kinds, weights * board.unblocked)
    cut = Cut(np.log(1 / folds - 1), shares / (shares.sum() or 1))
    least = (1 - 2 * now.price) / (1 - now.price) if now.street < RIVER else 0.0
    return board.spread(cut.at(least) if cut.usual < least else 1 - folds)


def narrow(board: Board, weights: Floats, step: Step, chances: Floats) -> Floats:
    """The range after a step, given the chances by [outcome, kind]."""
    row, kept = outcome(step), board.unblocked * weights
    likely = chances[row].astype(np.float64).take(board.kinds)
    if row >= RAISE:
        likely *= board.tilt(weights, -_RESPECT)
    if not (total := kept @ likely):
        return kept
    narrowed = kept * (likely + _SURPRISE * total / kept.sum())
    return narrowed / narrowed.max()
