"""Choose how to break a spot down, and do it."""

from typing import NamedTuple

from equity.engine.breakdown import Breakdown
from equity.engine.details import Details
from equity.engine.dispatch import worth_counting
from equity.engine.matchups import Matchups
from equity.engine.method import Method
from equity.engine.seats import AnySeat
from equity.engine.sweep import Sweep
from equity.engine.work import Work
from equity.spot import Spot


class Tables(NamedTuple):
    seats: list[Details]
    deals: int
    seed: int | None = None  # if the final hands were sampled
    exact: bool = True  # all the rest


def break_down(spot: Spot, seats: list[AnySeat], method: Method, work: Work) -> Tables:
    heads_up = len(seats) == spot.game.hole_cards == 2
    if method.name != "monte-carlo":
        ways: list[Sweep | Breakdown] = [Sweep(spot, seats)] if heads_up else []
        if not ways or not spot.board:
            ways.append(Breakdown(spot, seats))
        best = min(ways, key=lambda way: way.seconds)
        if worth_counting(best.seconds, method.name):
            return Tables(*best.details(work))
    method = method.seeded()
    sampled, deals = Breakdown(spot, seats).sample(method, work)
    if method.name == "monte-carlo" or not Matchups.covers(spot):
        return Tables(sampled, deals, method.seed, exact=False)
    # The matchup table knows who wins, but not with what.
    by_hand, deals = Matchups(seats).by_hand()
    found = [table._replace(by_hand=sums) for table, sums in zip(sampled, by_hand, strict=True)]
    return Tables(found, deals, method.seed)
