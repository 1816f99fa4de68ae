"""The benchmarks' tables and progress bar."""

from collections.abc import Iterable
from typing import TypeVar

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Table

Item = TypeVar("Item")


def print_table(titles: list[str], rows: Iterable[Iterable[str]]) -> None:
    """Print figures as Markdown."""
    table = Table(*titles, box=box.MARKDOWN)
    for row in rows:
        table.add_row(*row)
    Console(width=160, highlight=False).print(table)


def with_progress(items: list[Item]) -> Iterable[Item]:
    return track(items, "Racing", console=Console(stderr=True), transient=True, auto_refresh=False)
