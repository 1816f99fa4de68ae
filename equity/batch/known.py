"""Rows of known hands, checked and counted as arrays."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.columns import FIGURES, STREETS
from equity.engine import costs, share_many
from evaluator.games import GAMES, find_game

_GAMES = list(GAMES.values())
_HOLE_CARDS = np.array([game.hole_cards for game in _GAMES])
_DECKS = np.array([game.deck for game in _GAMES])
_BOARD_CARDS = np.array([game.board_cards for game in _GAMES])
_IS_STREET = np.array([[cards in game.board_sizes for cards in range(65)] for game in _GAMES])


class Known(NamedTuple):
    ready: NDArray[np.bool_]  # the row is sound, and all its hands are known
    game: NDArray[np.int64]
    board: NDArray[np.int64]
    live: NDArray[np.int64]
    hands: NDArray[np.int64]  # [seat, row], and 0 for an empty seat
    pot: NDArray[np.float64]
    call: NDArray[np.float64]


def read_known(
    texts: dict[str, pa.LargeStringArray], seats: int, game: str, decimal_comma: bool
) -> Known:
    """A row that is not ready goes to `read_spot`, which answers it or says what is wrong."""
    count = len(texts["p1"])

    def masks(role: str, grouped: bool = False) -> NDArray[np.int64]:
        return cells.masks(texts[role], grouped) if role in texts else np.zeros(count, np.int64)

    def number(name: str) -> int:
        return _GAMES.index(find_game(name.strip() or game))

    games = np.full(count, number(game))
    if "game" in texts:
        games[:] = cells.each_distinct(texts["game"], number)
    board, dead = masks("board", grouped=True), masks("dead", grouped=True)
    hands = np.array([masks(f"p{seat + 1}") for seat in range(seats)])
    pot, call = (
        cells.amounts(texts[role], decimal_comma) if role in texts else np.full(count, np.nan)
        for role in ("pot", "call")
    )
    live, ready = _DECKS[games], games != cells.REFUSED
    streets = [masks(street, grouped=True) for street in STREETS] if "flop" in texts else []
    reached = np.ones(count, np.bool_)
    for cards, size in zip(streets, STREETS.values(), strict=False):
        ready &= (cards == 0) | reached & (np.bitwise_count(cards) == size) & (cards & board == 0)
        board, reached = board | cards, cards != 0
    for cards in board, dead, *hands:
        ready &= cards & ~live == 0
        live &= ~cards
    seated, shown = hands != 0, np.bitwise_count(board)
    ready &= (~seated | (np.bitwise_count(hands) == _HOLE_CARDS[games])).all(axis=0)
    ready &= (seated.sum(axis=0) >= 2) & _IS_STREET[games, shown]
    ready &= np.bitwise_count(live) + shown >= _BOARD_CARDS[games]
    ready &= np.isnan(pot) & np.isnan(call) | (pot >= 0) & (call >= 0) & (pot + call > 0)
    return Known(ready, games, board, live, hands, pot, call)


def row_seconds(known: Known, otherwise: NDArray[np.float64]) -> NDArray[np.float64]:
    counted = np.where(known.board, costs.ROW_POSTFLOP, costs.ROW_PREFLOP)
    return np.where(known.ready, counted, otherwise)


def count_rows(known: Known) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """`figures[figure, seat, row]` and the deals: NaN and 0 for rows that are not ready."""
    seats, count = known.hands.shape
    figures, deals = np.full((len(FIGURES), seats, count), np.nan), np.zeros(count, np.int64)
    # The kernel takes one game and one number of players at a time.
    kinds = known.game << seats | (1 << np.arange(seats)) @ (known.hands != 0)
    for kind in np.flatnonzero(np.bincount(kinds[known.ready])).tolist():
        rows = np.flatnonzero(known.ready & (kinds == kind))
        seated = [seat for seat in range(seats) if kind >> seat & 1]
        game, hands = _GAMES[kind >> seats], [known.hands[seat, rows] for seat in seated]
        shares, deals[rows] = share_many(game, hands, known.board[rows], known.live[rows])
        for share, seat in zip(shares, seated, strict=True):
            for figure, column in zip(
                figures, (share.equity, share.win, share.tie, 0), strict=True
            ):
                figure[seat, rows] = column
    return figures, deals
