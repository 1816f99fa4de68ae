"""The one place that chooses a method: by estimated costs, and never by the clock."""

from collections.abc import Iterable
from typing import Any, Protocol, TypeVar

import numpy as np

from equity.engine import costs
from equity.engine.breakdown import Breakdown, Overall, SeatBreakdown, name_details
from equity.engine.details import CHANCE, SHARE, Details
from equity.engine.exact.enumeration.detailed import DetailedEnumeration
from equity.engine.exact.enumeration.method import Enumeration
from equity.engine.exact.matchups.less_dead import MatchupsLessDead
from equity.engine.exact.matchups.method import is_matchup, matchups_by_hand, table_covers
from equity.engine.exact.multiway.method import DetailedMultiwaySweep, MultiwaySweep
from equity.engine.exact.short_path import count_at_once
from equity.engine.exact.stud_and_draw.method import StudAndDraw
from equity.engine.exact.sweep.method import DetailedSweep, Sweep
from equity.engine.exact.two_boards import TwoBoards
from equity.engine.recording import USUAL, Recorder, Wanted
from equity.engine.request import EXACT, Request
from equity.engine.results import make_result
from equity.engine.sampling.detailed_sampler import sample_details
from equity.engine.sampling.sampler import Sampler
from equity.engine.seats import Seats, take_seats
from equity.engine.tallies import Totals
from equity.engine.threads import Work
from equity.errors import CountTooLong
from equity.spot.result import Result
from equity.spot.spot import Spot
from equity.text.wording import duration
from evaluator.games import Game

MAX_EXACT_SECONDS = 600
_RIVER_PATIENCE = 10  # times the usual, with which `auto` counts any river that can be swept
_FROM_TABLE = Request("auto", trials=1, seed=0, patience=0)  # as small a sample as can be


class Method(Protocol):
    """A way to count every deal. It says what it covers and, once made, what it would cost."""

    seconds: float

    def __init__(self, spot: Spot, seats: Seats) -> None: ...

    @staticmethod
    def covers(spot: Spot, seats: Seats) -> bool: ...


class Totalling(Method, Protocol):
    def totals(self, work: Work) -> Totals: ...


class Detailing(Method, Protocol):
    def details(self, work: Work, recorder: Recorder) -> tuple[list[Details], int]:
        """Each seat's tables, and the deals."""


_TOTALLING: list[type[Totalling]] = [
    Enumeration,
    MultiwaySweep,
    Sweep,
    MatchupsLessDead,
    StudAndDraw,
    TwoBoards,
]
_DETAILING: list[type[Detailing]] = [DetailedSweep, DetailedMultiwaySweep, DetailedEnumeration]

Chosen = TypeVar("Chosen", bound=Method)


def may_count(request: Request) -> bool:
    """Whether what is quick to count is counted, even on the paths that compare no methods."""
    return request.method != "monte-carlo"


def is_counted(request: Request, seconds: Any) -> Any:
    """Whether a count of so many seconds is chosen over a sample. It takes a number or an array."""
    return may_count(request) & ((request.method == "exact") | (seconds <= request.patience))


def is_quick_against(game: Game, shown: Any, dead: Any, players: Any) -> Any:
    """Which spots with one range `share_against` takes. `shown` counts the board's cards."""
    return np.where(shown, game.two_card, table_covers(game, game.deck ^ dead) & (players == 2))


def answer(spot: Spot, request: Request, work: Work) -> Result:
    """`calculate`, for jobs that have checked their input and report warnings themselves."""
    # These take less time to count than a choice would.
    if may_count(request) and (found := count_at_once(spot)):
        return make_result(spot, found[0], found[1])
    seats = take_seats(spot)
    if method := _choose(_TOTALLING, spot, seats, request):
        totals, seed = method.totals(work), None
    else:
        request = request.seeded()
        totals, seed = Sampler(spot, seats, request.trials).totals(request, work), request.seed
    return make_result(spot, [seat.size for seat in seats], totals, seed)


