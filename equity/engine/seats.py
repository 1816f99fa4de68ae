"""The hands that each player may hold, less those with a card that is seen elsewhere."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.engine.sampling.omaha_dealer import Grid, list_every_hand, list_hands, make_grid
from equity.errors import InputError, quote
from equity.ranges import OmahaRange, Range
from equity.ranges.combos import COUNT, MASKS
from equity.spot.spot import Spot
from evaluator.cards import mask_text
from evaluator.compiler.bits import int64
from evaluator.compiler.jit import inline, kernel, step


class Seat(NamedTuple):
    """Hands as a list of card masks, with their weights."""

    hands: NDArray[np.int64]
    weights: NDArray[np.float64]

    @property
    def size(self) -> int:
        return len(self.hands)

    def pick(self, numbers: NDArray[np.int64]) -> "Seat":
        return Seat(self.hands[numbers], self.weights[numbers])

    def part(self, start: int, stop: int) -> "Seat":
        return Seat(self.hands[start:stop], self.weights[start:stop])


class OmahaSeat(NamedTuple):
    """Omaha hands, which can be too many to list."""

    grid: Grid

    @property
    def size(self) -> int:
        return int(self.grid.starts[-1])

    @property
    def weights(self) -> NDArray[np.float64]:
        """A weight for each cell of the grid, and not for each hand."""
        return self.grid.weights

    def pick(self, numbers: NDArray[np.int64]) -> Seat:
        cells = np.searchsorted(self.grid.starts, numbers, "right") - 1
        return Seat(list_hands(self.grid, cells, numbers), self.weights[cells])

    def part(self, start: int, stop: int) -> Seat:
        return self.pick(np.arange(start, min(stop, self.size)))


AnySeat: TypeAlias = Seat | OmahaSeat


class Seats(list[AnySeat]):
    """All the seats of one spot."""

    alike: int | None = None  # its alike suits, once a method has looked


NO_HANDS = Seat(np.empty(0, np.int64), np.empty(0))
_ONE = np.ones(1)


def cannot_be_dealt() -> InputError:
    return InputError("these ranges cannot be dealt together: every deal needs some card twice")


def listed(seat: AnySeat) -> Seat:
    if isinstance(seat, Seat):
        return seat
    return Seat(list_every_hand(seat.grid), seat.weights.repeat(np.diff(seat.grid.starts)))


def in_order(seat: AnySeat) -> Seat:
    """The seat's hands by rising mask. Two-card hands are in that order already."""
    if isinstance(seat, Seat):
        return seat
    hands = listed(seat)
    if np.ptp(seat.weights):
        return hands.pick(np.argsort(hands.hands))
    hands.hands.sort()
    return hands


@inline
def find_hand(hands: NDArray[np.int64], hand: int) -> Any:
    """The place of the last of these rising hands that is no higher, by halving with no branch."""
    place, span = np.uint64(0), np.uint64(len(hands))
    while span > 1:
        half = span >> np.uint64(1)
        place += half * np.uint64(hands[place + half] <= hand)
        span -= half
    return place


def narrow_first(spot: Spot, seats: list[AnySeat]) -> tuple[list[int], list[int], list[AnySeat]]:
    """The seats' numbers in the order of dealing, then the known hands, then the ranges.

    Dead ends show sooner when the narrow ranges are dealt first.
    """
    ranged = sorted(spot.ranged, key=lambda seat: seats[seat].size)
    known = {seat: hand for seat, hand in enumerate(spot.players) if type(hand) is int}
    return [*known, *ranged], [*known.values()], [seats[seat] for seat in ranged]


def take_seats(spot: Spot) -> Seats:
    return Seats([_take_seat(spot, number, hands) for number, hands in enumerate(spot.players)])


def _take_seat(spot: Spot, number: int, hands: int | Range) -> AnySeat:
    if isinstance(hands, int):
        return Seat(np.array([hands]), _ONE)
    seat: AnySeat
    live = spot.live
    if spot.game.two_card:
        seat = free_hands(hands, live)
    else:
        assert isinstance(hands, OmahaRange)
        if spot.draws:  # the other ranges' up-cards are as good as dead
            live &= ~spot.showing | hands._showing
        seat = OmahaSeat(make_grid(hands.cells(live), spot.cards_held(number)))
    if not seat.size:
        seen = spot.game.deck & ~live
        if spot.game.two_card:
            seen &= int(np.bitwise_or.reduce(MASKS[hands.weights() > 0]))
        raise InputError(
            f"player {number + 1}'s range {quote(str(hands))} has no hand left: "
            f"the board, dead cards and known hands take {mask_text(seen)}",
            f"players.{number}",
        )
    return seat


def free_hands(hands: Range, live: int) -> Seat:
    """The combos of a two-card range that have only live cards."""
    masks, weights = np.empty(COUNT, np.int64), np.empty(COUNT)
    count = _list_combos(hands.weights(), live, masks, weights)
    return Seat(masks[:count], weights[:count])


@kernel
def _list_combos(every: NDArray[np.float64], live: int, hands: Any, weights: Any) -> Any:
    return list_combos(every, live, hands, weights)


@step
def list_combos(every: NDArray[np.float64], live: int, hands: Any, weights: Any) -> Any:
    """Fill the lists from the weights of all the combos. Returns how many they get."""
    count = np.uint64(0)
    for combo in range(COUNT):
        if every[combo]:
            hands[count], weights[count] = MASKS[combo], every[combo]
            count += np.uint64(MASKS[combo] & ~live == 0)
    return int64(count)
