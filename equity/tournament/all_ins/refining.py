"""The equilibrium of the whole game, with every caller and with the cards of those who fold.

The solver's own figures are smooth and quick but a little biased. Real deals measure that bias, and
the game is solved again with it taken out.
"""

from functools import partial
from math import erf
from typing import NamedTuple

import numpy as np

from equity.engine import Work
from equity.tournament.all_ins.deals import Dealer
from equity.tournament.all_ins.equilibrium import Effort, Game, Play
from equity.tournament.field import Floats

_EXACT = Effort(1e-6, 12, 3000, is_guessed=False)
_ROUGH, _FINE = Effort(1e-3, 24, 24), Effort(1e-5, 48, 96)
_STAGES = (1 << 16, _ROUGH), (3 << 18, _FINE)  # deals, and the solve after them
_TRUST = 2_500  # the solver's own gain is about as good as the mean of so many deals


class Refined(NamedTuple):
    """Figures are in big blinds of average worth."""

    play: Play
    errors: Floats  # the standard error of each gain
    values: Floats
    exploitability: float
    deals: int


def refine(game: Game, work: Work) -> Refined:
    """Two seats with no more at the table are solved exactly, and need no deals."""
    if len(game.held) == 2:
        play = game.solve(_EXACT)
        most = game.most_gained(play)
        return Refined(play, np.zeros(play.gains.shape), game.values(play.strategy), most, 0)
    play, dealer = game.solve(_ROUGH), Dealer(game)
    known, total = np.full(play.gains.shape, float(_TRUST)), sum(deals for deals, _ in _STAGES)
    for deals, effort in _STAGES:
        part = Work(work.threads, partial(_report, work, deals / total))
        sample = dealer.sample(play.strategy, deals, part)
        known += sample.counts
        game.correct((sample.sums - sample.counts * play.gains) / known)
        bias = sample.values - game.values(play.strategy)
        play = game.solve(effort, watch=lambda: work.report(0))
    # One deal with the widest swing is added, for the choices that hardly any deal came to.
    swings = np.ptp(game.worth, axis=0)[game.tree.seats, None] / 2
    spread = sample.squares - sample.sums**2 / sample.counts.clip(1)
    errors = np.sqrt((spread.clip(0) + swings**2) / (sample.counts + 1) / known)
    errors[np.isin(game.tree.seats, game.table.all_in())] = 0
    most = game.most_gained(play, _hidden(play.gains, errors))
    return Refined(play, errors, game.values(play.strategy) + bias, most, total)


def _report(work: Work, share: float, done: float) -> None:
    work.report(share * done)


def _hidden(gains: Floats, errors: Floats) -> Floats:
    """The mean loss by gains whose true sign is the other one."""
    apart = (abs(gains) / errors.clip(1e-300)).clip(0, 30)
    beyond = (1 - np.vectorize(erf)(apart / 2**0.5)) / 2
    loss: Floats = errors * (np.exp(-(apart**2) / 2) / (2 * np.pi) ** 0.5 - apart * beyond)
    return loss
