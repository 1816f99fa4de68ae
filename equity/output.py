"""Write a file whole or not at all, and refuse a bad destination before the work."""

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO, TypeAlias

from equity.errors import InputError, quote

StrPath: TypeAlias = str | os.PathLike[str]


def refusal(path: StrPath, reason: str) -> InputError:
    return InputError(f"cannot write {quote(os.fspath(path), 300)}: {reason}")


def is_closed_pipe(fault: OSError) -> bool:
    """Whether the standard output's reader has gone, which Windows calls an invalid argument."""
    on_windows = fault.errno == errno.EINVAL and not fault.filename
    return on_windows or isinstance(fault, BrokenPipeError)


def is_among(path: StrPath, files: Iterable[StrPath]) -> bool:
    """Whether it is one of these files, under any name."""
    return os.path.exists(path) and any(
        os.path.exists(file) and os.path.samefile(path, file) for file in files
    )


def check_writable(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Raises InputError if `whole_file` would fail to start, or would replace an input."""
    with _refusing(path):
        probe = _beside(_target(path))
        probe.touch(exist_ok=False)  # permission bits alone miss read-only disks and ACLs
        probe.unlink()
        if is_among(path, inputs):
            raise refusal(path, "it is one of the inputs")


@contextmanager
def whole_file(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """A stream that replaces the file once the block succeeds. Line ends are left as written."""
    with _refusing(path):
        target = _target(path)
        draft = _beside(target)
        try:
            with draft.open("x", encoding=encoding, newline="") as stream:
                with suppress(OSError):  # a new file, or a disk without modes
                    shutil.copymode(target, draft)
                yield stream
            draft.replace(target)
        finally:
            with suppress(OSError):
                draft.unlink()


@contextmanager
def _refusing(path: StrPath) -> Iterator[None]:
    try:
        yield
    except OSError as fault:
        raise refusal(path, fault.strerror or str(fault)) from None


def _target(path: StrPath) -> Path:
    """The file to replace, which for a link is the one that it points to."""
    name = os.fspath(path)
    if not name or "\0" in name:
        raise refusal(path, "that is not a file name")
    if os.path.isdir(name) or not os.path.basename(name):
        raise refusal(path, "it names a folder")
    target = Path(os.path.realpath(name))
    if not target.parent.is_dir():
        raise refusal(path, "its folder does not exist")
    with suppress(FileNotFoundError):
        if not stat.S_ISREG(os.stat(name).st_mode):
            raise refusal(path, "it is not an ordinary file")
        if not os.access(name, os.W_OK):
            raise refusal(path, "it is read-only")
    return target


def _beside(target: Path) -> Path:
    return target.with_name(f".equity-{os.urandom(8).hex()}.tmp")
