"""`solve`: check the question, see that it fits in memory, and learn."""

import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import sha256
from typing import Any, TypeAlias

from equity.engine import Progress, check_work
from equity.errors import InputError, RangeWarning, SolverWarning
from equity.solver.learning import learn, total_weight
from equity.solver.locks import is_kept_by, read_locks
from equity.solver.notation.lines import follow
from equity.solver.notation.scopes import sizes_text
from equity.solver.plans import choose_plan
from equity.solver.runouts import Runouts, renamings
from equity.solver.setup import read_setup
from equity.solver.solution import Solution
from equity.solver.stored import Summary
from equity.solver.strategies import Strategies, free_memory, memory_for
from equity.solver.walker import Walker
from equity.spot.players import Player
from equity.text.numbers import fraction, whole
from equity.text.wording import bytes_text, plural
from evaluator.cards import Cards

Sizing: TypeAlias = str | Sequence[str] | Mapping[str, Any] | None

DEFAULT_ACCURACY = 0.005
DEFAULT_ITERATIONS = 10_000
MAX_ITERATIONS = 100_000

_SUSPECT = 0.2  # a larger share of the pot was probably meant as a percentage


def solve(
    oop: Player,
    ip: Player,
    board: Cards,
    pot: float | str,
    stack: float | str,
    bets: Sizing = None,
    raises: Sizing = None,
    *,
    rake: float | str = 0.0,
    rake_cap: float | str | None = None,
    locks: str | Sequence[Any] = (),
    game: str = "holdem",
    accuracy: float | str = DEFAULT_ACCURACY,
    max_iterations: int | str = DEFAULT_ITERATIONS,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Solution:
    """The equilibrium of two ranges, from the start of the flop, the turn or the river.

    `oop` acts first on every street, and `stack` is the smaller of the two. `bets` and `raises`
    are lists of sizes, such as ["33%", "allin"] and ["3x"], or such lists by street and by player.
    A lock is a line, hands and a play: ("check, bet 7.5", "no pair", "never raise"). The work ends
    once the exploitability, as a share of the pot, is at most `accuracy`.

    >>> found = solve("AA, 65s", "QQ", "9c9d8h8s2c", 100, 100, ["allin"], accuracy=0.0001)
    >>> print(found.at("allin").overall)
    fold 50%, call 50%
    """
    money = {"rake": rake, "rake_cap": rake_cap}
    limits = {"accuracy": accuracy, "max_iterations": max_iterations}
    question = Question(oop, ip, board, pot, stack, bets, raises, locks, game, **money, **limits)
    found = question.solve(threads, progress)
    for message in found.warnings:
        kind = RangeWarning if message in question.doubts else SolverWarning
        warnings.warn(message, kind, stacklevel=2)
    return found


class Question:
    """The arguments of `solve`, checked. It has taken no memory to speak of."""

    def __init__(
        self,
        oop: Player,
        ip: Player,
        board: Cards,
        pot: object,
        stack: object,
        bets: Sizing = None,
        raises: Sizing = None,
        locks: object = (),
        game: str = "holdem",
        rake: object = 0.0,
        rake_cap: object = None,
        accuracy: object = DEFAULT_ACCURACY,
        max_iterations: object = DEFAULT_ITERATIONS,
    ) -> None:
        self.setup, self.doubts = read_setup(oop, ip, board, pot, stack, rake, rake_cap, game)
        self._accuracy = fraction("accuracy", accuracy)
        self._most = whole("max_iterations", max_iterations, 1, MAX_ITERATIONS)
        setup, self._warnings = self.setup, list[str]()
        for name, share in ("accuracy", self._accuracy), ("rake", setup.rake):
            if share > _SUSPECT:
                hint = f"write {share:g}% if that is meant"
                self._warnings.append(f"the {name} is {share:.0%} of the pot: {hint}")
        self._runouts = Runouts(setup, alike := renamings(setup))
        self._plan, self.tree = choose_plan(setup, self._runouts, bets, raises, self._warnings)
        self._locks = read_locks(locks, self.tree.root, setup, self.doubts)
        if (kept := [at for at in alike if not at or is_kept_by(self._locks, at)]) != alike:
            self._runouts = Runouts(setup, kept)
        self.memory = memory_for(self._runouts, self.tree)
        # A lock has a row for every two actions, and those are copied once.
        self.memory += 8 * self._runouts.stride * sum(len(one) ** 2 for one in self._locks.values())

    @property
    def hands(self) -> bytes:
        """A digest of what the ranges and the locks' hands were read as."""
        locked = b"".join(fixed.tobytes() for fixed in self._locks.values())
        return sha256(self.setup.weights.tobytes() + locked).digest()

    def board_after(self, line: object) -> list[int]:
        """Refuses a line that is not in the tree."""
        return [*self.setup.board, *follow(line, self.tree.root, self.setup).dealt]

    def solve(self, threads: int | None = None, progress: Progress | None = None) -> Solution:
        setup, tree, plan, work = self.setup, self.tree, self._plan, check_work(threads, progress)
        if self.memory > (free := free_memory(self.memory)):
            raise self._too_large(f"{bytes_text(free)} is free")
        try:
            strategies = Strategies(setup, tree, self._runouts)
            tables, locked = strategies.for_learning(self._locks), {key[0] for key in self._locks}
            walker = Walker(setup, tables, tree.root, 0, setup.weights, work.threads, locked)
        except MemoryError:
            raise self._too_large("the system refuses that much") from None
        with walker:
            ev, gap, iterations = learn(walker, setup, self._accuracy, self._most, work)
        strategies.finish(total_weight(iterations), self._locks)
        notes = [*self.doubts, *self._warnings]
        if gap > self._accuracy:
            notes.append(
                f"at the limit of {plural(iterations, 'iteration')}, the exploitability is "
                f"{100 * gap:.3g}% of the pot, and not the {100 * self._accuracy:.3g}% asked for"
            )
        if progress:
            progress(1.0)
        sizes = sizes_text(plan.bets), sizes_text(plan.raises), plan.most_raises is not None
        summary = Summary(*sizes, len(self._locks), ev, gap, iterations, tuple(notes))
        return Solution(strategies, summary)

    def _too_large(self, limit: str) -> InputError:
        ways, now = [], memory_for(self._runouts, self.tree)
        for words, plan in self._plan.smaller():
            with suppress(InputError):
                if (size := memory_for(self._runouts, plan.tree(self.setup))) < now:
                    ways.append(f"{bytes_text(size)} with {words}")
        advice = f"It would need {', or '.join(ways)}. " * bool(ways)
        fault = f"this tree of {self.tree.decisions:,} decisions needs {bytes_text(self.memory)}"
        more = "Narrower ranges, a shorter stack or a later street take less"
        return InputError(f"{fault} of memory, and {limit}. {advice}{more}", "bets")
