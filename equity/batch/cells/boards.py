"""A row's board or boards as one text, from whichever columns hold them."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.roles import SECOND_BOARD, STREETS
from equity.errors import InputError, quote
from equity.text.wording import plural
from evaluator.cards import NAMES, parse_cards
from evaluator.games import Game

ROLES = ("board", *STREETS, SECOND_BOARD)
_BY_NAME = np.array([name.lower() for name in NAMES], "S2")
_SORTED = _BY_NAME.argsort()


def row_board(row: dict[str, str], game: Game) -> str:
    """The row's board, or its two boards, as `calculate` takes them."""
    board = _by_streets(row, game) if "flop" in row else row.get("board", "")
    return f"{board}/{row[SECOND_BOARD]}" if row.get(SECOND_BOARD) else board


def _by_streets(row: dict[str, str], game: Game) -> str:
    typed = {street: row[street] for street in STREETS if row.get(street)}
    if len({text.count("/") for text in typed.values()}) > 1:
        streets = " and the ".join(f"{street} {quote(text)}" for street, text in typed.items())
        raise InputError(f"the {streets} differ in their number of boards")
    each = zip(*(map(str.strip, text.split("/")) for text in typed.values()), strict=True)
    return "/".join(_one_board(dict(zip(typed, one, strict=True)), game) for one in each)


def _one_board(texts: dict[str, str], game: Game) -> str:
    """Courchevel's first card may be alone in the flop."""
    board: list[int] = []
    missing = None
    for street, size in STREETS.items():
        if not (text := texts.get(street)):
            missing = missing or street
            continue
        try:
            cards = parse_cards(text)
        except InputError as error:
            raise InputError(f"{street}: {error}") from None
        if missing:
            raise InputError(f"there is a {street}, {quote(text)}, but no {missing}")
        is_turned_up = 0 < len(board + cards) == game.turned_up and not texts.get("turn")
        if len(cards) != size and not is_turned_up:
            raise InputError(f"a {street} has {plural(size, 'card')}, not {quote(text)}")
        board += cards
    return "".join(NAMES[card] for card in board)


def whole_boards(texts: dict[str, pa.LargeStringArray]) -> pa.LargeStringArray:
    """Two letters for each card of a sound row, in the order written, and / between two boards."""
    blank, slash = (pa.scalar(text, pa.large_string()) for text in ("", "/"))
    nothing = pa.repeat(blank, len(texts["p1"]))

    def letters(parts: list[pa.LargeStringArray]) -> pa.LargeStringArray:
        joined = cells.suit_letters(pc.binary_join_element_wise(nothing, *parts, blank))
        bare = pc.replace_substring_regex(joined, "[^0-9A-Za-z/]+", "")
        return pc.replace_substring(bare, "10", "T")

    parts = [texts[role] for role in ("board", *STREETS) if role in texts]
    boards = letters(parts)
    two = pc.match_substring(boards, "/").to_numpy(zero_copy_only=False)
    if SECOND_BOARD not in texts and not two.any():
        return boards
    first = letters([pc.replace_substring_regex(part, "(?s)/.*", "") for part in parts])
    after = [pc.replace_substring_regex(part, "^[^/]*/?", "", max_replacements=1) for part in parts]
    second = letters([*after, texts.get(SECOND_BOARD, nothing)])
    two |= np.asarray(pc.binary_length(second)) > 0
    return pc.if_else(two, pc.binary_join_element_wise(first, second, slash), first)


def board_cards(texts: dict[str, pa.LargeStringArray]) -> NDArray[np.int64]:
    """For sound rows of one street and one board, a row of its cards in the order written."""
    letters = pc.ascii_lower(whole_boards(texts)).to_pylist()
    cards = _BY_NAME.searchsorted(np.frombuffer("".join(letters).encode(), "S2"), sorter=_SORTED)
    return _SORTED[cards].reshape(len(letters), -1)
