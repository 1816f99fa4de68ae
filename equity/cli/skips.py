"""What a review and an import both print of their skips."""

from equity.cli.terminal import and_more
from equity.histories.record import Skipped
from equity.histories.skips import MOST_CAUSES, causes


def by_cause(skipped: list[Skipped]) -> list[str]:
    found = causes(skipped)
    lines = [f"  {line}" for cause in found[:MOST_CAUSES] for line in cause.lines()]
    return lines + and_more(sum(cause.skips for cause in found[MOST_CAUSES:]))
