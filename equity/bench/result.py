"""What a run of the bench found. The fields' names are the JSON's keys."""

from dataclasses import dataclass, field

from equity.bench.checking import Check
from equity.bench.race import Speed


@dataclass(frozen=True)
class Failure:
    library: str
    error: str


@dataclass
class Bench:
    cpu: str
    python: str
    hands: int
    seed: int
    versions: dict[str, str | None] = field(default_factory=dict)
    not_installed: list[str] = field(default_factory=list)
    failed: list[Failure] = field(default_factory=list)
    checks: list[Check] = field(default_factory=list)
    single: list[Speed] = field(default_factory=list)  # fastest first
    bulk: list[Speed] = field(default_factory=list)
