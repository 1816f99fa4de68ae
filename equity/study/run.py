"""A whole study: from the engine's breakdown to the figures that a player reads."""

import warnings
from collections.abc import Iterable

from equity.betting.odds import Amount, check_price
from equity.engine import (
    MOST_HANDS,
    Progress,
    SeatBreakdown,
    Wanted,
    break_down,
    check_combos_fit,
    check_request,
    check_work,
)
from equity.errors import RangeWarning
from equity.ranges import read_range
from equity.spot.players import Player
from equity.spot.spot import Spot, read_spot
from equity.study.holdings import Holdings
from equity.study.next_cards import add_next_cards, add_own_next_cards
from equity.study.player import describe_players
from equity.study.result import Study
from equity.text.fronts import by_front
from equity.text.switches import switch
from evaluator.cards import Cards
from evaluator.games import find_game

STUDY_ERROR = 0.00025  # finer than for one figure, since the deals are shared among many
_MOST_LISTED = 3  # unseen cards
_COMBO_BYTES = 1000  # at the most, for its name, its figures and its classes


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
    all_combos: bool = False,
) -> Study:
    """Each player's equity by combo, by next card and by holding, and how the hands end.

    The arguments are `calculate`'s. With `pot` and `call`, each player also gets the combos that
    have the price to call. With `all_combos`, a range of any size lists its combos.
    """
    given = read_spot(players, board, dead, find_game(game))
    if trials is None and target_error is None:
        target_error = STUDY_ERROR
    request, work = check_request(method, trials, target_error, seed), check_work(threads, progress)
    price = check_price(pot, call)
    spot = _with_unseen_listed(given)
    if all_combos := switch("all_combos", all_combos):
        check_combos_fit(spot, _COMBO_BYTES)
    holdings = Holdings(spot)
    found = break_down(spot, request, work, Wanted(holdings.classes, all_combos))
    needed = price.break_even if price else None
    study = Study(
        spot.game.name,
        *spot.place(),
        "exact" if found.exact else "monte-carlo",
        found.deals,
        found.seed,
        describe_players(spot, found.seats, holdings, needed),
        {},
        spot.warnings(),
        left_out=_left_out(spot),
    )
    _qualify_combos(study, found.seats, spot)
    if spot.draws:
        add_own_next_cards(study, found.seats, spot)
    elif spot.has_one_board and spot.to_come in (1, 2):
        add_next_cards(study, found.seats, spot.to_come)
    if price:
        study.pot, study.call, study.break_even = price.pot, price.call, price.break_even
    for warning in given.warnings():
        warnings.warn(warning, RangeWarning, stacklevel=2)
    if progress:
        progress(1.0)
    return study


def _qualify_combos(study: Study, seats: list[SeatBreakdown], spot: Spot) -> None:
    """Drop the figures by combo of a hand with unseen cards, and warn of others that fall short."""
    warn = study.warnings.append
    for number, (seat, player) in enumerate(zip(seats, study.players, strict=True), 1):
        if spot.unseen and spot.unseen[number - 1]:
            player.combos, player.combo_chance, player.combo_std_error = {}, {}, {}
            player.distribution, player.calling_range, player.too_close = [], None, None
        elif not len(seat.hands):
            how = by_front("pass all_combos=True", "add --all-combos", "narrow the range")
            warn(f"player {number} has over {MOST_HANDS:,} combos: to have them listed, {how}")
        elif not seat.by_hand.exact and (unseen := seat.size - len(player.combos)):
            warn(f"player {number}: the sample never dealt {unseen:,} of the combos")
        if player.too_close:
            warn(
                f"player {number}: the calling range was sampled, and leaves out the combos that "
                "are too close to the price to tell. More trials settle more of them"
            )


def _with_unseen_listed(spot: Spot) -> Spot:
    """A hand with a few unseen cards is studied as the range of all that it could be."""
    if not any(0 < unseen <= _MOST_LISTED for unseen in spot.unseen):
        return spot
    players = [spot.reading(seat)[0] for seat in range(len(spot.players))]
    for seat, unseen in enumerate(spot.unseen):
        if 0 < unseen <= _MOST_LISTED:
            players[seat] = read_range(str(players[seat]), spot.game)
    return read_spot(players, spot.board, spot.dead, spot.game)


def _left_out(spot: Spot) -> list[str]:
    if spot.boards > 1:
        return [
            "Holdings, next cards, outs and final hands are left out, since each board has its "
            "own. To see them, study one board with the other's cards dead."
        ]
    if spot.draws:
        return [
            "Outs are left out, since each player gets cards of their own. A player's next card "
            "is the next that they get themselves.",
            "Holdings such as top pair are left out, since they need a board.",
            *["Final hands are high hands, and lows are left out."] * spot.game.has_low,
            *(
                f"Player {seat}'s combos and calling range are left out, since over "
                f"{_MOST_LISTED} of the cards are unseen."
                for seat, unseen in enumerate(spot.unseen, 1)
                if unseen
            ),
        ]
    if spot.board and not spot.after_flop:
        return ["Holdings, next cards and outs are left out until the whole flop is dealt."]
    return []
