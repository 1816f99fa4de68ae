"""How each combo stands on a board: its rank, its draws and its place within a range."""

from functools import cache

import numpy as np

from equity.ranges.combos import COMBOS, COUNT, MASKS
from equity.ranges.holdings.made import ranks_of, straight_tables
from equity.ranges.holdings.two_card import straight_draws
from equity.reads.kinds import DRAWS, place_kinds, sort_combos
from equity.reads.model import Floats
from evaluator.cards import to_mask
from evaluator.games import GAMES
from evaluator.many_hands import evaluate_many

_RANKS_HELD = np.ascontiguousarray(COMBOS[:, ::-1].T >> 2, np.int64)
_ROWS = {size: np.pad(COMBOS, ((0, 0), (0, size))) for size in (3, 4, 5)}  # with room for a board
_FLAGS = (np.arange(1 << DRAWS) >> np.arange(DRAWS)[:, None] & 1).astype(np.float32)
_EVERY_HAND = np.ones(COUNT)
_TILT = 2.5  # a full lean multiplies the weakest hands by this, and divides the strongest


@cache
def _draws_by_rank(ranks: tuple[int, ...]) -> Floats:
    """A bit for each draw that suits have no part in: three to a straight, and overcards."""
    low, high = _RANKS_HELD
    found = straight_draws(_RANKS_HELD, [4 * rank for rank in ranks], GAMES["holdem"]).values()
    return np.dot([1, 2, 4, 8], [*found, (low > max(ranks)) & (low < high)]).astype(np.uint8)


@cache
def _most_to_a_straight(ranks: int) -> int:
    return int(np.bitwise_count(straight_tables(0)[0] & ranks).max())


class Board:
    """Every combo on one board, by kind. A blocked combo is given kind 0, and no weight."""

    def __init__(self, cards: list[int]) -> None:
        self.cards, mask = cards, to_mask(cards)
        self.unblocked = MASKS & mask == 0
        rows = _ROWS[len(cards)].compress(self.unblocked, axis=0)
        for column, card in enumerate(cards, 2):
            rows[:, column] = card
        ranks = tuple(sorted([card >> 2 for card in cards[:4]]))  # the river has no draws to read
        self.kinds = np.zeros(COUNT, np.intp)
        self._keys = sort_combos(mask, evaluate_many(rows), _draws_by_rank(ranks), self.kinds)
        self._features: Floats = None

    def levels(self) -> Floats:
        """Each combo's place among the ranks here: 0 is the best, and NaN is blocked."""
        return np.where(self.unblocked, (self._keys >> DRAWS).take(self.kinds), np.nan)

    def spread(self, by_kind: Floats) -> Floats:
        return by_kind.take(self.kinds) * self.unblocked

    def _scales(self, weights: Floats) -> Floats:
        scales = np.empty((3, len(self._keys)), np.float32)
        place_kinds(self._keys, self.kinds, self.unblocked, weights, scales)
        return scales

    def tilt(self, weights: Floats, lean: float) -> Floats:
        """A factor for each combo. It favours a range's weak hands if `lean` is above 0."""
        if not lean:
            return self.unblocked
        return self.spread(_TILT ** (self._scales(weights)[0] * (-lean / 2)))

    def features(self, weights: Floats) -> Floats:
        """The model's inputs by [feature, kind], for a player who holds this range."""
        if self._features is None:
            flags = _FLAGS.take(self._keys % (1 << DRAWS), axis=1)
            self._features = np.concatenate([self._scales(_EVERY_HAND), flags])
        return np.concatenate([self._features, self._scales(weights)])

    def texture(self) -> list[float]:
        ranks, suits = ranks_of(self.cards), [card & 3 for card in self.cards]
        return [
            ranks.bit_count() < len(self.cards),
            max(map(suits.count, range(4))) - 2,
            _most_to_a_straight(ranks) - 2,
            (max(self.cards) >> 2) / 3 - 3,
        ]
