"""The shapes of requests. The library checks their values."""

from dataclasses import dataclass
from typing import TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from equity.result import Result
from equity.study import Study

Cards: TypeAlias = str | list[str | int]
Number: TypeAlias = int | float


class _Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class SpotForm(_Form):
    """The arguments of `equity.calculate`."""

    players: list[Cards] = Field(examples=[["AhKh", "QQ+,AKs"]], max_length=100)
    board: Cards | None = ""
    dead: Cards | None = ""
    game: str = "holdem"
    method: str = "auto"
    trials: Number | None = None
    target_error: Number | None = None
    seed: Number | None = None
    threads: Number | None = None
    pot: Number | str | None = None
    call: Number | str | None = None


class DrawForm(_Form):
    """The arguments of `equity.draw_odds`."""

    deck: Number = 52
    desired: Number | list[Number]
    seen: Number = 0
    seen_desired: Number | list[Number] | None = None
    draw: Number = 1
    hits: Number | list[Number] | None = None
    up_to: Number | None = None


class RangeForm(_Form):
    """Range text, which may be empty, and in two-card games any hands to give another weight."""

    text: str = ""
    game: str = "holdem"
    paint: list[str] = Field([], examples=[["AKs", "QhJh"]], max_length=1326)
    weight: Number = 1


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
