"""The price of a call in prize money."""

from dataclasses import replace

import numpy as np

from equity.betting.odds import PotOdds, call_or_fold
from equity.errors import InputError
from equity.tournament.duel import Duel
from equity.tournament.prize_equity import std_error


def in_prizes(price: PotOdds, duel: Duel, win: float, tie: float, error: float) -> PotOdds:
    """Add the figures in prizes to those in chips. `error` is that of the equity."""
    duel.check_within(0, "call", price.call)
    split = (price.equity - win) / tie if tie and price.equity else 0.5  # hi/lo has quarters
    gains = duel.gains(price.pot, price.call, 0.0, min(max(split, 0.0), 1.0))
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
