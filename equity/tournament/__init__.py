"""Tournaments: what chips are worth in prizes, and when to shove.

See docs/reference/tournaments.md.
"""

from equity.tournament.prize_equity import PrizeValues, icm
from equity.tournament.push_or_fold import Overcall, PushFold, pushfold
from equity.tournament.shoving import ShoveResult, shove

__all__ = ["Overcall", "PrizeValues", "PushFold", "ShoveResult", "icm", "pushfold", "shove"]
