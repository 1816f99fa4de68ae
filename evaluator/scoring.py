"""The one way that kernels score a hand, whatever the game."""

from evaluator.board import Board
from evaluator.holdem import score_holdem
from evaluator.jit import by_rules, inline
from evaluator.lanes import Lanes, Rows, load
from evaluator.omaha import score_low, score_omaha
from evaluator.rules import HiLoRules, HoldemRules, LowRules, OmahaRules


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
