"""Play a tree out with the hero's own cards, against an opponent who acts as the read says.

A *worth* is in big blinds, summed over the opponent's combos by their weights.
"""

from functools import cache
from math import log
from typing import NamedTuple

import numpy as np

from equity.betting.moves import AGGRESSIVE
from equity.ranges.combos import MASKS
from equity.reads.board import Board
from equity.reads.equities import View
from equity.reads.line import CALL, FOLD, RAISE, Postflop, Story
from equity.reads.model import Floats
from equity.reads.postflop import SIZES
from equity.solver.setup import Setup
from equity.solver.tree import RIVER, Branch, Decision
from evaluator.cards import from_mask, to_mask

Cards = tuple[int, ...]

_SAMPLE = 6  # next cards on which the later betting is played out
_MOST_FOLDS = 2  # times as often as a bluff needs
_RAISES_WITH = 0.8  # equity: later in the tree, the hero raises only with so much, and only once
# A size in pots for each of the model's classes of bets.
_TYPICAL = np.sqrt(np.multiply([SIZES[0] / 2, *SIZES], [*SIZES, 2 * SIZES[-1]])).tolist()


class Prospect(NamedTuple):
    """What one action leads to."""

    ev: float
    folds: float  # how often the opponent folds to it
    equity: float  # against the hands that do not


