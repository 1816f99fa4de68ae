"""How far a table is like the experts': six seats, 100 big blinds each, and only two blinds."""

from equity.betting.moves import FORCED
from equity.histories.hand import Hand

_SHALLOW = 50  # big blinds


def is_unlike(hand: Hand) -> bool:
    """A table of three to five plays as six do, once the first have folded."""
    assert hand.hero is not None
    table, stacks = hand.table, hand.starting_stacks
    is_plain = table.limit not in ("pot", "fixed") and not table.tournament and 2 < len(stacks) <= 6
    has_two_blinds = [move.deed in FORCED for move in hand.moves[:3]] == [True, True, False]
    depth = min(stacks[hand.hero], sorted(stacks)[-2])
    return not (is_plain and has_two_blinds) or depth < _SHALLOW * table.big_blind
