"""The details of any spot, exactly: record every deal."""

from math import comb
from typing import NamedTuple

import numpy as np

from equity.engine import costs
from equity.engine.details import Details, add_details
from equity.engine.exact.deals import Deals, Listable, estimate_deals, every_deal
from equity.engine.exact.stud_and_draw.finished_hands import list_lots
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, narrow_first
from equity.engine.threads import Work
from equity.spot.spot import Spot
from evaluator.masks import subsets


class _EveryDraw(NamedTuple):
    """The ways to get more cards than a board has, which are too many to list at once."""

    live: int
    drawn: int

    @property
    def size(self) -> int:
        return comb(self.live.bit_count(), self.drawn)

    def part(self, start: int, stop: int) -> Seat:
        ways = min(stop, self.size) - start
        lot = np.array([[0, 0, self.live, self.drawn, start, ways]])
        return Seat(list_lots(lot, ways, self.drawn)[0], np.ones(ways))


def _cards_to_come(live: int, size: int) -> Listable:
    if size > 5:
        return _EveryDraw(live, size)
    cards = subsets(live, size)
    return Seat(cards, np.ones(len(cards)))


class DetailedEnumeration:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.order, _, ranges = narrow_first(spot, seats)
        self.seats = [seats[seat] for seat in self.order]
        count, search = estimate_deals(ranges, len(ranges), spot.live)
        self.deals = count * spot.runouts  # an estimate
        self.seconds_each = costs.record(spot)
        self.seconds = search + self.deals * self.seconds_each

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return True

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        seats = [*self.seats, *(_cards_to_come(self.spot.live, size) for size in self.spot.parts)]
        rows = [*np.argsort(self.order), *range(len(self.order), len(seats))]

        def record(deals: Deals) -> tuple[list[Details], int]:
            hands = np.ascontiguousarray(deals.hands[deals.picks.T[rows]])
            return recorder.record(hands, deals.weights[deals.picks].prod(axis=1)), len(deals.picks)

        tables, counted = recorder.blank_tables(), 0
        for more, count in work.map(record, every_deal(seats, len(seats), self.seconds_each)):
            add_details(tables, more)
            counted += count
            work.report(counted / self.deals)
        if not counted:
            raise cannot_be_dealt()
        return tables, counted
