"""Keep what others' code prints out of the command's output."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout


@contextmanager
def muted() -> Iterator[None]:
    """Discard the standard output, that of C code and of child processes too."""
    sys.stdout.flush()
    saved = os.dup(1)
    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        os.dup2(nowhere.fileno(), 1)
        try:
            yield
        finally:
            if sys.__stdout__:
                sys.__stdout__.flush()
            ctypes.CDLL("ucrtbase" if os.name == "nt" else None).fflush(None)  # C's own buffers
            os.dup2(saved, 1)
            os.close(saved)
