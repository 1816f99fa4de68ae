"""A whole job: read a table, solve it a chunk at a time, and lose no finished work."""

import os
from collections.abc import Callable, Generator, Iterable, Mapping
from contextlib import closing, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc

from equity.batch import writing
from equity.batch.cluster import Cluster, connect
from equity.batch.columns import Columns, check_wanted, find_columns
from equity.batch.reading import open_source
from equity.batch.reading.source import Source, held_still
from equity.batch.reading.table import FORMATS, Table
from equity.batch.roles import Roles, check_roles
from equity.batch.solver import MOST_WARNINGS, Chunk, Solver, on_threads
from equity.batch.writing import destination
from equity.batch.writing.journal import Piece, folder_for, other_folders, saving
from equity.batch.writing.outdated import first_outdated
from equity.engine import Progress, Work, check_request, check_work
from equity.text.output import StrPath
from equity.text.paths import at_home, one_file
from evaluator.games import find_game


@dataclass(slots=True)
class BatchSummary:
    seed: int
    rows: int = 0
    errors: int = 0  # rows that have a reason in `error`
    first_error: str | None = None
    resumed: int = 0  # rows that an earlier run had finished
    warnings: list[str] = field(default_factory=list)


def run_batch(
    source: StrPath,
    output: StrPath,
    *,
    format: str | None = None,
    sheet: str | None = None,
    columns: Mapping[str, str] | None = None,
    add: str | Iterable[str] | None = None,
    prefix: str = "",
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
    output's, where its name does not say. `columns`, `add` and `prefix` are as in `calculate_many`.
    `notify` is given things to tell the user meanwhile.
    """
    request, work = check_request(method, trials, target_error, seed), check_work(threads, progress)
    game, roles = find_game(game).name, check_roles(columns)
    wanted = check_wanted(add, prefix)
    source, output = one_file(source), at_home(output)
    destination.check_apart(source, output)
    format = destination.output_format(format, output)
    with held_still(source) as file:
        destination.check_outside(output, file)
        table = open_source(file, sheet, roles, format)
        format = format or (table.format if table.format in FORMATS else "csv")
        names = table.schema.names
        solver = Solver(find_columns(names, roles, wanted), game, request.seeded())
        solver.check(table.schema)
        solver = solver.with_saved_ranges(table.batches)
        own = table.typed or table.schema
        schema = pa.schema([*own, *solver.columns.added], own.metadata)
        header = Piece(writing.start(schema, format), warnings=tuple(roles.doubts(names)))
        for note in table.notes:
            notify(note)
        with nullcontext() if scheduler is None else connect(scheduler, notify) as cluster:
            job = _Job(file, table, solver, format, schema, work, cluster, notify, seed is None)
            if output == "-":
                summary = job.stream(header)
            else:
                options: list[object] = [table.format, sheet, format, game]
                options += [request.method, request.trials, request.target, request.seed]
                options += _later_options(solver.columns, roles)
                options += solver.ranges
                summary = job.save(header, output, options)
    if progress:
        progress(1.0)
    return summary


def _later_options(columns: Columns, roles: Roles) -> list[object]:
    """The options that the first release lacked, for the name of the folder of progress.

    Each counts only where it is used, so that progress saved before it existed is still found.
    """
    chosen = {"columns": roles.mapped and columns.places, **columns.wanted._asdict()}
    used = [{name: value} for name, value in chosen.items() if value]
    return [*["streets"] * ("flop" in columns.places), *used]


@dataclass
class _Job:
    source: Source
    table: Table
    solver: Solver
    format: str
    schema: pa.Schema  # the output's
    work: Work
    cluster: Cluster | None
    notify: Callable[[str], object]
    seed_is_drawn: bool

    def stream(self, header: Piece) -> BatchSummary:
        summary = BatchSummary(self.solver.request.seed or 0)
        pieces = self._pieces(summary, header)
        with destination.standard_output(self.format) as stream, closing(pieces):
            data = (piece.data for piece in pieces)
            if self.format == "parquet":
                writing.write_parquet(data, stream, self.schema)
            else:
                stream.writelines(data)
        return summary

    def save(self, header: Piece, named: StrPath, options: object) -> BatchSummary:
        output = Path(os.path.realpath(named))
        folder = folder_for(output, self.source.digest(options))
        for other in other_folders(output, folder):
            self.notify(f"{other} is progress for another input or other options, and is not used.")
        with saving(folder, output, self.solver.request.seed or 0) as saved:
            if not saved.is_current:
                outdated = first_outdated(saved.pieces(), header, self.table, self.format)
                saved.revise(outdated)
                if outdated is not None:
                    self.notify("An earlier release read some rows differently: they are redone.")
            summary, begun = BatchSummary(saved.seed), False
            for piece in saved.pieces():
                _count(summary, piece)
                summary.resumed, begun = summary.rows, True
            if summary.resumed:
                self.notify(f"Going on after {summary.resumed:,} finished rows.")
            with closing(self._pieces(summary, None if begun else header)) as pieces:
                for piece in pieces:
                    saved.add(piece)
            if self.format == "parquet":
                saved.deliver(output, partial(writing.write_parquet, schema=self.schema))
            else:
                saved.deliver(output, writing.write_gzip if destination.is_gzip(named) else None)
        return summary

    def _pieces(self, summary: BatchSummary, header: Piece | None) -> Generator[Piece, None, None]:
        """The pieces still to do, each counted in the summary."""
        if self.seed_is_drawn:
            self.notify(f"Seed {summary.seed}.")
        if header:
            _count(summary, header)
            yield header
        solver = replace(self.solver, request=self.solver.request._replace(seed=summary.seed))
        chunks = solver.chunks(self.table.batches, summary.rows, self.table.decimal_comma)
        run = partial(_piece, solver, self.format)
        if self.cluster:
            pieces = self.cluster.map(run, chunks)
        else:
            pieces = on_threads(self.work, run, chunks)
        with closing(pieces):
            for piece in pieces:
                self.source.check_unchanged()
                _count(summary, piece)
                yield piece
                self.work.report(summary.rows / max(self.table.rows, 1))
        self.source.check_unchanged()


def _count(summary: BatchSummary, piece: Piece) -> None:
    summary.rows += piece.rows
    summary.errors += piece.errors
    summary.first_error = summary.first_error or piece.first_error
    summary.warnings = list(dict.fromkeys([*summary.warnings, *piece.warnings]))[:MOST_WARNINGS]


def _piece(solver: Solver, format: str, chunk: Chunk, progress: Progress | None = None) -> Piece:
    added, warnings = solver.solve(chunk, progress)
    reasons = added[f"{solver.columns.wanted.prefix}error"]
    errors, first = len(added) - reasons.null_count, None
    if errors:
        row = pc.index(reasons.is_valid(), True).as_py()
        first = f"row {chunk.start + row + 1}: {reasons[row]}"
    return Piece(
        writing.encode(chunk.rows, added, format), len(added), errors, first, tuple(warnings)
    )
