"""The source files that a kernel can reach: its own, and all that those import in turn."""

import hashlib
import re
import sys
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

# Parsing the files would add a twentieth to every start. A false match only widens the digest.
_IMPORT = re.compile(r"^[ \t]*(?:from +([\w.]+) +)?import +(\([^)]*\)|(?:.*\\\n)*.*)", re.MULTILINE)
_NAME = re.compile(r"[\w.]+")


@cache
def source_digest(module: str) -> bytes:
    """Imports are followed within the module's own package and `evaluator`."""
    packages = {module.partition(".")[0], __name__.partition(".")[0]}
    reached, waiting = {module}, [module]
    while waiting:
        for name in _read(waiting.pop())[1] - reached:
            if name.partition(".")[0] in packages:
                reached.add(name)
                waiting.append(name)
    return hashlib.sha256(b"".join(_read(name)[0] for name in sorted(reached))).digest()


@cache
def _read(module: str) -> tuple[bytes, set[str]]:
    """A module's digest, and every name that its imports could make a module of."""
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


def _imports(source: str, home: str) -> set[str]:
    found = set()
    for origin, listed in _IMPORT.findall(source):
        names = _NAME.findall(listed)
        if origin:
            origin = resolve_name(origin, home)
            names = [origin, *(f"{origin}.{name}" for name in names)]
        found.update(names)
    return found
