"""One row's cells as a checked spot, or the reason that they make none."""

from collections.abc import Sequence
from functools import partial
from typing import TypeAlias

from equity.batch.cells.boards import row_board
from equity.batch.cells.card_lists import BAD_CELL, looks_like_hand
from equity.batch.roles import MONEY, seat_of
from equity.betting.odds import check_price
from equity.errors import InputError
from equity.ranges import Range, read_range, saved
from equity.spot.boards import read_boards
from equity.spot.own_cards import read_part_hand
from equity.spot.players import read_range_on
from equity.spot.spot import Spot, read_spot
from equity.text.numbers import amount
from evaluator.cards import from_mask
from evaluator.games import Game

Snapshot: TypeAlias = tuple[tuple[str, saved.SavedRange | str], ...]


def check_amounts(row: dict[str, str], decimal_comma: bool) -> None:
    texts = {name: row[name] for name in MONEY if row.get(name)}
    for name, text in texts.items():
        amount(name, text, decimal_comma=decimal_comma)
    check_price(texts.get("pot"), texts.get("call"))


def read_row(
    row: dict[str, str], seated: list[int], hands: list[int], game: Game, ranges: Snapshot
) -> Spot:
    """`hands` has each seat's mask, where that is already read."""
    for role, text in row.items():
        if text.startswith(BAD_CELL):
            raise InputError(f"{role}: {text.removeprefix(BAD_CELL)}")
    boards = read_boards(board := row_board(row, game), game)
    players = [_player(row, f"p{seat + 1}", hands[seat], game, boards, ranges) for seat in seated]
    return read_spot(players, board, row.get("dead", ""), game)


def lists_read_as_ranges(row: dict[str, str], game: Game) -> list[str]:
    """A warning for each cell that looks like one hand, but was read as a range."""
    return [
        f"{role}: a list such as [Ah, Kh, Qd, Jd] or [22, 33, 44, 32] was read as a range: "
        "for one hand, write AhKhQdJd"
        for role, text in row.items()
        if not game.two_card and seat_of(role) and looks_like_hand(text, game)
    ]


def cell_range(text: str, game: Game, ranges: Snapshot, board: Sequence[int] = ()) -> Range | None:
    """None if the text is no range on this board."""
    try:
        return read_range(text.strip(), game, None, board, partial(_load, ranges))
    except InputError:
        return None


def _load(ranges: Snapshot, name: str) -> saved.SavedRange:
    return saved.load_from(dict(ranges), name)


def _player(
    row: dict[str, str],
    column: str,
    hand: int,
    game: Game,
    boards: list[list[int]],
    ranges: Snapshot,
) -> Range | list[int] | str:
    """Known hands are kept out of the caches, where they would push out the ranges."""
    if hand > 0 and game.fewest_cards <= hand.bit_count() <= game.hole_cards:
        return from_mask(hand)
    text, board = row[column], boards[0] if len(boards) == 1 else None
    try:
        if not game.has_board and read_part_hand(text, game):
            return text
        return read_range_on(text, board, game, partial(_load, ranges))
    except InputError as error:
        raise InputError(f"{column}: {error}") from None
