"""A whole study: from each seat's tables to the figures that a player reads."""

import warnings
from collections.abc import Iterable

import numpy as np

from equity.engine.breakdown import MOST_HANDS
from equity.engine.details import CHANCE, SHARE
from equity.engine.method import Method, check_method
from equity.engine.seats import take_seats
from equity.engine.work import Progress, Work, check_work
from equity.errors import RangeWarning
from equity.odds import Amount, PotOdds, check_price, pot_odds
from equity.spot import Player, Spot, read_spot
from equity.study.player import by_name, describe_players, errors_by_name
from equity.study.result import Outs, Study
from equity.study.tables import Tables, break_down
from evaluator.cards import NAMES, Cards
from evaluator.games import find_game

STUDY_ERROR = 0.00025  # finer than for one figure, since the deals are shared among many
_CARDS = np.array(NAMES, object)
_ONES = np.ones(52)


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
        "exact" if tables.exact else "monte-carlo",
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
        _add_next_cards(study, tables, on_flop=len(spot.board) == 3)
    if price:
        study.pot, study.call, study.break_even = price.pot, price.call, price.break_even
    return study


def _add_next_cards(study: Study, tables: Tables, on_flop: bool) -> None:
    """Either of two cards to come is as likely as the other to come first."""
    sums = np.array(
        [
            (_ONES @ seat.by_runout.reshape(52, -1)).reshape(52, -1) + _ONES @ seat.by_runout
            for seat in tables.seats
        ]
    )
    if not on_flop:
        sums /= 2
    runouts, possible = tables.seats[0].by_runout[..., CHANCE], sums[0, :, CHANCE] > 0
    cards, sums = _CARDS[possible], sums[:, possible]
    chances = sums[0, :, CHANCE] / sums[0, :, CHANCE].sum()
    study.next_card_chance = by_name(cards, chances)
    equities = np.minimum(sums[..., SHARE] / sums[..., CHANCE], 1.0)
    leads = equities > np.sort(equities, axis=0)[-2] + 1e-12
    for player, own, equity, outs in zip(study.players, sums, equities, leads, strict=True):
        player.next_card = by_name(cards, equity)
        player.next_card_std_error = errors_by_name(cards, own, tables.exact)
        if (soon := float(chances[outs].sum())) <= 0.5:
            blank = np.ones(52)
            blank[np.flatnonzero(possible)[outs]] = 0
            ever = max(0.0, 1 - float(blank @ runouts @ blank / runouts.sum())) if soon else 0.0
            player.outs = Outs(cards[outs][::-1].tolist(), soon if on_flop else None, ever)
