"""Tables saved in each format, and a fixture that reads one."""

import csv
import io
import zipfile

import openpyxl
import pyarrow.parquet as pq
import pytest

from equity.batch.columns import FAULT, SOURCE
from equity.batch.reading import open_table

SHEET = "xl/worksheets/sheet1.xml"


class Read:
    def __init__(self, table):
        self.table, self.names, self.batches = table, table.schema.names, list(table.batches())
        self.rows, self.faults, self.sources = [], [], []
        for batch in self.batches:
            assert batch.schema.names[: len(self.names)] == self.names
            columns = [column.to_pylist() for column in batch.columns]
            hidden = dict(zip(batch.schema.names, columns, strict=True))
            self.rows += map(list, zip(*columns[: len(self.names)], strict=True))
            self.faults += hidden.get(FAULT, [None] * len(batch))
            self.sources += hidden.get(SOURCE, [None] * len(batch))


@pytest.fixture
def read(tmp_path):
    def read(data, sheet=None):
        path = tmp_path / "nameless"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        return Read(open_table(path, sheet))

    return read


def delimited(rows, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(rows)
    return out.getvalue()


def parquet(table, **options):
    out = io.BytesIO()
    pq.write_table(table, out, **options)
    return out.getvalue()


def excel(sheets, styles=None, merge=None):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    for cell, style in (styles or {}).items():
        sheet[cell].number_format = style
    if merge:
        sheet.merge_cells(merge)
    book.save(out)
    return out.getvalue()


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return out.getvalue()


def edited(data, old, new):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[SHEET]
    return zipped(parts | {SHEET: parts[SHEET].replace(old, new)})
