"""Can a seat beat the push-or-fold solution, and how near to it is the review's estimate?"""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import Any

import numpy as np

import equity
from benchmarks.run import Run
from benchmarks.spots import FINAL_TABLE
from benchmarks.tables import Table
from equity.ranges.starting_hands import NAMES
from equity.reads.line import SHORT_STACK
from equity.tournament.all_ins.quick import solve_quickly
from equity.tournament.field import Floats
from equity.tournament.seating import check_payout, check_table
from tests.tournament.simulation import Simulation

_TABLES: list[dict[str, Any]] = [
    {"stacks": [40, 1.5, 25]},
    {"stacks": [15, 1.2, 15, 15]},
    {"stacks": [15, 30, 0.4, 12], "prizes": [50, 30, 20]},
    {"stacks": [9, 3, 25, 6, 14], "prizes": [50, 30, 20], "bounties": [20], "progressive": True},
    {"stacks": [30, 40, 18, 2, 22, 15], "opener": "HJ", "open_to": 2.2, "open_range": "22%"},
    {"stacks": [50, 2, 8, 1, 30, 3, 20], "bb_ante": 1, "bounties": [4]},
    {"stacks": [2] * 9},
    {"stacks": [12, 1, 20, 2, 14, 3, 40, 1.5, 7], "ante": 0.1, "prizes": FINAL_TABLE},
]


def _gains(deals: int, table: dict[str, Any]) -> tuple[float, ...]:
    solved = equity.pushfold(**table)
    played = Simulation(solved, deals, **table)
    figures = solved.exploitability / played.big_blind, *played.best_deviations()
    print(table["stacks"], *(f"{one:.4f}" for one in figures), flush=True)
    return figures


def _quick_errors(seed: int) -> Floats:
    """By [seat, hand]: the review's gain for a shove first in, and the whole game's."""
    random = np.random.default_rng(seed)
    stacks = np.exp(random.uniform(np.log(1.5), np.log(25), 3 + seed % 7)).round(1)
    prizes = FINAL_TABLE[: len(stacks) - 1] if seed % 2 else None
    table = check_table(check_payout(stacks, prizes, None, False), (0.5, 1), 0.1, 0)
    whole = equity.pushfold(stacks, ante=0.1, prizes=prizes, threads=1).push_gains
    unit = table.payout.per_chip
    return np.array(
        [
            [solve_quickly(later)[1].gains[0], np.array(list(gains.values())) / unit]
            for seat, gains in enumerate(whole)
            if (later := table._replace(order=table.order[seat:])).at_stake() <= SHORT_STACK
        ]
    ).reshape(-1, 2, len(NAMES))


def tables(run: Run) -> tuple[Table, Table]:
    deals, count = run.size((10_000_000, 42), (100_000, 3))
    with ProcessPoolExecutor() as pool:
        gains = list(pool.map(partial(_gains, deals), _TABLES))
        errors = np.concatenate(list(pool.map(_quick_errors, range(count))))
    rows = [
        [title, *(f"{one:z.4f}" for one in summary(gains, axis=0))]
        for title, summary in [("Mean", np.mean), ("Worst", np.max)]
    ]
    quick, whole = errors.swapaxes(0, 1)
    gaps = np.quantile(abs(quick - whole)[abs(whole) < 0.5], [0.5, 0.99, 1])
    return (
        Table([f"{deals:,} deals", "`exploitability`", "Same deals", "Other deals"], rows),
        Table(
            ["Tables", "Median", "99th percentile", "Worst"],
            [[str(count), *(f"{gap:.2f}" for gap in gaps)]],
        ),
    )
