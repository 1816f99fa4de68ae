"""Cards that come as lists or as card numbers, spelled out a whole column at a time.

`[50, 46]` becomes `AhKh`, and then takes the same paths as any other text.
"""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.batch import cells
from equity.batch.roles import holds_cards
from equity.errors import InputError, quote
from evaluator.cards import NAMES, TYPED_CARD, format_cards, parse_cards
from evaluator.games import Game, wrong_size

# A list or a `Range` that does not suit its cell becomes this and the reason.
BAD_CELL = "\0"

_NUMBER = r"-?[0-9]{1,9}(?:\.0?)?"
_BLANKS = ("", "None", "null", "NULL", "nan")
_BARE = rf"""{TYPED_CARD}|{_NUMBER}|'[^' ,]*'|"[^" ,]*"|{"|".join(_BLANKS[1:])}"""
_ITEM = rf"(?:{_BARE}|np\.\w+\((?:{_BARE})\))"  # NumPy prints a scalar with its type
# As Python, NumPy, JSON and SQL print one.
_LIST = rf"^ *[\[(] *(?:{_ITEM}(?:(?:, *| +){_ITEM})*,?)? *[\])] *$"
_BOARDS = r"^ *[\[(](?:[\s,]*[\[(][^\[\]()]*[\])])+[\s,]*[\])] *$"  # a list of lists
NUMBER_LIST = r"^ *[\[(] *[0-9][0-9., ]*[\])] *$"
CARD_NUMBER = r"^ *(?:[1-4]?[0-9]|5[01])(?:\.0)? *$"
# Both of these are ranges in the games with patterns.
LIKE_RANKS = r"^ *[\[(] *(?:10|[2-9]+)(?:, *(?:10|[2-9]+))* *[\])] *$"
# As Python prints a set. It is a range too, such as `{43, 42}`.
NUMBER_SET = r"^ *\{[0-9]{1,2}(?:, [0-9]{1,2})+\} *$"
_LIKE_CHOICES = rf"^ *\[ *{TYPED_CARD}(?:, *{TYPED_CARD})* *\] *$"
# The columns that may hold a single card, and the numbers there that may be ranks.
_RANK_NUMBER = r"^ *(?:[0-9]|1[0-4])(?:\.0)? *$"
ONE_CARD = {
    "turn": _RANK_NUMBER,
    "river": _RANK_NUMBER,
    "dead": rf"{_RANK_NUMBER}|^ *[2-9]{{2}} *$",
}

_NO_CARD, _PADDING = -1, -2
_LETTERS = np.array(NAMES, "S2")
_LIST_TYPES = pa.ListType, pa.LargeListType, pa.FixedSizeListType

Texts: TypeAlias = pa.LargeStringArray


def board_texts(column: pa.ChunkedArray, name: str, role: str, card_numbers: bool) -> Texts:
    """Spell out a board, a street or the dead cards. With `card_numbers`, `7` is not a rank."""
    if is_list(column.type) and is_list(column.type.value_type):
        return pa.array((_boards(cell or []) for cell in column.to_pylist()), pa.large_string())
    if is_list(column.type):
        texts, counts = _from_lists(column, name)
        return _refused(texts, counts < 0, lambda row: _reason(column[row].as_py()))
    typed = _printed_boards(cells.as_text(column, name))
    listed = cells.matching(typed, _LIST, "]) ")
    numbers = doubtful = np.zeros(len(typed), np.bool_)
    if role in ONE_CARD:
        numbers = cells.matching(typed, rf"^ *{_NUMBER} *$", "0123456789 ")
        if not (card_numbers or _is_number(column.type)):
            doubtful = cells.matching(typed, ONE_CARD[role], "0123456789 ")
    texts, counts = _from_texts(typed, listed | numbers)
    texts = _refused(texts, counts < 0, lambda row: _reason(_items(typed[row].as_py())))
    return _refused(texts, doubtful, partial(_two_ways, typed, "a card number or a rank"))


