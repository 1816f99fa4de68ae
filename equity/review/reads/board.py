"""How each combo stands on a board: its rank, its draws and its place within a range."""

from functools import cache

import numpy as np

from equity.ranges.combos import COMBOS, COUNT, MASKS
from equity.ranges.holdings.made import ranks_of, straight_tables
from equity.ranges.holdings.two_card import flush_draws, straight_draws
from equity.review.reads.model import Floats
from evaluator.cards import to_mask
from evaluator.games import GAMES
from evaluator.many_hands import evaluate_many

_CARDS = np.ascontiguousarray(COMBOS[:, ::-1].T, np.int64)
_ROWS = np.pad(COMBOS, ((0, 0), (0, 5)))  # with room for a board
_DRAWS = 7  # three to a flush, three to a straight, and overcards
_BITS = 1 << np.arange(_DRAWS, dtype=np.int32)
_TILT = 2.5  # a full lean multiplies the weakest hands by this, and divides the strongest


@cache
def _draws_by_rank(ranks: tuple[int, ...]) -> Floats:
    """A bit for each draw that suits have no part in."""
    low, high = held = _CARDS >> 2
    found = straight_draws(held, [4 * rank for rank in ranks], GAMES["holdem"]).values()
    return (_BITS[3:] @ [*found, (low > max(ranks)) & (low < high)]).astype(np.uint8)


def _draws(cards: list[int]) -> Floats:
    by_rank = _draws_by_rank(tuple(sorted([card >> 2 for card in cards])))
    flush, nut, backdoor = (one.view(np.uint8) for one in flush_draws(_CARDS, cards).values())
    return by_rank + flush + 2 * nut + 4 * backdoor


class Board:
    """Every combo on one board. Those of one *kind* have the same rank and the same draws."""

    def __init__(self, cards: list[int]) -> None:
        self.cards = cards
        self.unblocked = MASKS & to_mask(cards) == 0
        self.free = self.unblocked.nonzero()[0]
        rows = _ROWS[:, : 2 + len(cards)].take(self.free, axis=0)
        rows[:, 2:] = cards
        keys = evaluate_many(rows).astype(np.int32) << _DRAWS
        if len(cards) < 5:
            keys += _draws(cards)[self.free]
        keys, self.kinds = np.unique(keys, return_inverse=True)
        ranks = keys >> _DRAWS
        self._levels = np.append(0, (ranks[1:] != ranks[:-1]).cumsum())  # of each kind: 0 is best
        self._features = np.concatenate([_scales(self._standing(None)), keys & _BITS[:, None] > 0])

    def levels(self) -> Floats:
        """Each combo's, of which less is better. It is NaN for those that the board blocks."""
        return self.spread(self._levels, np.nan)

    def spread(self, by_kind: Floats, blocked: float = 0.0) -> Floats:
        by_combo = np.full(COUNT, blocked)
        by_combo[self.free] = by_kind[self.kinds]
        return by_combo

    def _standing(self, weights: Floats | None) -> Floats:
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
        return np.concatenate([self._features, _scales(self.standing(weights))], dtype=np.float32)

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
