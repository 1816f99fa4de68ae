"""A whole job: read a table, solve it a chunk at a time, and lose no finished work."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from equity.batch import writing
from equity.batch.cluster import on_cluster
from equity.batch.columns import doubts, find_columns
from equity.batch.reading import open_table
from equity.batch.saved import Piece, folder_for, other_folders, saving
from equity.batch.solver import MOST_WARNINGS, Chunk, Solver
from equity.batch.table import FORMATS, Table
from equity.engine.method import check_method
from equity.engine.work import Progress, Work, check_work
from equity.errors import InputError, quote
from equity.output import StrPath, check_writable
from evaluator.games import find_game

_SUFFIXES = {"ndjson": "jsonl", "pq": "parquet", "tab": "tsv"}


@dataclass(slots=True)
class BatchSummary:
    seed: int
    rows: int = 0
    errors: int = 0  # rows that have a reason in `error`
    first_error: str | None = None
    resumed: int = 0  # rows that an earlier run had finished
    warnings: list[str] = field(default_factory=list)

    def _count(self, piece: Piece) -> None:
        self.rows += piece.rows
        self.errors += piece.errors
        self.first_error = self.first_error or piece.first_error
        self.warnings = list(dict.fromkeys([*self.warnings, *piece.warnings]))[:MOST_WARNINGS]


def run_batch(
    source: StrPath,
    output: StrPath,
    *,
    format: str | None = None,
    sheet: str | None = None,
    game: str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    target_error: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    notify: Callable[[str], object] = lambda message: None,
) -> BatchSummary:
    """Write the table in `source` to `output`, with each row's answers added. `-` is a stream.

    If the job is stopped in any way, the same call goes on from the finished work. `format` is the
    output's, where its name does not say. `notify` is given things to tell the user meanwhile.
    """
    chosen, work = check_method(method, trials, target_error, seed), check_work(threads, progress)
    game, streamed = find_game(game).name, output == "-"
    format = _format(format, output)
    if not streamed:
        check_writable(output, [source])
    with _as_file(source) as path:
        stamp = _stamp(path)
        table = open_table(path, sheet)
        format = format or (table.format if table.format in FORMATS else "csv")
        solver = Solver(
            find_columns(table.schema.names), game, chosen.seeded(), table.decimal_comma
        )
        solver.solve(Chunk(0, table.schema.empty_table()))  # refuses columns of a wrong type
        schema = pa.schema([*table.schema, *solver.columns.added])
        header = Piece(writing.start(schema, format), warnings=tuple(doubts(table.schema.names)))
        for note in table.notes:
            notify(note)
        job = _Job(table, solver, format, work, scheduler, notify, drawn=seed is None)
        if streamed:
            summary = job.stream(header, schema)
        else:
            target = Path(os.path.realpath(output))
            folder = folder_for(target, path, [format, sheet, game, *chosen])
            summary = job.save(header, schema, target, folder, lambda: _stamp(path) == stamp)
    if progress:
        progress(1.0)
    return summary


@dataclass
class _Job:
    table: Table
    solver: Solver
    format: str
    work: Work
    scheduler: str | None
    notify: Callable[[str], object]
    drawn: bool

    def stream(self, header: Piece, schema: pa.Schema) -> BatchSummary:
        summary = BatchSummary(self.solver.method.seed or 0)
        with closing(self._pieces(summary, header)) as pieces:
            data = (piece.data for piece in pieces)
            if self.format == "parquet":
                writing.write_parquet(data, sys.stdout.buffer, schema)
            else:
                sys.stdout.buffer.writelines(data)
        sys.stdout.buffer.flush()
        return summary

    def save(
        self,
        header: Piece,
        schema: pa.Schema,
        output: Path,
        folder: Path,
        unchanged: Callable[[], bool],
    ) -> BatchSummary:
        for other in other_folders(output, folder):
            self.notify(
                f"{other} holds progress for another input or other options, and is not used."
            )
        with saving(folder, output, self.solver.method.seed or 0) as saved:
            summary, begun = BatchSummary(saved.seed), False
            for piece in saved.pieces():
                summary._count(piece)
                summary.resumed, begun = summary.rows, True
            if summary.resumed:
                self.notify(f"Going on after {summary.resumed:,} finished rows.")
            with closing(self._pieces(summary, None if begun else header)) as pieces:
                for piece in pieces:
                    if not unchanged():
                        raise InputError("the input changed while it was being read")
                    saved.add(piece)
            parquet = partial(writing.write_parquet, schema=schema)
            saved.deliver(output, parquet if self.format == "parquet" else None)
        return summary

    def _pieces(self, summary: BatchSummary, header: Piece | None) -> Generator[Piece, None, None]:
        """The pieces still to do, each counted in the summary."""
        if self.drawn:
            self.notify(f"Seed {summary.seed}.")
        if header:
            summary._count(header)
            yield header
        solver = replace(self.solver, method=self.solver.method._replace(seed=summary.seed))
        chunks, run = (
            solver.chunks(self.table.batches(), summary.rows),
            partial(_piece, solver, self.format),
        )
        if self.scheduler is None:
            pieces = self.work.map(partial(run, progress=self.work.watch), chunks)
        else:
            pieces = on_cluster(self.scheduler, run, chunks, self.notify)
        for piece in pieces:
            summary._count(piece)
            yield piece
            self.work.report(summary.rows / max(self.table.rows, 1))


def _piece(solver: Solver, format: str, chunk: Chunk, progress: Progress | None = None) -> Piece:
    added, warnings = solver.solve(chunk, progress)
    errors, first = len(added) - added["error"].null_count, None
    if errors:
        row = pc.index(added["error"].is_valid(), True).as_py()
        first = f"row {chunk.start + row + 1}: {added['error'][row]}"
    return Piece(
        writing.encode(chunk.rows, added, format), len(added), errors, first, tuple(warnings)
    )


def _format(format: str | None, output: StrPath) -> str | None:
    """None for the standard output, which follows the input."""
    if not isinstance(output, str | os.PathLike):
        raise InputError(f"the output must be a file or -, not {quote(output)}")
    suffix = Path(output).suffix[1:].lower()
    chosen = _SUFFIXES.get(suffix, suffix) if format is None else format
    if chosen in FORMATS or (format is None and output == "-"):
        return chosen or None
    raise InputError(
        f"cannot tell how to write {quote(format or os.fspath(output), 300)}: "
        f"the name's ending, or --format, must be one of {', '.join(FORMATS)}"
    )


def _stamp(path: Path) -> tuple[int, int]:
    facts = path.stat()
    return facts.st_size, facts.st_mtime_ns


@contextmanager
def _as_file(source: StrPath) -> Iterator[Path]:
    """A stream is copied to a file first, since a table is read more than once."""
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"the input must be a file or -, not {quote(source)}")
    with ExitStack() as stack:
        try:
            stream = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))
            path = Path(source)
            if source == "-" or not path.is_file():
                path = Path(stack.enter_context(tempfile.TemporaryDirectory()), "spots")
                with path.open("wb") as copy:
                    shutil.copyfileobj(stream, copy)
        except (OSError, ValueError) as fault:
            reason = getattr(fault, "strerror", None) or fault
            raise InputError(f"cannot read {quote(os.fspath(source), 300)}: {reason}") from None
        yield path
