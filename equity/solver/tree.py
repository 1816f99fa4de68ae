"""The betting tree of two players with equal stacks. Cards are no part of it.

Player 0 is out of position, and acts first on every street. A *street* is the number of cards on
the board.
"""

from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from equity.betting.moves import AGGRESSIVE, Deed, Value
from equity.errors import InputError
from evaluator.games import FLOP_TURN_RIVER

PLAYERS = "oop", "ip"
STREETS = {size: name for name, size in FLOP_TURN_RIVER}
RIVER = max(STREETS)
MAX_DECISIONS = 100_000
MAX_ACTIONS_IN_A_ROW = 200

_ROUNDING = 1e-5  # amounts that differ by less than this share are equal, and may print alike


def chips_text(amount: float) -> str:
    """Six digits, or every whole chip."""
    return f"{amount:.0f}" if amount >= 1e5 else f"{Decimal(f'{amount:.6g}'):f}"


class Point(NamedTuple):
    """The money when a player is to act."""

    street: int
    player: int
    pot: float  # with the bets on this street
    bet: float  # the player's own on this street
    faced: float  # the opponent's
    stack: float  # what each had behind when the street began
    bets: int = 0  # and raises, so far on this street

    @property
    def to_call(self) -> float:
        return self.faced - self.bet

    def legal(self, to: float) -> float:
        """The nearest amount that one may bet or raise to. No blind sets a least bet."""
        to = max(to, self.faced + self.to_call)
        return self.stack if to > self.stack * (1 - _ROUNDING) else to


class Branch(Value, frozen=True):
    deed: Deed
    to: float  # the player's bet on this street, after it
    after: "Decision | None"  # None once the betting is over

    def __str__(self) -> str:
        return f"{self.deed} {chips_text(self.to)}" if self.deed in AGGRESSIVE else self.deed


class Decision(Value, frozen=True, eq=False):
    point: Point
    rows: tuple[int, int]  # `Tree.rows` of its street and player, before it was added
    branches: tuple[Branch, ...]  # any fold, then the check or call, then the sizes from the least

    @property
    def closing(self) -> int | None:
        """The action that ends the street without a fold. The first check does not."""
        return 1 if self.point.faced else 0 if self.point.player else None

    @property
    def all_in(self) -> int | None:
        """The action that puts in the whole stack."""
        return len(self.branches) - 1 if self.branches[-1].to == self.point.stack else None

    @property
    def sizes(self) -> list[float]:
        return [branch.to for branch in self.branches if branch.deed in AGGRESSIVE]

    def below(self) -> Iterator["Decision"]:
        """It and all that follow, each before those that it leads to."""
        waiting = [self]
        while waiting:
            yield (decision := waiting.pop())
            waiting += [branch.after for branch in decision.branches[::-1] if branch.after]


Amounts: TypeAlias = Callable[[Point], Iterable[float]]


class Tree:
    def __init__(self, street: int, pot: float, stack: float, amounts: Amounts) -> None:
        """`amounts` says what a player may bet or raise to, in the order of `Decision.below`."""
        # By street and player: how many actions there are, and how many but each decision's first.
        self.rows = [[(0, 0), (0, 0)] for _ in range(RIVER + 1)]
        self.decisions = 0
        self.root = self._grow(Point(street, 0, pot, 0.0, 0.0, stack), amounts, 0)

    def _grow(self, point: Point, amounts: Amounts, depth: int) -> Decision:
        self.decisions += 1
        if self.decisions > MAX_DECISIONS or depth > MAX_ACTIONS_IN_A_ROW:
            raise _too_large(depth)
        street, player, pot, bet, faced, stack, bets = point
        sizes: list[float] = []
        for to in sorted(map(point.legal, amounts(point))):
            if to > (sizes[-1] if sizes else faced) * (1 + _ROUNDING):
                sizes.append(to)
        rows, others = self.rows[street][player], len(sizes) + bool(faced)
        self.rows[street][player] = rows[0] + others + 1, rows[1] + others

        if not faced and not player:
            after = self._grow(point._replace(player=1), amounts, depth + 1)
        elif street < RIVER and faced < stack:
            dealt = Point(street + 1, 0, pot + faced - bet, 0.0, 0.0, stack - faced)
            after = self._grow(dealt, amounts, depth + 1)
        else:
            after = None
        branches = [Branch("fold", bet, None)] if faced else []
        branches.append(Branch("call" if faced else "check", faced, after))
        for to in sizes:
            answer = Point(street, 1 - player, pot + to - bet, faced, to, stack, bets + 1)
            after = self._grow(answer, amounts, depth + 1)
            branches.append(Branch("raise" if faced else "bet", to, after))
        return Decision(point, rows, tuple(branches))


def _too_large(depth: int) -> InputError:
    if depth > MAX_ACTIONS_IN_A_ROW:
        fault = f"a line of over {MAX_ACTIONS_IN_A_ROW} actions: make the raises larger"
        return InputError(f"these sizes give {fault}", "raises")
    fault = f"over {MAX_DECISIONS:,} decisions: drop some, above all small bets and small raises"
    return InputError(f"these sizes give a tree of {fault}", "bets")
