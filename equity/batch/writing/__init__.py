"""Rows to bytes. Each chunk is encoded where it was solved, and the pieces are joined in order.

A line is joined from whole columns, and its bytes depend on its own row alone. Arrow's CSV writer
cannot promise that: it quotes all the text of a chunk or none of it.
"""

import gzip
import json
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from typing import IO, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from equity.batch.cells.card_lists import is_list
from equity.batch.columns import FAULT, SOURCE
from equity.batch.reading.json_types import from_text
from equity.batch.writing.times import to_python
from equity.errors import InputError, quote

_MARKS = {"csv": ",", "tsv": "\t"}
_SIGN = "[=+@＝＋＠－-]"
_FORMULA = rf"^([\s\pZ]*{_SIGN}|[\t\r])"
_NUMBER = r"^\s*([+-]([$€£]? ?[0-9.,]*[0-9][.,]?([eE][+-]?[0-9]+)? ?[%$€£]?)?)\s*$"
_ROW_GROUP_BYTES = 16_000_000
_GZIP_LEVEL = 3  # higher levels take longer than finding the equities
_TEXT_TYPES = pa.string(), pa.large_string()


def start(schema: pa.Schema, format: str) -> bytes:
    """What comes before the first row."""
    if format in _MARKS:
        return _delimited([pa.array([name]) for name in schema.names], _MARKS[format])
    name, count = Counter(schema.names).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {quote(name)}, which {format} cannot hold")
    return b""


def encode(rows: pa.Table, added: pa.Table, format: str) -> bytes:
    own = [at for at, name in enumerate(rows.column_names) if name not in (FAULT, SOURCE)]
    if format == "jsonl" and SOURCE in rows.column_names:
        return _json_lines(added, rows[SOURCE].combine_chunks())
    rows = rows.select(own)
    whole = pa.table(rows.columns + added.columns, rows.column_names + added.column_names)
    if format == "parquet":
        return pack(whole)
    if format == "jsonl":
        return _json_lines(whole)
    return _delimited([column.combine_chunks() for column in whole.columns], _MARKS[format])


def pack(table: pa.Table) -> bytes:
    """The table as an Arrow stream. A pickled slice would carry all the rows it was cut from."""
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write(table)
    return bytes(sink.getvalue())


def unpack(data: bytes) -> pa.Table:
    return pa.ipc.open_stream(data).read_all()


def write_parquet(pieces: Iterable[bytes], file: IO[bytes], schema: pa.Schema) -> None:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        group, size = [], 0
        for piece in filter(None, pieces):
            group.append(pa.table(list(map(_typed, unpack(piece).columns, schema)), schema=schema))
            size += group[-1].nbytes  # a piece's own length has padding, which may vary
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _typed(column: pa.ChunkedArray, field: pa.Field) -> pa.Array | pa.ChunkedArray:
    """The values of JSON Lines are carried as text until now."""
    return from_text(column, field.type) if column.type == pa.string() else column


def write_gzip(pieces: Iterable[bytes], file: IO[bytes]) -> None:
    """The archive holds no name or time, so that equal rows give equal bytes."""
    with gzip.GzipFile("", "wb", _GZIP_LEVEL, file, mtime=0) as packed:
        packed.writelines(pieces)


def _delimited(columns: list[pa.Array], mark: str) -> bytes:
    *cells, last = (_cells(column, mark) for column in columns)
    return _lines(_join(*cells, _join(last, "\n"), mark=mark))


def _cells(column: pa.Array, mark: str) -> pa.StringArray:
    """Text that a spreadsheet would take for a formula gets an apostrophe first."""
    if _is_number(column):
        return _numbers(column)
    try:
        texts = column.cast(pa.string())
    except pa.ArrowException:  # lists, structures and raw bytes
        texts = _json_lists(column) if _is_flat_list(column) else _json_each(column)
    if not _anywhere(texts, rf'["\t\r\n{mark}]|{_SIGN}'):
        return texts
    formula = pc.and_not(_matches(texts, _FORMULA), _matches(texts, _NUMBER))
    texts = pc.if_else(formula, _join("'", texts), texts)
    # A spreadsheet may split at other marks than ours, and so find a formula in mid-cell.
    special = _matches(texts, rf'["\t\r\n{mark}]|[,;]\s*{_SIGN}')
    return pc.if_else(special, _join('"', pc.replace_substring(texts, '"', '""'), '"'), texts)


