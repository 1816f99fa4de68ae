"""CSV and its kin. Arrow reads the clean blocks, and the others are read row by row."""

import csv
import io
import re
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from equity.batch.columns import FAULT
from equity.batch.reading import rows
from equity.batch.reading.table import Table
from equity.batch.reading.text import LINE, Text
from equity.batch.roles import Roles, seat_of
from equity.errors import quote
from equity.ranges.notation.two_card_hands import is_hand

UNCLOSED = "a quote is opened and not closed"

_SEPARATORS = ",;\t|"
_QUOTED = r'"((?:[^"]++|"")*+)'
_STILL_OPEN = re.compile(rf" *+{_QUOTED}\Z")
_CELLS = {
    mark: re.compile(rf'(?: *+{_QUOTED}" *+|([^{mark}\r\n]*+))([{mark}]|\r\n?+|\n)')
    for mark in _SEPARATORS
}


class _Record(NamedTuple):
    cells: list[str]
    end: int
    unclosed: int | None  # where the first cell starts whose quote is not closed


def open_delimited(text: Text, roles: Roles) -> Table:
    mark, header, title = _find_header(next(text.blocks(), ""), roles)
    names = rows.header_names(header.cells)
    table = Table(
        "tsv" if mark == "\t" else "csv",
        rows.text_schema(names),
        partial(_Reader(mark, names, roles, len(header.cells)).batches, text, header.end),
        max(text.lines - len(title) - 1, 0),
        decimal_comma=mark == ";",
        notes=text.notes + rows.title_notes(title),
    )
    return rows.without_margins(table)


def _find_header(head: str, roles: Roles) -> tuple[str, _Record, list[str]]:
    title: list[str] = []
    for _, line in zip(range(rows.HEADER_WITHIN), LINE.finditer(head), strict=False):
        for mark in _SEPARATORS:
            record = _record(head, line.start(), mark)
            if roles.is_header(list(set(record.cells))):
                return mark, record, title
        if line[1].strip(_SEPARATORS + ' "').strip():
            title.append(line[1])
    raise rows.no_header(title, roles)


def _record(text: str, at: int, mark: str) -> _Record:
    """A quote that does not enclose a whole cell is ordinary text, so it takes no other line.

    Neither Arrow nor `csv` reads it so, or drops the spaces round quoted cells alone.
    """
    cells, unclosed = [], None
    while found := _CELLS[mark].match(text, at):
        quoted, bare, ending = found.groups()
        cells.append(bare if quoted is None else quoted.replace('""', '"'))
        if bare and unclosed is None and bare.lstrip(" ").startswith('"') and bare.count('"') % 2:
            unclosed = at
        at = found.end()
        if ending != mark:
            break
    return _Record(cells, at, unclosed)


