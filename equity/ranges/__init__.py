"""Ranges: values with an algebra, and their text.

See docs/reference/ranges.md and docs/reference/omaha-ranges.md.
"""

from equity.ranges.combos import COMBOS
from equity.ranges.omaha.range import OmahaRange
from equity.ranges.range import Range, read_range
from equity.ranges.two_card import TwoCardRange

__all__ = ["COMBOS", "OmahaRange", "Range", "TwoCardRange", "read_range"]
