"""The Parquet types of JSON's values. A column stays text if no one type holds all of it."""

import json
import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Context, Decimal
from itertools import chain
from typing import Any

import pyarrow as pa

from evaluator.cards import PASTED_CARD

CARD = re.compile(PASTED_CARD)

_SURROGATE = re.compile("[\ud800-\udfff]")
_MOST_DIGITS = 38  # of a decimal
_MOST_LEVELS = 20  # Parquet's readers refuse a schema that is much deeper
_MOST_FIELDS = 1_000  # every row takes room for each of them


class Whole(str):
    """A JSON integer, as it was typed."""

    __slots__ = ()


class Real(str):
    """Any other JSON number, as it was typed."""

    __slots__ = ()


# An object is a tuple of pairs, so that twin keys show.
DECODER = json.JSONDecoder(
    object_pairs_hook=tuple,
    parse_int=Whole,
    parse_float=Real,
    parse_constant=lambda name: None if name == "NaN" else Real(name),
)


class Shape:
    """What the values of a column, or of one place inside it, have been so far."""

    def __init__(self) -> None:
        self._kinds: set[type] = set()
        self._low = self._high = 0
        self._fits_floats = self._is_sound = True
        self._inner: defaultdict[str | None, Shape] = defaultdict(Shape)  # None for a list's items
        self._fields = 0
        self.count = 0  # of values that are not null

    def see(self, values: Sequence[Any], level: int = 0) -> None:
        """The values are as `DECODER` gives them."""
        values = [value for value in values if value is not None]
        self.count += len(values)
        self._kinds.update(map(type, values))
        if not values or not self._is_sound:
            return
        if self._kinds <= {Whole, Real}:
            self._see_numbers(set(values))
        elif len(self._kinds) > 1 or level > _MOST_LEVELS:
            self._is_sound = False
        elif list in self._kinds:
            self._see_inner({None: list(chain.from_iterable(values))}, level)
        elif tuple in self._kinds:
            fields: dict[str | None, list[Any]] = defaultdict(list)
            for key, value in chain.from_iterable(values):
                fields[key].append(value)
            has_twins = any(len(dict(pairs)) < len(pairs) for pairs in values)
            self._is_sound = not (has_twins or _SURROGATE.search("".join(filter(None, fields))))
            self._see_inner(fields, level)
        elif str in self._kinds and level:
            self._is_sound = not _SURROGATE.search("".join(values))

    def arrow_type(self) -> pa.DataType | None:
        """None if no type would keep all the values."""
        if not self._is_sound:
            return None
        if self._kinds & {Whole, Real}:
            return self._number_type()
        inner = {key: shape.arrow_type() for key, shape in self._inner.items()}
        if any(kind is None for kind in inner.values()):
            return None
        if list in self._kinds:
            return pa.list_(inner[None])
        if tuple in self._kinds:
            return pa.struct(inner) if inner else None
        return pa.bool_() if bool in self._kinds else pa.string()

    def _number_type(self) -> pa.DataType | None:
        if Real in self._kinds:
            is_exact = self._fits_floats and max(-self._low, self._high) <= 2**53
            return pa.float64() if is_exact else None
        if self._low >= -(2**63) and self._high < 2**63:
            return pa.int64()
        return pa.uint64() if self._low >= 0 and self._high < 2**64 else pa.decimal128(_MOST_DIGITS)

    def _see_numbers(self, texts: set[str]) -> None:
        wholes = [text for text in texts if isinstance(text, Whole)]
        self._fits_floats = self._fits_floats and all(map(_fits_a_float, texts.difference(wholes)))
        if any(len(text.lstrip("-")) > _MOST_DIGITS for text in wholes):
            self._is_sound = False
        else:
            numbers = [self._low, self._high, *map(int, wholes)]
            self._low, self._high = min(numbers), max(numbers)

    def _see_inner(self, inner: dict[str | None, list[Any]], level: int) -> None:
        for key, values in inner.items():
            self._inner[key].see(values, level + 1)
        self._fields = sum(shape._fields or 1 for shape in self._inner.values())
        self._is_sound = self._is_sound and self._fields <= _MOST_FIELDS


def _fits_a_float(text: str) -> bool:
    """Whether the nearest float prints back as the same digits."""
    if (len(text) <= 15 and "e" not in text.lower()) or repr(float(text)) == text:
        return True
    try:
        number = Decimal(text)
    except ArithmeticError:  # a vast exponent
        return False
    digits = len(number.as_tuple().digits)
    return Context(digits).create_decimal_from_float(float(text)) == number


def from_text(column: pa.ChunkedArray, kind: pa.DataType) -> pa.Array | pa.ChunkedArray:
    """The cells that the reader of JSON Lines gave, in the type that their `Shape` found."""
    if not pa.types.is_nested(kind):
        return column.cast(kind)
    return pa.array(list(map(_nested, column.to_pylist())), kind, from_pandas=True)  # NaN is null


def _nested(cell: str | None) -> Any:
    """The reader joins a list of cards into one text."""
    if cell is None:
        return None
    return json.loads(cell) if cell.startswith(("[", "{")) else CARD.findall(cell)
