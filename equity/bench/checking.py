"""Whether an evaluator's answers order hands as our ranks do."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal, TypeAlias

import evaluator
from equity.bench.answers import cause, given
from equity.bench.entrant import Entrant
from equity.bench.hands import Hands
from equity.errors import InputError, quote

Fault: TypeAlias = Literal["wrong_order", "merged_tie", "split_tie"]

_PLAINEST_FIRST: tuple[Fault, ...] = ("wrong_order", "merged_tie", "split_tie")


@dataclass(frozen=True)
class ShownHand:
    cards: str
    description: str
    given: str
    returned: str


@dataclass(frozen=True)
class CounterExample:
    fault: Fault
    hands: list[ShownHand]  # the first beats the second, or in a split tie equals it


@dataclass(frozen=True)
class Check:
    name: str
    library: str
    hands: int
    ranks: int  # how many different ones those hands have
    better: Literal["lower", "higher"]
    counter_example: CounterExample | None


def check(entrant: Entrant, hands: Hands, answers: list[Any]) -> Check:
    """Raises InputError for answers that cannot be compared."""
    ranks: list[int] = evaluator.evaluate_many(hands).tolist()

    def shown(at: int) -> ShownHand:
        cards, words = evaluator.format_cards(hands[at]), evaluator.describe(ranks[at])
        return ShownHand(cards, words, given(entrant, hands[at]), quote(answers[at], 100))

    def compare(first: int, second: int) -> int:
        """-1, 0 or 1, as the first hand's answer is the lower, the same or the higher."""
        try:
            return bool(answers[second] < answers[first]) - bool(answers[first] < answers[second])
        except Exception as fault:
            both = (f"{hand.returned} for {hand.cards}" for hand in map(shown, (first, second)))
            raise InputError(
                f"{entrant.name} returned {' and '.join(both)}, "
                f"which cannot be compared: {cause(fault)}"
            ) from None

    # The hands come shuffled, so neighbours vote on what the better hand's answer is like.
    votes = sum(
        compare(at - 1, at) * ((ranks[at - 1] < ranks[at]) - (ranks[at - 1] > ranks[at]))
        for at in range(1, min(len(ranks), 2000))
    )
    winning = 1 if votes > 0 else -1
    faults: dict[Fault, tuple[int, int]] = {}
    for pair in _telling_pairs(ranks):
        found = compare(*pair)
        if ranks[pair[0]] == ranks[pair[1]]:
            if found:
                faults.setdefault("split_tie", pair)
        elif found != winning:
            faults.setdefault("wrong_order" if found else "merged_tie", pair)
    fault = min(faults, key=_PLAINEST_FIRST.index, default=None)
    return Check(
        entrant.name,
        entrant.library,
        hands=len(hands),
        ranks=len(set(ranks)),
        better="higher" if votes > 0 else "lower",
        counter_example=CounterExample(fault, list(map(shown, faults[fault]))) if fault else None,
    )


def _telling_pairs(ranks: list[int]) -> Iterator[tuple[int, int]]:
    """Pairs of hands, the worse never first. If these are ordered rightly then all pairs are.

    Each hand meets one hand of its own rank, and one of the next rank each way.
    """
    one_hand = {rank: at for at, rank in enumerate(ranks)}
    ladder = sorted(one_hand)
    next_worse = dict(pairwise(ladder))
    next_better = {worse: better for better, worse in next_worse.items()}
    for at, rank in enumerate(ranks):
        yield one_hand[rank], at
        if rank in next_better:
            yield one_hand[next_better[rank]], at
        if rank in next_worse:
            yield at, one_hand[next_worse[rank]]
