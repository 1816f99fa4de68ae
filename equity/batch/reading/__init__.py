"""Files of spots, in any format, as batches of rows."""

from pathlib import Path

from equity.batch.table import Table


def open_table(path: Path, sheet: str | None = None) -> Table:
    raise NotImplementedError
