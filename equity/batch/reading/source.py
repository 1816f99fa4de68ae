"""A job's input, as files that hold still."""

import hashlib
import json
import os
import re
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.text.output import StrPath, draft_in

_NAMED_PARQUET = (".parquet", ".pq")


class Source(NamedTuple):
    path: Path
    stamp: tuple[int, ...] | None  # None for a folder, whose reader checks each of its parts
    parts: tuple["Source", ...] = ()  # a folder's Parquet files, in order
    left_out: tuple[str, ...] = ()  # and the names of its other files

    def check_unchanged(self) -> None:
        if self.stamp and _stamp(self.path) != self.stamp:
            raise InputError("the input changed while it was being read")

    def name_of(self, part: "Source") -> str:
        return part.path.relative_to(self.path).as_posix()

    def digest(self, options: object) -> str:
        """A digest of the bytes and a job's options. A folder's names count: they hold columns."""
        if self.parts:
            parts = [[self.name_of(part), part.digest(None)] for part in self.parts]
            digest = hashlib.sha256(json.dumps(parts).encode())
        else:
            with _explained(self.path), self.path.open("rb") as file:
                digest = hashlib.file_digest(file, "sha256")
        digest.update(json.dumps(options).encode())
        return digest.hexdigest()


@contextmanager
def held_still(source: StrPath) -> Iterator[Source]:
    """A stream is copied to a file first, since a table is read more than once."""
    with ExitStack() as stack:
        with _explained(source):
            is_folder = source != "-" and os.path.isdir(source)
            found = _folder(Path(source)) if is_folder else _file(source, stack)
        yield found


def _file(source: StrPath, stack: ExitStack) -> Source:
    stream = sys.stdin.buffer if source == "-" else stack.enter_context(open(source, "rb"))  # noqa: SIM115
    path = Path(source)
    if source == "-" or not path.is_file():
        copy = stack.enter_context(draft_in(Path(tempfile.gettempdir()), 0o600))
        shutil.copyfileobj(stream, copy)
        copy.flush()
        path = Path(copy.name)
    return Source(path, _stamp(path))


def _folder(folder: Path) -> Source:
    if (folder / "_delta_log").exists():
        raise InputError(
            f"{quote(str(folder), 300)} is a Delta table, whose files may hold deleted rows: "
            "save it as plain Parquet"
        )
    parts, left_out = [], []
    for path in _files(folder, set()):
        if _is_parquet(path):
            parts.append(Source(path, _stamp(path)))
        else:
            left_out.append(path.relative_to(folder).as_posix())
    if not parts:
        raise InputError(f"the folder {quote(str(folder), 300)} holds no Parquet file")
    return Source(folder, None, tuple(parts), tuple(left_out))


def _files(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """The files under a folder, but not the writers' own, such as `_SUCCESS`."""
    if folder.resolve() in seen:
        raise InputError(f"a link leads to the folder {quote(str(folder.resolve()), 300)} twice")
    seen.add(folder.resolve())
    for path in sorted(folder.iterdir(), key=_counting_order):
        if path.name.startswith(".") or (path.name.startswith("_") and "=" not in path.name):
            continue
        yield from _files(path, seen) if path.is_dir() else [path]


def _counting_order(path: Path) -> tuple[list[str | int], str]:
    """`part.2` comes before `part.10`."""
    runs = re.split("([0-9]+)", path.name)
    return [int(run) if at % 2 else run for at, run in enumerate(runs)], path.name


def _is_parquet(path: Path) -> bool:
    """One that is only named so is read all the same, and refused as damaged."""
    if not stat.S_ISREG(path.stat().st_mode):
        return False
    with path.open("rb") as file:
        return path.suffix.lower() in _NAMED_PARQUET or file.read(4) == b"PAR1"


def _stamp(path: Path) -> tuple[int, ...] | None:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_size, facts.st_mtime_ns
    return None


@contextmanager
def _explained(source: StrPath) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (OSError, ValueError) as fault:
        name = os.fspath(getattr(fault, "filename", None) or source)
        reason = getattr(fault, "strerror", None) or fault
        raise InputError(f"cannot read {quote(name, 300)}: {reason}") from None
