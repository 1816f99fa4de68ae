"""What commands share of the terminal: results on standard output, all else on standard error."""

from __future__ import annotations

import json
import logging
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from evaluator.games import GAMES

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.table import Table
    from rich.text import Text

CHANCE_TITLES = ("Chance", "One in", "Odds against")
_CONTROLS = dict.fromkeys([*range(10), *range(11, 32), *range(127, 160)], "?")
_QUIET_SECONDS = 0.3  # quick work shows no bar


def note(message: str) -> None:
    print(message.translate(_CONTROLS), file=sys.stderr, flush=True)


def warn(*warnings: str) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


def print_json(value: Any) -> None:
    print(json.dumps(value, indent=2, allow_nan=False))


def print_json_rows(key: str, rows: Iterable[Any], rest: dict[str, Any]) -> None:
    """An object whose long list has a row to a line, so that it is never all in memory."""
    sys.stdout.write(f'{{"{key}": [')
    for at, row in enumerate(rows):
        sys.stdout.write(("," if at else "") + "\n" + json.dumps(row.to_dict()))
    print("\n]," + json.dumps(rest, indent=2).removeprefix("{"))


def show(*parts: RenderableType) -> None:
    """Print tables and lines. Text is never read as markup or as a terminal's commands."""
    from rich.console import Console

    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")

    class Plain(Console):
        def render_str(self, text: str, **style: Any) -> Text:
            return super().render_str(text.translate(_CONTROLS), **style)

        def on_broken_pipe(self) -> None:
            raise BrokenPipeError  # rich would exit with the status of a batch that has bad rows

    console = Plain(markup=False, highlight=False, emoji=False)
    if not console.is_terminal:
        console.width = 160
    for part in parts:
        console.print(part, soft_wrap=isinstance(part, str))


def and_more(count: int, elsewhere: str = "--json lists") -> list[str]:
    """The line under a list that is cut short, if it is."""
    return [f"  and {count:,} more, which {elsewhere}"] * (count > 0)


def bar(share: float, width: int) -> RenderableType:
    from rich.bar import Bar

    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    if b"?" in "▏█".encode(encoding, "replace"):  # a legacy code page may lack these symbols
        return "#" * round(share * width)
    return Bar(1, 0, share, width=width)


def place(board: str, dead: str, game: str = "holdem") -> str:
    if not (played := GAMES[game]).has_board:
        where = played.title.capitalize() + f", community card {board}" * bool(board)
    elif "/" in board:
        where = "Two boards, before the flop" if board == "/" else f"Boards {board}"
    else:
        where = f"Board {board}" if board else "Before the flop"
    return where + f", dead {dead}" * bool(dead)


def chance_cells(chance: Fraction) -> tuple[str, str, str]:
    """A chance under `CHANCE_TITLES`. Only certainty is shown as 0% or 100%."""
    if chance in (0, 1):
        return ("100%", "always", "") if chance else ("0%", "never", "")
    percent = f"{float(chance):.2%}" if chance > 0.001 else f"{_short(100 * chance)}%"
    against = (1 - chance) / chance
    odds = f"{_short(against)} to 1" if against >= 1 else f"1 to {_short(1 / against)}"
    return ">99.99%" if percent == "100.00%" else percent, f"1 in {_short(1 / chance)}", odds


def _short(ratio: Fraction) -> str:
    value = Decimal(ratio.numerator) / ratio.denominator  # which may be past a float's range
    return f"{value:,.0f}" if 100 <= value < 10**15 else f"{value:.3g}"


def table(*columns: str, left: int = 1) -> Table:
    """A table whose first `left` columns hold text and whose others hold figures."""
    from rich import box
    from rich.table import Table

    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for number, title in enumerate(columns):
        if number < left:
            made.add_column(title, overflow="fold")
        else:
            made.add_column(title, justify="right", no_wrap=True)
    return made


@contextmanager
def progress_bar(title: str, animated: bool = True) -> Iterator[Callable[[float], None] | None]:
    """A progress callback that draws a bar once the work proves long. None without a terminal.

    An animated bar has a thread of its own, which would disturb a timing.
    """
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(
        console=Console(stderr=True), transient=True, redirect_stdout=False, auto_refresh=animated
    )
    task = bar.add_task(title, total=1)
    started = time.monotonic()
    with ExitStack() as stack:

        def update(done: float) -> None:
            bar.update(task, completed=done, refresh=not animated)
            if not bar.live.is_started and done < 1 and time.monotonic() - started > _QUIET_SECONDS:
                stack.callback(bar.stop)  # first, since Ctrl-C can come while it is drawn
                bar.start()

        yield update


class _CompileNotice(logging.Handler):
    """Says once that compiling has begun, and once that it cannot be kept."""

    def __init__(self) -> None:
        super().__init__()
        self.said: set[int] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno not in self.said:
            self.said.add(record.levelno)
            first_run = "Compiling for this machine. This takes some seconds, the first time only."
            note(first_run if record.levelno == logging.INFO else f"warning: {record.getMessage()}")


@contextmanager
def announce_compiling() -> Iterator[None]:
    log, notice = logging.getLogger("evaluator.compile"), _CompileNotice()
    log.setLevel(logging.INFO)
    log.addHandler(notice)
    try:
        yield
    finally:
        log.removeHandler(notice)
