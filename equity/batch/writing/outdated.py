"""Saved rows that an earlier release read differently. A job cannot go on from them."""

from collections.abc import Iterable

import pyarrow as pa

from equity.batch.reading.delimited import UNCLOSED
from equity.batch.reading.table import Table
from equity.batch.writing import encode, unpack
from equity.batch.writing.journal import Piece

_NO_ANSWERS = pa.table({})


def first_outdated(pieces: Iterable[Piece], header: Piece, table: Table, format: str) -> int | None:
    """The position of the first piece whose own columns would not be written the same today."""
    batches, rest = table.batches(), pa.record_batch({})
    for position, piece in enumerate(pieces):
        parts, wanted = [], piece.rows
        while wanted:
            if not len(rest) and (rest := next(batches, None)) is None:
                return position
            parts.append(pa.Table.from_batches([rest[:wanted]]))
            rest, wanted = rest[wanted:], wanted - len(parts[-1])
        if _may_differ(piece.data, table) and not (
            _holds(piece.data, parts, format) if parts else piece.data == header.data
        ):
            return position
    return None


def _may_differ(saved: bytes, table: Table) -> bool:
    """Only Parquet's columns, code pages and quoted cells have been read in other ways."""
    return table.format == "parquet" or not saved.isascii() or UNCLOSED.encode() in saved


def _holds(saved: bytes, parts: list[pa.Table], format: str) -> bool:
    """Whether the saved lines are these rows, each followed by its answers."""
    if format == "parquet":  # as text, since NaN does not equal itself
        saved, format = encode(unpack(saved), _NO_ANSWERS, "tsv"), "tsv"
    now = b"".join(encode(part, _NO_ANSWERS, format) for part in parts)
    lines, starts = saved.split(b"\n"), now.replace(b"}\n", b"\n").split(b"\n")
    return len(lines) == len(starts) and all(map(bytes.startswith, lines, starts))
