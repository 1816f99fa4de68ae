"""Run chunks on a Dask cluster. Rows travel with each task, so workers need no shared disk."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

import equity
from equity.batch.saved import Piece
from equity.batch.solver import Chunk
from equity.engine.work import in_order
from equity.errors import InputError, quote

_CONNECT_SECONDS = 10


def on_cluster(
    address: str,
    run: Callable[[Chunk], Piece],
    chunks: Iterable[Chunk],
    notify: Callable[[str], object],
) -> Iterator[Piece]:
    """In order, with two chunks in flight for each of the workers' threads."""
    try:
        import distributed
    except ImportError:
        raise InputError('--scheduler needs the cluster extra: pip install ".[cluster]"') from None
    try:
        client: Any = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as fault:
        raise InputError(f"cannot reach a Dask scheduler at {quote(address)}: {fault}") from None
    with client:
        if not client.nthreads():
            notify(f"Waiting for a worker: start one with `dask worker {address}`.")
            client.wait_for_workers(1)
        task = partial(_checked, equity.__version__, run)
        try:
            yield from in_order(
                lambda chunk: client.submit(task, _compact(chunk), pure=False),
                chunks,
                2 * max(sum(client.nthreads().values()), 2),
            )
        except InputError:
            raise
        except Exception as fault:
            raise InputError(
                f"the cluster failed: {type(fault).__name__}: {fault}. Each worker needs this "
                "package installed. Finished work is kept, and the same command goes on"
            ) from None


def _compact(chunk: Chunk) -> Chunk:
    """A slice would be sent with all the rows that it was cut from."""
    return chunk._replace(rows=chunk.rows.take(np.arange(len(chunk.rows))))


def _checked(version: str, run: Callable[[Chunk], Piece], chunk: Chunk) -> Piece:
    if version != equity.__version__:
        raise InputError(f"a worker has release {equity.__version__}, and needs {version}")
    return run(chunk)
