"""Results as JSON carries them. Money is decimal text."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from equity.histories.record import amount_text

_AS_IT_IS = {type(None), str, float, int, bool}


def plain(result: object, names: Iterable[str]) -> dict[str, Any]:
    values = {name: getattr(result, name) for name in names}
    return _plain(values)  # type: ignore[no-any-return]


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return amount_text(value)
    if isinstance(value, dict):
        return {key: one if type(one) in _AS_IT_IS else _plain(one) for key, one in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return value.to_dict() if hasattr(value, "to_dict") else value


class Plain:
    """A dataclass whose JSON has its fields' names."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        return plain(self, self.__dataclass_fields__)  # type: ignore[attr-defined]
