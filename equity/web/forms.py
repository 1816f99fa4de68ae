"""The shapes of requests. The library checks types and values, in its own words."""

from typing import Annotated, TypeAlias

from pydantic import BaseModel, ConfigDict, Field, SkipValidation

from equity.errors import InputError, quote
from equity.solver.run import DEFAULT_ACCURACY, DEFAULT_ITERATIONS
from equity.tournament.field import amount, amounts
from evaluator.games import MAX_PLAYERS

_AMOUNTS, _LISTS = ("pot", "call", "bounty"), ("stacks", "prizes")

_Cards: TypeAlias = str | list[str | int]
Cards: TypeAlias = Annotated[_Cards | None, SkipValidation]
Name: TypeAlias = Annotated[str, SkipValidation]
Whole: TypeAlias = Annotated[int | str, SkipValidation]
OptionalWhole: TypeAlias = Annotated[int | str | None, SkipValidation]
Real: TypeAlias = Annotated[float | str, SkipValidation]
OptionalReal: TypeAlias = Annotated[float | str | None, SkipValidation]
Reals: TypeAlias = Annotated[list[float | str], SkipValidation]
OptionalReals: TypeAlias = Annotated[list[float | str] | None, SkipValidation]
OptionalCounts: TypeAlias = Annotated[int | str | list[int | str] | None, SkipValidation]
_Sizes: TypeAlias = str | list[str]
Sizes: TypeAlias = Annotated[_Sizes | dict[str, _Sizes | dict[str, _Sizes]] | None, SkipValidation]


def refuse_objects(cards_by_field: dict[str, object]) -> None:
    """The library would read an object's keys as cards, and drop its values."""
    for field, cards in cards_by_field.items():
        if isinstance(cards, dict):
            reason = f"cards must be text such as 'AhKh', or a list, not {quote(cards)}"
            raise InputError(reason, field)


class Form(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    def amounts_read(self) -> dict[str, object]:
        """The amounts as numbers, for the page. It has no reader, and does not guess at `1.000`."""
        given = {name: value for name, value in self if value is not None}
        ones = {name: amount(name, given[name]) for name in _AMOUNTS if name in given}
        return ones | {
            name: amounts(name, given[name]).tolist() for name in _LISTS if name in given
        }


class SpotForm(Form):
    """The arguments that a calculation and a study share."""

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

    def cards(self) -> dict[str, object]:
        """By field."""
        players = self.players[:MAX_PLAYERS] if isinstance(self.players, list) else []
        hands: dict[str, object] = {f"players.{seat}": hand for seat, hand in enumerate(players)}
        return hands | {"board": self.board, "dead": self.dead}


class CalculateForm(SpotForm):
    """The arguments of `equity.calculate`."""

    stacks: OptionalReals = None
    prizes: OptionalReals = None
    bounty: OptionalReal = None


class StudyForm(SpotForm):
    """The arguments of `equity.study_spot`."""

    all_combos: Annotated[bool, SkipValidation] = False


class OddsForm(Form):
    """The arguments of `equity.pot_odds`."""

    pot: Real = Field(examples=[100])
    call: Real = Field(examples=[50])
    equity: OptionalReal = None
    std_error: Real = 0.0
    stacks: OptionalReals = None
    prizes: OptionalReals = None
    bounty: OptionalReal = None
    tie: Real = 0.0


class IcmForm(Form):
    """The arguments of `equity.icm`."""

    stacks: Reals = Field(examples=[[5000, 3000, 2000]])
    prizes: Reals = Field(examples=[[50, 30, 20]])
    before: OptionalReals = None


class ShoveForm(Form):
    """The arguments of `equity.shove`."""

    hand: SkipValidation[_Cards] = Field(examples=["Ah5h"])
    range: SkipValidation[_Cards] = Field(examples=["25%"])
    calls: SkipValidation[str] = Field(examples=["88+,AJ+"])
    pot: Real = Field(examples=[4.5])
    risk: Real = Field(examples=[19])
    call: OptionalReal = None
    board: Cards = ""
    game: Name = "holdem"
    stacks: OptionalReals = None
    prizes: OptionalReals = None
    bounty: OptionalReal = None


class PushFoldForm(Form):
    """The arguments of `equity.pushfold`."""

    stacks: Reals = Field(examples=[[10, 10]])
    blinds: Reals = [0.5, 1]
    ante: Real = 0
    bb_ante: Real = 0
    prizes: OptionalReals = None
    bounties: OptionalReals = None
    progressive: Annotated[bool, SkipValidation] = False
    opener: Annotated[str | None, SkipValidation] = None
    open_to: OptionalReal = None
    open_range: Annotated[str | None, SkipValidation] = None
    threads: OptionalWhole = None


class SolveForm(Form):
    """The arguments of `equity.solve`, and the line to show."""

    oop: SkipValidation[_Cards] = Field(examples=["10%"])
    ip: SkipValidation[_Cards] = Field(examples=["15%"])
    board: SkipValidation[_Cards] = Field(examples=["Qs8d3c7h2d"])
    pot: Real = Field(examples=[20])
    stack: Real = Field(examples=[90])
    bets: Sizes = None
    raises: Sizes = None
    rake: Real = 0
    rake_cap: OptionalReal = None
    locks: SkipValidation[str | list[str | list[str | dict[str, float | str]]]] = []
    game: Name = "holdem"
    accuracy: Real = DEFAULT_ACCURACY
    max_iterations: Whole = DEFAULT_ITERATIONS
    threads: OptionalWhole = None
    line: SkipValidation[str | list[str]] = ""


class DrawForm(Form):
    """The arguments of `equity.draw_odds`."""

    deck: Whole = 52
    desired: SkipValidation[int | str | list[int | str]] = Field(examples=[9])
    seen: Whole = 0
    seen_desired: OptionalCounts = None
    draw: Whole = 1
    hits: OptionalCounts = None
    up_to: OptionalWhole = None


class RangeForm(Form):
    """Range text, which may be empty, and in two-card games any hands to give another weight."""

    text: str = ""
    game: Name = "holdem"
    board: str = ""
    paint: list[str] = Field([], max_length=1326)
    weight: SkipValidation[float] = 1


class SaveForm(Form):
    name: str
    text: str
    game: Name = "holdem"
    board: str = ""


class StatsForm(Form):
    by: str | None = None
    player: str | None = None
    pool: bool = False
    since: str | None = None
    until: str | None = None
    stakes: str | None = None
    game: str | None = None
    position: str | None = None
    opponent: str | None = None
    site: str | None = None
    tag: str | None = None


class GraphForm(StatsForm):
    unit: str


class ListForm(StatsForm):
    figure: str | None = None
    row: dict[str, str | bool | None] = {}
    but: str | None = None
    skip: int = 0


class NotesForm(Form):
    number: int | None = Field(None, ge=1, lt=2**62)
    player: str | None = None
    site: str | None = None
    tags: list[str] | None = None
    note: str | None = None
