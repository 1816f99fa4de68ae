"""Write a file whole or not at all, and refuse a bad destination before the work."""

import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO, TextIO, TypeAlias

from equity.errors import InputError, quote

if sys.platform != "win32":
    import fcntl

StrPath: TypeAlias = str | os.PathLike[str]

_DRAFTS = f".equity-{'[0-9a-f]' * 16}.tmp"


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
        folder = _target(path).parent
        _clear_drafts(folder)
        probe = _draft_name(folder)
        probe.touch(exist_ok=False)  # permission bits alone miss read-only disks and ACLs
        probe.unlink(missing_ok=True)
        if is_among(path, inputs):
            raise refusal(path, "it is one of the inputs")


@contextmanager
def whole_file(path: StrPath, encoding: str = "utf-8") -> Iterator[TextIO]:
    """`whole_bytes` for text. Line ends are left as written."""
    with whole_bytes(path) as draft, io.TextIOWrapper(draft, encoding, newline="") as stream:
        yield stream


@contextmanager
def whole_bytes(path: StrPath) -> Iterator[BinaryIO]:
    """A stream that replaces the file once the block succeeds."""
    with _refusing(path):
        target = _target(path)
        with draft_in(target.parent) as draft:
            with suppress(OSError):  # a new file, or a disk without modes
                shutil.copymode(target, draft.name)
            with draft:
                yield draft
            os.replace(draft.name, target)


@contextmanager
def draft_in(folder: Path, mode: int = 0o666) -> Iterator[BinaryIO]:
    """A new file that is removed after the block or, if the process is killed, by a later run.

    A lock marks it as in use. Windows needs none, as it will not remove a file that is open.
    """
    _clear_drafts(folder)
    with ExitStack() as stack:
        while True:
            path = _draft_name(folder)
            draft = open(path, "xb", opener=partial(os.open, mode=mode))  # noqa: SIM115
            stack.callback(_discard, draft)
            if sys.platform != "win32":
                lock = os.dup(draft.fileno())  # so that it lasts when the draft is closed
                stack.callback(os.close, lock)
                with suppress(OSError):  # a disk without locks, where no draft is cleared
                    fcntl.flock(lock, fcntl.LOCK_EX)
            if path.exists():  # another run may have cleared it just before it was locked
                break
        yield draft


def _draft_name(folder: Path) -> Path:
    return folder / f".equity-{os.urandom(8).hex()}.tmp"


def _clear_drafts(folder: Path) -> None:
    """Remove those that no process holds."""
    for path in folder.glob(_DRAFTS):
        with suppress(OSError), ExitStack() as stack:
            if stat.S_ISREG(path.lstat().st_mode):
                if sys.platform != "win32":
                    draft = stack.enter_context(path.open("rb"))
                    fcntl.flock(draft, fcntl.LOCK_SH | fcntl.LOCK_NB)
                path.unlink()


def _discard(draft: BinaryIO) -> None:
    with suppress(OSError):  # a full disk
        draft.close()
    with suppress(OSError):
        os.unlink(draft.name)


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
