"""Why a spot's equity is what it is: by combo, by next card, by holding and by final hand."""

from equity.study.frequencies import hand_frequencies
from equity.study.result import Holding, Outs, PlayerStudy, Study
from equity.study.run import study_spot

__all__ = ["Holding", "Outs", "PlayerStudy", "Study", "hand_frequencies", "study_spot"]
