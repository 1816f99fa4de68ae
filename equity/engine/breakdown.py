"""Details of any spot, from whole deals one at a time: all of them, or a sample."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.chance import BLOCK, BOARDS, any_cards, stream
from equity.engine.dealer import cannot_be_dealt, choose_dealer
from equity.engine.details import CHANCE, SHARE, SQUARE, TIE, WIN, Details
from equity.engine.enumeration import Enumeration
from equity.engine.method import Method
from equity.engine.rounds import sample_until, unseen_scatter
from equity.engine.seats import AnySeat, Seat, listed
from equity.engine.showdown import PLANES, POT, WEIGHT, WHOLE, showdown, sum_up_boards
from equity.engine.work import Work
from equity.spot import Spot
from evaluator.bits import count_bits, lowest_bit
from evaluator.board import load_board, pack
from evaluator.cards import to_mask
from evaluator.jit import inline, kernel
from evaluator.lanes import WIDTH, Rows, load, store
from evaluator.ranking import category_of
from evaluator.rules import Rules
from evaluator.scoring import score
from evaluator.subsets import subsets

MOST_HANDS = 10_000  # of one seat, that are told apart
_LISTING_SECONDS, _SEAT_SECONDS = 4e-8, 2.5e-8  # for one deal


@inline
def _unpack(mask: int, rows: Rows, lane: int) -> None:
    for row in range(len(rows)):
        rows[row, lane] = pack(lowest_bit(mask))
        mask &= mask - 1


@kernel
def _play(rules: Rules, board: int, deals: NDArray[np.int64]) -> Rows:
    """Each seat's shares, and its major halves, for columns of the hands and then the runout."""
    seats, count = len(deals) - 1, deals.shape[1]
    found = np.empty((2, seats, count + WIDTH), np.uint16)
    cards = np.zeros((5, BLOCK), np.uint16)
    boards = np.empty((WEIGHT, BLOCK), np.uint16)
    holes = np.zeros((seats, count_bits(deals[0, 0]), BLOCK), np.uint16)
    shares = np.empty((PLANES, seats, BLOCK), np.uint16)
    for start in range(0, count, BLOCK):
        size = min(BLOCK, count - start)
        for lane in range(size):
            _unpack(board | deals[seats, start + lane], cards, lane)
            for seat in range(seats):
                _unpack(deals[seat, start + lane], holes[seat], lane)
        sum_up_boards(cards, size, boards)
        showdown(rules, boards, holes, size, shares)
        for seat in range(seats):
            for lane in range(0, size, WIDTH):
                major = score(rules, load_board(boards, lane), holes[seat], lane, 7)[0]
                store(found, (0, seat, start + lane), load(shares, (WHOLE, seat, lane)))
                store(found, (1, seat, start + lane), major)
    return found


@inline
def _add(sums: Any, weight: float, share: float) -> None:
    sums[CHANCE] += weight
    sums[WIN] += weight * (share == 1)
    sums[TIE] += weight * ((share > 0) & (share < 1))
    sums[SHARE] += weight * share
    sums[SQUARE] += weight * share * share


@kernel
def _record(
    hands: NDArray[np.int64],
    runouts: NDArray[np.int64],
    weights: NDArray[np.float64],
    shares: Rows,
    majors: Rows,
    details: Details,
) -> None:
    for deal in range(len(weights)):
        weight, share = weights[deal], shares[deal] / POT
        runout = runouts[deal]
        if runout:
            rest = runout & (runout - 1)
            first, last = lowest_bit(runout), lowest_bit(rest if rest else runout)
            _add(details.by_runout[first, last], weight, share)
        _add(details.by_category[category_of(majors[deal])], weight, share)
        place, span = 0, len(details.hands)
        while span > 1:
            place += span // 2 * (details.hands[place + span // 2] <= hands[deal])
            span -= span // 2
        if span:
            _add(details.by_hand[place], weight, share)


