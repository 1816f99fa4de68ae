"""Monte Carlo: deal hands from the ranges, play them out, and measure the error."""

from functools import lru_cache
from math import comb, sqrt

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.request import Request
from equity.engine.sampling.dealer import Dealer, choose_dealer
from equity.engine.sampling.layout import make_layout
from equity.engine.sampling.random_boards import (
    BLOCK_SQUARES,
    FIRST_BOARD,
    GROUP_SQUARES,
    MOST_BOARDS,
    play_out,
)
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.sampling.stopping import FIRST_LOOK, is_long, sample_until, unseen_scatter
from equity.engine.seats import AnySeat
from equity.engine.tallies import COLUMNS, POT, SHARES, Totals
from equity.engine.threads import Work
from equity.spot.spot import Spot

# The share of a showdown's variance that comes from the hands, by the size of the board.
_HANDS_SHARE = {0: 0.07, 1: 0.12, 3: 0.33, 4: 0.47, 5: 1.0}
_CARDS_SHARE = 0.5  # the share of the rest that comes from each card to come on its own


class Sampler:
    def __init__(self, spot: Spot, seats: list[AnySeat], trials: int | None = None) -> None:
        self.game, self.pots = spot.game, spot.boards
        # A seat that may hold anything is dealt with the board, which needs no rejection.
        live = spot.live.bit_count()
        known, ranged, anything = [], [], []
        for number, (player, seat) in enumerate(zip(spot.players, seats, strict=True)):
            if isinstance(player, int):
                known.append(number)
            elif seat.size == comb(live, spot.cards_held(number)) and np.ptp(seat.weights) == 0:
                anything.append(number)
            else:
                ranged.append(number)
        self.order = known + ranged + anything
        self.dealer = choose_dealer([seats[at] for at in ranged], spot.live) if ranged else None

        seat_seconds = costs.SAMPLE_SEAT + costs.score(spot.game)
        self.play_seconds = (costs.SAMPLE_BOARD + len(seats) * seat_seconds) * spot.boards
        left = live - sum(map(spot.cards_held, ranged))
        self.boards = _boards_per_group(
            self._group_seconds(self.dealer) / self.play_seconds,
            _hands_share(spot) if ranged else 0.0,
            max(spot.parts) / max(left, 1),
            MOST_BOARDS // spot.boards,
        )
        if ranged and trials:  # a short sample is spent on hands, so that the rare ones come up
            self.boards = max(1, min(self.boards, trials // (FIRST_LOOK * BLOCK)))
        self.layout = make_layout(spot, self.order, ranged, self.boards)

    def block_seconds(self, dealer: Dealer | None) -> float:
        return BLOCK * (self._group_seconds(dealer) + self.boards * self.play_seconds)

    def totals(self, request: Request, work: Work) -> Totals:
        """Sample until the request is met. It must have a seed."""
        seed = request.seed or 0
        by_blocks = self.dealer.by_blocks if self.dealer and is_long(request, self.boards) else None
        dealer = by_blocks or self.dealer
        tally = np.zeros((len(self.order), BLOCK_SQUARES + 1), object)  # sums can outgrow 64 bits

        def play(blocks: slice) -> NDArray[np.int64]:
            nobody = np.empty((blocks.stop - blocks.start, 0, BLOCK), np.int64)
            hands = dealer.deal(seed, blocks) if dealer else nobody
            return play_out(self.game, self.layout, hands, seed, blocks.start)

        def errors(blocks: int) -> list[float]:
            squares, units = (
                (BLOCK_SQUARES, blocks) if by_blocks else (GROUP_SQUARES, blocks * BLOCK)
            )
            return [self._std_error(row[SHARES], row[squares], units, blocks) for row in tally]

        block_deals = BLOCK * self.boards
        blocks = sample_until(
            request,
            block_deals,
            self.block_seconds(dealer),
            work,
            play,
            tally.__iadd__,
            lambda blocks: max(errors(blocks)),
        )
        tally[self.order] = tally.copy()
        deals = blocks * block_deals
        std_errors, by_board = errors(blocks), None
        if self.pots > 1:
            by_board = [[row[FIRST_BOARD], row[SHARES] - row[FIRST_BOARD]] for row in tally]
            tally[:, SHARES:COLUMNS] /= self.pots
        return Totals(tally[:, :COLUMNS].tolist(), deals, deals, std_errors, by_board)

    def _group_seconds(self, dealer: Dealer | None) -> float:
        """The cost of a group, apart from its boards."""
        return costs.SAMPLE_GROUP * len(self.order) + (dealer.seconds if dealer else 0.0)

    def _std_error(self, total: int, squares: int, units: int, blocks: int) -> float:
        """The error, from `units` that are independent: groups or blocks, and not single deals."""
        scatter = (squares * units - total * total) / (units - 1)
        # A rare hand decides all the boards of its group, and a rare board only itself.
        swing = POT * self.pots * (self.boards if self.dealer else 1)
        most = blocks * BLOCK * self.boards * POT * self.pots
        return sqrt(scatter + swing**2 * unseen_scatter(total / most)) / most


def _hands_share(spot: Spot) -> float:
    if spot.draws:  # a range limits its cards, so each counts for half of one that is to come
        hidden = (spot.live.bit_count() - spot.left - spot.showing.bit_count()) / 2
        return hidden / max(hidden + sum(spot.parts), 0.5)
    return _HANDS_SHARE[len(spot.board)]


@lru_cache(maxsize=256)
def _boards_per_group(cost_ratio: float, hands_share: float, deck_part: float, most: int) -> int:
    """The number that reaches a given error soonest, when hands cost `cost_ratio` boards.

    A board takes `deck_part` of the deck. What single cards add cancels in each whole deck used.
    """

    def work(boards: int) -> float:
        decks = boards * deck_part
        uneven = decks % 1 * (1 - decks % 1) / decks if decks else 1.0
        variance = hands_share + (1 - hands_share) * (1 - _CARDS_SHARE * (1 - uneven)) / boards
        return variance * (cost_ratio + boards)

    return min(range(1, most + 1), key=work)
