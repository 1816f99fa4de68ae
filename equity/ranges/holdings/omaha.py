"""The classes of Omaha hands.

A hand plays its best two cards. So each class comes from a *table* that grades every two cards,
less being better, and asks whether a hand has two that reach a grade. Outs to a straight depend on
all of a hand's ranks, and are found for each row of the grid.
"""

from functools import cached_property
from itertools import combinations
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import ACE, COMBOS
from equity.ranges.holdings.made import Flags, Ints, find_made, nut_cards, ranks_of, straight_tables
from equity.ranges.holdings.names import LOWS, WRAPS, draws, rungs
from equity.ranges.notation.classes import Wanted
from equity.ranges.omaha.grid import Cells, code_suits, row_ranks
from evaluator.cards import to_mask
from evaluator.games import Game

_NUTS, _ANY, _NEVER = 0, 1, 10_000  # grades
_LOW_RANKS = (ACE, *range(7))  # ace to eight
_PAIRS = np.array([[1 << low | 1 << high] for low in range(13) for high in range(13)])


class Hands(Protocol):
    """Some hands. Their answers are flags or bits, which combine alike by `&`, `|` and `~`."""

    def reach(self, table: NDArray[np.int16], grade: int) -> Any: ...

    def with_outs(self, outs: Ints, least: int, most: int) -> Any:
        """`outs` are those of each row of the grid."""


class GridHands:
    """Rows of the grid. An answer has a bit for each of their codes."""

    def __init__(self, rows: Ints, hole_cards: int) -> None:
        self._rows, ranks, suits = rows, row_ranks(hole_cards)[rows].T, code_suits(hole_cards).T
        # For each two places in a hand: the rows' ranks there, and the codes of each two suits.
        self._places = [
            (ranks[low] * 13 + ranks[high], _codes_of_each(suits[low] * 4 + suits[high]))
            for low, high in combinations(range(hole_cards), 2)
        ]
        self._last: dict[bytes, NDArray[np.uint64]] = {}

    def reach(self, table: NDArray[np.int16], grade: int) -> NDArray[np.uint64]:
        flags = (table <= grade).reshape(13, 4, 13, 4).swapaxes(1, 2).reshape(169, 16)
        if (key := flags.tobytes()) not in self._last:
            found = np.zeros((len(self._rows), self._places[0][1].shape[1]), np.uint64)
            for ranks, codes in self._places:
                found |= (flags @ codes)[ranks]  # no two suits share a code, so a sum is a union
            # Neighbouring classes share a grade, and all the answers would fill too much memory.
            self._last = dict([*self._last.items(), (key, found)][-4:])
        return self._last[key]

    def with_outs(self, outs: Ints, least: int, most: int) -> NDArray[np.uint64]:
        own = outs[self._rows, None]
        return np.where((own >= least) & (own <= most), ~np.uint64(0), np.uint64(0))


def _codes_of_each(suits: NDArray[np.uint8]) -> NDArray[np.uint64]:
    return np.packbits(suits == np.arange(16)[:, None], axis=1, bitorder="little").view(np.uint64)


