"""A combo set as the short list of hands that a player would write."""

from itertools import groupby

from equity.ranges.combos import CLASSES, EVERY, NAMES, ComboSet, members
from evaluator.cards import RANKS

_DOWN = RANKS[::-1]
# What a plus or a span can cover, best first: AA..22, then AKs..A2s, KQs..K2s and so on.
_ROWS = [[rank + rank for rank in _DOWN]] + [
    [high + low + suits for low in _DOWN[at + 1 :]]
    for suits in "so"
    for at, high in enumerate(_DOWN[:-1])
]
_ROW_COMBOS = [sum(CLASSES[name] for name in row) for row in _ROWS]


def hand_items(combos: ComboSet) -> list[str]:
    """Items that hold each combo once: pairs, suited hands, offsuit hands, then single combos."""
    if combos == EVERY:
        return ["random"]
    items = []
    if combos.bit_count() >= 4:  # the smallest class
        for row, row_combos in zip(_ROWS, _ROW_COMBOS, strict=True):
            if combos & row_combos:
                for run in _whole_runs(row, combos):
                    items.append(_run_text(run, row))
                    for name in run:
                        combos ^= CLASSES[name]
    return items + [NAMES[combo] for combo in members(combos)]


def _whole_runs(row: list[str], combos: ComboSet) -> list[list[str]]:
    """The runs of neighbouring classes that have all their combos in the set."""
    runs = groupby(row, lambda name: combos & CLASSES[name] == CLASSES[name])
    return [list(run) for whole, run in runs if whole]


def _run_text(run: list[str], row: list[str]) -> str:
    # A connector heads its row, so it stands alone or starts a run: `T9s+` is never printed.
    if len(run) == 1:
        return run[0]
    return f"{run[-1]}+" if run[0] == row[0] else f"{run[0]}-{run[-1]}"
