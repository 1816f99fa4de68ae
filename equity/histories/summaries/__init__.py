"""Tournament summaries to records: one module for each site, which has

HEADER: a pattern that matches the start of a summary's first line
read(lines): the Summary, from its stripped lines that are not empty. Raises UnreadableError
"""

from types import ModuleType

from equity.errors import quote
from equity.histories.faults import contained
from equity.histories.record import Unread, UnreadableError
from equity.histories.summaries import ggpoker, pokerstars, winamax
from equity.histories.summaries.summary import Summary

SITES = (pokerstars, ggpoker, winamax)
MAX_LINES = 500_000


def read_summary(site: ModuleType, lines: list[str]) -> Summary | Unread:
    text = "\n".join(lines)
    try:
        if len(lines) > MAX_LINES:
            raise UnreadableError(f"it may have {MAX_LINES:,} lines")
        with contained():
            summary: Summary = site.read([" ".join(line.split()) for line in lines])
    except UnreadableError as reason:
        why = f"the summary {quote(lines[0], 100)} is not understood: {reason}"
        return Unread(why, text=text, is_hand=False)
    summary.text = text
    return summary