def player_texts(
    column: pa.ChunkedArray, name: str, games: Callable[[], cells.Games], card_numbers: bool
) -> Texts:
    """A bare number is left alone, since `22` is a range. So is a list that may be a pattern."""
    if is_list(column.type):
        texts, counts = _from_lists(column, name)
        return _only_hands(texts, counts, games(), lambda row: column[row].as_py())
    typed = cells.as_text(column, name)
    if card_numbers:
        sets = cells.matching(typed, NUMBER_SET, "} ")
        typed = _refused(typed, sets, partial(_two_ways, typed, "card numbers or a range"))
    if not (listed := cells.matching(typed, _LIST, "]) ")).any():
        return typed
    played = games()
    has_patterns = played.hole_cards > 2
    doubtful = np.zeros_like(listed) if card_numbers else cells.matching(typed, LIKE_RANKS, "]) ")
    if has_patterns.any():
        listed &= ~(has_patterns & (doubtful | cells.matching(typed, _LIKE_CHOICES, "] ")))
    texts, counts = _from_texts(typed, listed)
    texts = _only_hands(texts, counts, played, lambda row: _items(typed[row].as_py()))
    return _refused(texts, listed & doubtful, partial(_two_ways, typed, "card numbers or a range"))


def lone_numbers(rows: pa.Table, places: dict[str, int], texts: dict[str, Texts]) -> list[str]:
    """Warnings of bare numbers that were read as cards, though the hands and flop are by name."""

    def matches(role: str, pattern: str) -> NDArray[np.bool_]:
        column, name = rows[places[role]], rows.column_names[places[role]]
        if is_list(column.type):
            return np.full(len(column), pattern == NUMBER_LIST)
        return cells.matching(cells.as_text(column, name), pattern, "0123456789]) ")

    lone = [
        rows.column_names[places[role]]
        for role in ONE_CARD
        if role in places
        and (matches(role, CARD_NUMBER) & (pc.binary_length(texts[role]).to_numpy() == 2)).any()
    ]
    if lone and any(matches(role, NUMBER_LIST).any() for role in places if holds_cards(role)):
        return []
    return [
        f"numbers in the column {quote(name)} are read as cards: 0 is 2c, and 51 is As"
        for name in lone
    ]


def looks_like_hand(text: str, game: Game) -> bool:
    """Whether a range of patterns is also a hand, written as a list."""
    if not (re.match(_LIKE_CHOICES, text) or re.match(LIKE_RANKS, text)):
        return False
    with suppress(InputError):
        return game.fewest_cards <= len(parse_cards(_items(text))) <= game.hole_cards
    return False


def cell_text(items: list[Any]) -> str:
    """Spell out one list, in a column that has other kinds of cell too."""
    if items and all(isinstance(item, list | tuple | np.ndarray) for item in items):
        return _boards(items)
    try:
        return repr([NAMES[card] for card in _cards(items)])
    except InputError as error:
        return BAD_CELL + str(error)


def is_list(kind: pa.DataType) -> bool:
    return isinstance(kind, _LIST_TYPES)


def _boards(boards: list[Any]) -> str:
    """A list of lists holds one for each board."""
    lists = ([] if cards is None else list(cards) for cards in _unpadded(boards))
    try:
        return "/".join(format_cards(_unpadded(cards)) for cards in lists)
    except InputError as error:
        return BAD_CELL + str(error)


def _printed_boards(typed: Texts) -> Texts:
    if not (nested := cells.matching(typed, _BOARDS, "]) ")).any():
        return typed
    cut = (re.findall(r"[\[(]([^\[\]()]*)[\])]", text) for text in typed.filter(nested).to_pylist())
    boards = pa.array((_boards(list(map(_items, parts))) for parts in cut), typed.type)
    return pc.replace_with_mask(typed, pa.array(nested), boards)


def _is_number(kind: pa.DataType) -> bool:
    kind = kind.value_type if pa.types.is_dictionary(kind) else kind
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind))


def _from_lists(column: pa.ChunkedArray, name: str) -> tuple[Texts, NDArray[np.int64]]:
    try:
        return _spelled(column.combine_chunks(), lambda item: item)
    except pa.ArrowException:
        raise InputError(f"the column {quote(name)} holds {column.type}, not cards") from None


