"""Each hand of a range against another range, in games whose hands are too many to number."""

import warnings
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from equity.arrays.boards import highest_first
from equity.engine import Progress, check_combos_fit, check_work, count_by_hand
from equity.errors import CountTooLong, InputError, RangeWarning
from equity.spot.players import Player
from equity.spot.spot import read_spot
from equity.text.wording import duration
from evaluator.cards import Cards
from evaluator.games import find_game

_FIELDS = "hands", "against"
_HAND_BYTES = 300  # at the most, while it is counted


class HandEquities(NamedTuple):
    hands: NDArray[np.uint8]
    """By [hand, card]: card numbers, the highest first. The hands rise as in `Range.combos`."""
    equities: NDArray[np.float64]
    """NaN for a hand that blocks all of the other range."""


def hand_equities(
    hands: Player,
    against: Player = "random",
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "omaha",
    threads: int | None = None,
    progress: Progress | None = None,
) -> HandEquities:
    """The hands of a range that the seen cards leave, and the exact equity of each."""
    played, work = find_game(game), check_work(threads, progress)
    if not played.has_board:
        raise InputError(f"hands are listed in games with a board, not in {played.name}", "game")
    try:
        spot = read_spot([hands, against], board, dead, played)
        check_combos_fit(spot, _HAND_BYTES)
        seat = count_by_hand(spot, work)
    except CountTooLong as error:
        raise CountTooLong(
            f"counting these hands would take an estimated {duration(error.seconds)} on one core: "
            "give more of the board, or narrower ranges",
            "board",
        ) from None
    except InputError as error:
        raise _renamed(error) from None
    with np.errstate(invalid="ignore"):
        equities = seat.by_hand.equity
    for warning in spot.warnings():
        warnings.warn(_rename(warning), RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return HandEquities(highest_first(seat.hands, played.hole_cards), equities)


def _rename(text: str) -> str:
    """A message that starts with a player's number starts with that argument's name instead."""
    for number, field in enumerate(_FIELDS, 1):
        if text.startswith(player := f"player {number}: "):
            return f"{field}: {text.removeprefix(player)}"
    return text


def _renamed(error: InputError) -> InputError:
    fields = {f"players.{seat}": field for seat, field in enumerate(_FIELDS)}
    return InputError(_rename(str(error)), fields.get(error.field or "", error.field))
