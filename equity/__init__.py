"""How often each poker hand or range wins: counted when that is cheap, sampled when it is not."""

from typing import TYPE_CHECKING

from equity.betting.odds import PotOdds, break_even
from equity.draws import DrawOdds, draw_odds
from equity.errors import InputError, RangeWarning, SolverWarning
from equity.pricing import pot_odds
from equity.spot.result import PlayerResult, Result
from equity.version import __version__ as __version__
from evaluator.lazy import on_first_use

if TYPE_CHECKING:
    from equity.arrays import (
        CanonicalBoard,
        ComboValues,
        StrengthHistograms,
        canonical_board,
        combo_equities,
        combo_values,
        distinct_boards,
        equity_matrix,
        hand_equities,
        strength_histograms,
    )
    from equity.batch import BatchSummary, calculate_many, run_batch
    from equity.calculation import calculate
    from equity.database.database import Database
    from equity.ranges import COMBOS, Range
    from equity.review.result import Review
    from equity.review.run import review_hands
    from equity.solver import Solution, load_solution, solve
    from equity.study import Study, hand_frequencies, study_spot
    from equity.tournament import Overcall, PrizeValues, PushFold, ShoveResult, icm, pushfold, shove
else:
    __getattr__, __dir__ = on_first_use(
        globals(),
        {
            "arrays": [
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
            ],
            "batch": ["BatchSummary", "calculate_many", "run_batch"],
            "calculation": ["calculate"],
            "database.database": ["Database"],
            "ranges": ["COMBOS", "Range"],
            "review.result": ["Review"],
            "review.run": ["review_hands"],
            "solver": ["Solution", "load_solution", "solve"],
            "study": ["Study", "hand_frequencies", "study_spot"],
            "tournament": [
                "Overcall",
                "PrizeValues",
                "PushFold",
                "ShoveResult",
                "icm",
                "pushfold",
                "shove",
            ],
        },
    )

__all__ = [
    "COMBOS",
    "BatchSummary",
    "CanonicalBoard",
    "ComboValues",
    "Database",
    "DrawOdds",
    "InputError",
    "Overcall",
    "PlayerResult",
    "PotOdds",
    "PrizeValues",
    "PushFold",
    "Range",
    "RangeWarning",
    "Result",
    "Review",
    "ShoveResult",
    "Solution",
    "SolverWarning",
    "StrengthHistograms",
    "Study",
    "break_even",
    "calculate",
    "calculate_many",
    "canonical_board",
    "combo_equities",
    "combo_values",
    "distinct_boards",
    "draw_odds",
    "equity_matrix",
    "hand_equities",
    "hand_frequencies",
    "icm",
    "load_solution",
    "pot_odds",
    "pushfold",
    "review_hands",
    "run_batch",
    "shove",
    "solve",
    "strength_histograms",
    "study_spot",
]
