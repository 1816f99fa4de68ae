"""Monte Carlo: deal hands from the ranges, play them out, and measure the error."""

from functools import partial
from math import comb, sqrt

import numpy as np
from numpy.typing import NDArray

from equity.engine import costs
from equity.engine.request import Request
from equity.engine.sampling.dealer import choose_dealer
from equity.engine.sampling.random_boards import MOST_BOARDS, SQUARES, Layout, even_turns, play_out
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.sampling.stopping import FIRST_LOOK, sample_until, unseen_scatter
from equity.engine.seats import AnySeat
from equity.engine.tallies import COLUMNS, POT, SHARES, Totals
from equity.engine.threads import Work
from equity.spot import Spot
from evaluator.cards import from_mask

# The share of a showdown's variance that comes from the hands, by the size of the board.
_HANDS_SHARE = {0: 0.085, 3: 0.33, 4: 0.47, 5: 1.0}


class Sampler:
    def __init__(self, spot: Spot, seats: list[AnySeat], trials: int | None = None) -> None:
        self.spot = spot
        hole_cards, board_rows = spot.game.hole_cards, spot.game.board_cards
        # A seat that may hold anything is dealt with the board, which needs no rejection.
        every_hand = comb(spot.live.bit_count(), hole_cards)
        known, ranged, anything = [], [], []
        for number, (player, seat) in enumerate(zip(spot.players, seats, strict=True)):
            if isinstance(player, int):
                known.append(number)
            elif seat.size == every_hand and np.ptp(seat.weights) == 0:
                anything.append(number)
            else:
                ranged.append(number)
        dealt = [seats[number] for number in ranged]
        self.dealer = choose_dealer(dealt, spot.live) if dealt else None
        # The error is taken over *units* that are independent: groups, or else whole blocks.
        self.unit = 1
        if self.dealer and self.dealer.hasty and (not trials or trials >= FIRST_LOOK * BLOCK):
            self.dealer, self.unit = self.dealer.hasty, BLOCK

        def rows(numbers: list[int]) -> list[int]:
            return [
                board_rows + seat * hole_cards + card
                for seat in numbers
                for card in range(hole_cards)
            ]

        dead_row = board_rows + len(seats) * hole_cards
        order = [*range(dead_row, dead_row + len(spot.dead)), *range(len(spot.board))]
        order += [*rows(known + ranged), *range(len(spot.board), board_rows), *rows(anything)]
        cards = spot.dead + spot.board
        cards += [
            card for hand in spot.players if isinstance(hand, int) for card in from_mask(hand)
        ]

        play_seconds = costs.SAMPLE_BOARD + len(seats) * (
            costs.SAMPLE_SEAT + costs.score(spot.game)
        )
        deal_seconds = (
            self.dealer.seconds + costs.SAMPLE_RANGE * len(ranged) if self.dealer else 0.0
        )
        boards = _boards_per_group(deal_seconds / play_seconds, len(spot.board)) if ranged else 6
        if ranged and trials:  # a short sample is spent on hands, so that the rare ones come up
            boards = max(1, min(boards, trials // (FIRST_LOOK * BLOCK)))
        self.boards = boards
        drawn = spot.to_come + hole_cards * len(anything)
        turns = even_turns(boards, spot.live.bit_count() - hole_cards * len(ranged), drawn)
        self.layout = Layout(
            len(seats), hole_cards, turns, np.array(order), np.array(cards, np.int64)
        )
        self.block_seconds = BLOCK * (deal_seconds + boards * play_seconds)

    def totals(self, request: Request, work: Work) -> Totals:
        """`request` has a seed."""
        tally = np.zeros((self.layout.seats, COLUMNS + 1), object)  # sums can outgrow 64 bits

        def errors(blocks: int) -> list[float]:
            return [self._std_error(row[SHARES], row[SQUARES], blocks * BLOCK) for row in tally]

        block_deals = BLOCK * self.boards
        blocks = sample_until(
            request,
            block_deals,
            self.block_seconds,
            work,
            partial(self._play, request.seed or 0),
            tally.__iadd__,
            lambda blocks: max(errors(blocks)),
        )
        deals = blocks * block_deals
        return Totals(tally[:, :COLUMNS].tolist(), deals, deals, errors(blocks))

    def _play(self, seed: int, blocks: slice) -> NDArray[np.int64]:
        nobody = np.empty((blocks.stop - blocks.start, 0, BLOCK), np.int64)
        hands = self.dealer.deal(seed, blocks) if self.dealer else nobody
        play = partial(play_out, self.spot.game.rules, self.layout)
        if self.unit == 1:
            return play(hands, np.uint64(seed), blocks.start)
        numbered = enumerate(hands[:, None], blocks.start)
        tallies = np.array([play(block, np.uint64(seed), at) for at, block in numbered])
        tallies[..., SQUARES] = tallies[..., SHARES] ** 2
        return tallies.sum(axis=0)

    def _std_error(self, total: int, squares: int, groups: int) -> float:
        units = groups // self.unit
        scatter = (squares * units - total * total) / (units - 1)
        # A rare hand decides all the boards of its group, and a rare board only itself.
        swing = POT * (self.boards if self.dealer else 1)
        most = groups * self.boards * POT
        return sqrt(scatter + swing**2 * unseen_scatter(total / most)) / most


def _boards_per_group(cost_ratio: float, board_size: int) -> int:
    """The number that reaches a given error soonest, when hands cost `cost_ratio` boards."""
    share = _HANDS_SHARE[board_size]
    return max(1, min(MOST_BOARDS, round(sqrt(cost_ratio * (1 - share) / share))))
