"""Open results that an earlier release pickled, when they had fewer fields."""

from dataclasses import MISSING, fields
from typing import Any


def restore(result: Any, state: Any) -> None:
    """The `__setstate__` of a dataclass with slots. A frozen one keeps a list of its values."""
    names = [field.name for field in fields(result)]
    kept = dict(zip(names, state, strict=False)) if isinstance(state, list) else state[1]
    for field in fields(result):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        object.__setattr__(result, field.name, kept.get(field.name, default))