def _from_texts(typed: Texts, listed: NDArray[np.bool_]) -> tuple[Texts, NDArray[np.int64]]:
    """Spell out the `listed` cells. The others stay as they are, and count no cards."""
    counts = np.zeros(len(typed), np.int64)
    if not listed.any():
        return typed, counts
    inside = pc.ascii_trim(pc.replace_substring(typed.filter(listed), ",", " "), " []()")
    texts, counts[listed] = _spelled(pc.ascii_split_whitespace(inside), _item)
    return pc.replace_with_mask(typed, pa.array(listed), texts), counts


def _spelled(lists: pa.Array, read: Callable[[Any], Any]) -> tuple[Texts, NDArray[np.int64]]:
    """Each list's cards by name, and how many they are: -1 if something else is among them."""
    coded = lists.flatten().dictionary_encode()
    distinct = [*(_card(read(item)) for item in coded.dictionary.to_pylist()), _PADDING]
    cards = np.array(distinct)[coded.indices.cast(pa.int64()).fill_null(-1).to_numpy()]
    lengths = pc.list_value_length(lists).fill_null(0).to_numpy()
    rows, is_card = np.repeat(np.arange(len(lists)), lengths), cards >= 0
    counts = np.bincount(rows[is_card], minlength=len(lists))
    ends = np.concatenate([[0], 2 * np.cumsum(counts)])
    texts = Texts.from_buffers(len(lists), *map(pa.py_buffer, (ends, _LETTERS[cards[is_card]])))
    if not is_card.all():
        places = np.arange(len(cards)) - (np.cumsum(lengths) - lengths)[rows]
        counts[rows[(cards == _NO_CARD) | is_card & (places >= counts[rows])]] = -1
    return texts, counts


def _card(item: Any) -> int:
    with suppress(InputError):
        return (parse_cards(_unpadded([item])) or [_PADDING])[0]
    return _NO_CARD


def _cards(items: list[Any]) -> list[int]:
    if len(found := _unpadded(items)) > len(NAMES):
        raise InputError(
            f"a list of {len(found):,} items cannot be cards: give weights as a Range.from_weights"
        )
    return parse_cards(found)


def _unpadded(items: list[Any]) -> list[Any]:
    """Blanks may fill out the end, and a NaN among numbers makes floats of them all."""
    found = [int(one) if isinstance(one, float) and one.is_integer() else one for one in items]
    while found and str(found[-1]) in _BLANKS:
        found.pop()
    return found


def _item(text: str) -> int | str:
    """A number in quotes is text, as in `["22", "33"]`, and so no card."""
    bare = text.rpartition("(")[2].rstrip(")")
    return int(float(bare)) if re.fullmatch(_NUMBER, bare) else bare.strip("'\"")


def _items(text: str) -> list[Any]:
    return [_item(word) for word in text.replace(",", " ").strip(" []()").split()]


def _only_hands(
    texts: Texts,
    counts: NDArray[np.int64],
    games: cells.Games,
    items: Callable[[int], list[Any]],
) -> Texts:
    """Refuse the lists of the wrong size. A list is never a range, though `Ah` is in Omaha."""
    wrong = (counts != 0) & ~games.is_hand(counts)
    return _refused(texts, wrong, lambda row: _reason(items(row), games.of(row)))


def _reason(items: list[Any], game: Game | None = None) -> str:
    try:
        cards = _cards(items)
    except InputError as error:
        return str(error)
    return str(wrong_size(items, len(cards), game)) if game else f"cannot read {quote(items)}"


def _two_ways(typed: Texts, meanings: str, row: int) -> str:
    return f"{quote(typed[row].as_py())} may be {meanings}: write cards by name, such as 7h"


def _refused(texts: Texts, wrong: NDArray[np.bool_], reason: Callable[[int], str]) -> Texts:
    if not wrong.any():
        return texts
    reasons = [BAD_CELL + reason(row) for row in np.flatnonzero(wrong).tolist()]
    return pc.replace_with_mask(texts, pa.array(wrong), pa.array(reasons, texts.type))
