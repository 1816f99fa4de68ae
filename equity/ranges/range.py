"""What a range is in every game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from warnings import warn

import numpy as np
from numpy.typing import NDArray

from equity.errors import RangeWarning
from equity.ranges.notation.two_card_hands import Connectors
from evaluator.games import find_game


@dataclass(frozen=True, repr=False)
class Range(ABC):
    """The hands a player may hold, each with a weight. Make one with `Range.parse`.

    >>> hands = Range.parse("AA, KK, QQ, [50]AKs[/50]")
    >>> len(hands), hands.weight, str(hands)
    (22, 20.0, 'QQ+,AKs:0.5')

    Ranges of one game are equal when every hand has the same weight, however they were written.
    """

    game: str
    """The name of the game."""
    warnings: tuple[str, ...] = field(compare=False)
    """Readings of the text that its author should check."""
    ordering: str | None = field(compare=False)
    """The name of the order of hands behind an item such as `15%`, if there was one."""

    @staticmethod
    def parse(text: str, *, game: str = "holdem", connectors: Connectors = None) -> Range:
        """Read a range in the notation of any common poker tool.

        `connectors` says what `T9s+` means: "kicker" for T9s alone, "ladder" for AKs-T9s, and
        None to refuse it. Raises InputError, and issues a RangeWarning for each of `warnings`.
        """
        from equity.ranges.reading import read_range  # which imports the subclasses

        hands = read_range(text, find_game(game), connectors)
        for message in hands.warnings:
            warn(message, RangeWarning, stacklevel=2)
        return hands

    @property
    @abstractmethod
    def weight(self) -> float:
        """The sum of the combos' weights, a full combo being 1."""

    @abstractmethod
    def combos(self) -> dict[str, float]:
        """Each combo's weight, lowest cards first. Those of weight zero are left out."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __str__(self) -> str: ...

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range.parse({str(self)!r}{game})"

    @abstractmethod
    def _holdings(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The card masks and weights of `combos()`, as fresh arrays."""
