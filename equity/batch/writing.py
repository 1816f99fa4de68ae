"""Rows to bytes. Each chunk is encoded where it was solved, and the pieces are joined in order."""

import json
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from typing import IO, Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from equity.batch.columns import FAULT, SOURCE
from equity.errors import InputError, quote

_FORMULA = r"^(\s*[=+@-]|[\t\r])"
_HARMLESS = r"^\s*([+-]([$€£]? ?[0-9.,]*[0-9][.,]?([eE][+-]?[0-9]+)? ?[%$€£]?)?)\s*$"
_ROW_GROUP_BYTES = 16_000_000


def start(schema: pa.Schema, format: str) -> bytes:
    """What comes before the first row."""
    if format in ("csv", "tsv"):
        return _delimited(pa.table([[name] for name in schema.names], schema.names), format)
    name, count = Counter(schema.names).most_common(1)[0]
    if count > 1:
        raise InputError(f"{count} columns are named {quote(name)}, which {format} cannot hold")
    return b""


def encode(rows: pa.Table, added: pa.Table, format: str) -> bytes:
    sources = rows[SOURCE] if SOURCE in rows.column_names else None
    rows = rows.select(
        [at for at, name in enumerate(rows.column_names) if name not in (FAULT, SOURCE)]
    )
    if format == "jsonl":
        return _json_lines(rows, sources, added)
    whole = pa.table(
        [*rows.columns, *added.columns], schema=pa.schema([*rows.schema, *added.schema])
    )
    if format != "parquet":
        return _delimited(whole, format)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, whole.schema) as stream:
        stream.write(whole)
    return bytes(sink.getvalue())


def write_parquet(pieces: Iterable[bytes], file: IO[bytes], schema: pa.Schema) -> None:
    import pyarrow.parquet

    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        group, size = [], 0
        for piece in filter(None, pieces):
            group.append(pa.ipc.open_stream(piece).read_all())
            size += len(piece)
            if size > _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


def _delimited(table: pa.Table, format: str) -> bytes:
    table = pa.table([_as_cells(column) for column in table.columns], table.column_names)

    def write(quoting: str) -> bytes:
        sink, mark = pa.BufferOutputStream(), "\t" if format == "tsv" else ","
        options = pyarrow.csv.WriteOptions(False, 4096, mark, quoting_style=quoting)
        pyarrow.csv.write_csv(table, sink, options)
        return bytes(sink.getvalue())

    with suppress(pa.ArrowInvalid):  # the library quotes all text or none
        return write("none")
    return write("needed")


def _as_cells(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Text that a spreadsheet would take for a formula gets an apostrophe first."""
    if pa.types.is_integer(column.type) or pa.types.is_floating(column.type):
        return column
    try:
        column = column.cast(pa.string())
    except pa.ArrowException:  # lists, structures and raw bytes
        cells = [None if cell is None else _json(cell) for cell in column.to_pylist()]
        column = pa.chunked_array([cells], pa.string())
    risky = pc.match_substring_regex(column, _FORMULA)
    if not pc.any(risky).as_py():
        return column
    risky = pc.and_not(risky, pc.match_substring_regex(column, _HARMLESS))
    return pc.if_else(risky, pc.binary_join_element_wise("'", column, ""), column)


def _json_lines(rows: pa.Table, sources: pa.ChunkedArray | None, added: pa.Table) -> bytes:
    if sources is None:
        typed = map(_json, rows.to_pylist())
    else:
        typed = (line or "{}" for line in sources.to_pylist())
    lines = []
    for row, answer in zip(typed, added.to_pylist(), strict=True):
        opening = row.strip()[:-1].rstrip()
        lines.append(f"{opening}{', ' * (opening != '{')}{_json(answer)[1:]}\n")
    return "".join(lines).encode()


def _json(value: Any) -> str:
    try:
        return json.dumps(value, ensure_ascii=False, allow_nan=False, default=str)
    except ValueError:  # JSON has no NaN or infinity
        return _json(json.loads(json.dumps(value, default=str), parse_constant=lambda _: None))
