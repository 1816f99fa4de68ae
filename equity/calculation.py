"""`calculate`: from a user's arguments to a result."""

import warnings
from collections.abc import Iterable
from typing import TYPE_CHECKING

from equity.betting.odds import PRIZE_FIGURES, Amount, PotOdds, check_price, chip_odds
from equity.engine import Progress, answer, check_request, check_work
from equity.errors import InputError, RangeWarning
from equity.spot.players import Player
from equity.spot.result import Result
from equity.spot.spot import Spot, read_spot
from evaluator.cards import Cards
from evaluator.games import find_game

if TYPE_CHECKING:
    from equity.tournament.duel import Duel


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
    stacks: Iterable[Amount] | None = None,
    prizes: Iterable[Amount] | None = None,
    bounty: Amount | None = None,
    progress: Progress | None = None,
) -> Result:
    """How often each of 2 to 10 hands or ranges wins and ties, and its equity.

    `method` is "auto", "exact" or "monte-carlo". A sample stops at `trials` deals or once every
    player's standard error is within `target_error`, whichever is first. With `pot` (the bet
    being faced included) and `call`, the result prices the first player's call. `stacks`,
    `prizes` and `bounty` price it in prize money too, as in `pot_odds`. `progress` is called with
    the fraction done, and stops the work by raising.

    Raises InputError for anything that cannot be answered.
    """
    spot = read_spot(players, board, dead, find_game(game))
    request, work = check_request(method, trials, target_error, seed), check_work(threads, progress)
    price = None if pot is None and call is None else check_price(pot, call)
    duel = None
    if stacks is not None or prizes is not None or bounty is not None:
        from equity.tournament.duel import Duel

        duel = Duel.check(stacks, prizes, bounty)
        _check_duel(duel, len(spot.players), price)
    result = answer(spot, request, work)
    if price:
        _price_call(spot, result, price, duel)
    for warning in result.warnings:
        warnings.warn(warning, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return result


def _check_duel(duel: "Duel", players: int, price: PotOdds | None) -> None:
    if price is None:
        raise InputError("stacks and prizes price a call: give the pot and the call too", "pot")
    if players > 2:
        raise InputError(
            f"a call is priced in prizes against one opponent, and here are {players - 1}", "prizes"
        )
    duel.check_within(0, "call", price.call)


def _price_call(spot: Spot, result: Result, price: PotOdds, duel: "Duel | None") -> None:
    hero = result.players[0]
    price = chip_odds(price.pot, price.call, hero.equity, hero.std_error)
    if duel:
        from equity.tournament.calling import find_splits, in_prizes

        price = in_prizes(price, duel, hero.win, hero.tie, hero.std_error, find_splits(spot, hero))
        for name in PRIZE_FIGURES:
            setattr(result, name, getattr(price, name))
    result.pot, result.call, result.break_even = price.pot, price.call, price.break_even
    result.odds, result.call_ev, result.verdict = price.odds, price.call_ev, price.verdict
