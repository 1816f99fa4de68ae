"""From sizes to a tree: the user's own, or the richest default that is quick to solve."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from equity.errors import InputError
from equity.solver.notation.scopes import Sizes, read_sizes
from equity.solver.notation.sizes import Size
from equity.solver.runouts import Runouts
from equity.solver.setup import Setup
from equity.solver.tree import STREETS, Point, Tree

DEFAULT_RAISES = "3x"
# From the richest: the bets, and how many raises a street may have short of all-in.
_DEFAULTS = (
    ("flop 33% 75% turn 33% 75% river 33% 75% 150%", 3),
    ("flop 33% 75% turn 33% 75% river 33% 75% 150%", 1),
    ("flop 33% 75% turn 66% river 33% 100%", 1),
    ("flop 33% turn 66% river 75%", 1),
)
_MOST_REGRETS = {3: 100e6, 4: 15e6, 5: 15e6}  # of a default tree, by its first street
_COMMITTED = 2 / 3  # of the stack


@dataclass(frozen=True)
class Plan:
    bets: Sizes
    raises: Sizes
    most_raises: int | None = None  # with this, the tree is tidied

    def amounts(self, point: Point) -> Iterator[float]:
        for size in (self.raises if point.faced else self.bets)[point.street, point.player]:
            to = size.to(point)
            if self.most_raises is not None and to >= _COMMITTED * point.stack:
                yield point.stack
            elif self.most_raises is None or point.bets <= self.most_raises:
                yield to

    def tree(self, setup: Setup) -> Tree:
        return Tree(len(setup.board), setup.pot, setup.stack, self.amounts)

    def smaller(self) -> Iterator[tuple[str, "Plan"]]:
        """Ways to shrink the tree, each in words."""
        for street, name in STREETS.items():
            last = {key: sizes[-1:] for key, sizes in self.bets.items() if key[0] == street}
            yield f"only the last bet size on the {name}", replace(self, bets=self.bets | last)
        for words, sizes in ("allin as the only raise", (Size(0, "allin"),)), ("no raises", ()):
            yield words, replace(self, raises=dict.fromkeys(self.raises, sizes))


def choose_plan(
    setup: Setup, runouts: Runouts, bets: object, raises: object, warnings: list[str]
) -> tuple[Plan, Tree]:
    street = len(setup.board)
    again = read_sizes(DEFAULT_RAISES if raises is None else raises, "raises", street, warnings)
    if bets is not None:
        plans = [Plan(read_sizes(bets, "bets", street, warnings), again)]
    else:
        lists = [(read_sizes(text, "bets", street, warnings), most) for text, most in _DEFAULTS]
        plans = [Plan(sizes, again, most if raises is None else None) for sizes, most in lists]
    for plan in plans[:-1]:
        with suppress(InputError):  # too large to build
            if runouts.size(tree := plan.tree(setup))[0] <= _MOST_REGRETS[street]:
                return plan, tree
    return plans[-1], plans[-1].tree(setup)
