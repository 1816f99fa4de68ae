"""The boards that can come, with alike suits folded, and each player's hands in order on them."""

from functools import cache
from itertools import permutations
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine import renamed_combos
from equity.ranges.combos import COMBOS, COUNT, MASKS
from equity.solver.kernels.records import HAND, NO_CARD, NO_STRENGTH, RUNOUT
from equity.solver.setup import Setup
from equity.solver.tree import RIVER, Tree
from evaluator.cards import SUITS, from_mask, to_mask
from evaluator.many_hands import evaluate_many

Dealt: TypeAlias = tuple[int, ...]  # the cards since the first board, in their order

# A *renaming* is one of the 24 orders of the suits, and the first changes nothing.
SUIT_ORDERS = ["".join(suits) for suits in permutations(SUITS)]
CARDS = [[card & ~3 | SUITS.index(to[card & 3]) for card in range(52)] for to in SUIT_ORDERS]
RENAMED = renamed_combos()

_BOARDS_AT_ONCE = 64
_WORST_RANK = 7462


def renamings(setup: Setup) -> list[int]:
    """Those that leave the board and both ranges as they are."""
    board, weights = setup.board, setup.weights
    kept = (at for at, cards in enumerate(CARDS) if all(cards[card] in board for card in board))
    return [at for at in kept if not at or (weights[:, RENAMED[at]] == weights).all()]


@cache
def _mates(alike: tuple[int, ...]) -> NDArray[np.int64]:
    """For each combo, the last of its renamings, and how many different ones it has."""
    last = RENAMED[list(alike)].max(axis=0)
    return np.array([last, np.bincount(last)[last]])


