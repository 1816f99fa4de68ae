"""Hands in words."""

from collections import Counter
from numbers import Integral

from evaluator import rules as tiers
from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import find_game
from evaluator.hands import evaluate
from evaluator.ranking import distinct_hands, high_rules

_WORDS = "two three four five six seven eight nine ten jack queen king ace".split()  # noqa: SIM905

_PHRASES = {
    "high_card": "high card, {high}",
    "pair": "pair of {first}",
    "two_pair": "two pair, {first} and {second}",
    "three_of_a_kind": "three of a kind, {first}",
    "straight": "straight, {high} high",
    "flush": "flush, {high} high",
    "full_house": "full house, {first} full of {second}",
    "four_of_a_kind": "four of a kind, {first}",
    "straight_flush": "straight flush, {high} high",
}


def category(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str:
    """The category of a rank or of cards, such as `two_pair`."""
    return _look_up(hand, board, game)[0]


def describe(hand: int | Cards, board: Cards = "", *, game: str = "holdem") -> str:
    """A rank or cards as a player would say them, such as `two pair, kings and sevens`."""
    kind, ranks = _look_up(hand, board, game)
    if kind.startswith("straight") and ranks[0] - ranks[-1] > 4:
        ranks = ranks[1:]  # the ace plays low
    words = [_WORDS[rank] for rank in ranks]
    if (kind, words[0]) == ("straight_flush", "ace"):
        return "royal flush"
    first, second = (word + ("es" if word == "six" else "s") for word in words[:2])
    return _PHRASES[kind].format(high=words[0], first=first, second=second)


def _look_up(hand: int | Cards, board: Cards, game: str) -> tuple[str, list[int]]:
    """The category, and the hand's card ranks with the most repeated and highest first."""
    rules = high_rules(find_game(game).rules)
    hands, strengths = distinct_hands(rules)
    if not isinstance(hand, int | Integral):
        rank = evaluate(hand, board, game=game)
    elif parse_cards(board):
        raise InputError(f"a rank takes no board, but {quote(hand)} came with {quote(board)}")
    else:
        rank = int(hand)
    if isinstance(hand, bool) or not 1 <= rank <= len(hands):
        raise InputError(f"a rank is a number from 1 to {len(hands)}, not {quote(hand)}")
    major = int(strengths[rank - 1]) >> 16
    kinds = {
        0: "pair" if major else "high_card",
        tiers.TWO_PAIR: "two_pair",
        rules.trips: "three_of_a_kind",
        rules.straight: "straight",
        rules.flush: "flush",
        rules.full_house: "full_house",
        tiers.QUADS: "four_of_a_kind",
        tiers.STRAIGHT_FLUSH: "straight_flush",
    }
    held = Counter(sorted((hands[rank - 1] // 4).tolist(), reverse=True))
    return kinds[major - major % tiers.TIER], [rank for rank, _ in held.most_common()]