class _Reader:
    def __init__(self, mark: str, names: list[str], roles: Roles, header_cells: int) -> None:
        self.mark, self.names, self.header_cells = mark, names, header_cells
        self.roles = roles.of_all(names)
        # A quote that starts a cell must enclose it. Arrow has no strict mode to check that.
        cell = rf'(?:"[^"]*")+| *(?:[^ "{mark}\r\n][^{mark}\r\n]*)?'
        self.sound_quotes = rf"\A(?:(?:{cell})[{mark}\r\n])*\z"

    def batches(self, text: Text, start: int) -> Iterator[pa.RecordBatch]:
        for table in self._tables(text, start):
            for batch in self._filled(table).combine_chunks().to_batches(rows.BATCH_ROWS):
                if len(batch):
                    yield batch

    def _tables(self, text: Text, start: int) -> Iterator[pa.Table]:
        rest = ""
        for block in text.blocks():
            block, start = rest + block[start:], 0
            if (table := self._clean(block)) is not None:
                rest = ""
                yield table
            else:
                rest = block[(yield from self._mended(block, last=False)) :]
        yield from self._mended(rest, last=True)

    def _clean(self, block: str) -> pa.Table | None:
        with suppress(pa.ArrowInvalid):  # a row of another length
            if '"' not in block:
                return self._parse(block)
            sound = pc.match_substring_regex(block, self.sound_quotes).as_py()
            if sound and len(block) <= rows.MAX_ROW:  # or a row of many lines may be too long
                return self._parse(block)
        return None

    def _parse(self, block: str) -> pa.Table:
        data = ("\n" + block).encode()  # Arrow would take a leading U+FEFF for a BOM
        places = [str(at) for at in range(len(self.names))]
        table = pyarrow.csv.read_csv(
            pa.BufferReader(data),
            pyarrow.csv.ReadOptions(use_threads=False, block_size=len(data), column_names=places),
            pyarrow.csv.ParseOptions(delimiter=self.mark, newlines_in_values=True),
            pyarrow.csv.ConvertOptions(check_utf8=False, column_types=rows.text_schema(places)),
        )
        return table.rename_columns(self.names)

    def _mended(self, block: str, last: bool) -> Generator[pa.Table, None, int]:
        """Read a block row by row. Returns where it stopped: early if a quote may yet close."""
        lines = io.StringIO(block, newline="")
        strict = csv.reader(lines, delimiter=self.mark, strict=True)
        width, names = len(self.names), [*self.names, FAULT]
        held: list[rows.Row] = []
        while (at := lines.tell()) < len(block):
            next_line = strict.line_num + 1
            try:
                cells = next(strict)
            except csv.Error:
                cells = []
            one_line = strict.line_num == next_line
            if one_line and len(cells) == width and ' "' not in block[at : lines.tell()]:
                held.append((*cells, None))
            else:
                record = _record(block, at, self.mark)
                waiting = record.unclosed is not None and _STILL_OPEN.match(block, record.unclosed)
                if waiting and not last and len(block) - at <= rows.MAX_ROW:
                    break
                held.append(self._odd_row(block, at, record))
                lines.seek(record.end)
            if len(held) * width >= rows.BATCH_TEXT // 8:  # short rows grow by padding
                yield pa.Table.from_batches([rows.as_batch(held, names)])
                held = []
        if held:
            yield pa.Table.from_batches([rows.as_batch(held, names)])
        return at

    def _odd_row(self, block: str, at: int, record: _Record) -> rows.Row:
        """The cells and fault of a row that `csv` cannot be trusted with."""
        width, fault = len(self.names), None
        typed = block[at : record.end].rstrip("\r\n")
        if len(typed) > rows.MAX_ROW:
            raise rows.too_long(typed)
        if record.unclosed is not None:
            fault = f"{UNCLOSED}: {quote(typed, 200)}"
        elif "".join(surplus := record.cells[width:]).strip():
            fault = (
                f"the row has {len(record.cells)} cells and the header {width}, which leaves "
                f"{quote(self.mark.join(surplus), 200)}: a range with commas"
                f"{'' if self.mark == ',' else f', or any cell with {self.mark!r},'} needs quotes"
            )
        elif self.mark == "," and '"' not in typed and self._may_have_spilled(record.cells):
            fault = (
                f"the row {quote(typed, 200)} has more cells than the header: put quotes around "
                "a range with commas, or remove the commas that end the row"
            )
        return [*record.cells[:width], *[""] * (width - len(record.cells)), fault]

    def _may_have_spilled(self, cells: list[str]) -> bool:
        """Whether a range's commas may have pushed the blank cells that end a row past the header.

        It then fills one more seat, or puts a hand in the user's own column after a seat.
        """
        if len(cells) <= self.header_cells:
            return False
        seats = [at for at, role in enumerate(self.roles) if role and seat_of(role)]
        own = [at for at, role in enumerate(self.roles) if not role and at - 1 in seats]
        players = sum(bool(cells[at].strip()) for at in seats)
        return players > 2 or any(is_hand(cells[at].strip()) for at in own)

    def _filled(self, table: pa.Table) -> pa.Table:
        """The table without its empty rows."""
        filled = rows.has_text(table[self.roles.index("p1")])
        for column in table.columns:
            if pc.all(filled, min_count=0).as_py():
                return table
            filled = pc.or_kleene(filled, rows.has_text(column))
        return table.filter(filled)
