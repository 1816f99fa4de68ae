"""A column's cells as the engine's numbers. What is not plain is marked, and read row by row."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.errors import InputError, quote
from equity.text.numbers import amount, split_unit
from evaluator.card_columns import read_masks
from evaluator.cards import SUIT_SYMBOLS
from evaluator.games import GAMES, Game, find_game

REFUSED = -1

GAME_LIST = list(GAMES.values())
HAS_BOARD = np.array([game.has_board for game in GAME_LIST])
_HOLE_CARDS = np.array([game.hole_cards for game in GAME_LIST], np.uint8)
_FEWEST_CARDS = np.array([game.fewest_cards for game in GAME_LIST], np.uint8)


class Games(NamedTuple):
    numbers: NDArray[np.int64]  # each row's place in GAME_LIST, or REFUSED

    @property
    def hole_cards(self) -> NDArray[np.uint8]:
        return _HOLE_CARDS.take(self.numbers)

    def is_hand(self, cards: NDArray[np.integer]) -> NDArray[np.bool_]:
        """Whether a player may have so many cards in each row."""
        return (cards >= _FEWEST_CARDS.take(self.numbers)) & (cards <= self.hole_cards)

    def of(self, row: int) -> Game:
        return GAME_LIST[int(self.numbers[row])]


def read_games(texts: pa.LargeStringArray | None, default: str, count: int) -> Games:
    def number(name: str) -> int:
        return GAME_LIST.index(find_game(name.strip() or default))

    numbers = np.full(count, number(default))
    if texts is not None:
        numbers[:] = each_distinct(texts, number)
    return Games(numbers)


def as_text(column: pa.ChunkedArray, name: str) -> pa.LargeStringArray:
    """The column as text with no null: a blank, like NaN, is empty text."""
    try:
        if pa.types.is_floating(column.type):
            column = pc.if_else(pc.is_nan(column), None, column)
        return pc.fill_null(column.cast(pa.large_string()), "").combine_chunks()
    except pa.ArrowException:
        raise InputError(f"the column {quote(name)} holds {column.type}, not text") from None


def matching(texts: pa.LargeStringArray, pattern: str, endings: str) -> NDArray[np.bool_]:
    """Which cells match. To save time, only those that end in one of `endings` are searched."""
    text, offsets = _bytes(texts)
    whole = text[offsets[0] : offsets[-1]].tobytes()
    if not any(ending in whole for ending in endings.encode()):
        return np.zeros(len(texts), np.bool_)
    is_ending = np.zeros(256, np.bool_)
    is_ending[list(endings.encode())] = True
    found: NDArray[np.bool_] = is_ending.take(text.take(offsets[1:] - 1))
    if found.any():
        found[found] = pc.match_substring_regex(texts.filter(found), pattern)
    return found


def masks(texts: pa.LargeStringArray, grouped: bool) -> NDArray[np.int64]:
    return read_masks(*_bytes(suit_letters(texts)), grouped)


def suit_letters(texts: pa.LargeStringArray) -> pa.LargeStringArray:
    if not pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
        for letter, symbols in SUIT_SYMBOLS.items():
            texts = pc.replace_substring_regex(texts, f"[{symbols}]", letter)
    return texts


def _bytes(texts: pa.LargeStringArray) -> tuple[NDArray[np.uint8], NDArray[np.int64]]:
    """The cells end to end, and the offsets between them."""
    _, ends, data = texts.buffers()
    offsets = np.frombuffer(ends, np.int64, len(texts) + 1, 8 * texts.offset)
    text = np.frombuffer(data or b"", np.uint8)
    offsets.flags.writeable = text.flags.writeable = False  # one signature to compile
    return text, offsets


def each_distinct(texts: pa.LargeStringArray, read: Callable[[str], Any]) -> NDArray[Any]:
    """`read` of each cell, or `REFUSED`, with one call for each distinct text."""
    coded = texts.dictionary_encode()
    values = [REFUSED] * len(coded.dictionary)
    for number, text in enumerate(coded.dictionary.to_pylist()):
        with suppress(InputError):
            values[number] = read(text)
    found: NDArray[Any] = np.array(values)[coded.indices.to_numpy()]
    return found


def amounts(
    texts: pa.LargeStringArray, decimal_comma: bool
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Each cell's amount, which is NaN for a blank or else may be `REFUSED`, and its unit or 0."""
    part = r"[.,][0-9]{1,2}" if decimal_comma else r"\.[0-9]+"
    plain = pc.match_substring_regex(texts, rf"^[0-9]{{1,15}}({part})?$")
    found, flags = np.empty(len(texts)), plain.to_numpy(zero_copy_only=False)
    found[flags] = pc.replace_substring(texts.filter(plain), ",", ".").cast(pa.float64())
    others, units = texts.filter(pc.invert(plain)), np.zeros(len(texts), np.int64)
    read = partial(amount, "pot", decimal_comma=decimal_comma)
    found[~flags] = each_distinct(others, lambda text: read(text) if text.strip() else np.nan)
    units[~flags] = each_distinct(others, lambda text: ord(split_unit(text)[1][:1] or "\0"))
    return found, units
