"""A job's finished work, kept in a folder beside the output until the output is whole.

`job.json` has the format version, the seed and the revision. `rows` has the encoded pieces, end to
end. `journal` has a line of JSON for each piece, with its size and checksum, so that whatever a
crash left half-written is found and done again.
"""

import glob
import json
import os
import shutil
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any, NamedTuple

from filelock import FileLock, Timeout

from equity.errors import InputError
from equity.text.output import refusal, whole_file

FORMAT = 1
REVISION = 1  # of how rows are read and written


class Piece(NamedTuple):
    data: bytes
    rows: int = 0
    errors: int = 0
    first_error: str | None = None
    warnings: tuple[str, ...] = ()


class Saved:
    def __init__(self, folder: Path, seed: int) -> None:
        self._folder = folder
        if not (folder / "job.json").exists():
            for name in "rows", "journal":
                (folder / name).write_bytes(b"")
            self._describe(seed)
        job = {}
        with suppress(ValueError, TypeError):
            job = dict(json.loads((folder / "job.json").read_bytes()))
        if job.get("format") != FORMAT or not isinstance(job.get("seed"), int):
            raise InputError(
                f"the progress in {folder} is damaged, or from a later release: "
                "delete that folder to start again"
            )
        self.seed: int = job["seed"]
        self.is_current: bool = job.get("revision") == REVISION

    def revise(self, kept: int | None) -> None:
        """Take over so many pieces of an earlier revision's work, or all of them."""
        deque(self.pieces(kept), maxlen=0)
        self._describe(self.seed)

    def pieces(self, most: int | None = None) -> Iterator[Piece]:
        """The sound pieces. Once they are read, anything after them is cut off."""
        with self._open("rows") as rows, self._open("journal") as journal:
            rows.seek(0)
            journal.seek(0)
            ends = 0, 0
            with suppress(ValueError, TypeError, OverflowError, MemoryError):
                for line in islice(journal, most):
                    if not line.endswith(b"\n"):
                        break
                    size, checksum, *facts = json.loads(line)
                    data = rows.read(size)
                    if len(data) != size or self._checksum(data, facts) != checksum:
                        break
                    ends = rows.tell(), journal.tell()
                    yield Piece(data, *facts)
            rows.truncate(ends[0])
            journal.truncate(ends[1])

    def add(self, piece: Piece) -> None:
        data, *facts = piece
        with self._open("rows") as rows:
            rows.write(data)
        entry = [len(data), self._checksum(data, facts), *facts]
        with self._open("journal") as journal:
            journal.write(json.dumps(entry).encode() + b"\n")

    def deliver(
        self, output: Path, convert: Callable[[Iterator[bytes], IO[bytes]], None] | None
    ) -> None:
        name = "converted" if convert else "rows"
        with (self._folder / name).open("wb" if convert else "ab") as file:
            if convert:
                convert((piece.data for piece in self.pieces()), file)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a disk without modes
            shutil.copymode(output, self._folder / name)
        (self._folder / name).replace(output)

    def _describe(self, seed: int) -> None:
        with whole_file(self._folder / "job.json") as file:
            json.dump({"format": FORMAT, "seed": seed, "revision": REVISION}, file)

    def _open(self, name: str) -> IO[bytes]:
        return (self._folder / name).open("a+b")

    def _checksum(self, data: bytes, facts: list[Any]) -> int:
        return zlib.crc32(json.dumps([self.seed, *facts]).encode(), zlib.crc32(data))


def folder_for(output: Path, digest: str) -> Path:
    """The folder is named by a digest of the input and options, so no other job takes it up."""
    return output.with_name(f"{output.name}.{digest[:24]}.partial")


def other_folders(output: Path, own: Path) -> list[Path]:
    pattern = f"{glob.escape(output.name)}.{'[0-9a-f]' * 24}.partial"
    return sorted(set(output.parent.glob(pattern)) - {own})


@contextmanager
def saving(folder: Path, output: Path, seed: int) -> Iterator[Saved]:
    """The folder, held against other processes. It is removed once the block succeeds."""
    try:
        folder.mkdir(exist_ok=True)
        with FileLock(folder / "lock", timeout=0):
            yield Saved(folder, seed)
    except Timeout:
        raise refusal(output, "the same job is already running") from None
    except OSError as fault:
        reason = f"{fault.strerror or fault}. Finished work is kept, and the same command goes on"
        raise refusal(output, reason) from None
    shutil.rmtree(folder, ignore_errors=True)
