"""Run chunks on a Dask cluster. Rows travel with each task, so workers need no shared disk."""

import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from equity.batch.solver import Chunk
from equity.batch.writing import pack, unpack
from equity.batch.writing.journal import Piece
from equity.errors import InputError, quote
from equity.version import __version__

_CONNECT_SECONDS = 10
_RECOUNT_SECONDS = 2  # between counts of the workers, which come and go


@dataclass
class Cluster:
    client: Any
    address: str
    notify: Callable[[str], object]
    _threads: int | None = None
    _counted_at: float = 0.0

    def map(
        self, run: Callable[[Chunk], Piece], chunks: Iterable[Chunk]
    ) -> Generator[Piece, None, None]:
        """Yield the pieces in order. Two chunks for each thread, and two more, are in flight."""
        running: deque[Any] = deque()
        for chunk in chunks:
            with self._explained():
                task = __version__, run, chunk._replace(rows=pack(chunk.rows))
                running.append(self.client.submit(_on_worker, *task, pure=False))
                self._count_threads()
            while len(running) >= 2 * (self._threads or 0) + 2:
                yield self._result(running.popleft())
        while running:
            yield self._result(running.popleft())

    def _result(self, future: Any) -> Piece:
        with self._explained():
            while not future.done():
                with suppress(TimeoutError):
                    future.exception(_RECOUNT_SECONDS)  # waits, and fetches no result
                self._count_threads()
            piece: Piece = future.result()
        return piece

    def _count_threads(self) -> None:
        if self._threads is None or time.monotonic() > self._counted_at + _RECOUNT_SECONDS:
            before, self._threads = self._threads, sum(self.client.nthreads().values())
            self._counted_at = time.monotonic()
            if not self._threads and before != 0:
                self.notify(f"Waiting for a worker: start one with `dask worker {self.address}`.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as fault:
            if self.client.status != "running":
                raise InputError(f"lost the Dask scheduler at {quote(self.address)}") from None
            raise InputError(
                f"the cluster failed ({quote(fault, 300)}): "
                "check that each worker has this package, and enough memory"
            ) from None


@contextmanager
def connect(address: str, notify: Callable[[str], object]) -> Iterator[Cluster]:
    if not isinstance(address, str) or not address.strip():
        raise InputError(f"the scheduler must be like tcp://host:8786, not {quote(address)}")
    try:
        import distributed
    except ImportError:
        raise InputError(
            'a scheduler needs the cluster extra, which is Dask: pip install "dask[distributed]"'
        ) from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as fault:
        reason = str(fault) or "it did not answer in time"
        raise InputError(f"cannot reach a Dask scheduler at {quote(address)}: {reason}") from None
    with client:
        yield Cluster(client, address, notify)


def _on_worker(version: str, run: Callable[[Chunk], Piece], packed: Chunk) -> Piece:
    if version != __version__:
        raise InputError(f"a worker has release {__version__}, and needs {version}")
    return run(packed._replace(rows=unpack(packed.rows)))
