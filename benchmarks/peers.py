"""How each peer is asked for equity. Each function gets ready, then returns the call to time."""

from collections.abc import Callable
from typing import Any

from equity.bench.timing import Call
from evaluator.games import GAMES


def pokerfast(
    players: list[str], dead: str = "", target_error: float = 0.0, board: str = ""
) -> Call:
    from pokerfast.equity import equity

    return lambda: equity(
        players, board, dead, exact=not target_error, stdev=target_error, threads=1
    )


VARIANTS = {  # poker-equity's names for the games
    "holdem": "holdem",
    "shortdeck": "short_deck",
    "omaha": "omaha",
    "omaha5": "omaha_five",
    "omaha6": "omaha_six",
    "omaha-hilo": "omaha_hi_lo",
    "omaha5-hilo": "omaha_five_hi_lo",
    "courchevel": "courchevel",
    "courchevel-hilo": "courchevel_hi_lo",
    "stud": "stud",
    "stud-hilo": "stud_hi_lo",
    "razz": "razz",
    "draw": "five_card_draw",
    "deuce-seven": "deuce_seven",
    "badugi": "badugi",
}


def poker_equity(players: list[str], game: str, trials: int = 0, board: str = "") -> Call:
    from poker_equity import chunk_from_text, exact_from_text

    hands = ["*" * GAMES[game].hole_cards if text == "random" else text for text in players]

    def call() -> list[float]:
        if trials:
            result = chunk_from_text(
                VARIANTS[game], hands, board, samples=trials, seed=1, threads=1
            )
        else:
            result = exact_from_text(VARIANTS[game], hands, board)  # it counts on one thread
        return [player["equity"] for player in result["players"]]

    return call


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
