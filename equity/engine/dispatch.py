"""Choose a method from estimated costs, never from the clock, and run it."""

import warnings
from collections.abc import Iterable

from equity.engine.enumeration import Enumeration
from equity.engine.matchups import Matchups
from equity.engine.method import Method, check_method
from equity.engine.runouts import count_known
from equity.engine.sampler import Sampler
from equity.engine.seats import AnySeat, take_seats
from equity.engine.showdown import POT, Totals
from equity.engine.sweep import Sweep
from equity.engine.work import Progress, Work, check_work
from equity.errors import InputError, RangeWarning
from equity.odds import Amount, check_price, pot_odds
from equity.result import PlayerResult, Result
from equity.spot import Player, Spot, read_spot
from evaluator.cards import Cards, to_mask
from evaluator.games import find_game

CHEAP_SECONDS = 0.5
MAX_EXACT_SECONDS = 600


def calculate(
    players: Iterable[Player],
    board: Cards = "",
    dead: Cards = "",
    *,
    game: str = "holdem",
    method: str = "auto",
    trials: int | None = None,
    target_error: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    pot: Amount | None = None,
    call: Amount | None = None,
    progress: Progress | None = None,
) -> Result:
    """How often each of 2 to 10 hands or ranges wins and ties, and its equity.

    `method` is "auto", "exact" or "monte-carlo". A sample stops at `trials` deals or once every
    player's standard error is within `target_error`, whichever is first. With `pot` (the bet
    being faced included) and `call`, the result prices the first player's call. `progress` is
    called with the fraction done, and stops the work by raising.

    Raises InputError for anything that cannot be answered.
    """
    spot = read_spot(players, board, dead, find_game(game))
    chosen, work = check_method(method, trials, target_error, seed), check_work(threads, progress)
    check_price(pot, call)
    result = answer(spot, chosen, work)
    if pot is not None and call is not None:
        price_call(result, pot, call)
    for warning in result.warnings:
        warnings.warn(warning, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return result


def answer(spot: Spot, method: Method, work: Work) -> Result:
    """`calculate`, for jobs that have checked their input and report warnings themselves."""
    hands = [player for player in spot.players if type(player) is int]
    if len(hands) == len(spot.players) and method.name != "monte-carlo":
        totals = count_known(spot.game, hands, to_mask(spot.board), spot.live)
        return _result(spot, [1] * len(hands), totals, None)
    seats = take_seats(spot)
    if exact := _exact_method(spot, seats, method.name):
        totals, seed = exact.run(work), None
    else:
        method = method.seeded()
        totals, seed = Sampler(spot, seats, method.trials).run(method, work), method.seed
    return _result(spot, [seat.size for seat in seats], totals, seed)


def count_if_cheap(spot: Spot, seats: list[AnySeat], work: Work) -> Result | None:
    """What `answer` gives by the method `auto`, unless that would be a sample."""
    if all(type(player) is int for player in spot.players):
        return answer(spot, Method("auto"), work)
    if exact := _exact_method(spot, seats, "auto"):
        return _result(spot, [seat.size for seat in seats], exact.run(work), None)
    return None


def _exact_method(
    spot: Spot, seats: list[AnySeat], method: str
) -> Matchups | Sweep | Enumeration | None:
    """The cheapest way to count, or None to sample."""
    if method == "monte-carlo":
        return None
    if Matchups.covers(spot):
        return Matchups(seats)
    ways: list[Sweep | Enumeration] = []
    if len(seats) == 2 and spot.game.hole_cards == 2:
        ways.append(Sweep(spot, seats))
    if not ways or not spot.board or min(seat.size for seat in seats) < 4:
        ways.append(Enumeration(spot, seats))
    best = min(ways, key=lambda way: way.seconds)
    return best if worth_counting(best.seconds, method) else None


def worth_counting(seconds: float, method: str) -> bool:
    """Raises InputError if the caller insists on a count that is past the limit."""
    if method == "exact" and seconds > MAX_EXACT_SECONDS:
        raise InputError(
            f"counting every deal would take an estimated {_duration(seconds)} on one core, "
            f"and the limit is {_duration(MAX_EXACT_SECONDS)}: use method auto or monte-carlo",
            "method",
        )
    return method == "exact" or seconds <= CHEAP_SECONDS


def _duration(seconds: float) -> str:
    for unit, length in ("years", 31_557_600), ("days", 86_400), ("hours", 3_600):
        if seconds >= 2 * length:
            return f"{seconds / length:.3g} {unit}"
    return f"{seconds / 60:.3g} minutes"


def _result(spot: Spot, combos: list[int], totals: Totals, seed: int | None) -> Result:
    tally, weight, deals, errors = totals
    players = []
    for seat, (wins, ties, shares, low_shares) in enumerate(tally):
        text, ordering = spot.reading(seat)
        # Weighted sums can round a hair past their bounds.
        win, tie = min(wins / weight, 1.0), min(ties / weight, 1.0)
        lose, equity = max((weight - wins - ties) / weight, 0.0), min(shares / (weight * POT), 1.0)
        error = errors[seat] if errors else 0.0
        found = PlayerResult(text, combos[seat], win, tie, lose, equity, error, ordering)
        if spot.game.has_low:
            low = min(low_shares / (weight * POT), equity)
            found.scoop, found.high, found.low = win, equity - low, low
        players.append(found)
    board, dead = spot.place()
    method = "monte-carlo" if errors else "exact"
    return Result(spot.game.name, board, dead, method, deals, seed, players, spot.warnings())


def price_call(result: Result, pot: Amount, call: Amount) -> None:
    hero = result.players[0]
    price = pot_odds(pot, call, hero.equity, std_error=hero.std_error)
    result.pot, result.call, result.break_even = price.pot, price.call, price.break_even
    result.odds, result.call_ev, result.verdict = price.odds, price.call_ev, price.verdict
