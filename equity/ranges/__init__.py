"""Range text in, weighted holdings out. See docs/ranges.md and docs/omaha-ranges.md."""

from equity.ranges.omaha.range import OmahaRange
from equity.ranges.range import Range
from equity.ranges.reading import read_range
from equity.ranges.two_card import TwoCardRange, range_from_weights

__all__ = ["OmahaRange", "Range", "TwoCardRange", "range_from_weights", "read_range"]
