"""A job's two ends: the input as a file that holds still, and the output's place and format."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, NamedTuple

from equity.batch.table import FORMATS
from equity.errors import InputError, quote
from equity.output import StrPath, check_writable, is_closed_pipe, refusal

_SUFFIXES = {"ndjson": "jsonl", "pq": "parquet", "tab": "tsv"}


class Source(NamedTuple):
    path: Path
    stamp: tuple[int, ...] | None

    def check_unchanged(self) -> None:
        if _stamp(self.path) != self.stamp:
            raise InputError("the input changed while it was being read")


def check_ends(source: StrPath, output: StrPath) -> None:
    for name, end in ("input", source), ("output", output):
        if not isinstance(end, str | os.PathLike):
            raise InputError(f"the {name} must be a file or -, not {quote(end)}")
    if output != "-":
        check_writable(output)
    try:
        read = os.stat(sys.stdin.fileno() if source == "-" else source)
        written = os.stat(sys.stdout.fileno() if output == "-" else output)
    except (OSError, ValueError):  # no such file, or a stream without one
        return
    if stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
        raise refusal(output, "it is the input")


def output_format(format: str | None, output: StrPath) -> str | None:
    """None for the standard output, which follows the input."""
    if format is None and output == "-":
        return None
    named = Path(output).suffix[1:] if format is None else str(format)
    if (chosen := _SUFFIXES.get(named.lower(), named.lower())) in FORMATS:
        return chosen
    raise InputError(
        f"cannot tell how to write {quote(os.fspath(output) if format is None else format, 300)}: "
        f"the name's ending, or --format, must be one of {', '.join(FORMATS)}"
    )


@contextmanager
def as_file(source: StrPath) -> Iterator[Source]:
    """A stream is copied to a file first, since a table is read more than once."""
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
        yield Source(path, _stamp(path))


@contextmanager
def standard_output(format: str) -> Iterator[IO[bytes]]:
    if format == "parquet" and sys.stdout.isatty():
        raise InputError("Parquet is not for a terminal: give -o FILE or --format csv")
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError as fault:
        if is_closed_pipe(fault):
            raise
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise InputError(f"cannot write the standard output: {fault.strerror or fault}") from None


def _stamp(path: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_size, facts.st_mtime_ns
    return None