@kernel
def _deal_runouts(
    deals: NDArray[np.int64], live: int, missing: int, seed: Any, first_block: int
) -> None:
    for block in range(deals.shape[1] // BLOCK):
        state = stream(seed, first_block + block, BOARDS)
        for deal in range(block * BLOCK, (block + 1) * BLOCK):
            free = live
            for seat in range(len(deals) - 1):
                free &= ~deals[seat, deal]
            deals[-1, deal], state = any_cards(free, missing, state)


def std_errors(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    """Of sampled mean shares."""
    deals = sums[..., CHANCE].clip(1)
    scatter = (sums[..., SQUARE] - sums[..., SHARE] ** 2 / deals).clip(0)
    unseen = unseen_scatter(sums[..., SHARE] / deals)
    errors: NDArray[np.float64] = np.sqrt(scatter * deals / (deals - 1).clip(1) + unseen) / deals
    return errors.clip(max=0.5)


class Breakdown:
    def __init__(self, spot: Spot, seats: list[AnySeat]) -> None:
        self.spot, self.seats = spot, seats
        self.board, self.missing = to_mask(spot.board), 5 - len(spot.board)
        self.hands = [
            np.sort(listed(seat).hands) if seat.size <= MOST_HANDS else np.empty(0, np.int64)
            for seat in seats
        ]
        self.seconds_each = _LISTING_SECONDS + _SEAT_SECONDS * len(seats)

    @cached_property
    def _enumeration(self) -> Enumeration:
        return Enumeration(self.spot, self.seats)

    @property
    def seconds(self) -> float:
        """The cost of counting every deal."""
        every = self._enumeration
        return every.seconds + every.count * every.runouts * self.seconds_each

    def details(self, work: Work) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""
        runouts = subsets(self.spot.live, self.missing)
        every = self._enumeration
        rows = [*np.argsort(every.order), -1]
        parts = (
            (np.ascontiguousarray(deals.hands.T[rows]), deals.weights)
            for deals in every.deals(Seat(runouts, np.ones(len(runouts))))
            if len(deals.weights)
        )
        tables, counted = list(map(Details.blank, self.hands)), 0
        for part, count in work.map(lambda part: self._examine(*part), parts):
            for table, more in zip(tables, part, strict=True):
                table.add(more)
            counted += count
            work.report(counted / (every.count * every.runouts))
        if not counted:
            raise cannot_be_dealt()
        return tables, counted

    def sample(self, method: Method, work: Work) -> tuple[list[Details], int]:
        """The same from independent deals. `method` has a seed."""
        spot, seed = self.spot, method.seed or 0
        ranged = [seat for seat, player in enumerate(spot.players) if not isinstance(player, int)]
        dealer = choose_dealer([self.seats[seat] for seat in ranged], spot.live) if ranged else None
        known = np.array(
            [player if isinstance(player, int) else 0 for player in [*spot.players, 0]]
        )

        def examine(blocks: slice) -> tuple[list[Details], int]:
            deals = np.repeat(known[:, None], (blocks.stop - blocks.start) * BLOCK, axis=1)
            if dealer:
                deals[ranged] = dealer.deal(seed, blocks).swapaxes(0, 1).reshape(len(ranged), -1)
            _deal_runouts(deals, spot.live, self.missing, np.uint64(seed), blocks.start)
            return self._examine(deals, np.ones(deals.shape[1]))

        tables = list(map(Details.blank, self.hands))

        def add(part: tuple[list[Details], int]) -> None:
            for table, more in zip(tables, part[0], strict=True):
                table.add(more)

        def error(blocks: int) -> float:
            return max(float(std_errors(table.by_category.sum(axis=0))) for table in tables)

        seconds = BLOCK * (self.seconds_each + (dealer.seconds if dealer else 0))
        blocks = sample_until(method, BLOCK, seconds, work, examine, add, error)
        return tables, blocks * BLOCK

    def _examine(
        self, deals: NDArray[np.int64], weights: NDArray[np.float64]
    ) -> tuple[list[Details], int]:
        shares, majors = _play(self.spot.game.rules, self.board, deals)
        tables = list(map(Details.blank, self.hands))
        for seat, table in enumerate(tables):
            _record(deals[seat], deals[-1], weights, shares[seat], majors[seat], table)
        return tables, len(weights)
