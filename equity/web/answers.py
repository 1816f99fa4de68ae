"""The shapes of answers, for the OpenAPI description alone."""

from dataclasses import dataclass

from equity.betting.odds import PotOdds
from equity.solver import Play
from equity.spot.result import Result
from equity.study import Study
from equity.tournament import ShoveResult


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
    warnings: list[str]


@dataclass(frozen=True)
class OddsJson(PotOdds):
    pot: str  # type: ignore[assignment]
    call: str  # type: ignore[assignment]
    call_ev: str | None = None  # type: ignore[assignment]


@dataclass
class IcmJson:
    values: list[float]
    method: str
    std_errors: list[float]
    already_paid: float


@dataclass
class ShoveJson(ShoveResult):
    pot: str  # type: ignore[assignment]
    risk: str  # type: ignore[assignment]
    call: str  # type: ignore[assignment]
    ev: str  # type: ignore[assignment]


@dataclass
class ComboJson:
    weight: float
    strategy: list[float]
    action_ev: list[float] | None


@dataclass
class NodeJson:
    line: str
    board: str
    player: int | None
    pot: float
    to_call: float
    all_in: str | None
    stacks: list[float]
    actions: list[str]
    next_cards: list[str]
    ranges: list[str]
    overall: Play | None
    by_class: dict[str, Play]
    by_hand: dict[str, Play]
    combos: dict[str, ComboJson]


@dataclass
class SolutionJson:
    game: str
    board: str
    pot: float
    stack: float
    rake: float
    rake_cap: float | None
    bets: str
    raises: str
    is_tidied: bool
    locks: int
    exploitability: float
    iterations: int
    ev: list[float]
    warnings: list[str]
    node: NodeJson
