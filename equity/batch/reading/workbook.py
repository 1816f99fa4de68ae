"""An .xlsx file's sheets, a row at a time, with each cell as text."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from functools import lru_cache
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.parsers import expat
from zipfile import ZipFile

from lxml import etree
from openpyxl import load_workbook
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.utils import range_boundaries
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser

from equity.batch.reading.rows import BATCH_TEXT, SAVE_AS
from equity.errors import InputError, quote

MAX_UNPACKED = 1_000_000_000  # bytes
MAX_HELD = {"sharedStrings.xml": 100_000_000, "styles.xml": 20_000_000}  # these are not streamed

_MERGED = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3}\d{1,7}:[A-Z]{1,3}\d{1,7})["']""")
_LITERALS = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')
_ESCAPED = re.compile(r"_x(000[9AD])_")


class Cell(NamedTuple):
    text: str
    kind: str | None = None  # "date", "error", or "formula" where its value was not saved


class Workbook:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _unpacking(), path.open("rb") as file, warnings.catch_warnings():
            _check(ZipFile(file))
            warnings.simplefilter("ignore")  # of features that would be lost in saving
            self._book = load_workbook(file, read_only=True, data_only=True, keep_links=False)
        self.sheets = {sheet.title: sheet for sheet in self._book.worksheets}

    def rows(self, name: str) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row's number, and its cells that are not blank, by column from 1.

        openpyxl's own loop trusts the stored dimensions, keeps something of every row, and shows
        a formula without a value as a blank. So its row parser is driven from here.
        """
        sheet = self.sheets[name]
        parser = WorkSheetParser(None, sheet._shared_strings, data_only=True)
        styles: dict[int, str] = {}
        with self._part(name) as part:
            for _, row in etree.iterparse(
                part, tag=ROW_TAG, resolve_entities=False, remove_comments=True
            ):
                number, parsed = parser.parse_row(row)
                cells = {}
                for element, found in zip(row, parsed, strict=True):
                    value, style = found["value"], found["style_id"] or 0
                    if value is None:
                        formula = element.findtext(FORMULA_TAG)
                        if formula is not None and found["data_type"] != "str":
                            cells[found["column"]] = Cell(f"={formula}", "formula")
                    elif found["data_type"] == "e":
                        cells[found["column"]] = Cell(value, "error")
                    elif value != "":
                        if style not in styles:
                            styles[style] = ReadOnlyCell(sheet, 1, 1, "", "s", style).number_format
                        cells[found["column"]] = _shown(self._dated(value, style), styles[style])
                parser.row_dimensions.clear()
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

    def _dated(self, value: Any, style: int) -> Any:
        if style in self._book._date_formats and type(value) in (int, float):
            with suppress(OverflowError, ValueError):  # no date: the number is shown
                return from_excel(value, self._book.epoch, style in self._book._timedelta_formats)
        return value

    @contextmanager
    def _part(self, name: str) -> Iterator[IO[bytes]]:
        where = self.sheets[name]._worksheet_path
        with _unpacking(), ZipFile(self.path) as archive, archive.open(where) as part:
            yield part


def _shown(value: Any, style: str) -> Cell:
    if isinstance(value, str):
        return Cell(_ESCAPED.sub(lambda code: chr(int(code[1], 16)), value))
    if isinstance(value, bool):
        return Cell(str(value).upper())
    if isinstance(value, datetime) and value.time() == time() and "h" not in style.lower():
        value = value.date()
    if isinstance(value, date | time | timedelta):
        return Cell(str(value), "date")
    percent, digits, decimals = _number_style(style)
    number = Decimal(value if isinstance(value, int) else f"{value:.15g}")  # Excel's precision
    whole, _, part = f"{(number.scaleb(2) if percent else number).copy_abs():f}".partition(".")
    part = part.rstrip("0").ljust(decimals, "0")  # padded but never rounded, so nothing is lost
    return Cell(f"{'-' * (value < 0)}{whole.zfill(digits)}{'.' * bool(part)}{part}{percent}")


@lru_cache(256)
def _number_style(style: str) -> tuple[str, int, int]:
    """Its percent sign, and the fewest digits before and after the point."""
    bare = _LITERALS.sub("", style).partition(";")[0]
    if "E" in bare:  # scientific
        return "", 0, 0
    whole, _, part = bare.partition(".")
    return "%" * ("%" in bare), whole.count("0"), part.count("0")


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
    """They can only be declared before the first element, so no more than that is read."""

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
        reason = quote(str(fault.__cause__ or fault), 200)
        raise InputError(f"the workbook is damaged or cut short: {reason}") from None
