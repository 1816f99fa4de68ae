"""When a sample stops: once the error is small enough, or the trials are spent."""

from collections.abc import Callable
from math import ceil, inf
from typing import Any

from equity.engine.request import Request
from equity.engine.sampling.random_numbers import BLOCK
from equity.engine.threads import Outcome, Work, slices

FIRST_LOOK = 32  # blocks before the error is first trusted
_GROUP_VARIANCE = 0.02  # a low guess, from which to tell that a sample will be long
_MANY_GROUPS = 128 * BLOCK  # enough blocks for their spread to give the error to some 6%


def is_long(request: Request, group_deals: int) -> bool:
    """Whether the error can be measured between blocks, whose groups each have so many deals."""
    coarse = request.target and request.target**2 * _MANY_GROUPS > _GROUP_VARIANCE
    return not coarse and (request.trials or inf) >= _MANY_GROUPS * group_deals


def unseen_scatter(mean: Any) -> Any:
    """What to add to the sum of squared deviations of shares, for outcomes yet to come up.

    An outcome that a sample expects four times is still missed once in fifty. So allow for four
    draws more, each as far from the mean as a share can be.
    """
    return 4 * (0.5 + abs(mean - 0.5)) ** 2


def sample_until(
    request: Request,
    block_deals: int,
    block_seconds: float,
    work: Work,
    play: Callable[[slice], Outcome],
    add: Callable[[Outcome], object],
    error: Callable[[int], float],
    first_look: int = FIRST_LOOK,
) -> int:
    """Play blocks of deals and add them up. Returns their number, which `error` is given too.

    The work goes in rounds whose sizes depend on the errors alone, never on the threads.
    """
    target = request.target
    most = ceil(request.trials / block_deals) if request.trials else inf
    done, goal = 0, int(min(most, first_look) if target else most)
    expected = inf if target else most
    while True:
        parts = work.map(lambda part: (play(part), part.stop), slices(goal, block_seconds, done))
        for outcome, done in parts:
            add(outcome)
            work.report(done / expected)
        if done >= most or not target or (reached := error(done)) <= target:
            return done
        # An early estimate is rough, so go only part of the way on it.
        expected = min(most, ceil(done * min(reached / target, 1e9) ** 2 * 1.001))
        goal = int(min(expected, 8 * done))