class OmahaClasses:
    """The classes on one board, for hands that hold none of its cards."""

    def __init__(self, board: list[int], game: Game) -> None:
        self._board, self._game = board, game
        self._cards = COMBOS[~np.isin(COMBOS, board).any(axis=1), ::-1].T.astype(np.int64)
        self._made = find_made(self._cards, board, game)
        self._rung = self._table(self._made.rung)
        self._flush_draw, self._backdoor = self._suit_table(2), self._suit_table(1)
        self.tables = [self._rung, self._flush_draw, self._backdoor]
        if game.has_low:
            self._low, self._low_draw = lows = self._low_tables()
            self.tables += lows

    @cached_property
    def names(self) -> list[str]:
        """The classes that a hand might be in on this board."""
        reached, outs = set(self._made.rung.tolist()), {0, *self.outs.tolist()}
        names = [name for name, own in rungs(self._game).items() if reached.intersection(own)]
        if self._game.to_come(len(self._board)):
            names += [name for name in draws(self._game) if WRAPS.get(name, 0) in outs]
        return [*names, *LOWS * self._game.has_low]

    def members(self, name: str, hands: Hands) -> Any:
        if own := rungs(self._game).get(name):
            return hands.reach(self._rung, own[-1]) & ~hands.reach(self._rung, own[0] - 1)
        if name in LOWS:
            return hands.reach(self._low, _NUTS if name == "nut_low" else _ANY)
        if not self._game.to_come(len(self._board)):
            return hands.reach(self._rung, -1)
        if name in WRAPS:
            return hands.with_outs(self.outs, WRAPS[name], WRAPS[name])
        return self._draw(name, hands)

    def at_least(self, names: tuple[str, ...], hands: Hands) -> Any:
        good = self._made.at_least(names, self._game)
        return hands.reach(self._graded(good, good), _ANY)

    def _draw(self, name: str, hands: Hands) -> Any:
        match name:
            case "flush_draw" | "nut_flush_draw":
                return hands.reach(self._flush_draw, _ANY if name == "flush_draw" else _NUTS)
            case "non_nut_flush_draw":
                return self._draw("flush_draw", hands) & ~self._draw("nut_flush_draw", hands)
            case "backdoor_flush_draw":
                return hands.reach(self._backdoor, _ANY if len(self._board) == 3 else -1)
            case "low_draw" | "nut_low_draw":
                draw = hands.reach(self._low_draw, _ANY if name == "low_draw" else _NUTS)
                return draw & ~hands.reach(self._low, _ANY)
            case "combo_draw":
                return self._draw("flush_draw", hands) & hands.with_outs(self.outs, 1, 52)
        least, most = {"gutshot": (1, 4), "open_ended": (5, 8), "wrap": (9, 52)}[name]
        return hands.with_outs(self.outs, least, most)

    def _table(self, grades: NDArray[Any]) -> NDArray[np.int16]:
        """The grades as a table by [low card * 52 + high card]."""
        table = np.full(52 * 52, _NEVER, np.int16)
        table[self._cards[0] * 52 + self._cards[1]] = grades
        return table

    def _graded(self, at_all: Flags, nuts: Flags) -> NDArray[np.int16]:
        return self._table(np.where(at_all, np.where(nuts, _NUTS, _ANY), _NEVER))

    def _suit_table(self, shown: int) -> NDArray[np.int16]:
        """Two cards of a suit that the board has so many of."""
        suits, lengths = self._cards & 3, np.bincount(np.array(self._board) & 3, minlength=4)
        nuts = nut_cards.py_func(to_mask(self._board))  # type: ignore[attr-defined]
        suited = (suits[0] == suits[1]) & (lengths[suits[0]] == shown)
        return self._graded(suited, nuts >> self._cards[1] & 1 == 1)

    def _low_tables(self) -> tuple[NDArray[np.int16], NDArray[np.int16]]:
        """Two cards that make a low, and two that one more card would make one for."""
        bits = np.zeros(13, np.int64)
        bits[list(_LOW_RANKS)] = 1 << np.arange(8)
        held = np.bitwise_or(*bits[self._cards >> 2])
        shown = sorted({int(bits[card >> 2]) for card in self._board} - {0})

        def best(board_cards: int) -> NDArray[np.int16]:
            lows = np.full(len(held), 256)  # as a number, a lower set of ranks is less
            for chosen in combinations(shown, board_cards):
                ranks = held | sum(chosen)
                np.minimum(lows, ranks, out=lows, where=np.bitwise_count(ranks) == 2 + board_cards)
            # Once the board allows a low, a hand that is still drawing is not drawing to the nuts.
            return self._graded(
                lows < 256, (lows == lows.min()) & (board_cards >= min(len(shown), 3))
            )

        return best(3), best(2)

    @cached_property
    def outs(self) -> Ints:
        """For each row of the grid, the unseen cards that give it a straight. 0 if it has one."""
        ranks, shown = row_ranks(self._game.hole_cards).T.astype(np.int64), ranks_of(self._board)
        # For each two ranks: a bit for each rank that would fill a straight, and bit 13 if made.
        fills = sum(_make_straights(shown | 1 << rank) << rank for rank in range(13))
        fills |= _make_straights(shown) << 13
        wanted = np.bitwise_or.reduce(
            [np.take(fills, low * 13 + high) for low, high in combinations(ranks, 2)]
        )
        seen = sum(wanted >> rank & 1 for rank in [*ranks, *(card >> 2 for card in self._board)])
        return np.where(wanted >> 13, 0, 4 * np.bitwise_count(wanted) - seen)


def _make_straights(shown: int) -> Flags:
    """By [low * 13 + high], whether the two make a straight with three of these ranks."""
    windows = straight_tables(0)[0]
    made = (np.bitwise_count(windows & _PAIRS) == 2) & (windows & ~(_PAIRS | shown) == 0)
    return np.asarray(made.any(axis=1))


def class_cells(wanted: tuple[Wanted, ...], among: Cells, board: list[int], game: Game) -> Cells:
    """The codes in these cells' rows, each with the largest weight of its classes."""
    rows = np.unique(among.rows)
    classes, hands = OmahaClasses(board, game), GridHands(rows, game.hole_cards)
    taken, layers = np.zeros((len(rows), among.bits.shape[1]), np.uint64), []
    for weight in sorted({one.weight for one in wanted}, reverse=True):
        bits = taken.copy()
        for names, or_better, _, _ in {one for one in wanted if one.weight == weight}:
            if or_better:
                bits |= classes.at_least(names, hands)
            else:
                for name in names:
                    bits |= classes.members(name, hands)
        fresh, taken = bits ^ taken, bits
        held = fresh.any(axis=1)
        layers.append((rows[held], np.full(held.sum(), weight), fresh[held]))
    return Cells(*map(np.concatenate, zip(*layers, strict=True)))
