"""Who is asking, so that a message can name an option in words that its reader can use.

A new thread or process starts as Python, so such a message is made before the work is shared out.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, TypeAlias

Front: TypeAlias = Literal["python", "command", "page"]

FRONT: ContextVar[Front] = ContextVar("front", default="python")


def by_front(python: str, command: str, page: str | None = None) -> str:
    """The page gets Python's words by default, since its routes take the same names."""
    return {"python": python, "command": command, "page": page or python}[FRONT.get()]


@contextmanager
def asked_from(front: Front) -> Iterator[None]:
    before = FRONT.set(front)
    try:
        yield
    finally:
        FRONT.reset(before)
