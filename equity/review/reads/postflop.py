"""Narrow a range after the flop, by how each hand stands on the board and within the range."""

from math import log, log1p

import numpy as np

from equity.ranges.combos import COMBOS, COUNT, MASKS
from equity.ranges.holdings.made import ranks_of, straight_tables
from equity.ranges.holdings.two_card import classify
from equity.review.hand import RIVER
from equity.review.line import CALL, FOLD, RAISE, Postflop, Step
from equity.review.reads.frequencies import Cut
from equity.review.reads.model import Floats, Model, softmax
from evaluator.cards import to_mask
from evaluator.games import GAMES

SIZES = (0.45, 0.8, 1.2)  # in pots: the model tells apart the raises between these
_HOLDEM = GAMES["holdem"]
_CARDS = COMBOS[:, ::-1].T.astype(np.int64)
_DRAWS = (
    "flush_draw",
    "nut_flush_draw",
    "open_ended",
    "gutshot",
    "overcards",
    "backdoor_flush_draw",
    "backdoor_straight_draw",
)
_BITS = 1 << np.arange(len(_DRAWS))
_TILT = 2.5  # a full lean multiplies the weakest hands by this, and divides the strongest
_SURPRISE = 0.02  # so often a hand is played as any other would be


class Board:
    """Every combo on one board. Those of one *kind* have the same rank and the same draws."""

    def __init__(self, cards: list[int]) -> None:
        self.cards = cards
        self.free = np.flatnonzero(MASKS & to_mask(cards) == 0)
        names, members, made = classify(_CARDS[:, self.free], cards, _HOLDEM)
        assert made
        keys = made.rank.astype(np.int64) << len(_DRAWS)
        if len(cards) < 5:
            keys += _BITS @ members[list(map(names.index, _DRAWS))]
        keys, self.kinds = np.unique(keys, return_inverse=True)
        ranks = keys >> len(_DRAWS)
        self._levels = np.append(0, (ranks[1:] != ranks[:-1]).cumsum())  # of each kind: 0 is best
        strength = self._standing(np.ones(len(self.free)))
        self._features = np.vstack(
            [*_scales(strength), keys & _BITS[:, None] > 0], dtype=np.float32
        )

    def levels(self) -> Floats:
        """Each combo's, of which less is better. It is NaN for those that the board blocks."""
        return self.spread(self._levels, np.nan)

    def spread(self, by_kind: Floats, blocked: float = 0.0) -> Floats:
        by_combo = np.full(COUNT, blocked)
        by_combo[self.free] = by_kind[self.kinds]
        return by_combo

    def _standing(self, weights: Floats) -> Floats:
        by_level = np.bincount(self._levels, np.bincount(self.kinds, weights))
        better = (by_level.cumsum() - by_level / 2) / max(by_level.sum(), 1e-300)
        return 1 - better[self._levels]

    def standing(self, weights: Floats) -> Floats:
        """For each kind, the share of a range that it beats, with ties counted half."""
        return self._standing(weights[self.free])

    def tilt(self, weights: Floats, lean: float) -> Floats:
        """A factor for each combo. It favours a range's weak hands if `lean` is above 0."""
        return self.spread(_TILT ** (lean * (1 - 2 * self.standing(weights))))

    def features(self, weights: Floats) -> Floats:
        """By [feature, kind], for a player who holds this range."""
        return np.vstack([self._features, *_scales(self.standing(weights))], dtype=np.float32)

    def texture(self) -> list[float]:
        ranks, suits = ranks_of(self.cards), [card & 3 for card in self.cards]
        return [
            ranks.bit_count() < len(self.cards),
            max(map(suits.count, range(4))) - 2,
            int(np.bitwise_count(straight_tables(0)[0] & ranks).max()) - 2,
            (max(self.cards) >> 2) / 3 - 3,
        ]


def _scales(share: Floats) -> list[Floats]:
    """A share as it is, and stretched at each end, where small differences matter most."""
    return [4 * share - 2, -np.log(1.005 - share) - 1, np.exp(-8 * share) * 2]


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
    """By [outcome, kind]."""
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
    shares = np.bincount(board.kinds, weights[board.free])
    cut = Cut(np.log(1 / folds - 1), shares / (shares.sum() or 1))
    least = (1 - 2 * now.price) / (1 - now.price) if now.street < RIVER else 0.0
    return board.spread(cut.at(least) if cut.usual < least else 1 - folds)


def narrow(model: Model, board: Board, weights: Floats, step: Step, passive: float) -> Floats:
    """`passive` is by how much the player's entering exceeds their raising, as in a `Style`."""
    now = step.situation
    assert isinstance(now, Postflop)
    row = CALL if now.raises and not now.depth else outcome(step)
    likely = board.spread(chances(model, board, weights, now)[row])
    if row >= RAISE and passive:
        likely *= board.tilt(weights, -min(max(passive, -1), 2) / 2)
    narrowed = weights * likely
    kept = board.spread(np.ones(len(board.kinds))) * weights
    if not kept.any():
        return kept
    narrowed += _SURPRISE * narrowed.sum() / kept.sum() * kept
    return narrowed / narrowed.max()
