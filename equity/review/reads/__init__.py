"""Read each opponent's line in Hold'em, and judge the hero's play against it."""

from equity.review.reads.grids import Grid, grids, ranges_at
from equity.review.reads.run import read_lines
from equity.review.reads.starts import Starts

__all__ = ["Grid", "Starts", "grids", "ranges_at", "read_lines"]
