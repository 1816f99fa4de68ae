"""Our calls, and each peer's fastest public call. No peer has one for many hands."""

from collections.abc import Callable
from functools import cache
from importlib import metadata

import evaluator
from equity.bench.entrant import Columns, Entrant, cards_from, compiled_loop, on_array
from equity.bench.hands import Hands
from equity.version import __version__
from evaluator.cards import NAMES

OURS = "evaluator"


@cache
def ours() -> list[Entrant]:
    def lists(hands: Hands) -> Columns:
        return [hands.tolist()]

    def texts(hands: Hands) -> Columns:
        return [list(map("".join, cards_from(NAMES, hands)))]

    evaluate, like_treys = evaluator.evaluate, evaluator.Evaluator().evaluate
    return [
        Entrant(OURS, "evaluator.evaluate", evaluate, lists, ("single",)),
        Entrant(OURS, "evaluator.evaluate on text", evaluate, texts, ("single",)),
        Entrant(OURS, "evaluator.Evaluator.evaluate", like_treys, _hand_and_board, ("single",)),
        on_array(OURS, "evaluator.evaluate in @njit", compiled_loop(evaluate, 1)),
        on_array(OURS, "evaluator.evaluate_many", evaluator.evaluate_many),
    ]


def _hand_and_board(hands: Hands) -> Columns:
    deck = evaluator.to_treys(range(52))
    return cards_from(deck, hands[:, :2]), cards_from(deck, hands[:, 2:])


def _treys() -> Entrant:
    from treys import Evaluator

    return Entrant("treys", "treys.Evaluator.evaluate", Evaluator().evaluate, _hand_and_board)


def _eval7() -> Entrant:
    from eval7 import Card, evaluate

    deck = [Card(name) for name in NAMES]
    return Entrant("eval7", "eval7.evaluate", evaluate, lambda hands: [cards_from(deck, hands)])


def _phevaluator() -> Entrant:
    from phevaluator import evaluate_7cards

    def seven_numbers(hands: Hands) -> Columns:
        return [column.tolist() for column in hands.T]

    return Entrant("phevaluator", "phevaluator.evaluate_7cards", evaluate_7cards, seven_numbers)


def _pkrbot() -> Entrant:
    from pkrbot import evaluate_raw  # faster than its `evaluate` on `Card` objects

    def ranks_suits_and_size(hands: Hands) -> Columns:
        return list(map(bytes, hands // 4)), list(map(bytes, hands % 4)), [7] * len(hands)

    return Entrant("pkrbot", "pkrbot.evaluate_raw", evaluate_raw, ranks_suits_and_size)


PEERS: dict[str, Callable[[], Entrant]] = {
    "treys": _treys,
    "eval7": _eval7,
    "phevaluator": _phevaluator,
    "pkrbot": _pkrbot,
}


def version(library: str) -> str | None:
    try:
        return __version__ if library == OURS else metadata.version(library)
    except metadata.PackageNotFoundError:
        return None
