"""What a range is in every game: a value, with operators."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from numbers import Real
from typing import Any, ClassVar, Self, cast
from warnings import warn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from equity.errors import InputError, RangeWarning, quote
from equity.ranges import saved
from equity.ranges.notation.classes import Wanted, read_classes
from equity.ranges.notation.cleaning import not_text
from equity.ranges.notation.formulas import longest_text
from equity.ranges.notation.two_card_hands import Connectors
from equity.ranges.notation.weights import MIN_WEIGHT
from equity.ranges.reading import Formula, Reader, narrow, read_board
from evaluator.cards import Cards
from evaluator.games import GAMES, Game, find_game

_ROUNDING = 1e-14  # more than a hundred subtractions of weights can be off by


def _less(first: Any, second: Any) -> Any:
    """The difference as decimals have it, so that 1 less 0.7 is 0.3, and that less 0.3 is 0."""
    left = np.maximum(first - second, 0.0)
    short = np.round(left, 6)
    # Beside a tiny weight, a tiny difference is real.
    return np.where(abs(left - short) <= np.minimum(_ROUNDING, second * 1e-4), short, left)


# A hand's new weight from its two old ones, by the sign that a formula writes.
WEIGH: dict[str, Callable[[Any, Any], Any]] = {
    "|": np.maximum,
    "&": np.minimum,
    "!": _less,
    ",": lambda first, second: np.where(second > 0, second, first),
}
_KINDS: dict[bool, type[Range]] = {}  # by `Game.two_card`


@dataclass(frozen=True, repr=False, eq=False)
class Range(ABC):
    """The hands a player may hold, each with a weight. Make one with `parse` or `from_weights`.

    >>> hands = Range.parse("AA, KK, QQ, [50]AKs[/50]")
    >>> len(hands), hands.weight, str(hands)
    (22, 20.0, 'QQ+,AKs:0.5')

    Ranges of one game are equal when every hand has the same weight, however they were written.
    By hand, `|` takes the larger weight, `&` the smaller, `-` the difference but not below 0, and
    `*` a multiple. A range that an operation empties is falsy.
    """

    game: str
    """The name of the game."""
    warnings: tuple[str, ...] = field(compare=False)
    """Readings of the text that its author should check."""
    ordering: str | None = field(compare=False)
    """The name of the order of hands behind an item such as `15%`, if there was one."""

    __array_ufunc__: ClassVar[None] = None  # or a NumPy number would not leave `*` to the range

    def __init_subclass__(cls, *, two_card: bool) -> None:
        _KINDS[two_card] = cls

    @staticmethod
    def parse(
        text: str, *, game: str = "holdem", connectors: Connectors = None, board: Cards = ""
    ) -> Range:
        """Read a range in the notation of any common poker tool.

        `connectors` says what `T9s+` means: "kicker" for T9s alone, "ladder" for AKs-T9s, and
        None to refuse it. `board` is for text that narrows on it, as `15% then flop top pair+`
        does. Raises InputError, and issues a RangeWarning for each of `warnings`.
        """
        played = find_game(game)
        hands = read_range(text, played, connectors, read_board(board, played))
        for message in hands.warnings:
            warn(message, RangeWarning, stacklevel=2)
        return hands

    @staticmethod
    def from_weights(weights: ArrayLike | Mapping[str, float], *, game: str = "holdem") -> Range:
        """From 1,326 weights in the order of `COMBOS`, or from a mapping such as `combos()`."""
        played = find_game(game)
        return _KINDS[played.two_card]._from_weights(weights, played)

    @property
    @abstractmethod
    def weight(self) -> float:
        """The sum of the combos' weights, a full combo being 1."""

    @abstractmethod
    def combos(self) -> dict[str, float]:
        """Each combo's weight, lowest cards first. Those of weight zero are left out."""

    @abstractmethod
    def weights(self) -> NDArray[np.float64]:
        """In a two-card game, a read-only array of 1,326 weights in the order of `COMBOS`."""

    def holding(self, classes: str, board: Cards = "") -> Range:
        """Its combos that hold any of these classes, such as `top pair+, gutshot:0.5`.

        A class's weight scales its combos, and a combo in several gets the largest. Those that
        the board blocks are left out.
        """
        game, doubts = GAMES[self.game], list[str]()
        hands: Range = narrow(self, read_classes(classes, game, doubts), read_board(board, game))
        for message in doubts:
            warn(message, RangeWarning, stacklevel=2)
        return hands

    def __or__(self, other: Range) -> Range:
        return self._with("|", other) if isinstance(other, Range) else NotImplemented

    def __and__(self, other: Range) -> Range:
        return self._with("&", other) if isinstance(other, Range) else NotImplemented

    def __sub__(self, other: Range) -> Range:
        return self._with("!", other) if isinstance(other, Range) else NotImplemented

    def __mul__(self, factor: float) -> Range:
        if not isinstance(factor, Real):
            return NotImplemented
        if not 0 <= factor <= 1 / MIN_WEIGHT or self._heaviest * float(factor) > 1:
            raise InputError(f"a range times {quote(factor)} would have weights outside 0 to 1")
        return self._scaled(float(factor) + 0.0)

    __rmul__ = __mul__

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def __str__(self) -> str: ...

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range.parse({str(self)!r}{game})" if self else f"Range.from_weights({{}}{game})"

    def _with(self, sign: str, other: Range) -> Range:
        if other.game != self.game:
            raise InputError(f"a range of {self.game} cannot be combined with one of {other.game}")
        warnings = tuple(dict.fromkeys(self.warnings + other.warnings))
        hands = self._combined(sign, other)
        return replace(hands, warnings=warnings, ordering=self.ordering or other.ordering)

    # What each kind of range does in its own way.

    @staticmethod
    @abstractmethod
    def _read(text: str, game: Game, connectors: Connectors) -> Range:
        """Read a list of hands, which is the smallest part of a formula."""

    @staticmethod
    def _read_plain(text: str, game: Game) -> Range | None:
        """The same by a short cut, if there is one for this text."""
        return None

    @staticmethod
    @abstractmethod
    def _from_weights(weights: object, game: Game) -> Range: ...

    @property
    @abstractmethod
    def _heaviest(self) -> float: ...

    @abstractmethod
    def _combined(self, sign: str, other: Any) -> Self: ...

    @abstractmethod
    def _scaled(self, factor: float) -> Self: ...

    @abstractmethod
    def _holding(self, wanted: tuple[Wanted, ...], board: list[int]) -> Self: ...


