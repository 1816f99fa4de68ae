"""One hand in JSON, within limits, as the record that its format describes."""

import json
import re
from decimal import Decimal
from functools import cache
from typing import Any, TypeVar

from equity.errors import quote
from equity.histories.record import UnreadableError

MAX_HAND = 1_000_000  # characters
MAX_DEPTH = 100

Shape = TypeVar("Shape")

_DECODER = json.JSONDecoder(parse_float=Decimal)
_CHARACTER = re.compile(r"\\\\|\\u[dD][89abAB]..\\u[dD][c-fC-F]..")  # a backslash, or both halves
_HALF_CHARACTER = re.compile(r"\\u[dD][89a-fA-F]..")
_TOO_DEEP = f"a hand's JSON may be nested {MAX_DEPTH} deep"
_TOO_LONG = f"a hand in JSON may have {MAX_HAND:,} characters"


def decode(text: str, start: int = 0) -> tuple[Any, int]:
    """The value that starts there, and where it ends. Raises UnreadableError."""
    for size in MAX_HAND // 50, MAX_HAND:  # most hands are short, and the slice is a copy
        part = text[start : start + size]
        try:
            value, end = _DECODER.raw_decode(part)
        except RecursionError:
            raise UnreadableError(_TOO_DEEP) from None
        except (ValueError, ArithmeticError) as fault:
            at = getattr(fault, "pos", 0)
        else:
            _check_depth(value)
            if broken := _HALF_CHARACTER.search(_CHARACTER.sub("", part[:end])):
                raise UnreadableError(f"cannot read {broken[0]}, which is half a character")
            return value, start + end
    if len(part) == MAX_HAND and (at > MAX_HAND - 100 or part[at] == '"'):
        raise UnreadableError(_TOO_LONG)
    near = " ".join(part[max(at - 200, 0) : at].split())[-30:]
    raise UnreadableError(f"the hand is cut off or is not JSON, after {quote(near)}")


def _check_depth(value: Any) -> None:
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_DEPTH):
        inside = (one.values() if type(one) is dict else one for one in level)
        level = [one for values in inside for one in values if type(one) in (dict, list)]
        if not level:
            return
    raise UnreadableError(_TOO_DEEP)


def shaped(shape: type[Shape], value: object) -> Shape:
    """`shape` is a dataclass. Raises UnreadableError, which names the first key at fault."""
    from pydantic import ValidationError

    try:
        found: Shape = _adapter(shape).validate_python(value)  # type: ignore[arg-type]
    except ValidationError as faults:
        fault = faults.errors(include_url=False)[0]
        where = quote(".".join(map(str, fault["loc"])) or "the hand", 100)
        if fault["type"] == "missing":
            raise UnreadableError(f"the hand has no {where}") from None
        raise UnreadableError(f"cannot read {quote(fault['input'])} as {where}") from None
    return found


@cache
def _adapter(shape: type) -> Any:
    from pydantic import TypeAdapter

    return TypeAdapter(shape)


def named(value: object, key: str) -> str | None:
    """A hand's id, even if the hand cannot be read."""
    found = value.get(key) if isinstance(value, dict) else None
    return quote(found, 100).strip("'") if isinstance(found, str | int) else None
