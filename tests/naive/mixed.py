"""Stud, draw, Courchevel and two boards by the rule book, in the terms of `naive`."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from math import prod
from typing import NamedTuple

from tests import naive

SIZES = {"stud": 7, "stud-hilo": 7, "razz": 7, "draw": 5, "deuce-seven": 5, "badugi": 4}
COURCHEVEL = {"courchevel": "omaha5", "courchevel-hilo": "omaha5-hilo"}

_ACE_LOW = naive.VALUES | {"A": 1}


class Answer(NamedTuple):
    deals: int
    win: list
    tie: list
    equity: list
    low: list
    boards: list  # for each player, the equity on each board


def _by_count(values):
    """The ranks from the most held, and how many of each."""
    return zip(*Counter(sorted(values, reverse=True)).most_common(), strict=True)


@cache
def _razz(ranks):
    values, shape = _by_count(_ACE_LOW[rank] for rank in ranks)
    return shape, values  # (1, 1, 1, 1, 1) < (2, 1, 1, 1) < (2, 2, 1) < (3, 1, 1) and so on


def _deuce_seven(cards):
    if sorted(card[0] for card in cards) == sorted("A5432"):
        flush = len({card[1] for card in cards}) == 1
        return naive.GAMES["holdem"].order.index("flush" if flush else "high_card"), (
            14,
            5,
            4,
            3,
            2,
        )
    return naive.high(cards)


def _badugi(cards):
    return min(
        (-size, sorted((_ACE_LOW[card[0]] for card in hand), reverse=True))
        for size in (1, 2, 3, 4)
        for hand in combinations(cards, size)
        if len({card[0] for card in hand}) == len({card[1] for card in hand}) == size
    )


def lowball(cards, game):
    """Less is better."""
    if game == "razz":
        return min(_razz("".join(five)) for five in combinations(sorted(c[0] for c in cards), 5))
    return _deuce_seven(cards) if game == "deuce-seven" else _badugi(cards)


def stud_low(cards):
    """Eight or better, highest card first. None if there is none."""
    return naive.low(cards, [], "holdem")


@cache
def _scores(cards, game):
    if game in ("razz", "deuce-seven", "badugi"):
        return lowball(cards, game), None
    return naive.high(cards), stud_low(cards) if game == "stud-hilo" else None


def _own_showdown(hands, game):
    scores, lows = zip(*(_scores(tuple(sorted(hand)), game) for hand in hands), strict=True)
    best = min(scores) if game in ("razz", "deuce-seven", "badugi") else max(scores)
    shares = naive.divide(scores, best)
    if not any(lows):
        return [(share, 0) for share in shares]
    low_shares = naive.divide(lows, min(filter(None, lows)))
    return [(a / 2, b / 2) for a, b in zip(shares, low_shares, strict=True)]


def _deal(left, sizes):
    """Every way to deal so many cards to each in turn."""
    if not sizes:
        yield ()
        return
    for cards in combinations(left, sizes[0]):
        for rest in _deal([card for card in left if card not in cards], sizes[1:]):
            yield cards, *rest


def _showdowns(holes, board, left, game):
    """For each deal, the shares of each board's showdown."""
    if game in SIZES:
        sizes = [SIZES[game] - len(hole) for hole in holes]
        community = int(bool(board) or sum(sizes) > len(left))
        for shared, *own in _deal(left, [community - bool(board), *(n - community for n in sizes)]):
            hands = [
                [*h, *d, *shared, *naive.split(board)] for h, d in zip(holes, own, strict=True)
            ]
            yield (tuple(_own_showdown(hands, game)),)
        return
    boards = [naive.split(text) for text in board.split("/")]

    @cache
    def play(number, runout):
        return tuple(naive.showdown(holes, [*boards[number], *runout], COURCHEVEL.get(game, game)))

    for runouts in _deal(left, [5 - len(cards) for cards in boards]):
        yield tuple(play(*one) for one in enumerate(runouts))


def calculate(players, board="", dead="", game="stud"):
    """Play out every deal, in exact fractions. None if there is no deal."""
    deals, outcomes = 0, Counter()
    deck = naive.deck(game if game in naive.GAMES else "holdem")
    for hands in product(*players):
        seen = naive.split("".join(hands) + board.replace("/", "") + dead)
        if len(set(seen)) == len(seen):
            weight = prod(Fraction(one[hand]) for one, hand in zip(players, hands, strict=True))
            left = [card for card in deck if card not in seen]
            found = Counter(_showdowns(list(map(naive.split, hands)), board, left, game))
            outcomes.update({shares: weight * count for shares, count in found.items()})
            deals += found.total()
    if not deals:
        return None

    def mean(of):
        """`of` gets a player's high and low shares of each board."""
        return [
            float(
                sum(of([one[seat] for one in boards]) * outcomes[boards] for boards in outcomes)
                / outcomes.total()
            )
            for seat in range(len(players))
        ]

    def whole(boards):
        return sum(map(sum, boards)) / len(boards)

    each = [mean(lambda boards, at=at: sum(boards[at])) for at in range(1 + board.count("/"))]
    return Answer(
        deals,
        win=mean(lambda boards: whole(boards) == 1),
        tie=mean(lambda boards: 0 < whole(boards) < 1),
        equity=mean(whole),
        low=mean(lambda boards: sum(low for _, low in boards) / len(boards)),
        boards=[list(pair) for pair in zip(*each, strict=True)],
    )
