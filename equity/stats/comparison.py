"""A player's figures beside the experts' and their own opponents', and the clearest differences."""

import json
from collections.abc import Mapping
from functools import cache
from math import asin, sqrt
from pathlib import Path
from typing import Any, NamedTuple

from equity.betting.positions import POSITIONS
from equity.stats.definitions import SMALL_SAMPLE, STATISTICS
from equity.stats.tally import Counts, Rate, added

EXPERTS = Path(__file__).with_name("experts.json")
_CLEAR = 3.3  # standard errors, which chance gives once in a thousand of the figures compared
_LEAST_GAP = 0.1  # on the arcsine scale: 5 points at a half, 3 at a tenth
_MOST_DIFFERENCES = 8
# These mostly rise and fall with another, so in each seat only the clearest is told.
_TOLD_AS = {
    **dict.fromkeys(("open_raise", "steal"), "pfr"),
    **dict.fromkeys(("resteal", "squeeze"), "three_bet"),
    "open_limp": "limp",
    **dict.fromkeys(("cold_call", "call_steal", "fold_to_steal"), "vpip"),
}
_DEEDS = [name for name in STATISTICS if not name.startswith("won_")]  # winning is no choice

ByPosition = Mapping[str | None, Counts]


class Baseline(NamedTuple):
    position: str | None  # None for all of them
    experts: Counts | None
    opponents: Counts

    def to_dict(self) -> dict[str, Any]:
        experts, opponents = self.experts and self.experts.to_dict(), self.opponents.to_dict()
        return {"position": self.position, "experts": experts, "opponents": opponents}


class Difference(NamedTuple):
    statistic: str
    position: str | None
    sentence: str


class Comparison(NamedTuple):
    baselines: list[Baseline]
    differences: list[Difference]

    def baseline(self, position: str | None = None) -> Baseline | None:
        return next((one for one in self.baselines if one.position == position), None)

    def to_dict(self) -> dict[str, Any]:
        return {
            "baselines": [one.to_dict() for one in self.baselines],
            "differences": [one._asdict() for one in self.differences],
        }


@cache
def experts() -> dict[str, Counts]:
    found = {}
    for position, row in json.loads(EXPERTS.read_text("utf-8"))["positions"].items():
        times, chances = zip(*(row[name] for name in STATISTICS), strict=True)
        found[position] = Counts(row["hands"], times, chances)
    return found


def compare(own: ByPosition, opponents: ByPosition, six_handed: bool, is_hero: bool) -> Comparison:
    """The counts are of six-handed hands alone, or else have no experts to stand beside."""
    if not own:
        return Comparison([], [])
    known = experts() if six_handed else {}
    seats = [at for at in POSITIONS if at in own]
    overall = added(known[at] for at in seats if at in known) if six_handed else None
    baselines = [
        Baseline(None, overall, added(opponents.values())),
        *(Baseline(at, known.get(at), opponents.get(at, Counts())) for at in seats),
    ]
    counts = {**own, None: added(own.values())}
    found = [_clearest(name, counts, baselines, is_hero) for name in _DEEDS]
    told: dict[tuple[str, str | None], Difference] = {}
    for _, one in sorted(filter(None, found), key=lambda one: -one[0]):
        told.setdefault((_TOLD_AS.get(one.statistic, one.statistic), one.position), one)
    return Comparison(baselines, list(told.values())[:_MOST_DIFFERENCES])


def _clearest(
    name: str, own: ByPosition, baselines: list[Baseline], is_hero: bool
) -> tuple[float, Difference] | None:
    """Overall, or in the one position where it stands out more."""

    def clarity(baseline: Baseline) -> float:
        theirs = (baseline.experts or baseline.opponents).rate(name)
        return _standard_errors(own[baseline.position].rate(name), theirs)

    best = max(baselines, key=clarity)
    if clarity(best) < _CLEAR:
        return None
    sentence = _in_words(name, own[best.position].rate(name), best, is_hero)
    return clarity(best), Difference(name, best.position, sentence)


def _standard_errors(own: Rate, theirs: Rate) -> float:
    """How far apart two rates are. The arcsine gives a rate the same error at any size."""
    if min(own.chances, theirs.chances) < SMALL_SAMPLE:
        return 0.0
    gap = 2 * abs(asin(sqrt(own.share or 0)) - asin(sqrt(theirs.share or 0)))
    return gap / sqrt(1 / own.chances + 1 / theirs.chances) if gap >= _LEAST_GAP else 0.0


def _in_words(name: str, own: Rate, baseline: Baseline, is_hero: bool) -> str:
    others = "your opponents" if is_hero else "the other opponents"
    sides = {"the experts": baseline.experts, others: baseline.opponents}
    rates = {who: counts.rate(name) for who, counts in sides.items() if counts}
    rates = {who: rate for who, rate in rates.items() if rate.chances >= SMALL_SAMPLE}
    first, rate = next(iter(rates.items()))
    often = "more" if (own.share or 0) > (rate.share or 0) else "less"
    where = f"In the {baseline.position} seat " if baseline.position else ""
    who = "you" if is_hero else "they"
    theirs = " and ".join(f"{rate.share:.1%} for {side}" for side, rate in rates.items())
    return (
        f"{where}{who if where else who.capitalize()} {STATISTICS[name].deed} {often} often than "
        f"{first}: {own.share:.1%} ({own.times:,} of {own.chances:,}), against {theirs}."
    )
