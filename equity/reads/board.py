"""How each combo stands on a board: its rank, its draws and its place within a range."""

from functools import cache, cached_property

import numpy as np

from equity.ranges.combos import COMBOS, COUNT, MASKS
from equity.ranges.holdings.made import ranks_of, straight_tables
from equity.ranges.holdings.two_card import straight_draws
from equity.reads.kinds import DRAWS, SCALES, deal_combos, place_kinds, sort_combos
from equity.reads.model import Floats
from evaluator.cards import to_mask
from evaluator.games import GAMES
from evaluator.many_hands import rank_rows
from evaluator.rules import HOLDEM

_RANKS_HELD = np.ascontiguousarray(COMBOS[:, ::-1].T >> 2, np.int64)
_BITS = np.arange(1 << DRAWS) >> np.arange(DRAWS)[:, None] & 1
_FLAGS = np.pad(_BITS, ((SCALES, SCALES), (0, 0))).astype(np.float32)  # with room for the scales
_EVERY_HAND = np.ones(COUNT)
_TILT = 2.5  # a full lean multiplies the weakest hands by this, and divides the strongest


@cache
def _draws_by_rank(ranks: tuple[int, ...]) -> Floats:
    """A bit for each draw that suits have no part in: three to a straight, and overcards."""
    low, high = _RANKS_HELD
    found = straight_draws(_RANKS_HELD, ranks, GAMES["holdem"])
    return np.dot([1, 2, 4, 8], [*found, (low > max(ranks)) & (low < high)]).astype(np.uint8)


@cache
def _most_to_a_straight(ranks: int) -> int:
    return int(np.bitwise_count(straight_tables(0)[0] & ranks).max())


class Board:
    """Every combo on one board, by kind. A blocked combo is given kind 0, and no weight."""

    def __init__(self, cards: list[int]) -> None:
        self.cards, mask = cards, to_mask(cards)
        self.unblocked = MASKS & mask == 0
        rows = deal_combos(np.array(cards, np.uint8), self.unblocked)
        rank_rows(HOLDEM, 2, rows, strengths := np.empty(len(rows), np.int16))
        ranks = tuple(sorted([card >> 2 for card in cards[:4]]))  # the river has no draws to read
        self.kinds = np.zeros(COUNT, np.intp)
        self._keys = sort_combos(mask, strengths, _draws_by_rank(ranks), self.kinds)

    def levels(self) -> Floats:
        """Each combo's place among the ranks here: 0 is the best, and NaN is blocked."""
        return np.where(self.unblocked, (self._keys >> DRAWS).take(self.kinds), np.nan)

    def spread(self, by_kind: Floats) -> Floats:
        return by_kind.take(self.kinds) * self.unblocked

    def tilt(self, weights: Floats, lean: float) -> Floats:
        """A factor for each combo. It favours a range's weak hands if `lean` is above 0."""
        if not lean:
            return self.unblocked
        return self.spread(_TILT ** (self.features(weights)[-SCALES] * (-lean / 2)))

    def features(self, weights: Floats) -> Floats:
        """The model's inputs by [feature, kind], for a player who holds this range."""
        found = self._for_any_range.copy()
        place_kinds(self._keys, self.kinds, self.unblocked, weights, found[-SCALES:])
        return found

    @cached_property
    def _for_any_range(self) -> Floats:
        found = _FLAGS.take(self._keys % (1 << DRAWS), axis=1)
        place_kinds(self._keys, self.kinds, self.unblocked, _EVERY_HAND, found[:SCALES])
        return found

    @cached_property
    def nuts(self) -> Floats:
        """Whether each kind is the best hand on this board."""
        return self._keys >> DRAWS == 0

    @cached_property
    def weakness(self) -> Floats:
        """How much of a bluff each kind's bet is: 1 with the worst hand, and 0 with the nuts."""
        return 1 - np.square(self._for_any_range[0] / 4 + 0.5)

    @cached_property
    def texture(self) -> list[float]:
        ranks, suits = ranks_of(self.cards), [card & 3 for card in self.cards]
        return [
            ranks.bit_count() < len(self.cards),
            max(map(suits.count, range(4))) - 2,
            _most_to_a_straight(ranks) - 2,
            (max(self.cards) >> 2) / 3 - 3,
        ]
