"""Skips, gathered by their cause, and whether they could matter to a result."""

import re
from collections.abc import Iterable
from typing import Any, NamedTuple

from equity.histories.files import EMPTY
from equity.histories.record import Skipped

MOST_CAUSES = 20  # that the terminal and the report show

# What differs between two reasons of one cause: quoted text, which may be cut short, and numbers.
_QUOTED = r"""(?<!\w)(?:'(?:[^'\\]|\\.)*?(?:'|\.{3,})|"(?:[^"\\]|\\.)*?(?:"|\.{3,}))"""
_DETAIL = re.compile(rf"{_QUOTED}|\b[2-9TJQKA][cdhs]\b|(?<!\w)-?\d+(?:[.,]\d+)*")
_STACK, _SPREAD = 100, 10  # in big blinds: the most that a hand usually moves, and its deviation


class Cause(NamedTuple):
    cause: str
    skips: int
    example: Skipped

    def to_dict(self) -> dict[str, Any]:
        return {"cause": self.cause, "count": self.skips, "example": self.example.to_dict()}

    def lines(self) -> list[str]:
        if self.skips == 1:
            return [self.example.line()]
        return [f"{self.skips:,} times, {self.cause}", f"  such as {self.example.line()}"]


def causes(skipped: Iterable[Skipped]) -> list[Cause]:
    """The commonest first, each with the first skip that it made."""
    groups: dict[str, list[Skipped]] = {}
    for one in skipped:
        groups.setdefault(_cause(one.reason), []).append(one)
    found = [Cause(cause, len(skips), skips[0]) for cause, skips in groups.items()]
    return sorted(found, key=lambda cause: -cause.skips)


def _cause(reason: str) -> str:
    if " not supported" in reason:  # each game is a cause of its own
        return reason
    cause = _DETAIL.sub("...", reason).partition(": ")[0]
    cause = cause.removesuffix(" ...").removesuffix(" at").removesuffix(",")
    if not cause.startswith("..."):
        return cause
    return ("a player" if reason[0] in "'\"" else "a card") + cause.removeprefix("...")


def could_matter(skipped: int, read: int) -> bool:
    """Whether a stack in each skipped hand is more than luck usually makes of those read."""
    return (skipped * _STACK) ** 2 >= read * _SPREAD**2


def unread_files(skipped: Iterable[Skipped]) -> set[str]:
    """Those that have lost more than single hands, which can be counted."""
    return {one.file for one in skipped if not one.is_hand and one.reason != EMPTY}
