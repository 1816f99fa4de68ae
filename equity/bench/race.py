"""Time evaluators side by side."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from equity.bench.answers import cause
from equity.bench.entrant import Columns, Entrant, Race
from equity.bench.hands import Hands
from equity.bench.timing import Call, Progress, SingleUse, best_times
from equity.errors import InputError

_LONGEST_PASS = 1.0  # seconds: a slower evaluator is timed on fewer hands


@dataclass(frozen=True)
class Speed:
    name: str
    library: str
    hands: int  # the first so many of the race's hands
    seconds_per_hand: float
    hands_per_second: float
    python_loop: bool


@dataclass(frozen=True)
class Runner:
    entrant: Entrant
    hands: Hands
    spoils_arguments: bool

    def call(self, race: Race) -> Call | SingleUse:
        def make() -> Call:
            return _blamed(self.entrant, self.entrant.arguments(self.hands), race)

        return SingleUse(make) if self.spoils_arguments else make()

    def speed(self, seconds: float) -> Speed:
        entrant, count = self.entrant, len(self.hands)
        rates = seconds / count, count / seconds
        return Speed(entrant.name, entrant.library, count, *rates, not entrant.takes_array)


def enter(entrant: Entrant, hands: Hands, seconds_per_hand: float) -> Runner:
    """Make a pass to warm it up, and to see if it changes its arguments, as by sorting them."""
    hands = hands[: max(1, int(_LONGEST_PASS / seconds_per_hand))]
    used = entrant.arguments(hands)
    _blamed(entrant, used, entrant.races[0])()
    return Runner(entrant, hands, not all(map(_same, used, entrant.arguments(hands))))


def _same(one: Any, other: Any) -> bool:
    return np.array_equal(one, other) if isinstance(one[0], np.ndarray) else bool(one == other)


def _blamed(entrant: Entrant, columns: Columns, race: Race) -> Call:
    """The call to time, which names the entrant if it fails."""
    call = entrant.call_on(columns, race)

    def blamed() -> Any:
        try:  # this costs nothing, where `refusing` would add a microsecond
            return call()
        except (Exception, SystemExit) as fault:
            raise InputError(f"{entrant.name} failed in the race: {cause(fault)}") from None

    return blamed


def run_race(
    race: Race, runners: list[Runner], seconds: float, progress: Progress | None
) -> list[Speed]:
    """The speeds of the runners that take part in this race, the fastest first."""
    runners = [runner for runner in runners if race in runner.entrant.races]
    calls = [runner.call(race) for runner in runners]
    times = best_times(*calls, seconds=seconds, progress=progress)
    speeds = [runner.speed(time) for runner, (time, _) in zip(runners, times, strict=True)]
    return sorted(speeds, key=lambda speed: speed.seconds_per_hand)
