"""Any ranges, exactly: count the runouts of every way to deal the hands."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.known_hands import count_runouts, runout_seconds
from equity.engine.exact.sweep import Sweep
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.seats import AnySeat, Seat, cannot_be_dealt
from equity.engine.tallies import COLUMNS, Totals
from equity.engine.threads import Work, slices
from equity.spot import Spot
from evaluator.cards import to_mask

_PAIRS_AT_ONCE = 1 << 16
_SAMPLE = 1 << 12


class _Deals(NamedTuple):
    """Partial deals: a hand for each of the first seats, with no card used twice."""

    hands: NDArray[np.int64]
    used: NDArray[np.int64]
    weights: NDArray[np.float64]

    def pick(self, rows: slice | NDArray[np.int64]) -> "_Deals":
        return _Deals(self.hands[rows], self.used[rows], self.weights[rows])

    def extend(self, seat: Seat) -> "_Deals":
        rows, picks = np.nonzero(self.used[:, None] & seat.hands == 0)
        hands = seat.hands[picks]
        return _Deals(
            np.column_stack([self.hands[rows], hands]),
            self.used[rows] | hands,
            self.weights[rows] * seat.weights[picks],
        )


_NOTHING_DEALT = _Deals(np.zeros((1, 0), np.int64), np.zeros(1, np.int64), np.ones(1))


def _every_deal(deals: _Deals, seats: list[AnySeat]) -> Iterator[_Deals]:
    if not seats:
        yield deals
        return
    for first in range(0, seats[0].size, _PAIRS_AT_ONCE):
        part = seats[0].pick(np.arange(first, min(first + _PAIRS_AT_ONCE, seats[0].size)))
        size = _PAIRS_AT_ONCE // part.size
        for start in range(0, len(deals.used), size):
            yield from _every_deal(deals.pick(slice(start, start + size)).extend(part), seats[1:])


def _spread(wanted: int, count: int) -> NDArray[np.int64]:
    """Numbers below `count`. Steps of the golden ratio fall in with no period of a list."""
    if count <= wanted:
        return np.arange(count)
    return (np.arange(wanted) * 0.6180339887 % 1 * count).astype(np.int64)


class Enumeration:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        # Small ranges first: dead ends show sooner.
        self.order = sorted(range(len(seats)), key=lambda seat: seats[seat].size)
        self.seats = [seats[seat] for seat in self.order]
        cards = spot.game.deck.bit_count() - len(spot.board) - len(spot.dead)
        cards -= len(seats) * spot.game.hole_cards
        self.runouts = comb(cards, spot.to_come)
        self.seconds_each = runout_seconds(spot.game, len(seats), cards, spot.to_come)
        self.count, search_seconds = self._estimate()
        self.seconds = self.count * self.seconds_each + search_seconds

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        """Any spot, but for those where the sweep is sure to win and an estimate would be waste."""
        return not (spot.board and Sweep.covers(spot, seats)) or min(s.size for s in seats) < 4

    def _estimate(self) -> tuple[float, float]:
        """The ways to deal the hands and the cost of finding them, from a fixed sample."""
        deals, stands_for, seconds = _NOTHING_DEALT, 1.0, 0.0
        for seat in self.seats:
            count, part = len(deals.used), seat.pick(_spread(_SAMPLE, seat.size))
            seconds += count * stands_for * (seat.size * costs.TRY_HAND + costs.EXTEND_DEAL)
            deals = deals.pick(_spread(max(8, _SAMPLE // part.size), count))
            stands_for *= max(count, 1) / max(len(deals.used), 1) * seat.size / part.size
            deals = deals.extend(part)
        if not len(deals.used):
            players = [self.spot.players[seat] for seat in self.order]
            pairs = zip(players, self.seats, strict=True)
            ranges = [seat for player, seat in pairs if not isinstance(player, int)]
            choose_dealer(ranges, self.spot.live)  # refuses at once if there is no deal at all
        return max(len(deals.used), 0.5) * stands_for, seconds

    def deals(self, *more: Seat) -> Iterator[_Deals]:
        """Every way to deal the seats, in `self.order`, and then any more."""
        return _every_deal(_NOTHING_DEALT, [*self.seats, *more])

    def totals(self, work: Work) -> Totals:
        spot = self.spot
        board = to_mask(spot.board)
        unseen = spot.game.deck & ~board & ~to_mask(spot.dead)

        def count(deals: _Deals) -> tuple[NDArray[np.float64], float, int]:
            rows = np.column_stack(
                [np.full_like(deals.used, board), unseen ^ deals.used, deals.hands]
            )
            tallies = count_runouts(spot.game.rules, np.ascontiguousarray(rows))
            # Not a matrix product, which would add in another order on another CPU.
            weighted = (deals.weights[:, None, None] * tallies).sum(axis=0)
            return weighted, float(deals.weights.sum()), len(rows)

        # Longer tasks than usual, since the work on arrays around each holds the GIL.
        tasks = (
            deals.pick(rows)
            for deals in self.deals()
            for rows in slices(len(deals.used), self.seconds_each / 4)
        )
        tally, weight, counted = np.zeros((len(self.seats), COLUMNS)), 0.0, 0
        for part, part_weight, part_count in work.map(count, tasks):
            tally[self.order] += part
            weight += part_weight
            counted += part_count
            work.report(counted / self.count)
        if not counted:
            raise cannot_be_dealt()
        return Totals(tally.tolist(), weight * self.runouts, counted * self.runouts)
