"""`pushfold`: from a user's table to the ranges of its equilibrium."""

from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

from equity.betting.odds import Amount, money_text
from equity.betting.positions import position_names
from equity.engine import Progress, check_work
from equity.errors import InputError
from equity.ranges import Range
from equity.ranges.starting_hands import DEALT, HAND_OF_COMBO, NAMES
from equity.tournament.blinds import Posted, post
from equity.tournament.equilibrium import FirstIn, Game
from equity.tournament.field import (
    Amounts,
    Floats,
    amount,
    amounts,
    check_contest,
    check_prizes,
    check_stacks,
)

MAX_SEATS = 9
MAX_DEPTH = 10_000  # big blinds, of a stack that another can match
CAVEAT = (
    "The first player in shoves or folds, and at most one player calls. "
    "Limps, small raises and the next hands' blinds are left out."
)
_TOLERANCE = 1e-6  # big blinds a hand
_DEEP = 25  # big blinds


@dataclass(slots=True)
class PushFold:
    """Lists follow the order of play. `push[i]` is for seat i when all before it fold, and
    `call[i][j]` is for the jth seat after it when that shove reaches it."""

    positions: list[str]
    unit: str  # of every gain and value: "big blinds" or "prizes"
    push: list[str]  # empty text for no hand
    call: list[list[str]]
    push_share: list[float]  # of all hands
    call_share: list[list[float]]
    push_weights: list[dict[str, float]]  # how often each starting hand plays
    call_weights: list[list[dict[str, float]]]
    push_gains: list[dict[str, float]]  # and what it gains over folding
    call_gains: list[list[dict[str, float]]]
    values: list[float]  # each seat's mean stack or prize after the hand
    exploitability: float  # the most that one seat could gain a hand by other ranges
    warnings: list[str]
    caveat: str = CAVEAT

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON."""
        return asdict(self)


def pushfold(
    stacks: Amounts,
    blinds: Amounts = (0.5, 1),
    *,
    ante: Amount = 0,
    bb_ante: Amount = 0,
    prizes: Amounts | None = None,
    progress: Progress | None = None,
) -> PushFold:
    """The Hold'em equilibrium when 2 to 9 seats may only shove or fold, in chips or in prizes.

    `stacks` are before posting and in the order of play, with the big blind last. Everyone pays
    `ante`, and the big blind alone `bb_ante`. With `prizes`, the table is the whole field.
    """
    chips, (small, big) = _check_seats(stacks), _check_blinds(blinds)
    posted = post(chips, small, big, amount("ante", ante), amount("bb_ante", bb_ante))
    positions, work = list(position_names(len(chips), 2)), check_work(None, progress)
    _check_table(posted, big, positions)
    paid = None if prizes is None else check_prizes(prizes)
    if paid is not None:
        check_contest(paid, len(chips))
    game, shovers = Game(posted, big, paid, _TOLERANCE), range(len(chips) - 1)
    for done, seat in enumerate(reversed(shovers), 1):
        game.first_in(seat)
        work.report((done / len(shovers)) ** 2)
    if progress:
        progress(1.0)
    solved, unit = list(map(game.first_in, shovers)), big if paid is None else 1.0
    return PushFold(
        positions,
        "big blinds" if paid is None else "prizes",
        *_pushes_and_calls([list(map(_text, one.strategy)) for one in solved]),
        *_pushes_and_calls([(one.strategy @ DEALT).round(10).tolist() for one in solved]),
        *_pushes_and_calls([list(map(_by_name, one.strategy)) for one in solved]),
        *_pushes_and_calls([list(map(_by_name, one.gains / unit)) for one in solved]),
        (game.values() / unit).tolist(),
        _exploitability(solved) / unit,
        _doubts(game, big, positions),
    )


def _check_seats(stacks: Amounts) -> Floats:
    chips = check_stacks(stacks)
    if not 2 <= len(chips) <= MAX_SEATS:
        raise InputError(f"push or fold is for 2 to {MAX_SEATS} seats, not {len(chips)}", "stacks")
    if not chips.all():
        raise InputError(f"stack {chips.argmin() + 1} is 0: leave out an empty seat", "stacks")
    return chips


def _check_blinds(blinds: Amounts) -> list[float]:
    sizes: list[float] = amounts("blinds", blinds).tolist()
    if len(sizes) != 2 or sizes[0] > sizes[1] or not sizes[1]:
        given = " ".join(str(money_text(size)) for size in sizes[:5])
        raise InputError(
            f"blinds must be the small and then the big, as in 50 100, not '{given}'", "blinds"
        )
    return sizes


def _check_table(posted: Posted, big: float, positions: list[str]) -> None:
    if (depth := _depth(posted) / big) > MAX_DEPTH:
        raise InputError(
            f"two stacks are {depth:,.0f} big blinds or more, and the limit is {MAX_DEPTH:,}: "
            "give the blinds in the same chips as the stacks",
            "blinds",
        )
    all_in = posted.is_all_in[:-1]
    if len(positions) > 2 and all_in.any():
        raise InputError(
            f"{positions[all_in.argmax()]} is all-in by posting, so every called shove would be "
            "three ways, and the solver plays one caller at most",
            "stacks",
        )


def _depth(posted: Posted) -> float:
    return float(np.sort(posted.stacks)[-2])


def _doubts(game: Game, big: float, positions: list[str]) -> list[str]:
    doubts, posted = [], game.posted
    if min(_depth(posted), float(np.median(posted.stacks))) > _DEEP * big:
        doubts.append(f"with stacks over {_DEEP} big blinds, smaller raises do better than shoves")
    if game.seats > 2 and posted.is_all_in[-1]:
        doubts.append("BB is all-in by posting, but is taken to fold when another player calls")
    for seat, name in enumerate(positions[:-1]):
        if short := [positions[caller] for caller in game.shields(seat)]:
            doubts.append(
                f"{name}'s shoves come out too wide: a call by {' or '.join(short)} is taken "
                "to shut out the far deeper stacks behind, who could really call too"
            )
    return doubts


def _pushes_and_calls(rows: list[list[Any]]) -> tuple[list[Any], list[list[Any]]]:
    """The shovers' items, and the callers'."""
    return [row[0] for row in rows], [row[1:] for row in rows]


def _text(weights: Floats) -> str:
    return str(Range.from_weights(weights[HAND_OF_COMBO]))


def _by_name(figures: Floats) -> dict[str, float]:
    return dict(zip(NAMES, figures.tolist(), strict=True))


def _exploitability(solved: list[FirstIn]) -> float:
    """A seat chooses once in a hand at most, so its regrets add up."""
    regrets, folded_to = np.zeros(len(solved) + 1), 1.0
    for seat, one in enumerate(solved):
        regrets[seat:] += folded_to * one.regrets
        folded_to *= 1 - float(one.strategy[0] @ DEALT)
    return float(regrets.max())
