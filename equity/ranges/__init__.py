"""Range text in, weighted holdings out. The notation is described in docs/ranges.md."""

from equity.ranges.range import Range, range_from_weights, read_range

__all__ = ["Range", "range_from_weights", "read_range"]
