"""How each peer is asked. Each function gets ready, then returns the call to time."""

from collections.abc import Callable
from typing import Any

import evaluator

Call = Callable[[], Any]


def treys_ranks(hands: Any) -> Call:
    from treys import Evaluator

    rank, numbers = Evaluator().evaluate, evaluator.to_treys(range(52))
    rows = ([numbers[card] for card in hand] for hand in hands.tolist())
    split = [(row[:2], row[2:]) for row in rows]
    return lambda: [rank(hand, board) for hand, board in split]


def phevaluator_ranks(hands: Any) -> Call:
    from phevaluator import evaluate_cards

    rows = hands.tolist()
    return lambda: [evaluate_cards(*row) for row in rows]


def pokerfast(players: list[str], dead: str = "", target_error: float = 0.0) -> Call:
    from pokerfast.equity import equity

    return lambda: equity(players, dead=dead, exact=not target_error, stdev=target_error, threads=1)


def _xiapl() -> tuple[Callable[[str], int], Any]:
    from xiapl.card import Card
    from xiapl.simulation import SimulationOptions
    from xiapl.utils import cards_to_mask

    def mask(text: str) -> int:
        cards = [Card.from_string(text[at : at + 2]) for at in range(0, len(text), 2)]
        return int(cards_to_mask(cards))

    options = SimulationOptions.exact()
    options.threads = 1
    return mask, options


def xiapl_hands(players: list[str], board: str) -> Call:
    from xiapl.simulation import calculate_equity

    mask, options = _xiapl()
    return lambda: [
        player.equity
        for player in calculate_equity(list(map(mask, players)), mask(board), options).players
    ]


def xiapl_ranges(players: list[str], board: str) -> Call:
    from xiapl.range import Range
    from xiapl.simulation import RangeEquityMode, calculate_range_equity

    mask, options = _xiapl()

    def call() -> list[float]:
        hero, villain = (Range.all() if t == "random" else Range.from_string(t) for t in players)
        mode = RangeEquityMode.AggregateOnly
        result = calculate_range_equity(hero, villain, mask(board), options, mode)
        return [result.hero_aggregate_equity, result.villain_aggregate_equity]

    return call
