"""`~` and `*.txt` in paths, which Windows shells leave to the program.

A file that really has such a name is always meant.
"""

import glob
import os
from pathlib import Path

from platformdirs import user_data_path

from equity.errors import InputError, quote
from equity.text.output import StrPath


def data_folder() -> Path:
    """Where the user's ranges and hands are kept, unless they say otherwise."""
    return user_data_path("poker-equity-engine")


def at_home(path: StrPath) -> StrPath:
    """With a leading `~` as the home folder. What is no path is left for the caller to refuse."""
    in_home = isinstance(path, str | os.PathLike) and Path(path).parts[:1] == ("~",)
    return os.path.expanduser(path) if in_home and not os.path.lexists("~") else path


def matches(path: StrPath) -> list[StrPath]:
    """The files that `*` and `?` stand for, or else the path itself. Brackets are plain text."""
    path = at_home(path)
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else ""
    if not {"*", "?"} & set(name) or "\0" in name or os.path.lexists(name):
        return [path]
    return [*sorted(glob.glob(name.replace("[", "[[]"), recursive=True))] or [path]


def one_file(path: StrPath) -> StrPath:
    first, *others = matches(path)
    if others:
        raise InputError(f"{quote(os.fspath(path), 300)} is {len(others) + 1:,} files: give one")
    return first
