"""Tables of spots as batches of rows. This module tells a file's format, and picks its reader."""

import gzip
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow as pa

from equity.batch.reading.delimited import open_delimited
from equity.batch.reading.json_lines import open_json_lines
from equity.batch.reading.rows import SAVE_AS, NoHeaderError, damaged
from equity.batch.reading.source import Source
from equity.batch.reading.table import Table
from equity.batch.reading.text import open_text
from equity.batch.reading.views import plain_table
from equity.batch.roles import USUAL, Roles
from equity.errors import InputError, quote

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or has a password: save it as .xlsx, with none",
    b"\x28\xb5\x2f\xfd": "packed with zstd: unpack it first",
    b"\xfd7zXZ": "packed with xz: unpack it first",
    b"%PDF-": f"a PDF: {SAVE_AS}",
    b"ARROW1\0": f"in Arrow's Feather format: {SAVE_AS}",
}
_GZIP, _ZIP, _PARQUET = b"\x1f\x8b", b"PK\3\4", (b"PAR1\x15", b"PARE\x15")
_OBJECT = r'[ \t]*+\{\s*+["}]'
_ARRAY = re.compile(r'\s*+\[\s*+[\[\]{"]')


def open_source(source: Source, sheet: str | None, roles: Roles, output: str | None) -> Table:
    """`output` is the format to be written, or None if that follows the input's."""
    if not source.parts:
        return plain_table(open_table(source.path, sheet, roles, output))
    from equity.batch.reading.parquet_folder import open_folder

    _refuse_sheet(sheet)
    return plain_table(open_folder(source))


def open_table(
    path: Path, sheet: str | None = None, roles: Roles = USUAL, output: str | None = None
) -> Table:
    """The format is told from the content, since a stream has no name."""
    with _reading():
        table = _open(path, sheet, roles, output)

    def batches() -> Iterator[pa.RecordBatch]:
        with _reading():
            yield from table.batches()

    return replace(table, batches=batches)


def _open(path: Path, sheet: str | None, roles: Roles, output: str | None) -> Table:
    with path.open("rb") as file:
        start = file.read(8)
    if is_packed := start.startswith(_GZIP):
        with gzip.open(path) as packed:
            start = packed.read(512)
        if start.startswith((_ZIP, *_PARQUET, _GZIP)) or start[257:262] == b"ustar":
            raise InputError("the file is packed with gzip, and is not plain text: unpack it first")
    if not start:
        raise InputError("the input is empty")
    for magic, what in _OTHER_FILES.items():
        if start.startswith(magic):
            raise InputError(f"the file is {what}")
    if start.startswith(_ZIP):
        from equity.batch.reading.excel import open_excel

        return open_excel(path, sheet, roles)
    _refuse_sheet(sheet)
    if start.startswith(_PARQUET):
        from equity.batch.reading.parquet import open_parquet

        return open_parquet(path, keeps_range=output in (None, "parquet"))
    text = open_text(partial(gzip.open if is_packed else open, path))
    head, with_types = text.head(), output == "parquet"
    if _ARRAY.match(head):
        raise InputError("the file is a JSON array: save it as JSON Lines, one object to a line")
    if re.match(_OBJECT, head.lstrip()):
        return open_json_lines(text, roles, with_types)
    try:
        return open_delimited(text, roles)
    except NoHeaderError:
        if re.search(rf"\n{_OBJECT}", head):  # JSON Lines whose first line is bad
            return open_json_lines(text, roles, with_types)
        raise


def _refuse_sheet(sheet: str | None) -> None:
    if sheet is not None:
        raise InputError(f"there is no sheet {quote(sheet)}: the input is not an Excel workbook")


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (gzip.BadGzipFile, EOFError, zlib.error) as fault:
        raise damaged("gzip file", fault) from None
    except OSError as fault:
        raise InputError(f"cannot read the input: {fault.strerror or fault}") from None