class Runouts:
    """Of cards that are alike, only the lowest is dealt. Those of one street are in a row."""

    def __init__(self, setup: Setup, alike: list[int]) -> None:
        self.game, self.board, self.alike = setup.game, setup.board, alike
        self.combos = [np.flatnonzero(row) for row in setup.weights]
        self.dealt: list[Dealt] = [()]
        self._alike, self._parents = [tuple(alike)], [0]
        chances, spans = [1.0], []
        for number, dealt in enumerate(self.dealt):  # which grows
            first, alike_now = len(self.dealt), self._alike[number]
            for card in (cards := self.next_cards(dealt)):
                if min(same := {CARDS[at][card] for at in alike_now}) == card:
                    self.dealt.append((*dealt, card))
                    self._alike.append(tuple([at for at in alike_now if CARDS[at][card] == card]))
                    self._parents.append(number)
                    chances.append(len(same) / (len(cards) - 4))  # the players hold four
            spans.append((first, len(self.dealt)))
        self.numbers = {dealt: number for number, dealt in enumerate(self.dealt)}
        self._masks = np.array([to_mask(dealt) for dealt in self.dealt])
        self._records = np.zeros(len(self.dealt), RUNOUT)
        self._records["street"] = len(self.board) + np.bitwise_count(self._masks)
        self._records["next"], self._records["chance"] = spans, chances
        self._records["has_mates"] = [len(one) > 1 for one in self._alike]
        self.counts = np.array([self._count(combos) for combos in self.combos]).T
        self._records["width"] = -(-self.counts // 8) * 8
        # An odd number of cache lines keeps rows out of each other's way.
        self.stride = (int(self._records["width"].max()) // 16 + 1 | 1) * 16

    def next_cards(self, dealt: Dealt) -> list[int]:
        if len(self.board) + len(dealt) == RIVER:
            return []
        return from_mask(self.game.deck ^ to_mask([*self.board, *dealt]))[::-1]

    def find(self, dealt: Dealt) -> tuple[int, int]:
        """The runout that stands for these cards, and the renaming that makes them into it."""
        renamed, at = min((tuple([CARDS[at][card] for card in dealt]), at) for at in self.alike)
        return self.numbers[renamed], at

    def _sizes(self, tree: Tree) -> NDArray[np.int64]:
        """[table, player, runout]."""
        rows = np.array(tree.rows)[self._records["street"]]
        sizes: NDArray[np.int64] = rows.T * self._records["width"].T
        return sizes

    def size(self, tree: Tree) -> tuple[int, int]:
        """How many regrets a tree has on these runouts, and how many sums of frequencies."""
        regrets, strategies = self._sizes(tree).sum(axis=(1, 2)).tolist()
        return regrets, strategies

    def laid_out(self, tree: Tree) -> NDArray[Any]:
        """`Tables.runouts`. Each player's rows follow on from one runout to the next."""
        records = self._records.copy()
        for table, sizes in zip(("regrets", "strategies"), self._sizes(tree), strict=True):
            records[table] = (sizes.cumsum().reshape(2, -1) - sizes).T
        return records

    def _count(self, combos: NDArray[np.int64]) -> NDArray[np.int64]:
        parts = range(0, len(self._masks), _BOARDS_AT_ONCE)
        free = (self._masks[at : at + _BOARDS_AT_ONCE, None] & MASKS[combos] == 0 for at in parts)
        return np.concatenate([np.count_nonzero(part, axis=1) for part in free])

    def order_hands(self) -> NDArray[Any]:
        """`Tables.hands`."""
        missing = self.stride - 1
        hands = np.empty((len(self.dealt), 2, self.stride), HAND)
        padding = np.array(
            (NO_CARD, NO_CARD, NO_STRENGTH, missing, missing, missing, 1, COUNT), HAND
        )
        hands.view("V16")[:] = padding.view("V16")
        places = np.full((len(self.dealt), 2, COUNT), missing, np.uint16)  # of each combo
        streets = self._records["street"]
        for street in range(len(self.board), RIVER + 1):
            first, stop = streets.searchsorted([street, street + 1])
            for start in range(first, stop, _BOARDS_AT_ONCE):
                self._order(slice(start, min(start + _BOARDS_AT_ONCE, stop)), hands, places)
        return hands

    def _order(self, some: slice, hands: NDArray[Any], places: NDArray[np.uint16]) -> None:
        """Fill in the hands of some runouts of one street."""
        sorted_hands = []
        for player, combos in enumerate(self.combos):
            strengths = self._strengths(some, combos)
            order = strengths.argsort(axis=1, kind="stable")
            runout, place = np.nonzero(np.arange(len(combos)) < self.counts[some, player, None])
            which = order[runout, place]
            places[some.start + runout, player, combos[which]] = place
            sorted_hands.append((runout, place, combos[which], strengths[runout, which]))
        mates = np.array([_mates(alike) for alike in self._alike[some]])
        parents = np.array(self._parents[some])
        for player, (runout, place, combo, strength) in enumerate(sorted_hands):
            found, number = np.empty(len(combo), HAND), some.start + runout
            found["first"], found["second"] = COMBOS[combo].T
            found["strength"], found["combo"] = strength, combo
            found["twin"] = places[number, 1 - player, combo]
            found["mate"] = places[number, player, mates[runout, 0, combo]]
            found["mates"] = mates[runout, 1, combo]
            before = parents[runout], player, places[parents[runout], player, combo]
            found["before"] = hands["mate"][before]
            hands.view("V16")[number, player, place] = found.view("V16")

    def _strengths(self, some: slice, combos: NDArray[np.int64]) -> NDArray[np.uint16]:
        """[runout, combo]: more is better, and a combo that the runout blocks has none."""
        runout, which = np.nonzero(self._masks[some, None] & MASKS[combos] == 0)
        boards = np.array([[*self.board, *dealt] for dealt in self.dealt[some]], np.uint8)
        strengths = np.full((len(boards), len(combos)), NO_STRENGTH, np.uint16)
        if boards.shape[1] < RIVER:
            strengths[runout, which] = 0
        else:
            cards = np.concatenate([COMBOS[combos[which]], boards[runout]], axis=1)
            strengths[runout, which] = _WORST_RANK - evaluate_many(cards, game=self.game.name)
        return strengths
