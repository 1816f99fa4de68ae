"""The one way that kernels score a hand, whatever the game."""

from evaluator.compiler.jit import by_rules, inline
from evaluator.compiler.lanes import Lanes, Rows, load
from evaluator.rules import (
    BadugiRules,
    DeuceSevenRules,
    HiLoRules,
    HoldemRules,
    LowRules,
    OmahaRules,
    RazzRules,
    Rules,
    StudHiLoRules,
    StudLowRules,
    StudRules,
)
from evaluator.scoring.board import Board
from evaluator.scoring.holdem import score_holdem
from evaluator.scoring.low import score_low, score_stud_low
from evaluator.scoring.omaha import score_omaha
from evaluator.scoring.own_cards import (
    flip,
    score_badugi,
    score_deuce_seven,
    score_razz,
    score_stud,
)


@inline
def _score_two(
    rules: HoldemRules, board: Board, hole: Rows, lane: int, size: int
) -> tuple[Lanes, Lanes]:
    return score_holdem(rules, board, load(hole, (0, lane)), load(hole, (1, lane)), size)


@inline
def _yes(rules: object) -> bool:
    return True


@inline
def _no(rules: object) -> bool:
    return False


@inline
def _as_it_is(rules: Rules, major: Lanes, minor: Lanes) -> tuple[Lanes, Lanes]:
    return major, minor


# (rules, board, hole[card, lane], lane, size) -> strength, where `size` counts all the cards
score = by_rules(
    {
        HoldemRules: _score_two,
        OmahaRules: score_omaha,
        HiLoRules: score_omaha,
        LowRules: score_low,
        StudRules: score_stud,
        StudHiLoRules: score_stud,
        StudLowRules: score_stud_low,
        RazzRules: score_razz,
        DeuceSevenRules: score_deuce_seven,
        BadugiRules: score_badugi,
    }
)
score_low_half = by_rules({HiLoRules: score_low, StudHiLoRules: score_stud_low})
has_low = by_rules({HiLoRules: _yes, StudHiLoRules: _yes}, otherwise=_no)
# (rules, major, minor) -> the strength with the bits of its tier, ranks and kickers as they read
unflipped = by_rules({RazzRules: flip, DeuceSevenRules: flip}, otherwise=_as_it_is)
