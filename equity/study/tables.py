"""Choose how to break a spot down, and do it."""

from typing import NamedTuple

from equity.engine.breakdown import Breakdown
from equity.engine.details import CHANCE, SHARE, Details
from equity.engine.dispatch import count_if_cheap, worth_counting
from equity.engine.matchups import Matchups
from equity.engine.method import Method
from equity.engine.seats import AnySeat
from equity.engine.sweep import Sweep
from equity.engine.work import Work
from equity.result import Result
from equity.spot import Spot


class Tables(NamedTuple):
    seats: list[Details]
    deals: int
    seed: int | None = None  # if the final hands were sampled
    exact: bool = True  # all the rest
    counted: Result | None = None  # the whole, where only its parts were too costly to count

    def exact_by_hand(self, seat: int) -> bool:
        return self.exact or (self.counted is not None and len(self.seats[seat].hands) == 1)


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
    if method.name != "monte-carlo" and Matchups.covers(spot):
        # The matchup table knows who wins, but not with what.
        by_hand, deals = Matchups(seats).by_hand()
        found = [table._replace(by_hand=sums) for table, sums in zip(sampled, by_hand, strict=True)]
        return Tables(found, deals, method.seed)
    if method.name == "monte-carlo" or not (counted := count_if_cheap(spot, seats, work)):
        return Tables(sampled, deals, method.seed, exact=False)
    for table, player in zip(sampled, counted.players, strict=True):
        if len(table.hands) == 1:
            table.by_hand[0, CHANCE : SHARE + 1] = 1, player.win, player.tie, player.equity
    return Tables(sampled, counted.deals, method.seed, exact=False, counted=counted)
