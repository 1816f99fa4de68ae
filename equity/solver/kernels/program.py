"""Turn a tree into the steps that walk it, with each row reused as soon as it is free.

A value counts from its own decision on, so a fold is worth nothing to the folder. What is left
to settle at a decision is then one sum, which takes one *lane* of a block:

    (stakes of all the villain's hands) + (pots of those that lose) + (half of those that tie)

A stake is what the hero wins or pays whatever the cards are: the pot if the villain folds, less
the hero's latest chips. Before the river, the next street gives the value of the pots.
"""

from collections.abc import Container, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from equity.solver.kernels import records as to
from equity.solver.kernels.records import FIRST_REACH, NOTHING, SPARE, STEP, Program
from equity.solver.setup import Setup
from equity.solver.tree import RIVER, Decision

# How a street starts: with a decision, with a pot that is all-in, or in a lane that is not in use.
Entry: TypeAlias = Decision | float | None


class Step(NamedTuple):
    kind: int
    rows: Sequence[int]
    factors: Sequence[float] = ()
    block: int = 0
    tables: tuple[int, int] = (0, 0)


class Lane(NamedTuple):
    stakes: int  # a row, which is multiplied by `stake`
    stake: float
    reach: int  # a row
    value: int
    pot: float
    after: Entry


_UNUSED = Lane(NOTHING, 0.0, NOTHING, SPARE, 0.0, None)


class Route:
    """The program from one decision down, and where it leaves its results."""

    def __init__(
        self,
        root: Decision,
        spot: Setup,
        locked: Container[Decision],
        stride: int,
        heroes: Sequence[int],
    ) -> None:
        steps: list[tuple[int, ...]] = []
        rows: list[int] = []
        factors: list[float] = []
        spans = np.zeros((2, RIVER + 1, 3), np.int64)
        self.values: dict[int, int] = {}  # each hero's row
        self.blocks: dict[int, int] = {}  # how many each street hands on
        self.rows = 0
        for hero in heroes:
            entries: list[Entry] = []
            used = FIRST_REACH + 1
            for street in range(root.point.street, RIVER + 1):
                written = _Street(spot, locked, hero, street == RIVER, used)
                if street == root.point.street:
                    self.values[hero] = written.enter(root, FIRST_REACH)
                    if hero == root.point.player:
                        self.actions = written.last_choice  # the rows of the root's actions
                written.finish(entries)
                entries, used, first = written.exits, written.rows, len(steps)
                for kind, operands, amounts, block, tables in written.before + written.after:
                    steps.append((kind, block, *tables, len(operands) - 2, len(rows)))
                    rows += operands
                    factors += [*amounts, *[0.0] * (len(operands) - len(amounts))]
                spans[hero, street] = first, first + len(written.before), len(steps)
                self.blocks[street] = len(entries) // 8
            self.rows = max(self.rows, used)
        self.program = Program(
            np.array(steps, STEP), np.array(rows) * stride, np.array(factors, np.float32), spans
        )


