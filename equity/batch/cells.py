"""A column's cells as the engine's numbers. What is not plain is marked, and read row by row."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from equity.amounts import local_amount
from equity.checks import real
from equity.errors import InputError, quote
from equity.odds import MAX_AMOUNT
from evaluator.card_columns import read_masks

REFUSED = -1

# Whole cells, with or without a currency's sign.
POINT_OR_THOUSANDS = r"^[^0-9]{0,4}[1-9][0-9]{0,2}\.[0-9]{3}[^0-9]{0,5}$"
DECIMAL_COMMA = r"^[\pZ$€£+-]*(([0-9]+|[0-9]{1,3}([.\pZ][0-9]{3})+),[0-9]{1,2}|0,[0-9]+)[\pZ$€£%]*$"

_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤", "": "\ufe0e\ufe0f"}


def as_text(column: pa.ChunkedArray, name: str) -> pa.LargeStringArray:
    """With no null: a blank, like NaN, is empty text."""
    try:
        if pa.types.is_floating(column.type):
            column = pc.if_else(pc.is_nan(column), None, column)
        return pc.fill_null(column.cast(pa.large_string()), "").combine_chunks()
    except pa.ArrowException:
        raise InputError(f"the column {quote(name)} holds {column.type}, not text") from None


def any_is(column: pa.Array, pattern: str) -> bool:
    """Whether a cell of text matches. Typed numbers have no marks to mistake."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if column.type not in (pa.string(), pa.large_string(), pa.string_view()):
        return False
    return bool(pc.any(pc.match_substring_regex(column.cast(pa.large_string()), pattern)).as_py())


def masks(texts: pa.LargeStringArray, grouped: bool) -> NDArray[np.int64]:
    if not pc.all(pc.string_is_ascii(texts), min_count=0).as_py():
        for letter, symbols in _SYMBOLS.items():
            texts = pc.replace_substring_regex(texts, f"[{symbols}]", letter)
    _, ends, data = texts.buffers()
    offsets = np.frombuffer(ends, np.int64, len(texts) + 1, 8 * texts.offset)
    text = np.frombuffer(data or b"", np.uint8)
    offsets.flags.writeable = text.flags.writeable = False  # one signature to compile
    return read_masks(text, offsets, grouped)


def each_distinct(texts: pa.LargeStringArray, read: Callable[[str], Any]) -> NDArray[Any]:
    """`read` of each cell, or `REFUSED`, with one call for each distinct text."""
    coded = texts.dictionary_encode()
    values = [REFUSED] * len(coded.dictionary)
    for number, text in enumerate(coded.dictionary.to_pylist()):
        with suppress(InputError):
            values[number] = read(text)
    found: NDArray[Any] = np.array(values)[coded.indices.to_numpy()]
    return found


def amounts(texts: pa.LargeStringArray, decimal_comma: bool) -> NDArray[np.float64]:
    """NaN for a blank."""
    part = r"[.,][0-9]{1,2}" if decimal_comma else r"\.[0-9]+"
    plain = pc.match_substring_regex(texts, rf"^[0-9]{{1,15}}({part})?$")
    found, flags = np.empty(len(texts)), plain.to_numpy(zero_copy_only=False)
    found[flags] = pc.replace_substring(texts.filter(plain), ",", ".").cast(pa.float64())
    others = texts.filter(pc.invert(plain))
    found[~flags] = each_distinct(others, lambda text: amount("pot", text, decimal_comma))
    return found


def amount(name: str, text: str, decimal_comma: bool) -> float:
    """An amount as people write it: `12.5`, `12,5`, `$1,200.50`. NaN for a blank."""
    if not text.strip():
        return np.nan
    bare = text.strip().strip("$€£ \xa0")
    if (found := _EITHER.fullmatch(bare)) and (decimal_comma or found[1] == "," or "€" in text):
        raise InputError(
            f"{name} {quote(text)} may have a decimal mark or a thousands mark: "
            "leave the mark out, or add a digit"
        )
    with suppress(InputError):
        return real(name, bare.replace(",", "."), 0, MAX_AMOUNT)
    grouped = local_amount(bare)
    return real(name, text if grouped is None else grouped, 0, MAX_AMOUNT)
