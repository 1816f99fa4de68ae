"""Keep a fault in one hand from ending the review of all the others."""

from collections.abc import Iterator
from contextlib import contextmanager

from equity.errors import quote
from equity.histories.record import UnreadableError


@contextmanager
def contained() -> Iterator[None]:
    """Whatever goes wrong inside is raised as UnreadableError. Keep callers' callbacks outside."""
    try:
        yield
    except UnreadableError:
        raise
    except Exception as fault:
        raise unforeseen(fault) from fault


def unforeseen(fault: Exception) -> UnreadableError:
    what = f"{type(fault).__name__}: {fault}"
    return UnreadableError(f"the review failed on it, with {quote(what, 200)}")
