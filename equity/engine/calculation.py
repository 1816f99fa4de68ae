"""`calculate`: from a user's arguments to a result."""

import warnings
from collections.abc import Iterable

from equity.engine.dispatch import answer
from equity.engine.request import check_request
from equity.engine.threads import Progress, check_work
from equity.errors import RangeWarning
from equity.odds import Amount, check_price, pot_odds
from equity.result import Result
from equity.spot import Player, read_spot
from evaluator.cards import Cards
from evaluator.games import find_game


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
    request, work = check_request(method, trials, target_error, seed), check_work(threads, progress)
    check_price(pot, call)
    result = answer(spot, request, work)
    if pot is not None and call is not None:
        _price_call(result, pot, call)
    for warning in result.warnings:
        warnings.warn(warning, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return result


def _price_call(result: Result, pot: Amount, call: Amount) -> None:
    hero = result.players[0]
    price = pot_odds(pot, call, hero.equity, std_error=hero.std_error)
    result.pot, result.call, result.break_even = price.pot, price.call, price.break_even
    result.odds, result.call_ev, result.verdict = price.odds, price.call_ev, price.verdict
