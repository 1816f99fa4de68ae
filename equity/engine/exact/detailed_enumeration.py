"""The details of any spot, exactly: record every deal."""

import numpy as np

from equity.engine.details import Details, add_details
from equity.engine.exact.enumeration import Enumeration
from equity.engine.exact.sweep import Sweep
from equity.engine.recording import Recorder
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt
from equity.engine.threads import Work
from equity.spot import Spot
from evaluator.masks import subsets


class DetailedEnumeration:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot, self.hands = spot, Enumeration(spot, seats)
        self.deals = self.hands.count * self.hands.runouts  # an estimate
        self.seconds = self.hands.seconds + self.deals * Recorder(spot, seats).seconds_each

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        """Any spot, but for those where the sweep is sure to win."""
        return not (spot.board and Sweep.covers(spot, seats))

    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        runouts = subsets(self.spot.live, self.spot.to_come)
        rows = [*np.argsort(self.hands.order), -1]
        parts = (
            (np.ascontiguousarray(deals.hands.T[rows]), deals.weights)
            for deals in self.hands.deals(Seat(runouts, np.ones(len(runouts))))
            if len(deals.weights)
        )
        tables, counted = recorder.blank_tables(), 0
        for more, count in work.map(lambda part: (recorder.record(*part), len(part[1])), parts):
            add_details(tables, more)
            counted += count
            work.report(counted / self.deals)
        if not counted:
            raise cannot_be_dealt()
        return tables, counted
