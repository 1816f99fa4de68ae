"""What the bounties that a hand prints are worth beside its chips."""

import numpy as np

from equity.histories.hand import Hand
from equity.judging.stakes import ONLY_CHIPS, Stakes
from equity.review.tournaments.prize_money import YOUR_UNIT, AtStake
from equity.tournament.field import Floats


def stakes_of(hand: Hand, at_stake: AtStake) -> Stakes:
    if not hand.table.tournament:
        return ONLY_CHIPS
    payout, heads = at_stake.payout(hand), np.array(hand.heads[: hand.dealt_in], np.float64)
    if not heads.any():
        return Stakes(payout, at_stake.knockout)
    if payout and at_stake.unit != YOUR_UNIT:
        return Stakes(payout, True, heads, are_all=True)
    in_chips = heads / _chips_worth(hand, heads, at_stake.least_stack)
    return Stakes(payout, True, in_chips * (payout.per_chip if payout else 1))


def _chips_worth(hand: Hand, heads: Floats, least_stack: float) -> float:
    """A chip's worth in money: the prizes and bounties that the table stands for, over its chips.

    A seat stands for as many entries as its stack holds starting stacks. Progressive bounties tell
    that too, since their mean grows as its square root. Where the hand does not split the buy-in,
    at least half of it is taken to go to the prizes.
    """
    parts = [float(part) for part in hand.table.buy_in.parts] if hand.table.buy_in else []
    prizes = first = float(heads[heads > 0].min())
    if len(parts) == 3:
        prizes, first = parts[0], parts[1] or first
    elif parts and parts[0]:
        first = min(first, parts[0] / 2)
        prizes = parts[0] - first
    stack, head = float(sum(hand.starting_stacks)) / hand.dealt_in, float(heads.mean())
    entries = max(stack / (least_stack or stack), (head / first) ** 2, 1)
    return (entries * prizes + head) / stack
