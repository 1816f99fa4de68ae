"""The source files that a kernel can reach: its own, and all that those import in turn."""

import hashlib
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

# Parsing the files would add a twentieth to every start. A false match only widens the digest.
_IMPORT = re.compile(r"\n[ \t]*+(?:from +([\w.]+) +)?import +(\([^)]*\)|(?:.*\\\n)*.*)")
_NAME = re.compile(r"[\w.]+")


@cache
def source_digest(module: str) -> bytes:
    reached, waiting = {module}, [module]
    while waiting:
        fresh = _read(waiting.pop())[1] - reached
        reached |= fresh
        waiting += fresh
    return hashlib.sha256(b"".join(_read(name)[0] for name in sorted(reached))).digest()


@cache
def _read(module: str) -> tuple[bytes, set[str]]:
    """A module's digest, and the modules that it imports."""
    home, _, name = module.rpartition(".")
    if folder := _folder(module):
        home, name = module, "__init__"
    else:
        folder = _folder(home)
    if not folder or not (file := folder / f"{name}.py").is_file():
        return b"", set()
    source = file.read_bytes()
    return hashlib.sha256(source).digest(), _imports(source.decode(), home)


@cache
def _folder(module: str) -> Path | None:
    """A package's folder. None for any other name."""
    home, _, name = module.rpartition(".")
    if not home:
        return Path(sys.modules[name].__path__[0])
    above = _folder(home)
    return above / name if above and (above / name).is_dir() else None


def _within(origin: str, name: str) -> str:
    """The module that `from origin import name` reads."""
    folder = _folder(origin)
    is_module = folder and ((folder / f"{name}.py").is_file() or (folder / name).is_dir())
    return f"{origin}.{name}" if is_module else origin


def _imports(source: str, home: str) -> set[str]:
    """The modules that the source imports from its own package and from `evaluator`."""
    packages, found = {home.partition(".")[0], __name__.partition(".")[0]}, set[str]()
    for origin, listed in _IMPORT.findall("\n" + source):
        names = _NAME.findall(listed)
        if not origin:
            found.update(name for name in names if name.partition(".")[0] in packages)
        elif (origin := resolve_name(origin, home)).partition(".")[0] in packages:
            found.update(_within(origin, name) for name in names or ["*"])
    return found
