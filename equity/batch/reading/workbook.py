"""An .xlsx file's sheets, a row at a time, with each cell as text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from lxml import etree
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.xml.constants import SHEET_MAIN_NS

from equity.batch.reading.rows import BATCH_TEXT, SAVE_AS, damaged
from equity.batch.reading.workbook_cells import Cell, read_cell
from equity.errors import InputError

MAX_UNPACKED = 1_000_000_000  # bytes
MAX_HELD = {"sharedStrings.xml": 100_000_000, "styles.xml": 20_000_000}  # these are not streamed

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
_ROW = f"{{{SHEET_MAIN_NS}}}row"


class Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _unpacking(), path.open("rb") as file, warnings.catch_warnings():
            _check(ZipFile(file))
            warnings.simplefilter("ignore")  # of features that would be lost in saving
            # Unlike `load_workbook`, its reader tells the shared strings and where each sheet is.
            reader = ExcelReader(file, read_only=True, keep_links=False)
            reader.read()
            self._parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
        self._strings, self._epoch = reader.shared_strings, reader.wb.epoch
        self.sheets = {sheet.title: sheet for sheet in reader.wb.worksheets}

    def rows(self, name: str) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row's number, and its cells that are not blank, by column from 1.

        openpyxl's `iter_rows` keeps up to 800 bytes of every row, drops rows and cells that are
        out of order, and fails on settings that it does not know. So the rows are walked here.
        """
        sheet, number = self.sheets[name], 0
        styles = cache(lambda style: ReadOnlyCell(sheet, 1, 1, None, style_id=style).number_format)
        with self._part(name) as part:
            for _, row in etree.iterparse(
                part, tag=_ROW, resolve_entities=False, remove_comments=True
            ):
                number, column, cells = int(float(row.get("r", number + 1))), 0, {}
                for element in row:
                    place = element.get("r")
                    column = coordinate_to_tuple(place)[1] if place else column + 1
                    if cell := read_cell(element, self._strings, styles, self._epoch):
                        cells[column] = cell
                row.clear()
                while row.getprevious() is not None:
                    del row.getparent()[0]
                yield number, cells

    def merged(self, name: str) -> dict[int, dict[int, int]]:
        """The cells that are merged downwards: by first row and column, the last row."""
        found: dict[int, dict[int, int]] = {}
        with self._part(name) as part:
            tail = b""
            while block := part.read(BATCH_TEXT):  # they are listed after all the rows
                for area in _MERGED.findall(tail + block):
                    column, first, _, last = range_boundaries(area.decode())
                    if last > first:
                        found.setdefault(first, {})[column] = last
                tail = block[-100:]
        return found

    @contextmanager
    def _part(self, name: str) -> Iterator[IO[bytes]]:
        where = self._parts[name]
        with _unpacking(), ZipFile(self.path) as archive, archive.open(where) as part:
            yield part


def _check(archive: ZipFile) -> None:
    names = archive.namelist()
    if "content.xml" in names:
        raise InputError("the file is an OpenDocument (.ods) file: save it as .xlsx or CSV")
    if "xl/workbook.bin" in names:
        raise InputError("the file is a binary (.xlsb) workbook: save it as .xlsx or CSV")
    if "[Content_Types].xml" not in names or not any(name.startswith("xl/") for name in names):
        raise InputError(f"the file is a zip archive, and no workbook: unpack it, or {SAVE_AS}")
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise InputError(f"the workbook unpacks to over {MAX_UNPACKED // 10**6:,} MB: save as CSV")
    for part in archive.infolist():
        name = part.filename.rpartition("/")[2]
        if part.file_size > (most := MAX_HELD.get(name, MAX_UNPACKED)):
            raise InputError(f"the workbook's {name} is over {most // 10**6} MB: save as CSV")
        with archive.open(part) as stream:
            _refuse_entities(stream)


def _refuse_entities(part: IO[bytes]) -> None:
    """Entities can only be declared before the first element, so no more than that is read."""

    def refuse(*_: object) -> None:
        raise InputError("the workbook has an XML document type, which Excel never writes")

    def stop(*_: object) -> None:
        raise expat.ExpatError

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = refuse, stop
    with suppress(expat.ExpatError):  # also of parts that are not XML
        parser.ParseFile(part)


@contextmanager
def _unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except Exception as fault:  # openpyxl has no exception of its own for a damaged file
        raise damaged("workbook", fault.__cause__ or fault) from None
