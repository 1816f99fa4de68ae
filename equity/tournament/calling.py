"""The price of a call in prize money."""

from dataclasses import replace

import numpy as np

from equity.betting.odds import PotOdds, call_or_fold
from equity.engine import sample_endings
from equity.errors import InputError
from equity.spot.result import PlayerResult
from equity.spot.spot import Spot
from equity.tournament.duel import HALVES, Duel, Splits
from equity.tournament.prize_equity import std_error

_DEALS = 100_000


def find_splits(spot: Spot, hero: PlayerResult) -> Splits:
    """In hi/lo and on two boards, ties differ in size, and are worth less than their mean would be.

    That mean is known. A sample gives only the spread around it, so its error hardly shows.
    """
    if not hero.tie or not (spot.game.has_low or spot.boards > 1):
        return HALVES
    endings, mean = sample_endings(spot, [(0, 1)], _DEALS), (hero.equity - hero.win) / hero.tie
    shares = endings.shares[:, 0, 0]
    is_tie = (shares > 0) & (shares < 1)
    shares, chances = (shares[is_tie], endings.chances[is_tie]) if is_tie.any() else HALVES
    chances = chances / chances.sum()
    return Splits((shares - shares @ chances + mean).clip(0, 1), chances)


def in_prizes(
    price: PotOdds, duel: Duel, win: float, tie: float, error: float, splits: Splits = HALVES
) -> PotOdds:
    """Add the figures in prizes to those in chips. `error` is that of the equity."""
    duel.check_within(0, "call", price.call)
    gains = duel.gains(price.pot, price.call, 0.0, splits)
    swing = gains.win - gains.lose
    if not (swing > 0).all():
        raise InputError("the pot is too small beside the stacks to change any prize", "pot")
    needed = np.clip(-gains.lose / swing, 0, 1) + 0.0
    price = replace(
        price,
        icm_break_even=float(needed.mean()),
        icm_std_error=float(std_error(needed)),
        risk_premium=float(needed.mean()) - price.break_even,
    )
    if price.equity is None:
        return price
    ev = win * gains.win + tie * gains.tie + (1 - win - tie) * gains.lose
    edges = ev / swing
    verdict = call_or_fold(float(edges.mean()), float(np.hypot(error, std_error(edges))))
    with_ties = min(max(price.equity - float(edges.mean()), 0.0), 1.0)
    return replace(
        price,
        icm_call_ev=float(ev.mean()),
        verdict=verdict,
        chip_verdict=price.verdict,
        icm_needed=with_ties if tie else price.icm_break_even,
    )
