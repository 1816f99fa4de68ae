"""A solved tree."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from equity.engine import Progress, Work, check_work
from equity.errors import InputError, quote
from equity.ranges.combos import COUNT, NAMES
from equity.solver import stored
from equity.solver.kernels.records import ADOPT, Job
from equity.solver.learning import Judge
from equity.solver.node import Node
from equity.solver.notation.lines import Line, follow
from equity.solver.runouts import Runouts
from equity.solver.setup import Floats
from equity.solver.stored import Summary
from equity.solver.strategies import Strategies, check_memory
from equity.solver.tree import PLAYERS
from equity.solver.walker import Walker
from equity.text.output import StrPath
from evaluator.cards import format_cards

Fixed: TypeAlias = Callable[[Node], ArrayLike | None]


class Solution:
    """Both players' strategies for a spot. Make one with `solve` or `load_solution`."""

    def __init__(self, strategies: Strategies, summary: Summary) -> None:
        self._strategies, self._summary, setup = strategies, summary, strategies.setup
        self.game, self.board = setup.game.name, format_cards(setup.board)
        self.pot, self.stack = setup.pot, setup.stack
        self.rake, self.rake_cap = setup.rake, setup.rake_cap
        self.bets, self.raises, self.is_tidied = summary.bets, summary.raises, summary.is_tidied
        self.ev, self.exploitability = summary.ev, summary.exploitability
        self.iterations, self.warnings = summary.iterations, summary.warnings
        self.locks = summary.locks

    def __repr__(self) -> str:
        ev = f"EV {self.ev[0]:.4g} and {self.ev[1]:.4g}"
        return f"<Solution on {self.board}: {ev}, exploitability {self.exploitability:.3%}>"

    @property
    def memory(self) -> int:
        """The bytes that it holds."""
        return sum(table.nbytes for table in self._strategies.tables)

    def at(self, line: str | Sequence[str] = "") -> Node:
        """The node after a line of actions and cards, such as `check, bet 7.5, call, Qs`."""
        strategies = self._strategies
        return Node(strategies, follow(line, strategies.tree.root, strategies.setup))

    def nodes(self) -> Iterator[Node]:
        """Every decision on every runout, each before those that follow it."""
        return (Node(self._strategies, line) for line in self._lines())

    def _lines(self) -> Iterator[Line]:
        strategies = self._strategies
        waiting = [Line((), (), (), strategies.tree.root)]
        while waiting:
            if (line := waiting.pop()).needs_card(strategies.setup):
                waiting += map(line.deal, strategies.runouts.next_cards(line.dealt)[::-1])
            elif line.ahead:
                yield line
                waiting += map(line.play, reversed(range(len(line.ahead.branches))))

    def best_response(
        self,
        player: int | str,
        against: Fixed | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> "Solution":
        """The same tree, in which one player does the best there is against the other's strategy.

        `against` is given each of the other player's nodes. It returns their frequencies there, by
        action or by action and combo, or None to keep this solution's.
        """
        if isinstance(player, bool) or str(player).lower() not in (*PLAYERS, "0", "1"):
            raise InputError(
                f"player must be 0 or 'oop', or 1 or 'ip', not {quote(player)}", "player"
            )
        if against is not None and not callable(against):
            raise InputError(f"against must be a function, not {quote(against)}", "against")
        hero, work = int(str(player).lower() in ("ip", "1")), check_work(threads, progress)
        old = self._strategies
        setup, tree = old.setup, old.tree
        runouts = Runouts(setup, [0]) if against else old.runouts  # it may treat no suits alike
        check_memory("a best response", runouts, tree)
        new = old.copied_to(runouts)
        if against:
            self._impose(against, 1 - hero, new, work)

        def tick(walks: int) -> None:
            work.report(0.5)

        with Walker(setup, new.tables, tree.root, 0, setup.weights, work.threads) as walker:
            walker.run([Job(hero, ADOPT)], tick)
            judge = Judge(walker, setup, tick)
            ev, gap = judge.evs, judge.exploitability()
        if progress:
            progress(1.0)
        return Solution(new, replace(self._summary, ev=ev, exploitability=gap, warnings=()))

    def _impose(self, strategy: Fixed, player: int, copy: Strategies, work: Work) -> None:
        for line in self._lines():
            if line.ahead and line.ahead.point.player == player:
                if (given := strategy(node := Node(self._strategies, line))) is not None:
                    copy.write(line.ahead, line.dealt, _checked(given, node))
                work.report(0.0)

    def save(self, path: StrPath) -> None:
        """Write a file that `load_solution` opens, in this release and every later one."""
        stored.write(path, self._strategies, self._summary)

    def to_dict(self, line: str | Sequence[str] = "") -> dict[str, Any]:
        """Ready for JSON, with the `node` after a line."""
        names = "game board pot stack rake rake_cap bets raises is_tidied locks exploitability"
        found = {name: getattr(self, name) for name in [*names.split(), "iterations"]}
        lists = {"ev": list(self.ev), "warnings": list(self.warnings)}
        return found | lists | {"node": self.at(line).to_dict()}


def load_solution(path: StrPath) -> Solution:
    """Open a file that `Solution.save` wrote."""
    return Solution(*stored.read(path))


def _checked(given: ArrayLike, node: Node) -> Floats:
    where, actions = f"against, at {quote(node.line, 300)},", len(node.actions)
    try:
        found = np.array(given, np.float64)
    except (TypeError, ValueError):
        found = np.empty(0)
    if found.shape not in ((actions,), (actions, COUNT)):
        wanted = f"numbers of the shape ({actions},) or ({actions}, {COUNT})"
        raise InputError(f"{where} must return {wanted}, not {quote(given)}", "against")
    held = node.strategy.any(axis=0)
    found = np.where(held, found.reshape(actions, -1), 1 / actions)
    if not (is_good := (found >= 0).all(axis=0) & (abs(found.sum(axis=0) - 1) < 1e-3)).all():
        combo = int(is_good.argmin())
        fault = f"gives {NAMES[combo]} the frequencies {quote(found[:, combo].tolist())}"
        raise InputError(f"{where} {fault}: they must be at least 0, and add up to 1", "against")
    return found
