"""JSON Lines: one object to a line, whose keys are the columns."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import accumulate, compress
from typing import Any, NamedTuple, TypeAlias

import pyarrow as pa

from equity.batch.columns import FAULT, SOURCE
from equity.batch.reading import rows
from equity.batch.reading.json_types import CARD, DECODER, Real, Shape, Whole
from equity.batch.reading.pandas_layout import NO_LAYOUT
from equity.batch.reading.table import Table
from equity.batch.reading.text import LINE, Text
from equity.batch.roles import Roles
from equity.errors import InputError, quote

MAX_DEPTH = 100

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_BRACKET = re.compile(rf"{_STRING}|([][{{}}])")
_NOT_JSON = re.compile(rf"({_STRING})|NaN|-?Infinity")
_KEY = re.compile(rf"\s*+[{{,]\s*+{_STRING}\s*+:\s*+")
_PLAIN = {str, Whole, Real, type(None)}

_RoleOf: TypeAlias = Callable[[str], str | None]


class _Line(NamedTuple):
    keys: tuple[str, ...] = ()
    values: tuple[Any, ...] = ()
    fault: str | None = None


class _Shapes:
    """The columns' shapes. Values are held back, since a shape takes many at once far faster."""

    def __init__(self, role: _RoleOf) -> None:
        self._role, self._size = role, 0
        self._held: dict[tuple[str, ...], list[tuple[Any, ...]]] = defaultdict(list)  # by keys
        self._shapes: dict[object, Shape] = defaultdict(Shape)

    def add(self, line: _Line, size: int) -> None:
        self._held[line.keys].append(line.values)
        self._size += size
        if self._size > rows.BATCH_TEXT // 32:
            self._flush()

    def schema(self, names: dict[object, str], count: int) -> pa.Schema:
        self._flush()
        shapes = [self._shapes[column] for column in names]
        fields = [
            pa.field(name, pa.string() if (kind := shape.arrow_type()) is None else kind)
            for name, shape in zip(names.values(), shapes, strict=True)
        ]
        gaps = compress(fields, (shape.count < count for shape in shapes))
        return pa.schema(fields, NO_LAYOUT.with_gaps(gaps).metadata())

    def _flush(self) -> None:
        columns: dict[object, list[Any]] = defaultdict(list)
        for keys, lines in self._held.items():
            found = dict(zip(_columns(keys, self._role), zip(*lines, strict=True), strict=True))
            for column, values in found.items():
                columns[column] += values
        for column, cells in columns.items():
            self._shapes[column].see(cells)
        self._held.clear()
        self._size = 0


def open_json_lines(text: Text, roles: Roles, with_types: bool) -> Table:
    role = lru_cache(2 * rows.MAX_COLUMNS)(roles.of)
    names: dict[object, str] = {}  # by column: the first spelling
    count, keys, fault, shapes = 0, None, None, _Shapes(role)
    for typed in _lines(text):
        line, count = _read(typed, role), count + 1
        if with_types:
            shapes.add(line, len(typed))
        fault = fault or line.fault
        if line.keys != keys:
            keys = line.keys
            for column, key in zip(_columns(keys, role), keys, strict=True):
                names.setdefault(column, key)
            rows.check_names(list(names.values()))
    if not roles.is_header(found := list(names.values())):
        cause = fault if fault and not found else f"the keys are {quote(found, 200)}{roles.hint}"
        raise InputError(f"JSON Lines needs one object to a line, with {roles.needed}, and {cause}")

    def each_row() -> Iterator[rows.Row]:
        for typed in _lines(text):
            line = _read(typed, role)
            cells = dict(zip(_columns(line.keys, role), _cells(line, typed, role), strict=True))
            yield [*map(cells.get, names), line.fault, None if line.fault else _strict(typed)]

    def batches() -> Iterator[pa.RecordBatch]:
        return rows.in_batches(each_row(), [*found, FAULT, SOURCE])

    schema = shapes.schema(names, count) if with_types else None
    return Table("jsonl", rows.text_schema(found), batches, count, notes=text.notes, typed=schema)


def _lines(text: Text) -> Iterator[str]:
    for block in text.blocks():
        for line in LINE.findall(block):
            if typed := line.lstrip("\ufeff").strip():  # files that were joined keep their BOMs
                yield typed


@lru_cache(16)
def _columns(keys: tuple[str, ...], role: _RoleOf) -> tuple[object, ...]:
    """Keys of one role share a column. It is not that of a key which only has the role's name."""
    return tuple((found,) if (found := role(key)) else key for key in keys)


def _read(typed: str, role: _RoleOf) -> _Line:
    def bad(what: str) -> str:
        return f"the line {quote(typed, 200)} {what}"

    if typed.count("[") + typed.count("{") > MAX_DEPTH and _depth(typed) > MAX_DEPTH:
        return _Line(fault=bad(f"is nested more than {MAX_DEPTH} deep"))
    try:
        pairs = DECODER.decode(typed)
    except json.JSONDecodeError as fault:
        reason = fault.msg.removesuffix(" at")
        return _Line(fault=bad(f"is not JSON: {reason} at character {fault.pos + 1}"))
    if not isinstance(pairs, tuple):
        return _Line(fault=bad("is not a JSON object"))
    keys, values = zip(*pairs, strict=True) if pairs else ((), ())
    try:
        if "\\u" in typed:
            "".join(text for text in keys + values if isinstance(text, str)).encode()
    except UnicodeEncodeError:
        return _Line(fault=bad("has half of a surrogate pair, which is no character"))
    twin = _twin(keys, role)
    return _Line(keys, values, None if twin is None else bad(f"has the key {quote(twin)} twice"))


def _depth(typed: str) -> int:
    brackets = filter(None, _BRACKET.findall(typed))
    return max(accumulate(1 if mark in "[{" else -1 for mark in brackets), default=0)


@lru_cache(16)
def _twin(keys: tuple[str, ...], role: _RoleOf) -> str | None:
    counts = Counter(columns := _columns(keys, role))
    return next((key for key, one in zip(keys, columns, strict=True) if counts[one] > 1), None)


def _sources(typed: str) -> Iterator[str]:
    """The text of each value of a sound object."""
    at = 0
    while key := _KEY.match(typed, at):
        _, at = DECODER.raw_decode(typed, key.end())
        yield typed[key.end() : at]


def _cells(line: _Line, typed: str, role: _RoleOf) -> tuple[str | None, ...]:
    if set(map(type, line.values)) <= _PLAIN:
        return line.values
    return tuple(map(_cell, map(role, line.keys), line.values, _sources(typed)))


def _cell(role: str | None, value: Any, source: str) -> str | None:
    if value is None or isinstance(value, str):
        return value
    listed = isinstance(value, list) and role
    if listed and all(isinstance(card, str) and CARD.fullmatch(card) for card in value):
        return "".join(value)
    return source


def _strict(typed: str) -> str:
    """Python writes NaN and Infinity, which other readers of the output would refuse."""
    if "NaN" not in typed and "Infinity" not in typed:
        return typed
    return _NOT_JSON.sub(lambda found: found[1] or "null", typed)