def _json_lines(table: pa.Table, sources: pa.StringArray | None = None) -> bytes:
    """`sources` are objects as they were typed, which the table's columns are added to."""
    parts: list[Any] = []
    for name, column in zip(table.column_names, table.columns, strict=True):
        values = pc.fill_null(_json_values(column.combine_chunks()), "null")
        parts += [f"{', ' * bool(parts)}{_json(name)}: ", values]
    opening = "{"
    if sources is not None:
        bare = pc.ascii_trim_whitespace(pc.fill_null(sources.cast(pa.string()), "{}"))
        opening = pc.ascii_rtrim_whitespace(pc.utf8_slice_codeunits(bare, 0, -1))
        opening = pc.if_else(pc.equal(opening, "{"), opening, _join(opening, ", "))
    return _lines(_join(opening, *parts, "}\n"))


def _json_values(column: pa.Array) -> pa.StringArray:
    if _is_number(column):
        return pc.if_else(pc.is_finite(column), _numbers(column), None)
    if _is_flat_list(column):
        return _json_lists(column)
    if column.type not in _TEXT_TYPES:
        return _json_each(column)
    texts, escaped = column.cast(pa.string()), r'["\\\x00-\x1f]'
    values = pc.binary_join_element_wise('"', texts, '"', "")
    if not _anywhere(texts, escaped):
        return values
    special = pc.fill_null(_matches(texts, escaped), False)
    return pc.replace_with_mask(values, special, _json_each(texts.filter(special)))


def _is_flat_list(column: pa.Array) -> bool:
    """Whether the cells are lists of whole numbers or of text, as cards are."""
    item = column.type.value_type if is_list(column.type) else pa.null()
    return bool(pa.types.is_integer(item) or item in _TEXT_TYPES)


def _json_lists(column: pa.Array) -> pa.StringArray:
    items = pc.fill_null(_json_values(column.flatten()), "null")
    lengths = pc.list_value_length(column).fill_null(0).to_numpy()
    lists = pa.LargeListArray.from_arrays(np.concatenate([[0], np.cumsum(lengths)]), items)
    return pc.if_else(column.is_valid(), _join("[", pc.binary_join(lists, ", "), "]"), None)


def _json_each(column: pa.Array) -> pa.StringArray:
    dump = _json_with_decimals if _has_decimals(column.type) else _json
    return pa.array([None if cell is None else dump(cell) for cell in to_python(column)], "string")


def _has_decimals(kind: pa.DataType) -> bool:
    inner = (kind.field(at).type for at in range(kind.num_fields))
    return pa.types.is_decimal(kind) or any(map(_has_decimals, inner))


def _json_with_decimals(value: Any) -> str:
    """`json` can write a decimal only as text, or as a float that loses digits."""
    if isinstance(value, dict):
        pairs = (f"{_json(key)}: {_json_with_decimals(one)}" for key, one in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_json_with_decimals, value))}]"
    return f"{value:f}" if isinstance(value, Decimal) else _json(value)


def _json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=str)
    except ValueError:  # JSON has no NaN or infinity
        return _json(json.loads(json.dumps(value, default=str), parse_constant=lambda _: None))


def _is_number(column: pa.Array) -> bool:
    return bool(pa.types.is_integer(column.type) or column.type in (pa.float32(), pa.float64()))


def _numbers(column: pa.Array) -> pa.StringArray:
    """Figures repeat, so each is printed once. `0.0` keeps its point: readers guess types."""
    coded = column.dictionary_encode()
    texts = coded.dictionary.cast(pa.string())
    if pa.types.is_floating(column.type):
        whole = pc.ascii_is_decimal(pc.ascii_ltrim(texts, "-"))
        texts = pc.if_else(whole, _join(texts, ".0"), texts)
    return texts.take(coded.indices)


def _join(*parts: Any, mark: str = "") -> pa.StringArray:
    return pc.binary_join_element_wise(*parts, mark, null_handling="replace")


def _matches(texts: pa.StringArray, pattern: str) -> pa.BooleanArray:
    return pc.match_substring_regex(texts, pattern)


def _end_to_end(texts: pa.StringArray) -> pa.StringArray:
    """All the cells as one, with no copy."""
    _, offsets, data = texts.buffers()
    ends = np.frombuffer(offsets, np.int32)[[texts.offset, texts.offset + len(texts)]]
    return pa.StringArray.from_buffers(1, pa.py_buffer(ends), data or pa.py_buffer(b""))


def _anywhere(texts: pa.StringArray, pattern: str) -> bool:
    """One search of a whole column costs far less than one of each cell."""
    return bool(_matches(_end_to_end(texts), pattern)[0].as_py())


def _lines(lines: pa.StringArray) -> bytes:
    _, ends, data = _end_to_end(lines).buffers()
    first, last = np.frombuffer(ends, np.int32).tolist()
    return bytes(data[first:last])
