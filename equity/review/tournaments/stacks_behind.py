"""The stacks with which `calculate` prices a call in prizes as the review did."""

from decimal import Decimal

from equity.histories.betting import Pot
from equity.review.reviewed import Decision, ReviewedHand


def stacks_behind(hand: ReviewedHand, decision: Decision, pot: Pot) -> list[Decimal]:
    """The hero's, those of the others in the pot, and then the rest.

    What is in the middle but not in this pot is a bet that the hero cannot call, and goes back.
    """
    assert hand._wagers
    hero, *others = pot.players
    now = hand._wagers.before(decision._at, hand.stacks)
    middle = now.raised(others, now.staked[hero] + decision.call)
    stacks = [middle.behind(name) for name in dict.fromkeys([*pot.players, *hand.stacks])]
    stacks[1] += sum(hand.stacks.values()) - sum(stacks) - (pot.amount - decision.call)
    return stacks