class _Street:
    """One street's steps: those before the next card is dealt, and those after."""

    def __init__(
        self, spot: Setup, locked: Container[Decision], hero: int, is_river: bool, rows: int
    ) -> None:
        self._spot, self._locked, self._hero, self._is_river = spot, locked, hero, is_river
        self.rows = rows
        self.before: list[Step] = []
        self.after: list[Step] = []
        self.exits: list[Entry] = []
        self._lanes: list[Lane] = []
        self._waiting: list[Step] = []  # for those lanes to be settled
        self._spent: list[int] = []  # rows that are free after those steps
        self._free: list[int] = []
        self._next = self._next_before = 0, 0  # the hero's next rows in the tables

    def finish(self, entries: list[Entry]) -> None:
        """Write all that comes from the street before."""
        for block in range(len(entries) // 8):
            eight = entries[8 * block : 8 * block + 8]
            reaches = [SPARE if entry is None else self._row() for entry in eight]
            self.before.append(Step(to.ENTER, reaches, block=block))
            values = list(map(self.enter, eight, reaches))
            self._waiting.append(Step(to.LEAVE, values, block=block))
            self._spent += [row for row in values if row != NOTHING]
        self._settle()

    def _row(self) -> int:
        if self._free:
            return self._free.pop()
        self.rows += 1
        return self.rows - 1

    def enter(self, entry: Entry, reach: int) -> int:
        """Returns the row of its value."""
        if entry is None:
            return NOTHING
        if not isinstance(entry, Decision):
            self._add(Lane(NOTHING, 0.0, reach, reach, entry, None))
            return reach
        if entry.point.player == self._hero:
            return self._choose(entry, reach, NOTHING)
        value = self._split(entry, reach, 0.0)
        self._spent.append(reach)
        return value

    def _choose(self, decision: Decision, reach: int, others: int) -> int:
        """The hero acts. The value is added to the row `others`, if there is one."""
        point, closing, values = decision.point, decision.closing, []
        tables, count = decision.rows, len(decision.branches)
        self._next = tables[0] + count, tables[1] + count - 1
        for action, branch in enumerate(decision.branches):
            added = (branch.to - point.bet) / self._spot.pot
            if action == closing:
                values.append(self._row())
                self._add(Lane(reach, -added, reach, values[-1], *self._close(decision, action)))
            else:
                values.append(self._split(branch.after, reach, added) if branch.after else NOTHING)
        self.last_choice = values
        value = reach if others == NOTHING else others
        spent = [row for row in values if row != NOTHING] + [reach] * (value != reach)
        if decision in self._locked:
            mixed = [self._row() for _ in values]
            operands = [NOTHING, SPARE, *values, *mixed]
            self._waiting.append(Step(to.LOCK_VALUES, operands, tables=tables))
            values, spent = mixed, spent + mixed
        self._waiting.append(Step(to.CHOOSE, [others, value, *values], tables=tables))
        self._spent += spent
        return value

    def _split(self, decision: Decision, reach: int, paid: float) -> int:
        """The villain acts, after the hero has put in what is `paid`."""
        point, closing, tables = decision.point, decision.closing, decision.rows
        stakes = SPARE if closing is None else self._row()
        is_locked = decision in self._locked
        reaches = [
            SPARE if branch.deed == "fold" and not is_locked else self._row()
            for branch in decision.branches
        ]
        won = self._spot.after_fold(point) if point.faced else 0.0
        amounts = paid, won / self._spot.pot
        chosen = [self._row() for _ in reaches] if is_locked else reaches
        self.before.append(Step(to.SPLIT, [reach, stakes, *chosen], amounts, tables=tables))
        if is_locked:
            operands = [reach, stakes, *chosen, *reaches]
            self.before.append(Step(to.LOCK_REACH, operands, amounts, tables=tables))
            self._spent += chosen + reaches[: closing or 0]
        value = NOTHING
        if closing is not None:
            value = reaches[closing]
            self._spent.append(stakes)
            self._add(Lane(stakes, 1.0, value, value, *self._close(decision, closing)))
        for action, branch in enumerate(decision.branches):
            if branch.after and action != closing:
                value = self._choose(branch.after, reaches[action], value)
        return value

    def _close(self, decision: Decision, closing: int) -> tuple[float, Entry]:
        pot = self._spot.raked(decision.point.pot + decision.point.to_call) / self._spot.pot
        return pot, decision.branches[closing].after

    def _add(self, lane: Lane) -> None:
        self._lanes.append(lane)
        if len(self._lanes) == 8:
            self._settle()

    def _settle(self) -> None:
        later = self.before if self._is_river else self.after
        if self._lanes:
            lanes = [*self._lanes, *[_UNUSED] * 7][:8]
            stakes, stake, reaches, values, pots, _ = zip(*lanes, strict=True)
            block = len(self.exits) // 8
            if not self._is_river:
                self.before.append(Step(to.HAND_ON, reaches, block=block))
                self.exits += [None if one is _UNUSED else one.after or one.pot for one in lanes]
            halves = [one / 2 for one in stake] + [pot / 2 * self._is_river for pot in pots]
            later.append(
                Step(to.SETTLE, stakes + reaches + values, halves, block, self._next_before)
            )
        later += self._waiting
        if self._is_river:  # on other streets, those steps come after all that is written later
            self._free += self._spent
        self._lanes, self._waiting, self._spent, self._next_before = [], [], [], self._next
