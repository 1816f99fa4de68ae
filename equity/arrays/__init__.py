"""Equities as arrays, for solvers, bots and data sets: by combo, by matchup and by flop."""

from equity.arrays.canonical import CanonicalBoard, canonical_board, distinct_boards
from equity.arrays.equities import (
    ComboValues,
    StrengthHistograms,
    combo_equities,
    combo_values,
    equity_matrix,
    strength_histograms,
)
from equity.arrays.hands import hand_equities

__all__ = [
    "CanonicalBoard",
    "ComboValues",
    "StrengthHistograms",
    "canonical_board",
    "combo_equities",
    "combo_values",
    "distinct_boards",
    "equity_matrix",
    "hand_equities",
    "strength_histograms",
]
