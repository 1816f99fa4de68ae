"""Files, folders and zip archives, as streams of text."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from equity.errors import InputError, quote
from equity.histories.record import Skipped, UnreadableError
from equity.text.encoding import detect_encoding, legacy_notice
from equity.text.output import StrPath
from equity.text.paths import matches

MAX_FILE = 256_000_000  # bytes
MAX_ARCHIVE = 4_000_000_000  # bytes, unpacked
MAX_MEMBERS = 200_000
CANNOT_READ, EMPTY = "the file cannot be read", "the file is empty"

# What macOS and Windows put beside the user's files.
_LITTER = re.compile(r"__MACOSX|\._.*|\.DS_Store|Thumbs\.db|desktop\.ini", re.I | re.S)
# RuntimeError is zipfile's word for a password or an unknown compression.
_FAULTS = (
    OSError,
    EOFError,
    RuntimeError,
    UnicodeError,
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
)


class Source(NamedTuple):
    name: str
    size: int
    open: Callable[[], IO[bytes]]

    @contextmanager
    def text(self) -> Iterator[tuple[io.TextIOWrapper, str | None]]:
        """The text, and any notice of its encoding. A fault at any time is an UnreadableError."""
        if self.size > MAX_FILE:
            raise UnreadableError(f"the file has {self.size:,} bytes; the limit is {MAX_FILE:,}")
        try:
            with self.open() as stream:
                encoding, notice = _encoding(stream.read(self.size))
            with io.TextIOWrapper(self.open(), encoding) as text:
                yield text, notice
        except _FAULTS as fault:
            raise UnreadableError(_reason(fault)) from None


def _encoding(data: bytes) -> tuple[str, str | None]:
    if not data:
        raise UnreadableError(EMPTY)
    encoding = detect_encoding(data)
    if not encoding:
        what = "an archive inside an archive" if data.startswith(b"PK\3\4") else "not text"
        raise UnreadableError(f"not a hand history: the file is {what}")
    return encoding, legacy_notice(data, encoding)


def _reason(fault: Exception) -> str:
    return f"{CANNOT_READ}: {getattr(fault, 'strerror', None) or fault}"


def is_litter(name: str) -> bool:
    """Whether a file, or a folder in its name, is the system's own. Such files are passed over."""
    return any(map(_LITTER.fullmatch, re.split(r"[/\\]", name)))


def find_files(paths: StrPath | Iterable[StrPath]) -> list[Path | Skipped]:
    """The named files, and all those under the named folders. A name may have wildcards."""
    found = [file for path in several_paths(paths) for file in files_at(path)]
    if not found:
        raise InputError("there are no files to read")
    return found


def several_paths(paths: StrPath | Iterable[StrPath]) -> list[StrPath]:
    if not isinstance(paths, str | os.PathLike | Iterable):
        raise InputError(f"paths must be files or folders, not {quote(paths)}")
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def files_at(pattern: StrPath) -> Iterator[Path | Skipped]:
    for path in matches(pattern):
        if not isinstance(path, str | os.PathLike) or not os.path.exists(path):
            shown = os.fspath(path) if isinstance(path, os.PathLike) else path
            raise InputError(f"no such file or folder: {quote(shown, 300)}")
        yield from _walk(Path(path), frozenset())


def _walk(path: Path, above: frozenset[Path]) -> Iterator[Path | Skipped]:
    if is_litter(path.name):
        return
    try:
        if path.is_file():
            yield path
        elif not path.is_dir():
            yield Skipped("not a file or a folder", file=str(path), is_hand=False)
        elif (real := path.resolve()) not in above:  # a link back up holds nothing new
            for entry in sorted(path.iterdir()):
                yield from _walk(entry, above | {real})
    except OSError as fault:
        yield Skipped(_reason(fault), file=str(path), is_hand=False)


@contextmanager
def sources(path: Path) -> Iterator[list[Source]]:
    """A file, or each file of a zip archive. Raises UnreadableError."""
    try:
        with path.open("rb") as stream:
            zipped = stream.read(2) == b"PK" and stream.read(2) in (b"\3\4", b"\5\6")
        archive, size = zipfile.ZipFile(path) if zipped else None, path.stat().st_size
    except (*_FAULTS, ValueError) as fault:
        raise UnreadableError(_reason(fault)) from None
    if archive is None:
        yield [Source(str(path), size, lambda: path.open("rb"))]
        return
    with archive:
        members = [one for one in archive.infolist() if not one.is_dir()]
        members = [one for one in members if not is_litter(one.filename)]
        size = sum(member.file_size for member in members)
        if not members:
            raise UnreadableError(EMPTY)
        if len(members) > MAX_MEMBERS or size > MAX_ARCHIVE:
            raise UnreadableError(
                f"the archive unpacks to {len(members):,} files and {size:,} bytes; "
                f"the limits are {MAX_MEMBERS:,} and {MAX_ARCHIVE:,}"
            )
        yield [
            Source(f"{path}/{member.filename}", member.file_size, partial(archive.open, member))
            for member in sorted(members, key=lambda member: member.filename)
        ]


def unpacked_size(found: Iterable[Path | Skipped]) -> int:
    """The bytes of the files that can be opened."""
    size = 0
    for path in (path for path in found if isinstance(path, Path)):
        with suppress(UnreadableError), sources(path) as files:
            size += sum(source.size for source in files)
    return size
