"""One row's cells as a checked spot, or the reason that they make none."""

from functools import lru_cache, partial
from math import isnan
from typing import TypeAlias

from equity.batch import cells
from equity.batch.card_lists import BAD_LIST, looks_like_hand
from equity.batch.roles import MONEY, STREETS, seat_of
from equity.errors import InputError, quote
from equity.odds import check_price
from equity.ranges import Range, read_range, saved
from equity.ranges.notation.formulas import narrows
from equity.ranges.reading import read_board
from equity.spot import Spot, read_spot
from evaluator.cards import NAMES, from_mask, parse_cards
from evaluator.games import Game

Snapshot: TypeAlias = tuple[tuple[str, saved.SavedRange | str], ...]


def check_amounts(row: dict[str, str], decimal_comma: bool) -> None:
    amounts = (cells.amount(name, row.get(name, ""), decimal_comma) for name in MONEY)
    check_price(*(None if isnan(amount) else amount for amount in amounts))


def read_row(
    row: dict[str, str], seated: list[int], hands: list[int], game: Game, ranges: Snapshot
) -> Spot:
    """`hands` has each seat's mask, where that is already read."""
    for role, text in row.items():
        if text.startswith(BAD_LIST):
            raise InputError(f"{role}: {text.removeprefix(BAD_LIST)}")
    board = read_board(_board(row), game)
    players = [_player(row, f"p{seat + 1}", hands[seat], game, board, ranges) for seat in seated]
    return read_spot(players, board, row.get("dead", ""), game)


def lists_read_as_ranges(row: dict[str, str], game: Game) -> list[str]:
    """Warnings of them."""
    return [
        f"{role}: a list such as [Ah, Kh, Qd, Jd] or [22, 33, 44, 32] was read as a range: "
        "for one hand, write AhKhQdJd"
        for role, text in row.items()
        if not game.two_card and seat_of(role) and looks_like_hand(text, game)
    ]


def plain_range(text: str, game: Game, ranges: Snapshot) -> Range | str | None:
    """The range, or why there is none. None if it takes a board to tell."""
    return (_narrow if game.two_card else _wide)(text, game, ranges)


def _board(row: dict[str, str]) -> str:
    if "flop" not in row:
        return row.get("board", "")
    board: list[int] = []
    missing = None
    for street, size in STREETS.items():
        if not (text := row.get(street)):
            missing = missing or street
            continue
        try:
            cards = parse_cards(text)
        except InputError as error:
            raise InputError(f"{street}: {error}") from None
        if missing:
            raise InputError(f"there is a {street}, {quote(text)}, but no {missing}")
        if len(cards) != size:
            raise InputError(f"a {street} has {size} card{'s' * (size > 1)}, not {quote(text)}")
        board += cards
    return "".join(NAMES[card] for card in board)


def _player(
    row: dict[str, str], column: str, hand: int, game: Game, board: list[int], ranges: Snapshot
) -> Range | list[int]:
    """Known hands are kept out of the caches, where they would push out the ranges."""
    if hand > 0 and hand.bit_count() == game.hole_cards:
        return from_mask(hand)
    found = plain_range(row[column], game, ranges)
    found = found or _read(row[column], game, ranges, board)
    if not isinstance(found, Range):
        raise InputError(f"{column}: {found}")
    return found


def _read(
    text: str, game: Game, ranges: Snapshot, board: list[int] | None = None
) -> Range | str | None:
    try:
        if board is None and narrows(text, game):
            return None
        return read_range(text, game, None, board or (), partial(saved.load_from, dict(ranges)))
    except InputError as error:
        return str(error)


_narrow, _wide = lru_cache(1 << 11)(_read), lru_cache(16)(_read)  # an Omaha range can take 26 MB
