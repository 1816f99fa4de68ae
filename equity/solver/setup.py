"""The cards and the money that a solution starts from."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from equity.betting.rake import Rake
from equity.errors import InputError, quote
from equity.ranges import Range, TwoCardRange
from equity.ranges.combos import COMBOS, MASKS
from equity.ranges.given_ranges import range_on
from equity.ranges.notation.weights import MIN_WEIGHT
from equity.ranges.reading import read_board
from equity.solver.tree import PLAYERS, RIVER, STREETS, Point
from equity.text.numbers import amount, check_units, fraction
from evaluator.cards import Cards, format_cards, parse_cards, to_mask
from evaluator.games import Game, find_game

Floats: TypeAlias = NDArray[np.float64]

MAX_STACK = 10_000  # in pots
# Float32 sums that lose more than this share of their weight to blockers have too few digits left.
LEAST_UNBLOCKED = 1e-4

_HIGH, _LOW = COMBOS.T.astype(np.intp)


def unblocked(weights: Floats) -> Floats:
    """For each combo, the weight of those that share no card with it."""
    by_card = np.bincount(_HIGH, weights, 52) + np.bincount(_LOW, weights, 52)
    left: Floats = weights.sum() - by_card[_HIGH] - by_card[_LOW] + weights
    return np.where(left > 1e-12 * weights.sum(), left, 0.0)  # the rest is rounding


@dataclass(frozen=True, eq=False)
class Setup:
    game: Game
    board: list[int]
    weights: Floats  # [player, combo], without those that the board blocks
    pot: float
    stack: float
    rake: float
    rake_cap: float | None

    def raked(self, pot: float) -> float:
        return Rake(self.rake, self.rake_cap).leaves(pot)

    def after_fold(self, point: Point) -> float:
        """What the other player takes. A bet that is not called is not raked."""
        return self.raked(point.pot - point.to_call) + point.to_call

    def range(self, weights: Floats) -> Range:
        return TwoCardRange.unchecked(weights * (weights >= MIN_WEIGHT), self.game.name)


def read_setup(
    oop: Any,
    ip: Any,
    board: Cards,
    pot: object,
    stack: object,
    rake: object,
    rake_cap: object,
    game: str,
) -> tuple[Setup, list[str]]:
    """Also returns the ranges' warnings."""
    if not (played := find_game(game)).two_card:
        raise InputError(f"the solver is for Hold'em and short deck, not {played.name}", "game")
    cards = _read_board(board, played)
    ranges = [
        range_on(one, cards, played, name) for one, name in zip((oop, ip), PLAYERS, strict=True)
    ]
    weights = _dealable(np.array([hands.weights() for hands in ranges]), cards, ranges)

    check_units([("pot", pot), ("stack", stack), ("rake_cap", rake_cap)])
    middle, behind = amount("pot", pot, wary=True), amount("stack", stack, wary=True)
    if middle < 1e-9:
        raise InputError(f"pot must be more than 0, not {quote(pot)}", "pot")
    if not behind:
        raise InputError("with a stack of 0 there is no betting: calculate the equity", "stack")
    if behind > MAX_STACK * middle:
        fault = f"a stack of {quote(stack)} is over {MAX_STACK:,} times the pot, which is the limit"
        raise InputError(fault, "stack")
    try:
        share = fraction("rake", rake)
    except InputError:
        fault = f"rake is a share of the pot, such as 0.05 or 5%, not {quote(rake)}"
        raise InputError(fault, "rake") from None
    cap = None if rake_cap is None else amount("rake_cap", rake_cap, wary=True)
    warnings = [warning for hands in ranges for warning in hands.warnings]
    if cap and not share:
        raise InputError("rake_cap needs a rake, such as 5%", "rake")
    return Setup(played, cards, weights, middle, behind, share, cap), warnings


def _read_board(board: Cards, game: Game) -> list[int]:
    size = RIVER
    with suppress(InputError):  # `read_board` names any other fault
        size = len(board := parse_cards(board))
    if size not in STREETS:
        raise InputError(f"the solver needs a board of 3 to 5 cards, and has {size}", "board")
    return read_board(board, game)


def _dealable(weights: Floats, board: list[int], ranges: list[Range]) -> Floats:
    """The weights of the combos that can be dealt, with this board and against the other range."""
    weights = np.where(MASKS & to_mask(board), 0.0, weights)
    for name, row, hands in zip(PLAYERS, weights, ranges, strict=True):
        if not row.any():
            fault = f"the board {format_cards(board)} blocks every hand of {quote(str(hands))}"
            raise InputError(f"{name}: {fault}", name)
    weights *= [unblocked(np.sign(row)) > 0 for row in weights[::-1]]
    oop, ip = weights
    if oop @ unblocked(ip) <= LEAST_UNBLOCKED * oop.sum() * ip.sum():
        both = " and ".join(quote(str(hands)) for hands in ranges)
        how = "can hardly ever" if oop.any() else "cannot"
        raise InputError(f"{both} {how} be dealt together: their hands share cards", "ip")
    return weights
