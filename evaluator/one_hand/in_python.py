"""Rank one hand from Python."""

import struct
from functools import partial
from itertools import combinations

from evaluator.cards import Cards, parse_cards
from evaluator.errors import InputError, quote
from evaluator.games import Game, check_in_deck, find_game, game_with_low, wrong_board, wrong_size
from evaluator.one_hand.keys import Ranker, card_rankers
from evaluator.one_hand.tables import LOW_BITS, LOWS, RANK_KEYS, badugi_ranks, five_card_ranks
from evaluator.rules import HOLDEM, NO_LOW, BadugiRules, order_of

# The short cuts of `keys`, by the game's name and the cards' type. A game joins on its first use.
_rankers: dict[str, dict[type, Ranker]] = {}


def evaluate(cards: Cards, board: Cards = "", *, game: str = "holdem") -> int:
    """The rank of the best five cards: 1 is a royal flush, 7462 the worst hand of a full deck.

    Give 5 to 7 cards in all or, in Omaha, the hole cards and a board of 3 to 5. A draw game takes
    a whole hand. In lowball 1 is the best low. A function that Numba compiles can call it too, on
    card numbers.
    """
    try:
        rank = _rankers[game][type(cards)](cards, board)
    except (KeyError, TypeError, UnicodeError, struct.error):
        rank = 0
    return rank or _check_and_rank(cards, board, game)


def evaluate_low(cards: Cards, board: Cards = "", *, game: str = "omaha-hilo") -> int:
    """The rank of the best low: 1 is 5-4-3-2-A, 56 is 8-7-6-5-4, and `NO_LOW` is none."""
    held, shown = (
        {LOW_BITS[card] for card in part} for part in _read_hand(cards, board, game_with_low(game))
    )
    if not shown:
        return LOWS.get(sum(sorted(held)[:5]), NO_LOW)
    twos, threes = combinations(held, 2), [a | b | c for a, b, c in combinations(shown, 3)]
    return min([LOWS.get(a | b | three, NO_LOW) for a, b in twos for three in threes] or [NO_LOW])


def _check_and_rank(cards: Cards, board: Cards, name: str) -> int:
    game = find_game(name)
    hole, shared = _read_hand(cards, board, game)
    if isinstance(game.rules, BadugiRules):
        return _rank_badugi(hole)
    if game.has_board and not game.two_card:
        return rank_omaha(hole, shared)
    rankers = card_rankers(order_of(game.rules), game.hand_sizes[-1])
    if not game.has_board:
        rankers = {kind: partial(_without_board, ranker) for kind, ranker in rankers.items()}
    _rankers[name] = rankers
    return rankers[list](hole, shared or "")


def _without_board(rank: Ranker, cards: Cards, board: Cards) -> int:
    return rank(cards, board) if type(board) is str and not board else 0


def _read_hand(cards: Cards, board: Cards, game: Game) -> tuple[list[int], list[int]]:
    if getattr(cards, "ndim", 1) == 2:
        raise InputError("this takes one hand: give an array of several to evaluate_many")
    hole, shared = parse_cards(cards), parse_cards(board)
    hand = hole + shared
    if len(set(hand)) < len(hand):
        parse_cards(hand)  # this raises, and names the repeated card
    check_in_deck(hand, game)
    if shared and not game.has_board:
        raise wrong_board(board, len(shared), game)
    if game.two_card or not game.has_board:
        if len(hand) not in (sizes := game.hand_sizes):
            wanted = " to ".join(map(str, sorted({sizes[0], sizes[-1]})))
            raise InputError(f"a hand has {wanted} cards, not {len(hand)}: {quote(cards)}")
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


def _rank_badugi(cards: list[int]) -> int:
    playable = [(0, 0)]  # each set of cards that differ, as its ranks and its suits
    for card in cards:
        rank, suit = 1 << (card >> 2), 1 << (card & 3)
        playable += [(r | rank, s | suit) for r, s in playable if not (r & rank or s & suit)]
    ranks = badugi_ranks()
    return min([ranks[played] for played, _ in playable])