def read_range(
    text: str,
    game: Game = GAMES["holdem"],
    connectors: Connectors = None,
    board: Sequence[int] = (),
    load: Callable[[str], saved.SavedRange] = saved.load,
    so_far: bool = False,
) -> Range:
    """`Range.parse` for callers that have checked the board, and report `warnings` themselves."""
    if connectors is not None and not (
        isinstance(connectors, str) and connectors in ("kicker", "ladder")
    ):
        raise InputError(f"connectors must be 'kicker' or 'ladder', not {quote(connectors)}")
    if not isinstance(text, str):
        raise not_text(text)
    recent = _recent if game.two_card else _recent_patterns
    found = recent(text, game, connectors)
    if type(found) is Formula:
        # Saved ranges are loaded every time, since their files may have changed.
        given = tuple(board[: found.reach]), tuple(map(load, found.names)), so_far
        found = recent(text, game, connectors, found, *given)
    if isinstance(found, Range):
        return found
    raise copy(cast(InputError, found))


def board_reach(text: str, game: Game) -> int:
    """How many of a board's first cards decide what two-card text holds."""
    found = _recent(text, game, None)
    return found.reach if type(found) is Formula else 0


def _work_out(
    text: str,
    game: Game,
    connectors: Connectors,
    formula: Formula | None = None,
    board: tuple[int, ...] = (),
    loaded: tuple[saved.SavedRange, ...] = (),
    so_far: bool = False,
) -> Range | Formula | InputError:
    """The range, or why there is none. It depends on nothing but the arguments.

    Text that needs a board or saved ranges gives its formula, to be asked for again with those.
    """
    kind = _KINDS[game.two_card]
    try:
        if formula is None:
            if connectors is None and (plain := kind._read_plain(text, game)) is not None:
                return plain
            formula = Formula(text, game)
            if formula.reach or formula.names:
                return formula

        def named(name: str) -> Range:
            return _read_saved(name, loaded[formula.names.index(name)], game, connectors)

        hands: Range = Reader(kind, game, connectors, board, named, so_far).read(formula)
    except InputError as error:
        if len(text) > longest_text(game):  # too long to keep
            raise
        return copy(error)  # which has no traceback, and so holds on to nothing
    return hands


# A range of patterns can take 26 MB.
_recent, _recent_patterns = lru_cache(1 << 11)(_work_out), lru_cache(16)(_work_out)


def _read_saved(name: str, found: saved.SavedRange, game: Game, connectors: Connectors) -> Range:
    if not game.deals_like(made_for := GAMES[found.game]):
        raise InputError(f"{quote('@' + name)} was saved for {made_for.name}, not {game.name}")
    try:
        return read_range(found.text, game, connectors, (), partial(saved.load_from, {}))
    except InputError as error:
        raise InputError(f"in {quote('@' + name)}: {error}") from None
