"""Files of spots, in any format, as batches of rows."""

from pathlib import Path

from equity.batch.reading.delimited import open_delimited
from equity.batch.reading.text import open_text
from equity.batch.table import Table


def open_table(path: Path, sheet: str | None = None) -> Table:
    return open_delimited(open_text(path))
