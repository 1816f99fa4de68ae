"""What the readers share: the limits, and rows of text as batches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from equity.batch.columns import FAULT, SOURCE
from equity.batch.reading.table import Table
from equity.batch.roles import Roles
from equity.errors import InputError, quote
from equity.text.wording import plural

MAX_ROW = 4_000_000  # characters
MAX_COLUMNS = 1_000
HEADER_WITHIN = 100  # lines
BATCH_TEXT = 1 << 20
BATCH_ROWS = 1 << 15

SAVE_AS = "save the table as CSV, JSON Lines, Parquet or .xlsx"

Row = Sequence[str | None]


class NoHeaderError(InputError):
    pass


def check_names(names: Sequence[str]) -> None:
    if len(names) > MAX_COLUMNS:
        raise InputError(f"the table has more than {MAX_COLUMNS:,} columns")
    for name in {FAULT, SOURCE}.intersection(names):
        raise InputError(f"the column {quote(name)} has a NUL in its name: rename it")


def text_schema(names: Sequence[str]) -> pa.Schema:
    return pa.schema([(name, pa.string()) for name in names])


def header_names(cells: Sequence[str]) -> list[str]:
    """A spreadsheet may pad its rows with thousands of blanks, which are not held to the limit."""
    names = list(cells if "".join(cells[MAX_COLUMNS:]).strip() else cells[:MAX_COLUMNS])
    check_names(names)
    return names


def no_header(title: Sequence[str], roles: Roles, what: str = "the table") -> NoHeaderError:
    found = f"starts with {quote(' / '.join(title[:3]), 200)}" if title else "they are empty"
    return NoHeaderError(
        f"{what} needs a header with the columns {roles.needed} in its first {HEADER_WITHIN} "
        f"lines, and {found}{roles.hint if title else ''}"
    )


def damaged(what: str, fault: BaseException) -> InputError:
    return InputError(f"the {what} is damaged or cut short: {quote(str(fault), 200)}")


def too_long(row: str) -> InputError:
    return InputError(f"a row has more than {MAX_ROW:,} characters: {quote(row[:200])}")


def title_notes(lines: Sequence[str]) -> list[str]:
    if not lines:
        return []
    count = plural(len(lines), "line")
    return [f"Left out {count} above the header: {quote(' / '.join(lines), 200)}."]


def as_batch(rows: Sequence[Row], names: Sequence[str]) -> pa.RecordBatch:
    columns = [pa.array(cells, pa.string()) for cells in zip(*rows, strict=True)]
    return pa.record_batch(columns, names=list(names))


def in_batches(rows: Iterable[Row], names: Sequence[str]) -> Iterator[pa.RecordBatch]:
    held, size = [], 0
    for row in rows:
        held.append(row)
        size += len(row) + sum(map(len, filter(None, row)))
        if size >= BATCH_TEXT or len(held) == BATCH_ROWS:
            yield as_batch(held, names)
            held, size = [], 0
    if held:
        yield as_batch(held, names)


def has_text(column: pa.Array) -> pa.Array:
    return pc.not_equal(pc.utf8_trim_whitespace(column), "")


def without_margins(table: Table) -> Table:
    """Drop the columns that have neither a name nor any text. It takes a pass to be sure."""
    blank = {at for at, name in enumerate(table.schema.names) if not name.strip()}
    for batch in table.batches() if blank else ():
        blank = {at for at in blank if not pc.any(has_text(batch[at])).as_py()}
        if not blank:
            break
    if not blank:
        return table

    def batches() -> Iterator[pa.RecordBatch]:
        for batch in table.batches():
            yield batch.select([at for at in range(batch.num_columns) if at not in blank])

    schema = pa.schema([field for at, field in enumerate(table.schema) if at not in blank])
    return replace(table, schema=schema, batches=batches)
