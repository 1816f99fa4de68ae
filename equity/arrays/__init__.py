"""Equities as arrays, for solvers, bots and data sets: by combo, by matchup and by flop."""

from equity.arrays.boards import distinct_boards
from equity.arrays.equities import (
    StrengthHistograms,
    combo_equities,
    equity_matrix,
    strength_histograms,
)

__all__ = [
    "StrengthHistograms",
    "combo_equities",
    "distinct_boards",
    "equity_matrix",
    "strength_histograms",
]
