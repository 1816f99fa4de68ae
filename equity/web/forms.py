"""The shapes of requests and answers. The library checks types and values, in its own words."""

from dataclasses import dataclass
from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from equity.errors import InputError, quote
from equity.result import Result
from equity.spot import MAX_PLAYERS
from equity.study import Study

_Cards: TypeAlias = str | list[str | int]
Cards: TypeAlias = Annotated[_Cards | None, SkipValidation]
Name: TypeAlias = Annotated[str, SkipValidation]
Whole: TypeAlias = Annotated[int, SkipValidation]
OptionalWhole: TypeAlias = Annotated[int | None, SkipValidation]
OptionalReal: TypeAlias = Annotated[float | str | None, SkipValidation]
OptionalCounts: TypeAlias = Annotated[int | list[int] | None, SkipValidation]


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class SpotForm(_Form):
    """The arguments of `equity.calculate`."""

    players: SkipValidation[list[_Cards]] = Field(examples=[["AhKh", "QQ+,AKs"]])
    board: Cards = ""
    dead: Cards = ""
    game: Name = "holdem"
    method: Name = "auto"
    trials: OptionalWhole = None
    target_error: OptionalReal = None
    seed: OptionalWhole = None
    threads: OptionalWhole = None
    pot: OptionalReal = None
    call: OptionalReal = None

    def refuse_objects(self) -> None:
        """The library would read an object's keys as cards, and drop its values."""
        players = self.players[:MAX_PLAYERS] if isinstance(self.players, list) else []
        places: dict[str, object] = {f"players.{seat}": hand for seat, hand in enumerate(players)}
        for field, cards in (places | {"board": self.board, "dead": self.dead}).items():
            if isinstance(cards, dict):
                reason = f"cards must be text such as 'AhKh', or a list, not {quote(cards)}"
                raise InputError(reason, field)


class DrawForm(_Form):
    """The arguments of `equity.draw_odds`."""

    deck: Whole = 52
    desired: SkipValidation[int | list[int]] = Field(examples=[9])
    seen: Whole = 0
    seen_desired: OptionalCounts = None
    draw: Whole = 1
    hits: OptionalCounts = None
    up_to: OptionalWhole = None


class RangeForm(_Form):
    """Range text, which may be empty, and in two-card games any hands to give another weight."""

    text: str = ""
    game: Name = "holdem"
    board: str = ""
    paint: list[str] = Field([], max_length=1326)
    weight: SkipValidation[float] = 1


class SaveForm(_Form):
    name: str
    text: str
    game: Name = "holdem"
    board: str = ""


# For the OpenAPI description alone.


@dataclass
class Refusal:
    detail: str
    field: str | None  # the argument at fault, such as `board` or `players.0`


@dataclass
class ResultJson(Result):
    pot: str | None = None  # type: ignore[assignment]
    call: str | None = None  # type: ignore[assignment]
    call_ev: str | None = None  # type: ignore[assignment]


@dataclass
class StudyJson(Study):
    pot: str | None = None  # type: ignore[assignment]
    call: str | None = None  # type: ignore[assignment]


@dataclass
class DrawRowJson:
    draw: int
    at_least_one: float
    exactly_one: float
    none: float
    at_least_hits: float
    exactly_hits: float
    exact: dict[str, str]  # the same figures as fractions, such as `9/47`


@dataclass
class DrawJson(DrawRowJson):
    remaining: int
    remaining_desired: int
    remaining_by_kind: list[int]
    hits: list[int]
    first_draw: float
    expected_draws: float | None
    table: list[DrawRowJson]
