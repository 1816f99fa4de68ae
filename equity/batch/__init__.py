"""Many spots at once: a table in, the same table with equities out.

`job.py` answers a file, and `frames.py` a table in memory. A row comes in through `reading/`, and
`roles.py` and `columns.py` say what its cells are for. `solver.py` has `cells/` turn those into
cards and amounts, and `answering/` find its figures. From a file, it leaves through `writing/`.
"""

from equity.batch.frames import calculate_many
from equity.batch.job import BatchSummary, run_batch

__all__ = ["BatchSummary", "calculate_many", "run_batch"]
