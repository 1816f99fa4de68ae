"""Both players' strategies at every decision of every runout, as the kernels keep them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine import usable_memory
from equity.errors import InputError
from equity.ranges.combos import COUNT
from equity.solver.kernels.records import HAND, RAREST, Tables
from equity.solver.locks import Locks, mixes
from equity.solver.runouts import RENAMED, Dealt, Runouts
from equity.solver.setup import Floats, Setup
from equity.solver.tree import Decision, Tree
from equity.text.wording import bytes_text
from evaluator.compiler.buffers import aligned_zeros

_SLIP = 1e-9  # each action's chance despite a lock, so that the other player learns an answer to it
_PLANNING = 1_500  # bytes for each decision, in the tree and the program


def zeros(*shape: int) -> NDArray[np.float32]:
    return aligned_zeros(shape, np.float32)


def memory_for(runouts: Runouts, tree: Tree, learns: bool = True) -> int:
    """In bytes. The regrets are needed only while solving."""
    hands = len(runouts.dealt) * 2 * runouts.stride * HAND.itemsize
    lines = sum(every - others for every, others in tree.rows[len(runouts.board)])  # to a card
    dealt = lines * runouts.stride * 4 * sum(len(cards) == 1 for cards in runouts.dealt)
    regrets, strategies = runouts.size(tree)
    return 4 * (regrets * learns + strategies) + hands + dealt + tree.decisions * _PLANNING


def free_memory(wanted: int) -> float:
    if wanted < 1e8:  # no need to ask
        return wanted
    import psutil

    return min(usable_memory(), float(psutil.virtual_memory().available))


def check_memory(subject: str, runouts: Runouts, tree: Tree) -> None:
    """For strategies that are not to be solved."""
    if (size := memory_for(runouts, tree, learns=False)) > (free := free_memory(size)):
        fault = f"needs {bytes_text(size)} of memory, and {bytes_text(free)} is free"
        raise InputError(f"{subject} {fault}")


class Strategies:
    def __init__(self, setup: Setup, tree: Tree, runouts: Runouts) -> None:
        self.setup, self.tree, self.runouts = setup, tree, runouts
        no_locks = np.zeros((0, 2), np.int64), zeros(0)
        self.tables = Tables(
            runouts.laid_out(tree),
            runouts.order_hands(),
            zeros(0),
            zeros(runouts.size(tree)[1]),
            *no_locks,
        )

    def combos(self, number: int, player: int) -> NDArray[np.uint16]:
        """A player's hands on a runout, in the order of its rows."""
        count = self.runouts.counts[number, player]
        return self.tables.hands[number, player, :count]["combo"]

    def rows(self, number: int, player: int) -> NDArray[np.float32]:
        """A view of all of a player's frequencies on a runout, with the padding."""
        runout = self.tables.runouts[number]
        first, width = runout["strategies"][player], runout["width"][player]
        count = self.tree.rows[runout["street"]][player][1]
        return self.tables.strategies[first : first + count * width].reshape(count, width)

    def _own(self, decision: Decision, number: int) -> tuple[NDArray[np.float32], Any]:
        combos = self.combos(number, player := decision.point.player)
        actions = slice(decision.rows[1], decision.rows[1] + len(decision.branches) - 1)
        return self.rows(number, player)[actions, : len(combos)], combos

    def read(self, decision: Decision, dealt: Dealt) -> Floats:
        """[action, combo], and 0 for combos that the player cannot have."""
        number, renaming = self.runouts.find(dealt)
        rows, combos = self._own(decision, number)
        weights = np.concatenate([[1 - rows.sum(axis=0, dtype=np.float64)], rows])
        weights[weights <= RAREST] = 0
        found = np.zeros((len(weights), COUNT))
        found[:, combos] = weights / weights.sum(axis=0)
        return found[:, RENAMED[renaming]]

    def write(self, decision: Decision, dealt: Dealt, strategy: Floats) -> None:
        """`dealt` must stand for itself."""
        rows, combos = self._own(decision, self.runouts.numbers[dealt])
        rows[:] = strategy[1:, combos] / strategy[:, combos].sum(axis=0)

    def copied_to(self, runouts: Runouts) -> "Strategies":
        """The same strategies, where fewer suits may be folded."""
        copy = Strategies(self.setup, self.tree, runouts)
        for number, dealt in enumerate(runouts.dealt):
            source, renaming = self.runouts.find(dealt)
            for player in 0, 1:
                held, wanted = self.combos(source, player), copy.combos(number, player)
                order = held.argsort()
                places = order[held.searchsorted(RENAMED[renaming][wanted], sorter=order)]
                copy.rows(number, player)[:, : len(wanted)] = self.rows(source, player)[:, places]
        return copy

    def for_learning(self, locks: Locks) -> Tables:
        """The same tables, with blank regrets and these locks."""
        found = {}
        for (decision, dealt), fixed in locks.items():
            if (number := self.runouts.numbers.get(dealt)) is not None:
                runout, player = self.tables.runouts[number], decision.point.player
                combos = self.tables.hands[number, player, : runout["width"][player]]["combo"]
                place = runout["regrets"][player] + decision.rows[0] * len(combos)
                found[place] = (mixes(fixed[:, combos % COUNT]) + _SLIP).astype(np.float32).ravel()
        tables = self.tables._replace(regrets=zeros(self.runouts.size(self.tree)[0]))
        if not found:
            return tables
        places = sorted(found)
        starts = np.cumsum([0, *(len(found[place]) for place in places[:-1])])
        rows = np.concatenate([found[place] for place in places])
        return tables._replace(locked=np.column_stack([places, starts]), locks=rows)

    def finish(self, weight: float, locks: Locks) -> None:
        """Turn sums into frequencies, and the actions chosen under locks into those taken."""
        np.divide(self.tables.strategies, np.float32(weight), out=self.tables.strategies)
        for (decision, dealt), fixed in locks.items():
            if dealt in self.runouts.numbers:
                chosen = self.read(decision, dealt)
                self.write(decision, dealt, (chosen[:, None] * mixes(fixed)).sum(axis=0))
