"""Where the solver starts. A fair guess that is held for a while saves two rounds in three."""

from functools import cache

import numpy as np

from equity.engine import starting_matchups
from equity.ranges.starting_hands import DEALT
from equity.tournament.all_ins.regrets import FOLDING, NOW, PLAYING
from equity.tournament.all_ins.showdowns import PADDED, Rows, padded
from equity.tournament.all_ins.tree import Tree
from equity.tournament.field import Floats

_ANY_HAND = 0.1
_WIDTHS = np.array([0.35, 0.12, 0.04])  # of a shove, a call and an overcall
_USUAL_RISK, _USUAL_RIVALS = 7.0, 3  # for those widths
_FIRMNESS = 0.4  # big blinds: the regret that a hand must run up before it changes sides


@cache
def _ranking() -> Rows:
    """For each hand, the share of all that do at least as well against a strong range."""
    met, won, tied = starting_matchups()
    against: Floats = np.ones(len(DEALT))
    for _ in range(2):
        equities = (won + tied / 2) @ against / (met @ against)
        ranking = (equities >= equities[:, None]) @ DEALT
        against = np.where(ranking <= 0.2, 1.0, 0.0)
    return padded(ranking)


def no_guess(tree: Tree) -> Rows:
    learnt = np.zeros((4, len(tree.seats), PADDED), np.float32)
    learnt[NOW] = _ANY_HAND
    return learnt


def first_guess(tree: Tree, risks: Floats) -> Rows:
    """What `play_rounds` learns from. `risks` has the big blinds that each node's seat must add."""
    rivals = tree.rivals.sum(axis=1).clip(1)
    widths = _WIDTHS.take(tree.chosen, mode="clip") * (_USUAL_RIVALS / rivals) ** 0.5
    widths *= (_USUAL_RISK / risks.clip(1e-3)) ** 0.7
    learnt = no_guess(tree)
    learnt[NOW] = _ranking() <= widths[:, None]
    learnt[PLAYING], learnt[FOLDING] = _FIRMNESS * learnt[NOW], _FIRMNESS * (1 - learnt[NOW])
    return learnt
