"""The on-disk cache of compiled kernels.

Numba's own cache misses an edit to a callee in another file, can mix up signatures when two
processes write at once, and raises when it cannot write. Here each compiled signature is one
file, renamed into place and named by a digest of all that decides its code. Processes that
need the same file take turns, so that only the first compiles it.

All this rests on Numba's private API. Where that has changed, kernels compile in every run.
"""

import hashlib
import logging
import os
import pickle
import sys
import time
import uuid
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
import numpy as np
from platformdirs import user_cache_path

from evaluator.compiler.sources import source_digest

log = logging.getLogger("evaluator.compile")

_PACKAGE = Path(__file__).parents[1]
_UNUSED_DAYS = 30
_PATIENCE = 30  # seconds to wait for another process's compile, since that one may be suspended


def _folders() -> list[Path]:
    """Where kernels are kept, in order of preference."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "poker-equity-engine")]
    return [_PACKAGE / "__pycache__" / "kernels", user_cache_path("poker-equity-engine")]


@cache
def _prune(folder: Path) -> None:
    """Delete what earlier sources, versions and stopped runs left behind."""
    oldest = time.time() - _UNUSED_DAYS * 86_400
    for file in [*folder.glob("*.bin"), *folder.glob("*.tmp"), *folder.glob("*.lock")]:
        with suppress(OSError):
            if file.stat().st_mtime < oldest:
                file.unlink()


@contextmanager
def _private_api() -> Iterator[None]:
    try:
        yield
    except (ImportError, AttributeError, TypeError):
        _warn_once()


@cache
def _warn_once() -> None:
    log.warning("kernels cannot be cached with Numba %s", numba.__version__)


def keep_on_disk(compiled: Any) -> None:
    with _private_api():
        from numba.core.caching import NullCache
        from numba.core.compiler_lock import global_compiler_lock

        kept = type("Cache", (_KernelCache, NullCache), {})(compiled.py_func)
        load_or_compile = compiled.compile

        def compile_in_turn(signature: Any) -> Any:
            with global_compiler_lock, kept.turn:
                return load_or_compile(signature)

        compiled._cache, compiled.compile = kept, compile_in_turn


def _read(name: str) -> bytes | None:
    for folder in _folders():
        with suppress(OSError):
            stored = (folder / name).read_bytes()
            checksum, code = stored[:32], stored[32:]
            if hashlib.sha256(code).digest() == checksum:
                with suppress(OSError):
                    os.utime(folder / name)  # it is in use, so not to be pruned
                return code
    return None


def _wait_for_turn(name: str, turn: ExitStack) -> None:
    """The lock only saves work, so a light install, or a disk without locks, does without."""
    with suppress(ImportError, NotImplementedError):
        from filelock import FileLock

        for folder in _folders():
            with suppress(OSError):
                with suppress(TimeoutError):
                    turn.enter_context(FileLock(folder / f"{name}.lock", timeout=_PATIENCE))
                return


class _KernelCache:
    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__name__
        self.turn = ExitStack()  # holds a file's lock until its compile ends, however that ends
        # Read at import, so that the digest is of the code that runs.
        self._sources = function.__module__, source_digest(function.__module__)

    def _file_name(self, signature: Any, context: Any) -> str:
        versions = sys.version, numba.__version__, np.__version__
        options = numba.config.BOUNDSCHECK, numba.config.OPT, numba.config.LOOP_VECTORIZE
        cpu = context.codegen().magic_tuple()
        key = repr((self._sources, versions, options, cpu, [str(kind) for kind in signature]))
        return f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:32]}.bin"

    @_private_api()
    def load_overload(self, signature: Any, context: Any) -> Any:
        from numba.core.compiler import CompileResult
        from numba.core.runtime import rtsys

        name = self._file_name(signature, context)
        if not (code := _read(name)):
            log.info("compiling %s", self._name)
            _wait_for_turn(name, self.turn)
            if not (code := _read(name)):
                return None
        rtsys.initialize(context)  # all that loading needs of `context.refresh()`, which is slow
        return CompileResult._rebuild(context, *pickle.loads(code))

    @_private_api()
    def save_overload(self, signature: Any, compiled: Any) -> None:
        from numba.core import serialize

        if compiled.library.has_dynamic_globals:  # loaded elsewhere, it would read stray memory
            log.warning("%s cannot be cached: its code holds an address", self._name)
            return
        name = self._file_name(signature, compiled.target_context)
        code = serialize.dumps(compiled._reduce())
        for folder in _folders():
            draft = folder / f"{uuid.uuid4().hex}.tmp"
            try:
                folder.mkdir(parents=True, exist_ok=True)
                draft.write_bytes(hashlib.sha256(code).digest() + code)
                os.replace(draft, folder / name)
                _prune(folder)
                return
            except OSError:
                with suppress(OSError):
                    draft.unlink()
        log.warning("%s cannot be cached: set NUMBA_CACHE_DIR to a writable folder", self._name)
