"""The details of any spot, exactly: record every deal."""

import numpy as np

from equity.engine import costs
from equity.engine.details import Details, add_details
from equity.engine.exact.deals import Deals, estimate_deals, every_deal
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt, narrow_first
from equity.engine.threads import Work
from equity.spot import Spot
from evaluator.masks import subsets


class DetailedEnumeration:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.order, _, ranges = narrow_first(spot, seats)
        self.seats = [seats[seat] for seat in self.order]
        count, search = estimate_deals(ranges, len(ranges), spot.live)
        self.deals = count * spot.runouts  # an estimate
        self.seconds_each = costs.record(len(seats))
        self.seconds = search + self.deals * self.seconds_each

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return True

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        runouts = subsets(self.spot.live, self.spot.to_come)
        seats = [*self.seats, Seat(runouts, np.ones(len(runouts)))]
        rows = [*np.argsort(self.order), -1]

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
