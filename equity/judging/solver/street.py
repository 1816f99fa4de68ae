"""Which streets of a hand are solved, and the question that each puts to the solver.

Amounts are in big blinds, and short enough to be typed, so the Solver tab can ask the same.
"""

from decimal import Decimal
from enum import IntEnum
from itertools import pairwise
from math import log
from typing import Any, NamedTuple

import numpy as np

from equity.betting.moves import AGGRESSIVE, Move
from equity.histories.hand import Hand
from equity.histories.record import RIVER, STREETS
from equity.judging.case import rake_of
from equity.judging.plays import Play
from equity.ranges import Range, TwoCardRange
from equity.reads.board import Board
from equity.reads.equities import View
from equity.reads.model import Floats
from equity.solver.tree import PLAYERS

Made = list[tuple[int, float]]  # who made each bet and raise of a street, and to what

FLOP, TURN = 1, 2
LARGE_POT = 80  # big blinds: by default, a turn is solved if the hero plays for so many
ACCURACY, MOST_ITERATIONS, MOST_DECISIONS = 0.01, 400, 500

_MOST_COMBOS = {FLOP: 128, TURN: 128, RIVER: 256}  # of a range
_MOST_BETS = 4  # and raises: each real size is open at every turn, and so multiplies the tree
_LEAST_WEIGHT, _DECIMALS = 0.002, 4
_HEROS_BETS = {FLOP: (0.33, 0.75), TURN: (0.33, 0.75), RIVER: (0.33, 0.75, 1.5)}  # in pots
_USUAL_BET, _USUAL_RAISE = 0.66, "3x"
_ALIKE = 1.5  # a real size takes the place of one that is within this factor of it
_COMMITS = 0.6  # of the stack: a larger bet that nobody made is all-in


class Depth(IntEnum):
    """What is solved, beside every river."""

    LARGE_TURNS = 0
    TURNS = 1
    FLOPS = 2

    def takes(self, street: int, plays: list[Play], big_blind: Decimal) -> bool:
        """`plays` are the hero's on that street. The odds alone judge a last call or fold."""
        if street == RIVER:
            return True
        if not street or all(play.closes for play in plays):
            return False
        is_large = plays[-1].pot + plays[-1].amount >= LARGE_POT * big_blind
        return self == Depth.FLOPS or (street == TURN and (self == Depth.TURNS or is_large))


class HeadsUp(NamedTuple):
    """A street that the hero and one opponent start alone, both with chips."""

    street: int
    first: int  # the place of its first move
    moves: tuple[Move[Decimal], ...]
    seats: tuple[int, int]  # out of position, and in position
    pot: float
    stack: float


def heads_up(hand: Hand, street: int) -> HeadsUp | None:
    moves = tuple([move for move in hand.moves if move.street == street])
    if hand.table.limit in ("pot", "fixed") or len({move.seat for move in moves}) != 2:
        return None
    if sum(move.deed in AGGRESSIVE for move in moves) > _MOST_BETS:
        return None
    first = next(at for at, move in enumerate(hand.moves) if move.street == street)
    now, blind = hand.betting(first), hand.table.big_blind
    if len(now.live) != 2 or len(now.turns.due) != 2 or hand.hero not in now.live:
        return None
    oop, ip = now.turns.due
    pot, stack = (round(float(one / blind), 2) for one in (now.pot, now.effective_stack(oop)))
    is_in_turn = all(move.seat == (oop, ip)[at % 2] for at, move in enumerate(moves))
    return HeadsUp(street, first, moves, (oop, ip), pot, stack) if is_in_turn and stack else None


def question(view: View, spot: HeadsUp) -> dict[str, Any]:
    """The arguments of `solve`."""
    hand, board = view.hand, view.ranges.board(spot.street)
    oop, ip = (
        _thinned(view.ranges.weights(seat, spot.first), board, view.combo, seat == view.hero)
        for seat in spot.seats
    )
    rake, blind = rake_of(hand), float(hand.table.big_blind)
    made = [
        (move.seat, min(round(float(move.bet) / blind, 2), spot.stack))
        for move in spot.moves
        if move.deed in AGGRESSIVE
    ]
    bets = [_bets(spot, made, seat, seat == view.hero) for seat in spot.seats]
    raises = [_raises(spot, made, seat) for seat in spot.seats]
    return {
        "oop": oop,
        "ip": ip,
        "board": hand.deal.board_text(spot.street),
        "pot": spot.pot,
        "stack": spot.stack,
        "bets": _sizes_text(spot, bets, f"{_USUAL_BET:.0%}"),
        "raises": _sizes_text(spot, raises, "none"),
        "rake": rake.share,
        "rake_cap": round(rake.cap / blind, 2) if rake.share and rake.cap else None,
        "accuracy": ACCURACY,
    }


def _sizes_text(spot: HeadsUp, by_player: list[list[str]], later: str) -> str:
    street, *others = STREETS[spot.street :]
    parts = [
        f"{who} {street}: {' '.join(sizes)}" for who, sizes in zip(PLAYERS, by_player, strict=True)
    ]
    return "; ".join(parts + [f"{other}: {later}" for other in others])


def _thinned(weights: Floats, board: Board, combo: int, is_hero: bool) -> Range:
    """Fewer combos with the same spread of strength and draws, among them the hero's own.

    The likely ones all stay. Of the rest, in order of strength, one stands for each few.
    """
    most, weights = _MOST_COMBOS[len(board.cards) - 2], weights * board.unblocked
    weights = weights / (weights.max() or 1)
    falling = np.sort(weights)[::-1]
    floors = falling[::-1].cumsum()[::-1][:most] / np.arange(most, 0, -1)
    floor = max(floors.min(), _LEAST_WEIGHT)
    order = np.lexsort((board.kinds, board.levels()))
    counts = np.floor(np.minimum(weights[order] / floor, 1).cumsum() + 0.5)
    kept = np.zeros(len(weights), bool)
    kept[order] = np.diff(counts, prepend=0) > 0
    kept[combo] |= is_hero
    found = np.maximum(weights, floor) * kept
    return TwoCardRange.unchecked((found / (found.max() or 1)).round(_DECIMALS))


def _bets(spot: HeadsUp, made: Made, seat: int, is_hero: bool) -> list[str]:
    """The hero has a choice of sizes. The opponent has the one that was used, or a usual one."""
    real = [to for bettor, to in made[:1] if bettor == seat and to]
    sizes = [f"{to:.2f} chips" for to in real]
    for share in _HEROS_BETS[spot.street] if is_hero else () if real else (_USUAL_BET,):
        is_all_in = share * spot.pot > _COMMITS * spot.stack
        to = spot.stack if is_all_in else share * spot.pot
        if all(abs(log(to / one)) > log(_ALIKE) for one in real):
            sizes.append("allin" if is_all_in else f"{share:.0%}")
    return list(dict.fromkeys(sizes))


def _raises(spot: HeadsUp, made: Made, seat: int) -> list[str]:
    own = [(faced, to) for (_, faced), (raiser, to) in pairwise(made) if raiser == seat and faced]
    times = [
        f"{max(to / faced, 1.01):.4f}".removesuffix(".0000") + "x"
        for faced, to in own
        if to < spot.stack
    ]
    return (times or [_USUAL_RAISE]) + ["allin"] * (len(times) < len(own))
