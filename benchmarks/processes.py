"""Work in other processes: a function apart from this one, or a whole command on the clock."""

import os
import pickle
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from select import select
from time import perf_counter
from typing import Any, TypeVar

from benchmarks.run import ROOT
from benchmarks.tables import has_avx512

AVX2 = {"NUMBA_CPU_NAME": "x86-64-v3", "NUMBA_CPU_FEATURES": ""}

Answer = TypeVar("Answer")


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


def apart(function: Callable[..., Answer], *arguments: Any, **environment: str) -> Answer:
    """Call it in a fresh Python."""
    with scratch() as folder:
        (file := folder / "call").write_bytes(pickle.dumps((function, arguments)))
        command = [sys.executable, "-m", "benchmarks.processes", str(file)]
        if status := subprocess.call(command, cwd=ROOT, env=os.environ | environment):
            raise ChildProcessError(f"its process ended with status {status}")
        answer: Answer = pickle.loads(file.read_bytes())
    return answer


def with_avx2(function: Callable[..., Answer], *arguments: Any) -> Answer | None:
    """Call it with our kernels held to AVX2. None if they are no wider than that anyway."""
    if not has_avx512():
        return None
    print("With AVX2:", flush=True)
    return apart(function, *arguments, **AVX2)


@contextmanager
def _started(*arguments: object, **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Python, in silence unless it fails."""
    command = [sys.executable, *map(str, arguments)]
    with tempfile.TemporaryFile("w+") as log:
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=log, **options) as process:
            yield process
        if process.returncode:
            log.seek(0)
            raise SystemExit(f"{shlex.join(command)} failed:\n{log.read()}")


def time_python(*arguments: object, **environment: str) -> tuple[float, float]:
    """The seconds and peak megabytes of one process. Unix only.

    A child's peak starts from its parent's size, so the caller must be the smaller.
    """
    start = perf_counter()
    with _started(*arguments, env=os.environ | environment) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def time_equity(*arguments: object, checkout: Path | None = ROOT) -> tuple[float, float]:
    """A command's seconds, and the peak megabytes of all its processes together. Linux only.

    A page that several processes share counts once.
    """
    import psutil

    start, peak = perf_counter(), 0
    with _started("-m", "equity", *arguments, cwd=checkout) as process:
        ended, parent = os.pidfd_open(process.pid), psutil.Process(process.pid)
        while not select([ended], [], [], 0.25)[0]:
            with suppress(psutil.Error):
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(one.memory_full_info().pss for one in family))
        os.close(ended)
    return perf_counter() - start, peak / 1e6


if __name__ == "__main__":
    call = Path(sys.argv[1])
    called, given = pickle.loads(call.read_bytes())
    call.write_bytes(pickle.dumps(called(*given)))
