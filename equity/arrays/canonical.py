"""The boards that differ by more than their suits, and the one that stands for any board."""

from dataclasses import dataclass
from functools import cache
from itertools import permutations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from equity.arrays.boards import highest_first, read_boards
from equity.engine import Progress, Work, check_work, fold_boards, renamed_combos
from equity.errors import InputError, quote
from equity.ranges.combos import COUNT
from equity.text.numbers import whole
from evaluator.cards import Cards
from evaluator.games import find_game
from evaluator.masks import CLUBS

_SUITS = np.arange(4)


@dataclass(frozen=True, slots=True, eq=False)
class CanonicalBoard:
    """The board of `distinct_boards` that stands for another. Many boards add a first axis."""

    board: NDArray[np.uint8]
    """Its cards, highest first."""
    index: Any
    """Its row in `distinct_boards`: an int, or an array of them."""
    suits: NDArray[np.uint8]
    """For each suit of the given board, the suit that it becomes."""

    @property
    def combos(self) -> NDArray[np.int16]:
        """For each of the 1,326 combos beside the given board, the combo that it becomes."""
        return np.take(_combos_by_suits(), self.suits @ 4**_SUITS, axis=0)


def distinct_boards(
    size: int = 3,
    *,
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """One board of `size` cards for all that differ only by their suits, and how many those are.

    The boards are rows of card numbers, with the highest cards and boards first.
    """
    played, size = find_game(game), whole("size", size, 3, 5)
    masks, counts = fold_boards(played.deck, size, check_work(threads, progress))
    if progress:
        progress(1.0)
    return highest_first(masks[::-1], size), counts[::-1].copy()


def canonical_board(board: Cards | ArrayLike, *, game: str = "holdem") -> CanonicalBoard:
    """The board that stands for this one in `distinct_boards`, its row, and how suits are renamed.

    An `(n, 3..5)` array of boards gives each field a first axis of `n`.
    """
    played = find_game(game)
    boards = read_boards(board, played)
    if (size := boards.cards.shape[1]) < 3:
        raise InputError(f"a canonical board has 3 to 5 cards, not {size}: {quote(board)}", "board")
    # Of two suits, the lower gets the ranks that make the greater mask.
    ranks = boards.masks(played, played.deck)[:, None] >> _SUITS & CLUBS
    suits = np.argsort(-ranks, kind="stable").argsort()
    masks, rising = (ranks << suits).sum(axis=1), _distinct_masks(played.deck, size)
    cards = highest_first(masks, size)
    index, renaming = len(rising) - 1 - rising.searchsorted(masks), suits.astype(np.uint8)
    if boards.are_many:
        return CanonicalBoard(cards, index, renaming)
    return CanonicalBoard(cards[0], int(index[0]), renaming[0])


@cache
def _distinct_masks(deck: int, size: int) -> NDArray[np.int64]:
    return fold_boards(deck, size, Work(1))[0]


@cache
def _combos_by_suits() -> NDArray[np.int16]:
    """`renamed_combos`, by the new suits read as digits in base four."""
    table = np.zeros((4**4, COUNT), np.int16)
    table[np.array(list(permutations(range(4)))) @ 4**_SUITS] = renamed_combos()
    return table
