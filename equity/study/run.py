"""A whole study: from each seat's tables to the figures that a player reads."""

import warnings
from collections.abc import Iterable

from equity.engine.breakdown import MOST_HANDS
from equity.engine.method import Method, check_method
from equity.engine.seats import take_seats
from equity.engine.work import Progress, Work, check_work
from equity.errors import RangeWarning
from equity.odds import Amount, PotOdds, check_price, pot_odds
from equity.spot import Player, Spot, read_spot
from equity.study.next_cards import add_next_cards
from equity.study.player import describe_players
from equity.study.result import Study
from equity.study.tables import break_down
from evaluator.cards import Cards
from evaluator.games import find_game

STUDY_ERROR = 0.00025  # finer than for one figure, since the deals are shared among many


def study_spot(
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
) -> Study:
    """Each player's equity by combo, by next card and by holding, and how the hands end.

    The arguments are `calculate`'s. With `pot` and `call`, each player also gets the combos that
    have the price to call.
    """
    spot = read_spot(players, board, dead, find_game(game))
    if trials is None and target_error is None:
        target_error = STUDY_ERROR
    chosen, work = check_method(method, trials, target_error, seed), check_work(threads, progress)
    check_price(pot, call)
    price = None if pot is None or call is None else pot_odds(pot, call)
    study = examine(spot, chosen, work, price)
    for warning in spot.warnings():
        warnings.warn(warning, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return study


def examine(spot: Spot, method: Method, work: Work, price: PotOdds | None) -> Study:
    """`study_spot`, for callers that have checked their input and report warnings themselves."""
    seats = take_seats(spot)
    tables = break_down(spot, seats, method, work)
    needed = price.break_even if price else None
    board, dead = spot.place()
    study = Study(
        spot.game.name,
        board,
        dead,
        "exact" if tables.exact or tables.counted else "monte-carlo",
        tables.deals,
        tables.seed,
        describe_players(spot, seats, tables, needed),
        {},
        spot.warnings(),
    )
    for number, (seat, player) in enumerate(zip(seats, study.players, strict=True), 1):
        if seat.size > MOST_HANDS:
            study.warnings.append(
                f"player {number}: combos are listed for ranges of up to {MOST_HANDS:,}"
            )
        elif not tables.exact and (unseen := seat.size - len(player.combos)):
            study.warnings.append(
                f"player {number}: the sample never dealt {unseen:,} of the combos"
            )
    if len(spot.board) in (3, 4):
        add_next_cards(study, tables, on_flop=len(spot.board) == 3)
    if price:
        study.pot, study.call, study.break_even = price.pot, price.call, price.break_even
    return study
