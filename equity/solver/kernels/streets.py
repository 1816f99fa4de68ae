"""Carry out a program's steps, on one runout and on those that follow it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.solver.kernels import blocks, decisions
from equity.solver.kernels import records as to
from equity.solver.kernels.decisions import Here
from equity.solver.kernels.records import Job, Program, Rooms, Tables
from equity.solver.tree import RIVER
from evaluator.compiler.bits import int64, take_ticket
from evaluator.compiler.eights import load, spread, store
from evaluator.compiler.jit import inline, kernel, step

OPEN, CLOSE, DEAL = range(3)  # the first street's steps before and after the deal, and the deal


@inline
def _eight(rows: Any, at: int) -> Any:
    return (
        rows[at], rows[at + 1], rows[at + 2], rows[at + 3],
        rows[at + 4], rows[at + 5], rows[at + 6], rows[at + 7],
    )  # fmt: skip


@inline
def _split(room: Any, tables: Tables, here: Here, rows: Any, job: Job) -> None:
    regrets, strategies = tables.regrets, tables.strategies
    if job.mode != to.LEARN:
        decisions.split_by_average(room, strategies, here, rows, job)
    elif len(rows) == 2:
        decisions.split(room, regrets, strategies, here, (rows[0], rows[1]), job)
    elif len(rows) == 3:
        decisions.split(room, regrets, strategies, here, (rows[0], rows[1], rows[2]), job)
    else:
        decisions.split(room, regrets, strategies, here, rows, job)


@inline
def _choose(room: Any, tables: Tables, here: Here, rows: Any, job: Job) -> None:
    if job.mode == to.FOLLOW:
        decisions.follow(room, tables.strategies, here, rows, job)
    elif job.mode != to.LEARN:
        decisions.exploit(room, tables.strategies, here, rows, job.mode == to.ADOPT)
    elif len(rows) == 2:
        decisions.learn(room, tables.regrets, here, (rows[0], rows[1]), job)
    elif len(rows) == 3:
        decisions.learn(room, tables.regrets, here, (rows[0], rows[1], rows[2]), job)
    else:
        decisions.learn(room, tables.regrets, here, rows, job)


@inline
def _ahead(tables: Tables, regrets: int, strategies: int, job: Job) -> tuple[int, int]:
    """The addresses that a sweep fetches from. Only learning reads the regrets."""
    start = int64(tables.strategies.ctypes.data) + 4 * strategies
    return int64(tables.regrets.ctypes.data) + 4 * regrets if job.mode == to.LEARN else start, start


@step
def _run(
    tables: Tables, program: Program, job: Job, number: int, half: int, room: Any, borders: Any
) -> None:
    """Half of a street. `borders` are blocks: from and for the street before, then the next."""
    entering, leaving, handed_on, handed_back = borders
    runout, hero, villain = tables.runouts[number], job.hero, 1 - job.hero
    heroes, villains = tables.hands[number, hero], tables.hands[number, villain]
    own, other = runout.width[hero], runout.width[villain]
    stride, rows, factors = len(heroes), program.rows, program.factors
    pots, out = to.POTS * stride, to.SETTLED * stride
    unsplit = runout.regrets[villain], runout.strategies[villain]
    span = program.spans[hero, runout.street]
    for now in program.steps[span[half] : span[half + 1]]:
        kind, at, count, block = now.kind, int64(now.operands), now.count, 8 * stride * now.block
        player = villain if kind <= to.LOCK_REACH else hero
        width = runout.width[player]
        regrets = runout.regrets[player] + now.regrets * width
        strategies = runout.strategies[player] + now.strategies * width
        if kind <= to.LOCK_VALUES:
            here = Here(
                regrets, strategies, width, rows[at], rows[at + 1], factors[at], factors[at + 1]
            )
            actions = rows[at + 2 : at + 2 + count]
            if kind == to.SPLIT:
                _split(room, tables, here, actions, job)
                unsplit = regrets + count * width, strategies + (count - 1) * width
            elif kind == to.CHOOSE:
                _choose(room, tables, here, actions, job)
            else:
                decisions.mix(room, tables, here, actions, kind == to.LOCK_REACH)
        elif kind == to.SETTLE:
            blocks.to_block(room, _eight(rows, at + 8), other, room[pots:], load(factors, at + 8))
            stakes, ahead = _eight(rows, at), _ahead(tables, unsplit[0], unsplit[1], job)
            total = blocks.count_stakes(room, villains, other, stakes, load(factors, at), ahead)
            blocks.sweep(room, heroes, villains, total, _ahead(tables, regrets, strategies, job)[0])
            if runout.street < RIVER:
                blocks.share_among_mates(room, heroes, own, out, handed_back[block:])
            elif runout.has_mates:
                blocks.share_among_mates(room, heroes, own, out, room[to.NOTHING :])
            blocks.to_rows(room, out, own, _eight(rows, at + 16))
        elif kind == to.ENTER:
            blocks.reorder(room, villains, other, entering[block:], pots)
            blocks.to_rows(room, pots, other, _eight(rows, at))
        elif kind == to.LEAVE:
            blocks.leave(room, heroes, own, _eight(rows, at), leaving[block:], runout.chance)
        else:
            blocks.to_block(room, _eight(rows, at), other, handed_on[block:], spread(1))


@step
def _clear(values: Any) -> None:
    for place in range(0, len(values), 8):
        store(values, place, spread(0))


@step
def _deal(tables: Tables, program: Program, job: Job, number: int, room: Any, borders: Any) -> None:
    """A turn with all its rivers, or one river."""
    _, leaving, handed_on, handed_back = borders
    before, after = int64(OPEN), int64(CLOSE)  # as literals, each would compile `_run` again
    _clear(leaving)
    _clear(handed_back)
    _run(tables, program, job, number, before, room, borders)
    rivers = tables.runouts[number].next
    for river in range(rivers[0], rivers[1]):
        _run(tables, program, job, river, before, room, (handed_on, handed_back, room, room))
    _run(tables, program, job, number, after, room, borders)


@kernel
def walk(
    tables: Tables,
    program: Program,
    rooms: Rooms,
    jobs: NDArray[np.float32],
    number: int,
    stage: int,
    thread: int,
    most: int,
) -> bool:
    """One stage of each job, from a runout. A deal stops after `most` cards, and returns False.

    On the river the first stage is the whole walk, so there one call can do many jobs.
    """
    room, dealt, later = rooms.rooms[thread], rooms.dealt, rooms.later[thread]
    first, stop = tables.runouts[number].next[0], tables.runouts[number].next[1]
    for row in jobs:
        job = Job(int(row[0]), int(row[1]), row[2], row[3], row[4])
        if stage == DEAL:
            for _ in range(most):
                card = take_ticket(rooms.tickets)
                if first + card >= stop:
                    return True
                borders = dealt[0], dealt[1 + card], later[0], later[1]
                _deal(tables, program, job, first + card, room, borders)
            return False
        if stage == OPEN:
            rooms.tickets[0], reach = 0, rooms.reaches[1 - job.hero]
            for hand in range(0, len(reach), 8):
                store(room, to.FIRST_REACH * len(reach) + hand, load(reach, hand))
        else:  # in a fixed order, so that the sum does not depend on the threads
            for card in range(1, stop - first):
                for place in range(0, dealt.shape[1], 8):
                    store(dealt[-1], place, load(dealt[-1], place) + load(dealt[card], place))
        _run(tables, program, job, number, stage, room, (room, room, dealt[0], dealt[-1]))
    return True
