"""Poker by the rule book: slow, obvious, and sharing no code with the product.

A card is text such as "Ah". A player is a dict from hands such as "AhKh" to weights.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

VALUES = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}

# Categories, worst first.
_PAIRS = ("high_card", "pair", "two_pair")
_BEST = ("four_of_a_kind", "straight_flush")
_USUAL = (*_PAIRS, "three_of_a_kind", "straight", "flush", "full_house", *_BEST)
_SHORT = (*_PAIRS, "three_of_a_kind", "straight", "full_house", "flush", *_BEST)
_SHORT_TRIPS = (*_PAIRS, "straight", "three_of_a_kind", "full_house", "flush", *_BEST)

_SHAPES = {
    (2, 1, 1, 1): "pair",
    (2, 2, 1): "two_pair",
    (3, 1, 1): "three_of_a_kind",
    (3, 2): "full_house",
    (4, 1): "four_of_a_kind",
}


class Game(NamedTuple):
    hole_cards: int
    lowest: int = 2
    order: tuple = _USUAL
    low: bool = False


GAMES = {
    "holdem": Game(2),
    "shortdeck": Game(2, lowest=6, order=_SHORT),
    "shortdeck-trips": Game(2, lowest=6, order=_SHORT_TRIPS),
    "omaha": Game(4),
    "omaha5": Game(5),
    "omaha6": Game(6),
    "omaha-hilo": Game(4, low=True),
    "omaha5-hilo": Game(5, low=True),
}


class Answer(NamedTuple):
    deals: int
    win: list
    tie: list
    equity: list
    high: list  # the part of the equity won with the high hand
    low: list


def deck(game="holdem"):
    return [rank + suit for rank in VALUES if VALUES[rank] >= GAMES[game].lowest for suit in "cdhs"]


def split(text):
    return [text[at : at + 2] for at in range(0, len(text), 2)]


def fives(hole, board, game):
    """Every five cards that a player may show."""
    if GAMES[game].hole_cards == 2:
        return combinations([*hole, *board], 5)
    return (two + three for two in combinations(hole, 2) for three in combinations(board, 3))


@cache
def _strength(ranks, suited, game):
    held = Counter(sorted((VALUES[rank] for rank in ranks), reverse=True))
    values, shape = zip(*held.most_common(), strict=True)
    lowest = GAMES[game].lowest
    if values == (14, lowest + 3, lowest + 2, lowest + 1, lowest):
        values = (*values[1:], lowest - 1)  # the ace plays low
    if shape in _SHAPES:
        name = _SHAPES[shape]
    elif values[0] - values[4] == 4:
        name = "straight_flush" if suited else "straight"
    else:
        name = "flush" if suited else "high_card"
    return GAMES[game].order.index(name), values


@cache
def _ranks(cards, suits="cdhs"):
    return "".join(sorted(card[0] for card in split(cards) if card[1] in suits))


@cache
def _best(hole, board, suited, game):
    """The best hand of these ranks, or () if they are too few."""
    made = (_strength("".join(five), suited, game) for five in fives(hole, board, game))
    return max(made, default=())


def high(hole, board=(), game="holdem"):
    """The strength of the best hand, by its ranks alone or in any one suit: greater is better."""
    hole, board = "".join(hole), "".join(board)
    best = _best(_ranks(hole), _ranks(board), False, game)
    for suit in "cdhs":
        if (hole + board).count(suit) >= 5:
            best = max(best, _best(_ranks(hole, suit), _ranks(board, suit), True, game))
    return best


def category(hole, board=(), game="holdem"):
    return GAMES[game].order[high(hole, board, game)[0]]


@cache
def _low(ranks):
    values = sorted({1 if rank == "A" else VALUES[rank] for rank in ranks}, reverse=True)
    return tuple(values) if len(values) == 5 and values[0] <= 8 else None


@cache
def _best_low(hole, board, game):
    return min(filter(None, map(_low, fives(hole, board, game))), default=None)


def low(hole, board, game):
    """The best eight-or-better low, highest card first: less is better. None if there is none."""
    small = ("".join(sorted({c[0] for c in cards} & set("A2345678"))) for cards in (hole, board))
    return _best_low(*small, game)


def divide(scores, best):
    return [Fraction(score == best, scores.count(best)) for score in scores]


def showdown(holes, board, game="holdem"):
    """Each player's shares of the pot: one won with the high hand, and one with the low."""
    highs = [high(hole, board, game) for hole in holes]
    shares = divide(highs, max(highs))
    lows = [low(hole, board, game) for hole in holes] if GAMES[game].low else []
    if not any(lows):
        return [(share, 0) for share in shares]
    low_shares = divide(lows, min(filter(None, lows)))
    return [(a / 2, b / 2) for a, b in zip(shares, low_shares, strict=True)]


def calculate(players, board="", dead="", game="holdem"):
    """Play out every deal, in exact fractions. None if there is no deal."""
    deals, outcomes = 0, Counter()
    for hands in product(*players):
        seen = split("".join(hands) + board + dead)
        if len(set(seen)) < len(seen):
            continue
        weight = prod(Fraction(player[hand]) for player, hand in zip(players, hands, strict=True))
        holes = [split(hand) for hand in hands]
        left = [card for card in deck(game) if card not in seen]
        runouts = combinations(left, 5 - len(split(board)))
        found = Counter(tuple(showdown(holes, [*split(board), *more], game)) for more in runouts)
        outcomes.update({shares: weight * count for shares, count in found.items()})
        deals += found.total()

    def mean(of):
        return [
            float(
                sum(of(*shares[seat]) * outcomes[shares] for shares in outcomes) / outcomes.total()
            )
            for seat in range(len(players))
        ]

    if not deals:
        return None
    return Answer(
        deals,
        win=mean(lambda high, low: high + low == 1),
        tie=mean(lambda high, low: 0 < high + low < 1),
        equity=mean(lambda high, low: high + low),
        high=mean(lambda high, low: high),
        low=mean(lambda high, low: low),
    )
