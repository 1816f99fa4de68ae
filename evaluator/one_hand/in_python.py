"""Rank one hand from Python."""

import struct
from itertools import combinations

from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import Game, check_in_deck, find_game, game_with_low, wrong_size
from evaluator.one_hand.keys import Ranker, card_rankers
from evaluator.one_hand.tables import RANK_KEYS, five_card_ranks
from evaluator.rules import HOLDEM, NO_LOW, high_rules

# A low has a bit for each of its ranks, with the ace as bit 0.
_LOWS = {low: rank for rank, low in enumerate((m for m in range(256) if m.bit_count() == 5), 1)}

_rankers: dict[str, dict[type, Ranker]] = {}  # of each two-card game that has been asked for


def evaluate(cards: Cards, board: Cards = "", *, game: str = "holdem") -> int:
    """The rank of the best five cards: 1 is a royal flush, 7462 the worst hand of a full deck.

    Give 5 to 7 cards in all or, in Omaha, the hole cards and a board of 3 to 5. A function that
    Numba compiles can call it too, on card numbers.
    """
    try:
        rank = _rankers[game][type(cards)](cards, board)
    except (KeyError, TypeError, UnicodeError, struct.error):
        rank = 0
    return rank or _check_and_rank(cards, board, game)


def evaluate_low(cards: Cards, board: Cards, *, game: str = "omaha-hilo") -> int:
    """The rank of the best low: 1 is 5-4-3-2-A, 56 is 8-7-6-5-4, and `NO_LOW` is none."""
    held, shown = (
        {1 << ((card >> 2) + 1) % 13 for card in part}
        for part in _read_hand(cards, board, game_with_low(game))
    )
    twos, threes = combinations(held, 2), [a | b | c for a, b, c in combinations(shown, 3)]
    return min([_LOWS.get(a | b | three, NO_LOW) for a, b in twos for three in threes] or [NO_LOW])


def _check_and_rank(cards: Cards, board: Cards, name: str) -> int:
    game = find_game(name)
    hole, shared = _read_hand(cards, board, game)
    if not game.two_card:
        return rank_omaha(hole, shared)
    _rankers[name] = card_rankers(high_rules(game.rules))
    return _rankers[name][list](hole, shared)


def _read_hand(cards: Cards, board: Cards, game: Game) -> tuple[list[int], list[int]]:
    hole, shared = parse_cards(cards), parse_cards(board)
    hand = hole + shared
    if len(set(hand)) < len(hand):
        parse_cards(hand)  # which names the card
    check_in_deck(hand, game)
    if game.two_card:
        if not 5 <= len(hand) <= 7:
            raise InputError(f"a hand has 5 to 7 cards, not {len(hand)}: {quote(cards)}")
    elif not 3 <= len(shared) <= 5:
        raise InputError(
            f"{game.name} needs the hole cards and, apart from them, a board of 3 to 5 cards, "
            f"not {len(shared)}: {quote(board)}"
        )
    elif len(hole) != game.hole_cards:
        raise wrong_size(cards, len(hole), game)
    return hole, shared


def rank_omaha(hole: list[int], board: list[int]) -> int:
    """The best of each two hole cards with each three of the board. The cards are trusted."""
    plain, flushes = five_card_ranks(HOLDEM)
    best = _best(plain, [RANK_KEYS[c >> 2] for c in hole], [RANK_KEYS[c >> 2] for c in board])
    suit = sorted([card & 3 for card in board])[len(board) // 2]  # any suit of three is the median
    held, shown = ([1 << (c >> 2) for c in part if c & 3 == suit] for part in (hole, board))
    return min(best, _best(flushes, held, shown)) if len(held) > 1 and len(shown) > 2 else best


def _best(ranks: dict[int, int], held: list[int], shown: list[int]) -> int:
    threes = [a + b + c for a, b, c in combinations(shown, 3)]
    return min([ranks[two + three] for two in map(sum, combinations(held, 2)) for three in threes])
