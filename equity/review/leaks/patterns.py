"""The patterns that a mistake can belong to. Each play is a chance for those of its spot."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from equity.histories.hand import Hand
from equity.judging.plays import Play

# Folding, calling or raising too much; a bet or raise that was missed; the wrong size.
Fault: TypeAlias = Literal["fold", "call", "raise", "value", "bluff", "size"]

_LATE, _BLINDS = ("CO", "BTN", "SB"), ("SB", "BB")


class Pattern(NamedTuple):
    name: str
    advice: str


Spot: TypeAlias = dict[Fault, Pattern]

_FREE_FOLD = Pattern("folds when a check is free", "Check, and fold only to a bet.")
_OTHER = Pattern("makes other mistakes", "Look at these hands one by one.")
_THREE_BETS = Pattern("three-bets too wide", "Re-raise strong hands and the best suited ones only.")
_SHORT: Spot = {
    "fold": Pattern("misses short-stack shoves", "Shove more hands when you are short."),
    "raise": Pattern(
        "shoves a short stack too wide", "Fold more of your weak hands when you are short."
    ),
}
_LOOSE = Pattern("plays too many hands behind limpers", "Fold weak hands, however cheap.")
_LIMPED: Spot = {
    "fold": Pattern("folds good hands behind limpers", "Raise the limpers with more hands."),
    "call": _LOOSE,
    "raise": _LOOSE,
    "value": Pattern("lets limpers in cheaply", "Raise the limpers with your strong hands."),
}
_BLINDS_DEFENCE: Spot = {
    "fold": Pattern("gives up the blinds too easily", "Defend more hands: the price is good."),
    "call": Pattern(
        "defends the blinds too wide", "Fold weak hands to a raise, even in the blinds."
    ),
    "raise": _THREE_BETS,
}


def _first_in(seats: str) -> Spot:
    return {
        "fold": Pattern(
            f"opens too tight from {seats} seats",
            "Raise every hand that the chart does when you are first in.",
        ),
        "call": Pattern(f"limps from {seats} seats", "When you are first in, raise or fold."),
        "raise": Pattern(
            f"opens too wide from {seats} seats", "Fold the hands that are not in the chart."
        ),
    }


def _against(bets: str, raising: Pattern) -> Spot:
    return {
        "fold": Pattern(f"folds too much to {bets}", "Play on with more of your good hands."),
        "call": Pattern(f"calls {bets} too wide", "Fold the hands that a strong range dominates."),
        "raise": raising,
    }


_FOUR_BETS = Pattern("four-bets and shoves too wide", "Put in more only with the best hands.")
_EARLY_IN, _LATE_IN = _first_in("early"), _first_in("late")
_RAISED = (
    _against("raises", _THREE_BETS),
    _against("three-bets", _FOUR_BETS),
    _against("four-bets", _FOUR_BETS),
)
_ALL_IN = _against("all-ins before the flop", _FOUR_BETS)


@cache
def _after_the_flop(street: str, faces_bet: bool) -> Spot:
    size = Pattern(
        f"picks the wrong size on the {street}",
        "Bet more when worse hands call, and less when they do not.",
    )
    if not faces_bet:
        return {
            "fold": _FREE_FOLD,
            "value": Pattern(
                f"misses {street} value", "Bet when you beat most of the hands that call."
            ),
            "bluff": Pattern(
                f"misses {street} bluffs", "Bet some hands that can hardly win a showdown."
            ),
            "raise": Pattern(
                f"bets the {street} too often", "Check when worse hands fold and better ones call."
            ),
            "size": size,
        }
    passive = Pattern(
        f"misses raises on the {street}", "Raise when you beat most of the hands that go on."
    )
    return {
        "fold": Pattern(
            f"folds too much on the {street}", "Call when the price is good for your hand."
        ),
        "call": Pattern(
            f"calls too wide on the {street}", "Fold when you beat too little of what bets."
        ),
        "raise": Pattern(
            f"raises too often on the {street}", "Call or fold when only better hands go on."
        ),
        "value": passive,
        "bluff": passive,
        "size": size,
    }


def spot_of(hand: Hand, play: Play) -> Spot:
    if play.street != "preflop":
        return _after_the_flop(play.street, bool(play.price))
    if play.basis == "pushfold":
        return _SHORT
    deeds = [move.deed for move in hand.moves[: play.at]]
    position = hand.positions[hand.moves[play.at].seat]
    if not (raises := deeds.count("raise")):
        return _LIMPED if "call" in deeds else _LATE_IN if position in _LATE else _EARLY_IN
    if play.price and play.price.for_stacks:
        return _ALL_IN
    return _BLINDS_DEFENCE if raises == 1 and position in _BLINDS else _RAISED[min(raises, 3) - 1]


def pattern_of(spot: Spot, mistake: Play) -> Pattern:
    action, better = mistake.action, mistake.better
    if action == "fold":
        return spot["fold"] if mistake.price else _FREE_FOLD
    if action == "call" and (better == "fold" or "value" not in spot):
        return spot.get("call", _OTHER)
    if action in ("check", "call"):
        return spot.get("value" if mistake.judgement.is_for_value else "bluff", _OTHER)
    return spot.get("size" if action == better else "raise", _OTHER)