class Playout:
    def __init__(self, view: View, setup: Setup, seats: tuple[int, int]) -> None:
        self._view, self._setup, self._seats = view, setup, seats
        self._hero, self._free = seats.index(view.hero), MASKS & view.mask == 0
        self._boards = {tuple(setup.board): view.ranges.board(len(setup.board) - 2)}
        self._shares: dict[frozenset[int], Floats] = {}
        self._samples: dict[Cards, list[int]] = {}
        self._start: Floats = None

    def prospects(self, decision: Decision, story: Story, weights: Floats) -> list[Prospect]:
        """Those of each of the hero's actions, against this range."""
        cards, found = tuple(self._setup.board), []
        self._start = weights = weights * self._board(cards).unblocked
        whole = self._mass(weights)
        for branch in decision.branches:
            stays, added = weights, branch.to - decision.point.bet
            if branch.deed in AGGRESSIVE and (answer := branch.after):
                raised = story.after(self._view.hero, branch.deed, branch.to)
                parts = self._split(answer, raised, cards, weights)
                worth = self._answered(answer, raised, cards, parts) - added * whole
                stays = weights - parts[FOLD]
            else:
                worth = self._chosen(decision, branch, story, cards, weights)
            folds = 1 - self._mass(stays) / whole
            found.append(Prospect(worth / whole, folds, self._equity(cards, stays)))
        return found

    def _mass(self, weights: Floats) -> float:
        return float(weights @ self._free)

    def _equity(self, cards: Cards, weights: Floats) -> float:
        return float(weights @ self._share(cards)) / (self._mass(weights) or 1)

    def _worth(self, decision: Decision, story: Story, cards: Cards, weights: Floats) -> float:
        if decision.point.player != self._hero:
            return self._answered(
                decision, story, cards, self._split(decision, story, cards, weights)
            )
        branches, bets = decision.branches, decision.point.bets
        if bets > 1 or (bets and self._equity(cards, weights) < _RAISES_WITH):
            branches = branches[:RAISE]
        return max(self._chosen(decision, one, story, cards, weights) for one in branches)

    def _chosen(
        self, decision: Decision, branch: Branch, story: Story, cards: Cards, weights: Floats
    ) -> float:
        if branch.deed == "fold":
            return 0.0
        added = branch.to - decision.point.bet
        return self._after(decision, branch, story, cards, weights) - added * self._mass(weights)

    def _answered(self, decision: Decision, story: Story, cards: Cards, parts: Floats) -> float:
        return sum(
            self._after(decision, branch, story, cards, part)
            for branch, part in zip(decision.branches, parts, strict=True)
        )

    def _split(self, decision: Decision, story: Story, cards: Cards, weights: Floats) -> Floats:
        """The opponent's range, by action. Each class of bet goes to the tree's nearest size."""
        seat, board, point = self._seats[1 - self._hero], self._board(cards), decision.point
        now = story.step(0, seat, CALL, 0).situation
        assert isinstance(now, Postflop)
        chances = self._view.ranges.chances(seat, board, weights, now)
        if point.faced:
            chances = _defending(chances, board, weights, point.to_call / point.pot)
        sizes = tuple([(to - point.faced) / (point.pot + point.to_call) for to in decision.sizes])
        return (_onto(bool(point.faced), sizes) @ chances).take(board.kinds, axis=1) * weights

    def _after(
        self, decision: Decision, branch: Branch, story: Story, cards: Cards, weights: Floats
    ) -> float:
        point, ahead = decision.point, branch.after
        if branch.deed == "fold":
            return self._setup.after_fold(point) * self._mass(weights)
        if not ahead:
            return self._checked_down(point.pot + point.to_call, cards, weights)
        story = story.after(self._seats[point.player], branch.deed, branch.to)
        if ahead.point.street == point.street:
            return self._worth(ahead, story, cards, weights)
        story.deal(story.betting.street + 1)
        return self._dealt(ahead, story, cards, weights)

    def _checked_down(self, pot: float, cards: Cards, weights: Floats) -> float:
        return self._setup.raked(pot) * float(weights @ self._share(cards))

    def _dealt(self, decision: Decision, story: Story, cards: Cards, weights: Floats) -> float:
        """The showdown counts every card. What the betting adds to it is found on a few."""
        pot, gain, sample = decision.point.pot, 0.0, self._sample(cards)
        for card in sample:
            more = (*cards, card)
            left = weights * self._board(more).unblocked
            gain += self._worth(decision, story, more, left) - self._checked_down(pot, more, left)
        unseen = len(self._deck(cards))
        return self._checked_down(pot, cards, weights) + gain / len(sample) * unseen / (unseen - 2)

    def _deck(self, cards: Cards) -> list[int]:
        return from_mask(self._setup.game.deck & ~self._view.mask & ~to_mask(cards))

    def _sample(self, cards: Cards) -> list[int]:
        """Cards spread evenly from the hero's worst to the best."""
        if cards not in self._samples:
            deck = sorted(
                self._deck(cards), key=lambda one: self._start @ self._share((*cards, one))
            )
            places = (np.arange(_SAMPLE) + 0.5) * len(deck) / _SAMPLE
            self._samples[cards] = [deck[int(place)] for place in places]
        return self._samples[cards]

    def _board(self, cards: Cards) -> Board:
        if cards not in self._boards:
            self._boards[cards] = Board(list(cards))
        return self._boards[cards]

    def _share(self, cards: Cards) -> Floats:
        """The hero's equity against each combo, and 0 against one that cannot be held."""
        if (key := frozenset(cards)) not in self._shares:
            if len(cards) == RIVER:
                levels = self._board(cards).levels()
                won = np.sign(levels - levels[self._view.combo]) / 2 + 0.5
                self._shares[key] = np.nan_to_num(won) * self._free
            else:
                later = [self._share((*cards, card)) for card in self._deck(cards)]
                self._shares[key] = sum(later) / (len(later) - 2)
        return self._shares[key]


def _defending(chances: Floats, board: Board, weights: Floats, break_even: float) -> Floats:
    """The model would fold too much to a bet that is tiny beside the pot, or where all hands tie.

    `break_even` is how often a bluff of this size must win.
    """
    held, folding = np.bincount(board.kinds, weights), chances[FOLD] * ~board.nuts
    folds, most = folding @ held, _MOST_FOLDS * break_even * held.sum()
    moved, chances = chances[FOLD] - folding * (most / folds if folds > most else 1), chances.copy()
    chances[FOLD] -= moved
    chances[CALL] += moved
    return chances


def _onto(faces_bet: bool, sizes: tuple[float, ...]) -> Floats:
    """[action of the tree, outcome of the model]: 1 where the outcome becomes that action."""
    raises = [
        RAISE + min(range(len(sizes)), key=lambda at: abs(log(sizes[at] / one))) if sizes else CALL
        for one in _TYPICAL
    ]
    return _matrix(faces_bet, RAISE + len(sizes), (FOLD, CALL, *raises))


@cache
def _matrix(faces_bet: bool, actions: int, chosen: tuple[int, ...]) -> Floats:
    return (np.arange(not faces_bet, actions)[:, None] == chosen).astype(np.float32)
