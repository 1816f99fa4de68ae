"""Where a job's output goes, and in what format. It is never the input."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from equity.batch.reading.source import Source
from equity.batch.reading.table import FORMATS
from equity.errors import InputError, quote
from equity.text.fronts import by_front
from equity.text.output import StrPath, check_writable, is_closed_pipe, refusal

_SUFFIXES = {"ndjson": "jsonl", "pq": "parquet", "tab": "tsv"}


def check_apart(source: StrPath, output: StrPath) -> None:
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


def check_outside(output: StrPath, folder: Source) -> None:
    """A result inside the input's folder would be read as spots the next time."""
    if output != "-" and folder.parts:
        if Path(os.path.realpath(output)).is_relative_to(os.path.realpath(folder.path)):
            raise refusal(output, "it is inside the folder that is the input")
        check_writable(output, (part.path for part in folder.parts))


def is_gzip(output: StrPath) -> bool:
    return Path(output).suffix.lower() == ".gz"


def output_format(format: str | None, output: StrPath) -> str | None:
    """The format to write, or None if the standard output is to have that of the input."""
    if format is None and output == "-":
        return None
    unpacked = Path(Path(output).stem if is_gzip(output) else output)
    named = unpacked.suffix[1:] if format is None else str(format)
    if (chosen := _SUFFIXES.get(named.lower(), named.lower())) in FORMATS:
        if chosen == "parquet" and is_gzip(output):
            raise refusal(output, "Parquet is compressed already, so leave out the .gz")
        return chosen
    option = by_front("format=", "--format")
    raise InputError(
        f"cannot tell how to write {quote(os.fspath(output) if format is None else format, 300)}: "
        f"the name's ending, or {option}, must be one of {', '.join(FORMATS)}"
    )


@contextmanager
def standard_output(format: str) -> Iterator[IO[bytes]]:
    if format == "parquet" and sys.stdout.isatty():
        options = by_front("a file as the output, or format='csv'", "-o FILE or --format csv")
        raise InputError(f"Parquet is not for a terminal: give {options}")
    try:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    except OSError as fault:
        if is_closed_pipe(fault):
            raise
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise InputError(f"cannot write the standard output: {fault.strerror or fault}") from None
