"""The starting hands that the hero plays from each seat, beside the chart's."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from equity.betting.positions import POSITIONS
from equity.histories.plain import Plain
from equity.judging.chart.preflop import as_charted
from equity.ranges.starting_hands import DEALT, HAND_OF_COMBO, NAMES
from equity.reads import preflop
from equity.reads.equities import find_combo
from equity.reads.line import CALL, RAISE, Preflop, trace
from equity.reads.model import Floats, shipped
from equity.review.reviewed import ReviewedHand


@dataclass(slots=True)
class Seat(Plain):
    """The big blind's spot is against one raise, and every other seat's is first in.

    The tuples are by starting hand, in the order of the grid.
    """

    position: str
    spot: str
    hands: int
    played: float  # the share of those with which the hero called or raised
    chart_played: float
    dealt: tuple[int, ...]
    called: tuple[int, ...]
    raised: tuple[int, ...]
    chart_called: tuple[float, ...]
    chart_raised: tuple[float, ...]


def find_seats(hands: Iterable[ReviewedHand]) -> list[Seat]:
    counts = defaultdict[str, Floats](lambda: np.zeros((3, len(NAMES)), int))
    faced = defaultdict[str, Counter[Preflop]](Counter)
    for one in hands:
        if not (one.plays and one.plays[0].judgement.chart):
            continue
        step = trace(one.settled.script(one.plays[0].at + 1)).steps[-1]
        now, position = step.situation, one.position or ""
        if isinstance(now, Preflop) and not now.callers and now.raises == (position == "BB"):
            held = HAND_OF_COMBO[find_combo(one.settled.deal.cards[step.seat])[1]]
            counts[position][step.action, held] += 1
            faced[position][as_charted(now)] += 1
    return [_seat(at, counts[at], faced[at]) for at in POSITIONS if at in counts]


def _seat(position: str, counts: Floats, faced: Counter[Preflop]) -> Seat:
    """The chart is the mean of those for the spots that the hero met."""
    hands = faced.total()
    charts = [preflop.chart(shipped(), now) for now in faced]
    chart: Floats = np.average(charts, axis=0, weights=list(faced.values()))
    return Seat(
        position,
        "against one raise" if position == "BB" else "first in",
        hands,
        float(counts[CALL:].sum() / hands),
        float(chart[CALL:].sum(axis=0) @ DEALT),
        *(tuple(row.tolist()) for row in (counts.sum(axis=0), counts[CALL], counts[RAISE])),
        *(tuple(row.round(2).tolist()) for row in chart[CALL:]),
    )
