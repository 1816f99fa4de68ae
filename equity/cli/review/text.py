"""Figures, sentences and tables of a review, within 80 columns."""

import textwrap
from collections.abc import Sequence
from decimal import Decimal

from rich.console import RenderableType
from rich.table import Table

from equity.cli.terminal import and_more, table
from equity.histories.record import amount_text

WIDTH = 80
_GAP = 2  # between the columns of a tight table


def money(amount: Decimal | None, sign: str = "") -> str:
    if amount is None:
        return "-"
    places = len(amount_text(amount).partition(".")[2])
    return f"{amount + 0:{sign if amount else ''},.{places}f}"


def percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def blinds(loss: float | None) -> str:
    return "-" if loss is None else f"{loss:,.{1 if loss >= 0.1 else 2}f}"


def more(count: int) -> list[str]:
    return and_more(count, "--json and --html list")


def paragraph(text: str, indent: int = 0) -> str:
    """Wrap text at spaces only, so that a name, an id or an option can still be copied."""
    margin = " " * indent
    return textwrap.fill(
        text,
        WIDTH,
        initial_indent=margin,
        subsequent_indent=margin,
        break_long_words=False,
        break_on_hyphens=False,
    )


def hand_table(
    titles: Sequence[str], rows: Sequence[Sequence[str]], left: int, notes: Sequence[str] = ()
) -> list[RenderableType]:
    """Rows that start with a hand's id, each above its note.

    An id stays whole, for --hand: where it does not fit beside its row, it has a line above.
    """
    widths = [max(map(len, column)) for column in zip(titles, *rows, strict=True)]
    room = WIDTH - sum(widths[1:]) - _GAP * len(widths[1:])
    widths[0] = max(len(cell) for cell, *_ in (titles, *rows) if len(cell) <= max(room, 4))

    def part(*cells: str) -> Table:
        made = table(*titles, left=left)
        made.padding, made.show_header = (0, _GAP - 1, 0, 0), not cells
        for column, width in zip(made.columns, widths, strict=True):
            column.min_width = width
        if cells:
            made.add_row(*cells)
        return made

    parts: list[RenderableType] = [part()]
    for number, (hand_id, *cells) in enumerate(rows):
        fits = len(hand_id) <= widths[0]
        parts += [part(hand_id, *cells)] if fits else [hand_id, part("", *cells)]
        parts += [paragraph(note, 2) for note in notes[number : number + 1] if note]
    return parts
