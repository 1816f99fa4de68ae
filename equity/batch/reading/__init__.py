"""Files of spots, in any format, as batches of rows."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pyarrow as pa

from equity.batch.reading.delimited import open_delimited
from equity.batch.reading.json_lines import open_json_lines
from equity.batch.reading.rows import SAVE_AS, NoHeaderError
from equity.batch.reading.text import open_text
from equity.batch.roles import USUAL, Roles
from equity.batch.table import Table
from equity.errors import InputError, quote

_OTHER_FILES = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or has a password: save it as .xlsx, with none",
    b"\x1f\x8b": "packed with gzip: unpack it first",
    b"\x28\xb5\x2f\xfd": "packed with zstd: unpack it first",
    b"\xfd7zXZ": "packed with xz: unpack it first",
    b"%PDF-": f"a PDF: {SAVE_AS}",
    b"ARROW1\0": f"in Arrow's Feather format: {SAVE_AS}",
}
_OBJECT = r'[ \t]*+\{\s*+["}]'
_ARRAY = re.compile(r'\s*+\[\s*+[\[\]{"]')


def open_table(path: Path, sheet: str | None = None, roles: Roles = USUAL) -> Table:
    """The format is told from the content, since a stream has no name."""
    with _reading():
        table = _open(path, sheet, roles)

    def batches() -> Iterator[pa.RecordBatch]:
        with _reading():
            yield from table.batches()

    return replace(table, batches=batches)


def _open(path: Path, sheet: str | None, roles: Roles) -> Table:
    with path.open("rb") as file:
        start = file.read(8)
    if not start:
        raise InputError("the input is empty")
    for magic, what in _OTHER_FILES.items():
        if start.startswith(magic):
            raise InputError(f"the file is {what}")
    if start.startswith(b"PK\3\4"):
        from equity.batch.reading.excel import open_excel

        return open_excel(path, sheet, roles)
    if sheet is not None:
        raise InputError(f"there is no sheet {quote(sheet)}: the input is not an Excel workbook")
    if start.startswith((b"PAR1\x15", b"PARE\x15")):
        from equity.batch.reading.parquet import open_parquet

        return open_parquet(path)
    text = open_text(path)
    head = text.head()
    if _ARRAY.match(head):
        raise InputError("the file is a JSON array: save it as JSON Lines, one object to a line")
    if re.match(_OBJECT, head.lstrip()):
        return open_json_lines(text, roles)
    try:
        return open_delimited(text, roles)
    except NoHeaderError:
        if re.search(rf"\n{_OBJECT}", head):  # JSON Lines whose first line is bad
            return open_json_lines(text, roles)
        raise


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise InputError(f"cannot read the input: {fault.strerror or fault}") from None
