"""Many spots at once: a table in, the same table with equities out."""

from equity.batch.frames import calculate_many
from equity.batch.job import BatchSummary, run_batch

__all__ = ["BatchSummary", "calculate_many", "run_batch"]
