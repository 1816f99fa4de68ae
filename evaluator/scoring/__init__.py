"""The one way that kernels score a hand, whatever the game."""

from evaluator.compiler.jit import by_rules, inline
from evaluator.compiler.lanes import Lanes, Rows, load
from evaluator.rules import HiLoRules, HoldemRules, LowRules, OmahaRules
from evaluator.scoring.board import Board
from evaluator.scoring.holdem import score_holdem
from evaluator.scoring.low import score_low
from evaluator.scoring.omaha import score_omaha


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


# (rules, board, hole[card, lane], lane, size) -> strength, where `size` counts all the cards
score = by_rules(
    {HoldemRules: _score_two, OmahaRules: score_omaha, HiLoRules: score_omaha, LowRules: score_low}
)
has_low = by_rules({HiLoRules: _yes}, otherwise=_no)
