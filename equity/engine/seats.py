"""The hands that each player may hold, less those with a card that is seen elsewhere."""

from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.omaha_dealer import Grid, list_hands, make_grid
from equity.errors import InputError, quote
from equity.ranges import OmahaRange, Range, TwoCardRange
from equity.ranges.combos import MASKS
from equity.spot import Spot
from evaluator.cards import mask_text


class Seat(NamedTuple):
    """Hands as a list of card masks, with their weights."""

    hands: NDArray[np.int64]
    weights: NDArray[np.float64]

    @property
    def size(self) -> int:
        return len(self.hands)

    def pick(self, numbers: NDArray[np.int64]) -> "Seat":
        return Seat(self.hands[numbers], self.weights[numbers])


class OmahaSeat(NamedTuple):
    """Omaha hands, which can be too many to list."""

    grid: Grid

    @property
    def size(self) -> int:
        return int(self.grid.starts[-1])

    @property
    def weights(self) -> NDArray[np.float64]:
        """One for each cell of the grid."""
        return self.grid.weights

    def pick(self, numbers: NDArray[np.int64]) -> Seat:
        cells = np.searchsorted(self.grid.starts, numbers, "right") - 1
        return Seat(list_hands(self.grid, cells, numbers), self.weights[cells])


AnySeat: TypeAlias = Seat | OmahaSeat

NO_HANDS = Seat(np.empty(0, np.int64), np.empty(0))


def cannot_be_dealt() -> InputError:
    return InputError("these ranges cannot be dealt together: every deal needs some card twice")


def listed(seat: AnySeat) -> Seat:
    return seat if isinstance(seat, Seat) else seat.pick(np.arange(seat.size))


def in_order(seat: AnySeat) -> Seat:
    """Listed by rising mask, as two-card hands always are."""
    if isinstance(seat, Seat):
        return seat
    hands = listed(seat)
    return hands.pick(np.argsort(hands.hands))


def take_seats(spot: Spot) -> list[AnySeat]:
    seats = [_seat(spot, player) for player in spot.players]
    for number, (player, seat) in enumerate(zip(spot.players, seats, strict=True), 1):
        if not seat.size:
            seen = spot.game.deck & ~spot.live
            if isinstance(player, TwoCardRange):
                seen &= int(np.bitwise_or.reduce(MASKS[player.weights() > 0]))
            raise InputError(
                f"player {number}'s range {quote(str(player))} has no hand left: "
                f"the board, dead cards and known hands take {mask_text(seen)}",
                f"players.{number - 1}",
            )
    return seats


def _seat(spot: Spot, player: int | Range) -> AnySeat:
    if isinstance(player, OmahaRange):
        return OmahaSeat(make_grid(player.cells(spot.live), spot.game.hole_cards))
    if isinstance(player, TwoCardRange):
        weights = player.weights()
        free = (MASKS & ~spot.live == 0) & (weights > 0)
        return Seat(MASKS[free], weights[free])
    return Seat(np.array([player]), np.ones(1))
