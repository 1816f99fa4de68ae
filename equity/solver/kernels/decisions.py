"""What happens at a decision, to eight hands at a time.

`rows` has a row of the room for each action. Given as a tuple, its length is compiled in.
"""

from typing import Any, NamedTuple

from equity.solver.kernels.records import RAREST, Job, Tables
from evaluator.compiler.eights import Eight, if_above, load, maximum, minimum, spread, store
from evaluator.compiler.jit import inline, step

_TINY = 1e-25  # regrets stop shrinking here, since subnormal floats are slow on some CPUs


class Here(NamedTuple):
    """A decision on a runout. The villain's reads reach, and writes stakes. The hero's reads a
    value, adds its own, and writes the sum."""

    regrets: int
    strategies: int
    width: int
    read: int
    written: int
    paid: float  # by the hero, just before
    won: float  # if the villain folds


@inline
def _stake(room: Any, here: Here, hand: int, whole: Eight, folded: Eight) -> None:
    store(room, here.written + hand, folded * here.won - whole * here.paid)


@inline
def _matching(regrets: Any, at: int, width: int, actions: int) -> tuple[Eight, Eight]:
    """A frequency is `(the positive regret + first) * second`. With none, all are equal."""
    total = maximum(load(regrets, at), 0)
    for action in range(1, actions):
        total += maximum(load(regrets, at + action * width), 0)
    even = if_above(total, _TINY, 0, 1)
    return even, 1 / (total + even * actions)


@step
def split(room: Any, regrets: Any, strategies: Any, here: Here, rows: Any, job: Job) -> None:
    """Share the villain's reach among the actions, and add this strategy to the average."""
    at, width = here.regrets, here.width
    for hand in range(0, width, 8):
        even, share = _matching(regrets, at + hand, width, len(rows))
        whole = load(room, here.read + hand)
        for action in range(len(rows)):
            frequency = (maximum(load(regrets, at + action * width + hand), 0) + even) * share
            store(room, rows[action] + hand, whole * frequency)
            if action:
                place = here.strategies + (action - 1) * width + hand
                store(strategies, place, load(strategies, place) + frequency * job.weight)
            else:
                _stake(room, here, hand, whole, whole * frequency)


@step
def learn(room: Any, regrets: Any, here: Here, rows: Any, job: Job) -> None:
    """Find the hero's value, and add to each action's regret what it would have gained."""
    at, width = here.regrets, here.width
    for hand in range(0, width, 8):
        even, share = _matching(regrets, at + hand, width, len(rows))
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
        store(room, here.written + hand, load(room, here.read + hand) + value)


@inline
def _sum(strategies: Any, here: Here, action: int, hand: int, job: Job) -> Eight:
    found = load(strategies, here.strategies + (action - 1) * here.width + hand)
    return if_above(found, RAREST * job.weight, found, 0)


@inline
def _average(strategies: Any, here: Here, actions: int, hand: int, job: Job) -> tuple[Eight, Eight]:
    """The first action's sum, and what turns sums into frequencies."""
    first, others = spread(job.weight), spread(0)
    for action in range(1, actions):
        first -= load(strategies, here.strategies + (action - 1) * here.width + hand)
        others += _sum(strategies, here, action, hand, job)
    first = if_above(first, RAREST * job.weight, first, 0)
    return first, 1 / (first + others)


@step
def split_by_average(room: Any, strategies: Any, here: Here, rows: Any, job: Job) -> None:
    for hand in range(0, here.width, 8):
        first, share = _average(strategies, here, len(rows), hand, job)
        whole = load(room, here.read + hand)
        store(room, rows[0] + hand, whole * (first * share))
        _stake(room, here, hand, whole, whole * (first * share))
        for action in range(1, len(rows)):
            frequency = _sum(strategies, here, action, hand, job) * share
            store(room, rows[action] + hand, whole * frequency)


@step
def follow(room: Any, strategies: Any, here: Here, rows: Any, job: Job) -> None:
    for hand in range(0, here.width, 8):
        first, share = _average(strategies, here, len(rows), hand, job)
        value = first * share * load(room, rows[0] + hand)
        for action in range(1, len(rows)):
            frequency = _sum(strategies, here, action, hand, job) * share
            value += frequency * load(room, rows[action] + hand)
        store(room, here.written + hand, load(room, here.read + hand) + value)


@step
def exploit(room: Any, strategies: Any, here: Here, rows: Any, adopts: bool) -> None:
    """Take the best action. In adopting it, the strategy stays where the choice is all one."""
    for hand in range(0, here.width, 8):
        best = worst = load(room, rows[0] + hand)
        chosen = spread(0)
        for action in range(1, len(rows)):
            value = load(room, rows[action] + hand)
            chosen = if_above(value, best, action, chosen)
            best, worst = maximum(best, value), minimum(worst, value)
        for action in range(1, len(rows) * adopts):
            place = here.strategies + (action - 1) * here.width + hand
            taken = if_above(chosen, action, 0, if_above(action, chosen, 0, 1))
            store(strategies, place, if_above(best, worst, taken, load(strategies, place)))
        store(room, here.written + hand, load(room, here.read + hand) + best)


@step
def mix(room: Any, tables: Tables, here: Here, rows: Any, is_reach: bool) -> None:
    """Fill the second half of the rows from the first, through any lock of this decision.

    Under a lock, to choose an action is to take a fixed mix of them. Reach goes from the actions
    chosen to those taken, and values come back.
    """
    count, low, high = len(rows) // 2, 0, len(tables.locked) - 1
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if tables.locked[middle, 0] < here.regrets else (low, middle)
    for hand in range(0, here.width, 8):
        for new in range(count):
            total = load(room, rows[new] + hand)
            if tables.locked[low, 0] == here.regrets:
                total = spread(0)
                for old in range(count):
                    row = old * count + new if is_reach else new * count + old
                    share = load(tables.locks, tables.locked[low, 1] + row * here.width + hand)
                    total += share * load(room, rows[old] + hand)
            store(room, rows[count + new] + hand, total)
        if is_reach:
            _stake(room, here, hand, load(room, here.read + hand), load(room, rows[count] + hand))
