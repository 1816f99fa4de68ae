"""The table in an Excel workbook."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
from openpyxl.utils import get_column_letter

from equity.batch.columns import FAULT
from equity.batch.reading import rows
from equity.batch.reading.table import Table
from equity.batch.reading.workbook import Workbook
from equity.batch.reading.workbook_cells import Cell
from equity.batch.roles import Roles
from equity.errors import InputError, quote
from equity.text.fronts import by_front

_FAULTS = {
    "formula": "is a formula with no saved value: open the workbook in Excel and save it",
    "date": "is a date, which Excel made of what was typed: format it as text and type it again",
    "error": "is an error",
}


class _Top(NamedTuple):
    title: list[str]  # the lines with text above the header
    row: int
    header: dict[int, Cell] | None


def open_excel(path: Path, sheet: str | None, roles: Roles) -> Table:
    book = Workbook(path)
    name, top, notes = _choose(book, sheet, roles)
    header = {column: cell.text for column, cell in (top.header or {}).items()}
    used, count = {column for column in header if header[column].strip()}, 0
    for _, cells in _body(book, name, top.row):
        used.update(column for column in cells.keys() - used if cells[column].text.strip())
        count += 1
        if len(used) > rows.MAX_COLUMNS:
            break
    columns = sorted(used)
    names = [header.get(column, "") for column in columns]
    rows.check_names(names)
    read = {column for column, found in zip(columns, roles.of_all(names), strict=True) if found}

    def each_row() -> Iterator[rows.Row]:
        for number, cells in _body(book, name, top.row, book.merged(name)):
            texts = [cells[column].text if column in cells else "" for column in columns]
            if sum(map(len, texts)) > rows.MAX_ROW:
                raise rows.too_long(max(texts, key=len))
            yield [*texts, _fault(number, cells, read)]

    def batches() -> Iterator[pa.RecordBatch]:
        return rows.in_batches(each_row(), [*names, FAULT])

    notes += rows.title_notes(top.title)
    return Table("xlsx", rows.text_schema(names), batches, count, notes=notes)


def _choose(book: Workbook, sheet: str | None, roles: Roles) -> tuple[str, _Top, list[str]]:
    names = list(book.sheets)
    if sheet is not None:
        names = [name for name in names if name.casefold() == str(sheet).casefold()]
        if not names:
            there = quote(list(book.sheets), 200)
            raise InputError(f"there is no sheet {quote(sheet)}: the workbook has {there}")
    tops = {name: _top(book, name, roles) for name in names}
    tables = [name for name in names if tops[name].header]
    others = [name for name in names if tops[name].title and name not in tables]
    if len(tables) > 1:
        how = by_front("sheet=", "--sheet")
        raise InputError(f"the sheets {quote(tables, 200)} all hold spots: choose one with {how}")
    if not tables:
        if not others:
            raise rows.no_header([], roles, "a sheet")
        raise rows.no_header(tops[others[0]].title, roles, f"the sheet {quote(others[0])}")
    left_out = f"Left out, with no {roles.needed}: {quote(others, 200)}."
    note = f"Read the sheet {quote(tables[0])}. {left_out}"
    return tables[0], tops[tables[0]], [note] if others else []


def _top(book: Workbook, name: str, roles: Roles) -> _Top:
    title: list[str] = []
    for number, cells in book.rows(name):
        texts = [cell.text for cell in cells.values() if cell.text.strip()]
        if number <= rows.HEADER_WITHIN and roles.is_header(texts):
            return _Top(title, number, cells)
        if texts:
            title.append(", ".join(texts))
        if title and number >= rows.HEADER_WITHIN:
            break
    return _Top(title, 0, None)


def _body(
    book: Workbook, name: str, header: int, merged: dict[int, dict[int, int]] | None = None
) -> Iterator[tuple[int, dict[int, Cell]]]:
    """The rows with text. A merged cell, such as one board for several rows, is in each of them."""
    spans: dict[int, tuple[int, Cell]] = {}  # by column: the last row, and the cell
    for number, cells in book.rows(name):
        if number > header and any(cell.text.strip() for cell in cells.values()):
            spans = {column: span for column, span in spans.items() if span[0] >= number}
            for column, last in (merged or {}).get(number, {}).items():
                if column in cells:
                    spans[column] = last, cells[column]
            yield number, cells | {column: cell for column, (_, cell) in spans.items()}


def _fault(number: int, cells: dict[int, Cell], read: set[int]) -> str | None:
    for column, (text, kind) in cells.items():
        if kind == "formula" or (kind and column in read):
            return f"the cell {get_column_letter(column)}{number}, {quote(text)}, {_FAULTS[kind]}"
    return None
