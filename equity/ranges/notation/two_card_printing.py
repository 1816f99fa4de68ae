"""Weighted combos as the short list of hands that a player would write."""

import numpy as np
from numpy.typing import NDArray

from equity.ranges.combos import CLASSES, NAMES, ComboSet, members
from equity.ranges.notation.weights import with_weight
from evaluator.cards import RANKS

_DOWN = RANKS[::-1]
# What a plus or a span can cover, best first: AA..22, then AKs..A2s, KQs..K2s and so on.
_ROWS = [[rank + rank for rank in _DOWN]] + [
    [high + low + suits for low in _DOWN[at + 1 :]]
    for suits in "so"
    for at, high in enumerate(_DOWN[:-1])
]
_ROW_COMBOS = [sum(CLASSES[name] for name in row) for row in _ROWS]


def range_text(weights: NDArray[np.float64], deck: ComboSet) -> str:
    """The heaviest hands come first."""
    layers: dict[float, ComboSet] = {}
    held = weights.nonzero()[0]
    for combo, weight in zip(held.tolist(), weights[held].tolist(), strict=True):
        layers[weight] = layers.get(weight, 0) | 1 << combo
    return ",".join(
        with_weight(item, weight)
        for weight in sorted(layers, reverse=True)
        for item in _hand_items(layers[weight], deck)
    )


def _hand_items(combos: ComboSet, deck: ComboSet) -> list[str]:
    """Items that hold each combo once: pairs, suited hands, offsuit hands, then single combos."""
    if combos == deck:
        return ["random"]
    items = []
    for row, row_combos in zip(_ROWS, _ROW_COMBOS, strict=True):
        if combos.bit_count() < 4:  # the smallest class
            break
        if held := combos & row_combos:
            runs, loose = _whole_runs(row, held)
            items += [_run_text(run, row) for run in runs if run]
            combos ^= held ^ loose  # the runs are printed, and the loose combos wait for the end
    return items + [NAMES[combo] for combo in members(combos)]


def _whole_runs(row: list[str], combos: ComboSet) -> tuple[list[list[str]], ComboSet]:
    """The runs of neighbouring classes that the set holds in full, and the combos left over."""
    runs: list[list[str]] = [[]]
    for name in row:
        whole = CLASSES[name]
        if combos & whole == whole:
            runs[-1].append(name)
            combos ^= whole
        elif not combos:
            break
        elif runs[-1]:
            runs.append([])
    return runs, combos


def _run_text(run: list[str], row: list[str]) -> str:
    # A connector heads its row, so it stands alone or starts a run: `T9s+` is never printed.
    if len(run) == 1:
        return run[0]
    return f"{run[-1]}+" if run[0] == row[0] else f"{run[0]}-{run[-1]}"