def break_down(spot: Spot, request: Request, work: Work, wanted: Wanted = USUAL) -> Breakdown:
    """Each seat's outcomes in detail. What is too costly to count is sampled, and no more."""
    seats = take_seats(spot)
    recorder, seed, counted = Recorder(spot, seats, wanted), None, None
    if detailing := _choose(_DETAILING, spot, seats, request):
        tables, deals = detailing.details(work, recorder)
    else:
        request = request.seeded()
        (tables, deals), seed = sample_details(request, work, recorder), request.seed
    exact_by_hand = [seed is None] * len(seats)
    # Where the details had to be sampled, the totals may still be cheap to count.
    may_total = not detailing and may_count(request)
    if may_total and is_matchup(spot):  # the table knows who wins, but not with what
        by_hand, deals = matchups_by_hand(seats)
        tables = [table._replace(by_hand=own) for table, own in zip(tables, by_hand, strict=True)]
        exact_by_hand = [True] * len(seats)
    elif may_total and (totals := _count(spot, seats, request, work)):
        counted = make_result(spot, [seat.size for seat in seats], totals)
        deals, exact_by_hand = counted.deals, [seat.size == 1 for seat in seats]
        for table, player in zip(tables, counted.players, strict=True):
            if len(table.hands) == 1:
                table.by_hand[0, CHANCE : SHARE + 1] = 1, player.win, player.tie, player.equity
    named = [
        name_details(
            table, recorder.told_apart[at], seats[at].size, seed is None, exact_by_hand[at]
        )
        for at, table in enumerate(tables[: wanted.seats])
    ]
    for seat, player in zip(named, counted.players if counted else [], strict=False):
        seat.overall = Overall(player.win, player.tie, player.equity, 0.0)
    return Breakdown(named, deals, seed, all(exact_by_hand) or counted is not None)


def count_by_hand(spot: Spot, work: Work) -> SeatBreakdown:
    """The first seat's breakdown, of which only the outcomes by hand are sure to be exact."""
    request = _FROM_TABLE if is_matchup(spot) else EXACT
    return break_down(spot, request, work, Wanted(all_hands=True, seats=1)).seats[0]


def _count(spot: Spot, seats: Seats, request: Request, work: Work) -> Totals | None:
    if found := count_at_once(spot):
        return found[1]
    method = _choose(_TOTALLING, spot, seats, request)
    return method.totals(work) if method else None


def _choose(
    methods: Iterable[type[Chosen]], spot: Spot, seats: Seats, request: Request
) -> Chosen | None:
    """The cheapest method that covers the spot, or None to sample.

    Raises CountTooLong if the caller insists on a count that is past the limit.
    """
    if not may_count(request):
        return None
    found: list[Chosen] = []
    for method in methods:
        if method.covers(spot, seats):
            found.append(method(spot, seats))
            if seconds_here(found[-1]) < costs.SWEEP_START:  # none of the later ones is that quick
                return found[-1]
    # Whether to count is the same on every CPU, and only how to count follows its lanes.
    seconds = min([method.seconds for method in found])
    if request.method == "exact" and seconds > MAX_EXACT_SECONDS:
        refusal = CountTooLong(
            f"counting every deal would take an estimated {duration(seconds)} on one core, "
            f"and the limit is {duration(MAX_EXACT_SECONDS)}: use method auto or monte-carlo",
            "method",
        )
        refusal.seconds = seconds
        raise refusal
    if not spot.to_come and len(spot.ranged) == 2 and Sweep.covers(spot, seats):
        seconds /= _RIVER_PATIENCE
    return min(found, key=seconds_here) if is_counted(request, seconds) else None


def seconds_here(method: Method) -> float:
    """A method's cost on this CPU. Enumeration runs in lanes, and its rivals hardly do."""
    return method.seconds * (costs.NARROW_LANES if type(method) is Enumeration else 1)
