"""Each player's equity after each next card, and which of those cards are outs."""

import numpy as np
from numpy.typing import NDArray

from equity.engine.breakdown import std_errors
from equity.engine.details import CHANCE, SHARE
from equity.study.holdings import Flags
from equity.study.player import by_name
from equity.study.result import Outs, Study
from equity.study.tables import Tables
from evaluator.cards import NAMES

_CARDS = np.array(NAMES, object)
_ONES = np.ones(52)
_ROUNDING = 1e-11
# Standard errors by which a sampled lead must hold. With fifty cards to judge, two would let
# noise name an out in most studies.
_SURE = 4


def add_next_cards(study: Study, tables: Tables, on_flop: bool) -> None:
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
    errors = None if tables.exact else std_errors(sums)
    leads, contends = _standings(equities, _ROUNDING if errors is None else _SURE * errors)
    for seat, player in enumerate(study.players):
        player.next_card = by_name(cards, equities[seat])
        player.next_card_std_error = {} if errors is None else by_name(cards, errors[seat])
        ahead, near = leads[seat], contends[seat] & ~leads[seat]
        if chances @ ahead > 0.5:
            continue
        level = tables.exact and bool(chances @ contends[seat] > 0.5)
        splits = near & (tables.exact and not level)
        outs = ahead | splits
        soon, blank = float(chances @ outs), np.ones(52)
        blank[np.flatnonzero(possible)[outs]] = 0
        ever = max(0.0, 1 - float(blank @ runouts @ blank / runouts.sum())) if soon else 0.0
        player.outs = Outs(
            cards[outs][::-1].tolist(),
            soon if on_flop else None,
            ever,
            cards[splits][::-1].tolist(),
            level,
            [] if tables.exact else cards[near][::-1].tolist(),
        )


def _standings(
    equities: NDArray[np.float64], margins: NDArray[np.float64] | float
) -> tuple[Flags, Flags]:
    """By seat and card: whether it is surely ahead of all others, and not surely behind any."""
    least, most = equities - margins, equities + margins
    return least > np.sort(most, axis=0)[-2], most >= least.max(axis=0)
