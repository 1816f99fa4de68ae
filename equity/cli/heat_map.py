"""Figures under the thirteen ranks, coloured from red to green."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from colorsys import hls_to_rgb
from typing import TYPE_CHECKING, NamedTuple

from evaluator.cards import RANKS

if TYPE_CHECKING:
    from rich.text import Text

HIGH_FIRST = RANKS[::-1]
GRID_KEY = "Suited hands are above the diagonal."


class Cell(NamedTuple):
    text: str
    heat: float  # from 0 to 1


def percent(share: float) -> Cell:
    return Cell(f"{100 * share:3.0f}", share)


def heat_map(
    rows: Mapping[str, list[float | None]], draw: Callable[[float], Cell] = percent
) -> Text:
    from rich.text import Text

    cells = {label: [None if one is None else draw(one) for one in rows[label]] for label in rows}
    width = max([3, *(len(cell.text) for row in cells.values() for cell in row if cell)])
    drawn = Text("  " + "".join(f"{rank:>{width}} " for rank in HIGH_FIRST))
    for label, row in cells.items():
        drawn.append(f"\n{label} ")
        for cell in row:
            if cell is None:
                drawn.append(f"{'.':>{width}} ", "dim")
            else:
                shade = ",".join(str(round(255 * x)) for x in hls_to_rgb(cell.heat / 3, 0.68, 0.7))
                drawn.append(f"{cell.text:>{width}} ", f"#000000 on rgb({shade})")
    return drawn


def hand_grid(figures: Mapping[str, float], draw: Callable[[float], Cell] = percent) -> Text:
    """A heat map of the 169 starting hands, with suited hands above the diagonal."""
    from equity.ranges.combos import GRID

    rows = zip(HIGH_FIRST, GRID, strict=True)
    return heat_map({rank: list(map(figures.get, row)) for rank, row in rows}, draw)


def gain_grid(gains: Mapping[str, float]) -> Text:
    """A grid that is green for a gain and red for a loss.

    It has just enough decimal places for the largest figure to show three digits.
    """
    largest = max(map(abs, gains.values())) or 1.0
    places = next((places for places in range(6) if round(largest * 10**places) >= 100), 6)

    def draw(gain: float) -> Cell:
        depth = 0.25 + 0.25 * (abs(gain) / largest) ** 0.5
        return Cell(f"{gain:+.{places}f}", 0.5 + (depth if gain >= 0 else -depth))

    return hand_grid(gains, draw)
