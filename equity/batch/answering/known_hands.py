"""Rows of known hands, and those with one range beside them, checked as arrays."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.cells import GAME_LIST
from equity.batch.roles import SECOND_BOARD, STREETS
from equity.engine import Share, costs, is_quick_against, share_many
from evaluator.card_columns import NOT_CARDS
from evaluator.games import Game
from evaluator.masks import ways_to_deal

NO_SEAT = -1
# The figures. From LOW on they are kept only if they are wanted, and BOARDS is the first of two.
EQUITY, WIN, TIE, STD_ERROR, LOW, BOARDS = range(6)

_DECKS = np.array([game.deck for game in GAME_LIST])
_BOARD_CARDS = np.array([game.board_cards for game in GAME_LIST])
_IS_STREET = np.array([[cards in game.board_sizes for cards in range(65)] for game in GAME_LIST])


class Known(NamedTuple):
    ready: NDArray[np.bool_]  # the row is sound, and all its hands are known
    ranged: NDArray[np.int64]  # the seat of a row's one range, if it would be ready but for that
    texts: dict[int, pa.LargeStringArray]  # by seat
    game: NDArray[np.int64]
    board: NDArray[np.int64]  # NOT_CARDS if there are two
    live: NDArray[np.int64]
    hands: NDArray[np.int64]  # [seat, row], and 0 for an empty seat or a range
    pot: NDArray[np.float64]
    call: NDArray[np.float64]
    draws: NDArray[np.float64]  # the ways to finish known stud or draw hands, and else 0


def read_known(
    texts: dict[str, pa.LargeStringArray], seats: int, game: str, decimal_comma: bool
) -> Known:
    """A row that is not ready goes to `read_spot`, which answers it or says what is wrong."""
    count = len(texts["p1"])

    def masks(role: str, grouped: bool = False) -> NDArray[np.int64]:
        return cells.masks(texts[role], grouped) if role in texts else np.zeros(count, np.int64)

    played = cells.read_games(texts.get("game"), game, count)
    games, hole_cards = played.numbers, played.hole_cards
    board, dead = masks("board", grouped=True), masks("dead", grouped=True)
    hands = np.array([masks(f"p{seat + 1}") for seat in range(seats)])
    is_range = hands == NOT_CARDS
    hands[is_range] = 0
    ranges = is_range.sum(axis=0)
    blank = np.full(count, np.nan), np.zeros(count, np.int64)
    (pot, pot_unit), (call, call_unit) = (
        cells.amounts(texts[role], decimal_comma) if role in texts else blank
        for role in ("pot", "call")
    )
    live, ready = _DECKS[games], games != cells.REFUSED
    streets = [masks(street, grouped=True) for street in STREETS] if "flop" in texts else []
    reached = np.ones(count, np.bool_)
    for cards, size in zip(streets, STREETS.values(), strict=False):
        ready &= (cards == 0) | reached & (np.bitwise_count(cards) == size) & (cards & board == 0)
        board, reached = board | cards, cards != 0
    if SECOND_BOARD in texts:
        board[masks(SECOND_BOARD) != 0] = NOT_CARDS
    for cards in board, dead, *hands:
        ready &= cards & ~live == 0
        live &= ~cards
    seated, shown = hands != 0, np.bitwise_count(board)
    ready &= (~seated | played.is_hand(np.bitwise_count(hands))).all(axis=0)
    players = seated.sum(axis=0) + ranges
    ready &= (players >= 2) & _IS_STREET[games, shown]
    ready &= np.bitwise_count(live) + shown >= _BOARD_CARDS[games] + hole_cards * ranges
    ready &= np.isnan(pot) & np.isnan(call) | (pot >= 0) & (call >= 0) & (pot + call > 0)
    ready &= (pot_unit == call_unit) | (pot_unit * call_unit == 0)
    seat_texts = {seat: texts[role] for seat in range(seats) if (role := f"p{seat + 1}") in texts}
    is_covered = ready & (ranges == 1)
    for number in np.unique(games[is_covered]).tolist():
        rows, kind = np.flatnonzero(is_covered & (games == number)), GAME_LIST[number]
        is_covered[rows] = is_quick_against(kind, shown[rows], dead[rows], players[rows])
    ranged = np.full(count, NO_SEAT)
    ranged[is_covered] = is_range[:, is_covered].argmax(axis=0)
    ready, draws = ready & (ranges == 0), np.zeros(count)
    known = Known(ready, ranged, seat_texts, games, board, live, hands, pot, call, draws)
    _weigh_draws(known)
    return known


def _weigh_draws(known: Known) -> None:
    """A stud or draw row stays ready only if its deals are few enough to count in one go."""
    for game, seated, rows in alike_rows(known, known.ready & ~cells.HAS_BOARD.take(known.game)):
        live = int(known.live[rows[0]]).bit_count()
        draws = (game.hole_cards - np.bitwise_count(known.hands[seated, rows[0]])).tolist()
        is_dealt = len(seated) <= game.most_players and sum(draws) <= live
        known.ready[rows] = is_dealt and costs.draws_at_once(live, *draws)
        known.draws[rows] = float(ways_to_deal(live, draws)) if is_dealt else 0


def count_rows(known: Known, kept: int) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """`figures[figure, seat, row]` and the deals: NaN and 0 for rows that are not ready."""
    seats, count = known.hands.shape
    figures, deals = np.full((kept, seats, count), np.nan), np.zeros(count, np.int64)
    for game, seated, rows in alike_rows(known, known.ready):
        hands = [known.hands[seat, rows] for seat in seated]
        shares, deals[rows] = share_many(game, hands, known.board[rows], known.live[rows])
        fill(figures, seated, rows, shares)
    return figures, deals


def alike_rows(
    known: Known, wanted: NDArray[np.bool_]
) -> Iterator[tuple[Game, list[int], NDArray[np.int64]]]:
    """The wanted rows by game, street and the seats with a known hand, as the engine takes them."""
    rows, seats = np.flatnonzero(wanted), len(known.hands)
    # From the top, a kind's bits are the game, three for the board's size, and one for each seat.
    kinds = (known.game[rows] << 3 | np.bitwise_count(known.board[rows])) << seats
    for seat, hands in enumerate(known.hands):
        kinds |= (hands[rows] != 0) << seat
    for kind in np.flatnonzero(np.bincount(kinds)).tolist():
        seated = [seat for seat in range(seats) if kind >> seat & 1]
        game, alike = GAME_LIST[kind >> seats + 3], rows[kinds == kind]
        for part in [alike] if game.has_board else _by_card_counts(known, alike):
            yield game, seated, part


def _by_card_counts(known: Known, rows: NDArray[np.int64]) -> list[NDArray[np.int64]]:
    """Split so that each seat holds as many cards in every row of a part, and so does the deck."""
    counts = np.bitwise_count([*known.hands[:, rows], known.live[rows]])
    keys = 8 ** np.arange(len(counts)) @ counts  # an octal digit for each seat, under the deck's
    order = keys.argsort(kind="stable")
    return np.split(rows[order], np.flatnonzero(np.diff(keys[order])) + 1)


def fill(
    figures: NDArray[np.float64],
    seats: list[int],
    rows: NDArray[np.int64],
    shares: list[Share[Any]],
) -> None:
    for share, seat in zip(shares, seats, strict=True):
        columns = share.equity, share.win, share.tie, 0, share.low
        for figure, column in zip(figures, columns, strict=False):
            figure[seat, rows] = column
