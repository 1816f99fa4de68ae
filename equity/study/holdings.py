"""What each player's range holds: its made hands, draws and lows."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from equity.engine import NO_CLASSES, Classes, Outcomes, SeatBreakdown
from equity.ranges import OmahaRange
from equity.ranges.holdings.made import Flags
from equity.ranges.holdings.names import LOWS, draws, made_hands
from equity.ranges.holdings.omaha import GridHands, OmahaClasses
from equity.ranges.holdings.omaha_lists import ClassBits
from equity.ranges.holdings.two_card import classify
from equity.spot.spot import Spot
from equity.study.result import Holding, PlayerStudy
from evaluator.games import Game
from evaluator.masks import low_and_high

Names = NDArray[np.object_]


class Holdings:
    def __init__(self, spot: Spot) -> None:
        self.spot, self.game = spot, spot.game
        is_omaha = spot.after_flop and spot.has_one_board and not spot.game.two_card
        self.omaha = OmahaClasses(spot.board, spot.game) if is_omaha else None
        # The classes for the engine to sum by. Only Omaha's ranges are wide enough to need any.
        self.classes = NO_CLASSES
        if self.omaha:
            self.classes = Classes(len(self.omaha.names), ClassBits(self.omaha))

    def add(
        self, players: list[PlayerStudy], seats: list[SeatBreakdown], combos: list[Names]
    ) -> None:
        """`combos` are the names of each seat's hands."""
        hands = np.concatenate([seat.hands for seat in seats])
        if self.omaha:
            names, members = self.omaha.names, self.classes.members(hands)
        elif self.game.two_card and self.spot.has_one_board:
            names, members = classify(low_and_high(hands), self.spot.board, self.game)
        else:
            return
        start = 0
        for player, seat, own, dealt in zip(players, seats, combos, self.spot.players, strict=True):
            if self.omaha and isinstance(dealt, OmahaRange) and not len(own):
                found = self._unlisted(self.omaha, dealt, seat)
            else:
                found = _listed(names, members[:, start : start + len(own)], seat, own)
                start += len(own)
            self._sort_out(found, player)

    def _unlisted(
        self, omaha: OmahaClasses, dealt: OmahaRange, seat: SeatBreakdown
    ) -> dict[str, Holding]:
        cells = dealt.cells(self.spot.live)
        hands = GridHands(cells.rows, self.game.hole_cards)

        def weigh(bits: NDArray[np.uint64]) -> float:
            return float(np.bitwise_count(bits).sum(axis=1) @ cells.weights)

        held = np.array([weigh(omaha.members(name, hands) & cells.bits) for name in omaha.names])
        whole = weigh(cells.bits), float(seat.by_category.weight.sum())
        return _holdings(omaha.names, held, seat.by_class, *whole, [[] for _ in held])

    def _sort_out(self, found: dict[str, Holding], player: PlayerStudy) -> None:
        wholes = _wholes(self.game)
        for name, holding in found.items():
            if name in wholes:
                found[wholes[name]].parts[name] = holding
            elif name in draws(self.game):
                player.draws[name] = holding
            elif name in LOWS:
                player.lows[name] = holding
            else:
                player.made_hands[name] = holding


@cache
def _wholes(game: Game) -> dict[str, str]:
    return {part: name for name, parts in made_hands(game).items() for part in parts}


def _listed(
    names: list[str], members: Flags, seat: SeatBreakdown, combos: Names
) -> dict[str, Holding]:
    rows = np.flatnonzero(members.any(axis=1))
    members, best_first = members[rows], combos[::-1]
    lists = [best_first[flags].tolist() for flags in members[:, ::-1]]
    shares = members.astype(np.float64)
    whole = float(seat.weights.sum()), float(seat.by_hand.weight.sum())
    held = [names[row] for row in rows.tolist()]
    return _holdings(held, shares @ seat.weights, seat.by_hand.merged(shares), *whole, lists)


def _holdings(
    names: list[str],
    held: NDArray[np.float64],
    outcomes: Outcomes,
    all_held: float,
    all_dealt: float,
    lists: list[list[str]],
) -> dict[str, Holding]:
    """The classes that the range has any of. `held` is their weight in the range alone."""
    columns = (
        column.tolist() for column in (held, outcomes.weight, outcomes.paid, outcomes.std_error)
    )
    found = {}
    for name, hands, weight, dealt, paid, error in zip(names, lists, *columns, strict=True):
        if weight:
            equity, chance = min(paid / dealt, 1.0) if dealt else None, min(dealt / all_dealt, 1.0)
            found[name] = Holding(weight, weight / all_held, equity, error, chance, hands, {})
    return found
