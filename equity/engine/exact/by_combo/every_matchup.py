"""Every two-card hand against every other, on one board."""

from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from equity.engine.exact.matchups.method import margins, table_covers
from equity.engine.exact.suits import fold_runouts, renamed_hands, suits_alike_in
from equity.engine.exact.sweep.hand_order import blank_order, find_levels
from equity.engine.threads import Work
from equity.ranges.combos import COUNT, MASKS
from evaluator.compiler.buffers import empty, zeros
from evaluator.compiler.jit import kernel, step
from evaluator.compiler.lanes import WIDTH, Rows, load, one_where, spread, store
from evaluator.games import Game
from evaluator.masks import subsets
from evaluator.ranking import Ranking, ranking
from evaluator.rules import HoldemRules, high_rules

_BLOCK = 256  # rivers, whose levels for one register of hands fit the fastest cache
_TASK = 3 * _BLOCK
_NEVER_BETTER, _NEVER_WORSE = 0x7FFF, 0  # the levels of a hand that the river rules out


def every_matchup(game: Game, board: int, live: int, work: Work) -> NDArray[np.float32]:
    """Equities by [combo, combo], with NaN where the two cannot be dealt together from `live`."""
    combos = np.flatnonzero(MASKS & ~live == 0)
    hands, to_come = MASKS[combos], game.to_come(board.bit_count())
    margin = margins() if table_covers(game, live) else _margins(game, hands, board, live, work)
    runouts = comb(live.bit_count() - 4, to_come)
    equities = ((margin + runouts) / (2 * runouts)).astype(np.float32)
    equities[hands[:, None] & hands != 0] = np.nan
    matrix = np.full((COUNT, COUNT), np.nan, np.float32)
    matrix[np.ix_(combos, combos)] = equities
    return matrix


def _margins(game: Game, hands: NDArray[np.int64], board: int, live: int, work: Work) -> Any:
    """By [hand, hand]: the runouts that the first wins, less those that it loses."""
    rules, alike = high_rules(game.rules), 0 if board else suits_alike_in([live], [])
    runouts, times = fold_runouts(alike, subsets(live, game.to_come(board.bit_count())))
    tasks = [
        (int(each), rivers[start : start + _TASK])
        for each in np.unique(times)
        for rivers in [board | runouts[times == each]]
        for start in range(0, len(rivers), _TASK)
    ]

    def count(task: tuple[int, NDArray[np.int64]]) -> NDArray[np.uint16]:
        return _count_wins(rules, ranking(rules), hands, task[1], task[0])

    wins: Any = np.zeros((len(hands), len(hands)), np.int32)
    for more in work.each(count, tasks):
        wins += more[: len(hands), : len(hands)]
    if alike:  # a board stood for its renamings, on which other hands hold what these did
        renamed = renamed_hands(alike, hands)
        wins = sum(wins[places][:, places] for places in renamed) // len(renamed)
    return wins - wins.T


@step
def _compare(own: Rows, others: Rows, rivers: int, times: int, wins: Rows, lane: int) -> None:
    """Four hands at a time, against one register of the others."""
    for hand in range(0, len(own), 4):
        a = b = c = d = spread(0)
        for river in range(rivers):
            levels = load(others, (river, 0))
            a += one_where(own[hand, river] < levels)
            b += one_where(own[hand + 1, river] < levels)
            c += one_where(own[hand + 2, river] < levels)
            d += one_where(own[hand + 3, river] < levels)
        for row, won in enumerate((a, b, c, d)):
            store(wins, (hand + row, lane), load(wins, (hand + row, lane)) + won * times)


@kernel
def _count_wins(
    rules: HoldemRules,
    ranking: Ranking,
    hands: NDArray[np.int64],
    rivers: NDArray[np.int64],
    times: int,
) -> NDArray[np.uint16]:
    """By [hand, hand], padded: the rivers on which the first is better, each counted `times`."""
    order = blank_order(hands)
    padded = len(order.levels)
    own, wins = zeros((padded, _BLOCK + WIDTH), np.uint16), zeros((padded, padded), np.uint16)
    others = empty((padded // WIDTH, _BLOCK + 1, WIDTH), np.uint16)
    for start in range(0, len(rivers), _BLOCK):
        block = rivers[start : start + _BLOCK]
        for river, board in enumerate(block):
            find_levels(rules, ranking, board, len(hands), order)
            for hand in range(padded):
                fits = hand < len(hands) and not hands[hand] & board
                own[hand, river] = order.levels[hand] if fits else _NEVER_BETTER
                others[hand // WIDTH, river, hand % WIDTH] = (
                    order.levels[hand] if fits else _NEVER_WORSE
                )
        for lane in range(0, padded, WIDTH):
            _compare(own, others[lane // WIDTH], len(block), times, wins, lane)
    return wins
