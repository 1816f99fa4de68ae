"""What happens at a decision, to eight hands at a time.

`rows` has a row for each action. Given as a tuple, its length is compiled in.
"""

from typing import Any, TypeAlias

from equity.solver.kernels.records import ALWAYS, Job, Tables
from evaluator.compiler.eights import Eight, if_above, load, maximum, minimum, spread, store
from evaluator.compiler.jit import inline, step

# The decision's place in the tables, the width of a row, the row that is read and the row that is
# written. The hero adds a value to the first of those, and the villain's are reach and stakes.
Where: TypeAlias = tuple[int, int, int, int]
Stake: TypeAlias = tuple[float, float]  # what the hero has just paid, and wins if the villain folds

_TINY = 1e-25  # regrets stop shrinking here, since subnormal floats are slow on some CPUs


@inline
def _shares(table: Any, at: int, width: int, actions: int) -> tuple[Eight, Eight]:
    """An action's frequency is `(its positive part + first) * second`. With none, all are equal."""
    total = maximum(load(table, at), 0)
    for action in range(1, actions):
        total += maximum(load(table, at + action * width), 0)
    even = if_above(total, _TINY, 0, 1)
    return even, 1 / (total + even * actions)


@step
def split(
    room: Any, table: Any, where: Where, rows: Any, stake: Stake, strategies: Any, job: Job
) -> None:
    """Share the villain's reach among the actions, find the stakes, and update the average."""
    (at, width, reach, stakes), (paid, won) = where, stake
    kept, added = spread(1 - job.weight), spread(ALWAYS * job.weight)
    for hand in range(0, width, 8):
        even, share = _shares(table, at + hand, width, len(rows))
        whole = load(room, reach + hand)
        for action in range(len(rows)):
            place = at + action * width + hand
            frequency = (maximum(load(table, place), 0) + even) * share
            store(room, rows[action] + hand, whole * frequency)
            if action == 0:
                store(room, stakes + hand, whole * frequency * won - whole * paid)
            if job.weight > 0:
                old = load(strategies, place) * kept + job.rounding
                store(strategies, place, old + frequency * added)


@step
def restake(room: Any, where: Where, folds: int, stake: Stake) -> None:
    """Find the stakes again, once a lock has changed the reach that folds."""
    (_, width, reach, stakes), (paid, won) = where, stake
    for hand in range(0, width, 8):
        store(room, stakes + hand, load(room, folds + hand) * won - load(room, reach + hand) * paid)


@step
def mix(room: Any, tables: Tables, where: Where, rows: Any, is_reach: bool) -> None:
    """Fill the second half of the rows from the first, through any lock of this decision.

    Under a lock, to choose an action is to take a fixed mix of them. Reach goes from the actions
    chosen to those taken, and values come back.
    """
    (at, width, _, _), count = where, len(rows) // 2
    low, high = 0, len(tables.locked) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if tables.locked[middle, 0] < at else (low, middle)
    for new in range(count):
        for hand in range(0, width, 8):
            total = load(room, rows[new] + hand)
            if tables.locked[low, 0] == at:
                total = spread(0)
                for old in range(count):
                    row = old * count + new if is_reach else new * count + old
                    share = load(tables.locks, tables.locked[low, 1] + row * width + hand)
                    total += share * load(room, rows[old] + hand)
            store(room, rows[count + new] + hand, total)


@step
def learn(room: Any, regrets: Any, where: Where, rows: Any, job: Job) -> None:
    """Play in proportion to the positive regrets, and add what each action would have gained."""
    at, width, others, out = where
    for hand in range(0, width, 8):
        even, share = _shares(regrets, at + hand, width, len(rows))
        value = spread(0)
        for action in range(len(rows)):
            regret = load(regrets, at + action * width + hand)
            value += (maximum(regret, 0) + even) * load(room, rows[action] + hand)
        value *= share
        for action in range(len(rows)):
            place = at + action * width + hand
            regret = load(regrets, place)
            kept = maximum(regret, 0) * job.gains + minimum(regret, -_TINY) * job.losses
            store(regrets, place, kept + (load(room, rows[action] + hand) - value))
        store(room, out + hand, load(room, others + hand) + value)


@step
def follow(room: Any, table: Any, where: Where, rows: Any) -> None:
    at, width, others, out = where
    for hand in range(0, width, 8):
        even, share = _shares(table, at + hand, width, len(rows))
        value = spread(0)
        for action in range(len(rows)):
            weight = load(table, at + action * width + hand) + even
            value += weight * load(room, rows[action] + hand)
        store(room, out + hand, load(room, others + hand) + value * share)


@step
def exploit(room: Any, table: Any, where: Where, rows: Any, adopts: bool) -> None:
    """Take the best action. In adopting it, equally good ones keep their proportions."""
    at, width, others, out = where
    for hand in range(0, width, 8):
        best = load(room, rows[0] + hand)
        for action in range(1, len(rows)):
            best = maximum(best, load(room, rows[action] + hand))
        for action in range(len(rows) * adopts):
            place, value = at + action * width + hand, load(room, rows[action] + hand)
            store(table, place, if_above(best, value, 0, maximum(load(table, place), 1)))
        store(room, out + hand, load(room, others + hand) + best)
