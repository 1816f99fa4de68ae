"""A table's habits of writing, which settle cells that could be read two ways."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from equity.batch import cells
from equity.batch.cells.card_lists import (
    CARD_NUMBER,
    LIKE_RANKS,
    NUMBER_LIST,
    NUMBER_SET,
    ONE_CARD,
    is_list,
)
from equity.batch.columns import SOURCE
from equity.batch.roles import MONEY, holds_cards, seat_of

# Whole cells, with or without a currency's sign.
_DECIMAL_OR_THOUSANDS = r"^[^0-9]{0,4}[1-9][0-9]{0,2}[.,][0-9]{3}[^0-9]{0,5}$"
_DECIMAL_COMMA = (
    r"^[\pZ\p{Sc}+-]*(([0-9]+|[0-9]{1,3}([.\pZ][0-9]{3})+),[0-9]{1,2}|0,[0-9]+)"
    r"[\pZ\p{Sc}%]*((?i)bbs?)?$"
)
_ENDINGS = "0123456789]) "


class Habits(NamedTuple):
    decimal_comma: bool = False  # so that `1.200` and `1,200` could be read two ways
    card_numbers: bool = False  # so that a turn of `7` and a hand of `[22, 33]` are such numbers


@dataclass
class HabitFinder:
    """Finding a habit takes a pass over the table, so it waits until a cell depends on it."""

    places: dict[str, int]
    batches: Callable[[], Iterable[pa.RecordBatch]]
    decimal_comma: bool

    def needed_by(self, batch: pa.RecordBatch) -> Habits:
        money = (batch[at] for role, at in self.places.items() if role in MONEY)
        amounts = any(_any_is(column, _DECIMAL_OR_THOUSANDS) for column in money)
        numbers = any(
            cells.matching(texts, doubtful, "])} " if seat_of(role) else _ENDINGS).any()
            for role, texts in self._card_texts(batch)
            if (doubtful := _doubtful(role))
        )
        return Habits(
            self.decimal_comma or (amounts and self._has_decimal_commas),
            numbers and self._has_card_numbers,
        )

    @cached_property
    def _has_decimal_commas(self) -> bool:
        """Hands are left out, since `22,33` is a range."""
        hands = [at for role, at in self.places.items() if role not in MONEY]
        return any(
            _any_is(column, _DECIMAL_COMMA)
            for batch in self.batches()
            for at, column in enumerate(batch.columns)
            if at not in hands
        )

    @cached_property
    def _has_card_numbers(self) -> bool:
        return any(map(self._shows_card_numbers, self.batches()))

    def _shows_card_numbers(self, batch: pa.RecordBatch) -> bool:
        """Whether any cell has numbers that can only be cards."""
        kinds = (batch[at].type for role, at in self.places.items() if holds_cards(role))
        if any(is_list(kind) and pa.types.is_integer(kind.value_type) for kind in kinds):
            return True
        for role, texts in self._card_texts(batch):
            pattern = f"{NUMBER_LIST}|{CARD_NUMBER}" if role in ONE_CARD else NUMBER_LIST
            found = cells.matching(texts, pattern, _ENDINGS)
            if doubtful := _doubtful(role):
                found &= ~cells.matching(texts, doubtful, _ENDINGS)
            if found.any():
                return True
            if SOURCE in batch.schema.names:  # JSON tells its numbers and arrays from text
                key = re.escape(batch.schema.names[self.places[role]])
                opening = r"\[?" if role in ONE_CARD else r"\["
                if _any_is(batch[SOURCE], rf'"{key}"\s*:\s*{opening}\s*[0-9]'):
                    return True
        return False

    def _card_texts(self, batch: pa.RecordBatch) -> Iterator[tuple[str, pa.LargeStringArray]]:
        for role, at in self.places.items():
            if holds_cards(role) and (texts := _if_text(batch[at])) is not None:
                yield role, texts


def _doubtful(role: str) -> str | None:
    return f"{LIKE_RANKS}|{NUMBER_SET}" if seat_of(role) else ONE_CARD.get(role)


def _if_text(column: pa.Array) -> pa.LargeStringArray | None:
    """The column if it is text, or None. Typed numbers and lists cannot be mistaken."""
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if column.type not in (pa.string(), pa.large_string()):
        return None
    return column.cast(pa.large_string()).fill_null("")


def _any_is(column: pa.Array, pattern: str) -> bool:
    texts = _if_text(column)
    return texts is not None and bool(pc.any(pc.match_substring_regex(texts, pattern)).as_py())
