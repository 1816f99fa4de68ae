"""Two boards from one deck, exactly. Each board's runouts are played once, and never in pairs.

By symmetry a board's equity is that of its own runouts. Only the chances to scoop and to get
nothing need pairs, and of those only how many have no card in common. That is all the pairs, less
those that share each card, plus those that share each two, and so on.
"""

from functools import partial
from math import comb

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.exact.deals import Deals, estimate_deals, every_deal
from equity.engine.pot import LOW, WHOLE
from equity.engine.seats import AnySeat, cannot_be_dealt, narrow_first
from equity.engine.tallies import POT, Totals
from equity.engine.threads import Work
from equity.engine.whole_deals import play_deals
from equity.spot.spot import Spot
from evaluator.cards import to_mask
from evaluator.compiler.bits import lowest_bit
from evaluator.compiler.buffers import zeros
from evaluator.compiler.jit import kernel
from evaluator.masks import CHOOSE, subsets


class TwoBoards:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot = spot
        self.order, _, ranges = narrow_first(spot, seats)
        self.seats = [seats[seat] for seat in self.order]
        self.count, search = estimate_deals(ranges, len(ranges), spot.live)
        runouts = comb(spot.live.bit_count(), spot.to_come)
        self.seconds_each = runouts * len(seats) * costs.BOTH_BOARDS * (2 + spot.to_come)
        self.seconds = search + self.count * self.seconds_each

    @staticmethod
    def covers(spot: Spot, seats: list[AnySeat]) -> bool:
        return spot.boards == 2

    def totals(self, work: Work) -> Totals:
        spot, runouts = self.spot, subsets(self.spot.live, self.spot.to_come)
        tasks = every_deal(self.seats, len(self.seats), self.seconds_each)
        sums, dealt = np.zeros((6, len(self.seats))), 0
        for more, count in work.map(partial(self._count, runouts), tasks):
            sums, dealt = sums + more, dealt + count
            work.report(dealt / self.count)
        if not dealt:
            raise cannot_be_dealt()
        weight, scoops, blanks, first, second, low = sums[:, np.argsort(self.order)]
        tally = np.column_stack([scoops, weight - scoops - blanks, (first + second) / 2, low / 2])
        by_board = np.column_stack([first, second]).tolist()
        return Totals(tally.tolist(), float(weight[0]), dealt * spot.runouts, None, by_board)

    def _count(self, runouts: NDArray[np.int64], deals: Deals) -> tuple[NDArray[np.float64], int]:
        """Six rows of weighted sums over the pairs of runouts, by seat, and the number of deals.

        The rows are all the pairs, those that pay the seat everything, those that pay it nothing,
        its shares of the first board and of the second, and its low shares.
        """
        spot, hands = self.spot, deals.hands[deals.picks.T]
        seats, count = hands.shape
        is_free = runouts[:, None] & hands.sum(axis=0) == 0  # by runout and deal, as are the rest
        columns = np.empty((seats + 1, 2, *is_free.shape), np.int64)
        boards = np.array([spot.shown, to_mask(spot.second_board or ())])
        columns[:-1], columns[-1] = hands[:, None, None], (boards[:, None] | runouts)[..., None]
        played = play_deals(spot.game.rules, 0, columns.reshape(seats + 1, -1))
        paid = played[[WHOLE, LOW], :, : columns[0].size].reshape(2, seats, 2, *is_free.shape)
        paid *= is_free
        extremes = np.stack([paid[0] == POT, (paid[0] == 0) & is_free]).transpose(3, 2, 0, 1, 4)
        apart = _count_apart(
            extremes.reshape(len(runouts), -1), spot.live.bit_count(), spot.to_come
        )
        whole, low = paid.sum(axis=3, dtype=np.int64) * comb(spot.left - spot.to_come, spot.to_come)
        figures = np.full((6, seats, count), float(spot.runouts))
        figures[1:3] = apart.reshape(2, seats, count)
        figures[3:5] = whole.swapaxes(0, 1)
        figures[5] = low.sum(axis=1)
        return (figures * deals.weights[deals.picks].prod(axis=1)).sum(axis=2), count


def _count_apart(flags: NDArray[np.bool_], cards: int, size: int) -> NDArray[np.int64]:
    """Count the pairs of flagged runouts, one for each board, that have no card in common.

    `flags` has a row for each set of `size` cards. The first half of its columns are for the first
    board, and each is paired with the same column of the second half.
    """
    holding, columns = np.ascontiguousarray(flags, np.int32), flags.shape[1] // 2
    pairs = np.zeros(columns, np.int64)
    for shared in range(size, -1, -1):
        both = np.einsum("ij,ij->j", holding[:, :columns], holding[:, columns:], dtype=np.int64)
        pairs += (-1) ** shared * both
        if shared:  # each flagged set is reached once for each of its other cards
            holding = _by_smaller_set(holding, cards, shared) // (size - shared + 1)
    return pairs


@kernel
def _by_smaller_set(counts: NDArray[np.int32], cards: int, size: int) -> NDArray[np.int32]:
    """Add each set's row to those of the sets with one card fewer.

    Sets go by rising mask, so that of the cards a < b < c is in row C(a, 1) + C(b, 2) + C(c, 3).
    """
    sums = zeros((CHOOSE[cards, size - 1], counts.shape[1]), np.int32)
    chosen = (1 << size) - 1
    for row in range(len(counts)):
        for left_out in range(size):
            smaller, rest = 0, chosen
            for at in range(size):
                smaller += (at != left_out) * CHOOSE[lowest_bit(rest), at + (at < left_out)]
                rest &= rest - 1
            for column in range(np.uint64(counts.shape[1])):
                sums[np.uint64(smaller), column] += counts[row, column]
        # The next mask of as many bits (Gosper's hack): the lowest run of ones carries, and all but
        # one of them start again from bit 0.
        carried = chosen + (chosen & -chosen)
        chosen = carried | (chosen ^ carried) >> lowest_bit(chosen) + 2
    return sums
