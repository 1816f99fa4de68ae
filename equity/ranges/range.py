"""What a range is in every game: a value, with operators."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from numbers import Real
from typing import Any, ClassVar, Self, TypeVar, cast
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
from evaluator.cards import Cards, parse_cards
from evaluator.games import GAMES, Game, check_in_deck, find_game, wrong_size

_Outcome = TypeVar("_Outcome")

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
_CONNECTORS = "kicker", "ladder"
_KINDS: dict[bool, type[Range]] = {}  # by `Game.two_card`


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Range:
    """The hands a player may hold, each with a weight. Make one from text, or `from_weights`.

    >>> hands = Range("AA, KK, QQ, [50]AKs[/50]")
    >>> len(hands), hands.weight, str(hands)
    (22, 20.0, 'QQ+,AKs:0.5')
    >>> "KhAh" in hands, hands["AhKh"], next(iter(hands)), hands >= "KK+"
    (True, 0.5, 'QdQc', True)

    Ranges of one game are equal when every hand has the same weight, however they were written.
    By hand, `|` takes the larger weight, `&` the smaller, `-` the difference but not below 0, and
    `*` a multiple. `a <= b` says that no hand weighs more in `a`. Either side may be range text,
    but a range never equals text. A range that an operation empties is falsy.
    """

    game: str
    """The name of the game."""
    warnings: tuple[str, ...] = field(compare=False)
    """Readings of the text that its author should check."""
    ordering: str | None = field(compare=False)
    """The name of the order of hands behind an item such as `15%`, if there was one."""

    # To NumPy, pandas and `parse_cards`, a range is one value and not a list of its combos.
    ndim: ClassVar[int] = 0
    __array_ufunc__: ClassVar[None] = None  # or a NumPy number would not leave `*` to the range
    __reversed__: ClassVar[None] = None  # or `reversed` would ask for combos by number

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> NDArray[Any]:
        cell = np.empty((), object)
        cell.fill(self)
        return cell

    def __init_subclass__(cls, *, two_card: bool) -> None:
        _KINDS[two_card] = cls

    def __init__(
        self, text: str, *, game: str = "holdem", connectors: Connectors = None, board: Cards = ""
    ) -> None:
        """The same as `parse`."""
        hands = _parse(text, game, connectors, board)
        # It turns into the game's kind of range, whose own constructor takes the fields.
        object.__setattr__(self, "__class__", type(hands))
        vars(self).update(vars(hands))

    @staticmethod
    def parse(
        text: str, *, game: str = "holdem", connectors: Connectors = None, board: Cards = ""
    ) -> Range:
        """Read a range in the notation of any common poker tool.

        `connectors` says what `T9s+` means: "kicker" for T9s alone, "ladder" for AKs-T9s, and
        None to refuse it. `board` is for text that narrows on it, as `15% then flop top pair+`
        does. Raises InputError, and issues a RangeWarning for each of `warnings`.
        """
        return _parse(text, game, connectors, board)

    @staticmethod
    def from_weights(weights: ArrayLike | Mapping[str, float], *, game: str = "holdem") -> Range:
        """From 1,326 weights in the order of `COMBOS`, or from a mapping such as `combos()`."""
        played = find_game(game)
        return _KINDS[played.two_card]._from_weights(weights, played)

    @property
    def weight(self) -> float:
        """The sum of the combos' weights, a full combo being 1."""
        raise NotImplementedError

    def combos(self) -> dict[str, float]:
        """Each combo's weight, lowest cards first. Those of weight zero are left out."""
        raise NotImplementedError

    def weights(self) -> NDArray[np.float64]:
        """In a two-card game, a read-only array of 1,326 weights in the order of `COMBOS`."""
        raise NotImplementedError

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

    def __or__(self, other: Range | str) -> Range:
        return self._operate(other, lambda hands: self._with("|", hands))

    def __and__(self, other: Range | str) -> Range:
        return self._operate(other, lambda hands: self._with("&", hands))

    def __sub__(self, other: Range | str) -> Range:
        return self._operate(other, lambda hands: self._with("!", hands))

    def __ror__(self, other: str) -> Range:
        return self._operate(other, lambda hands: hands._with("|", self))

    def __rand__(self, other: str) -> Range:
        return self._operate(other, lambda hands: hands._with("&", self))

    def __rsub__(self, other: str) -> Range:
        return self._operate(other, lambda hands: hands._with("!", self))

    def __le__(self, other: Range | str) -> bool:
        return self._operate(other, self._is_within)

    def __lt__(self, other: Range | str) -> bool:
        return self._operate(other, lambda hands: self._is_within(hands) and self != hands)

    def __ge__(self, other: Range | str) -> bool:
        return self._operate(other, lambda hands: hands._is_within(self))

    def __gt__(self, other: Range | str) -> bool:
        return self._operate(other, lambda hands: hands._is_within(self) and self != hands)

    def __mul__(self, factor: float) -> Range:
        if not isinstance(factor, Real):
            return NotImplemented
        if not 0 <= factor <= 1 / MIN_WEIGHT or self._heaviest * float(factor) > 1:
            raise InputError(f"a range times {quote(factor)} would have weights outside 0 to 1")
        return self._scaled(float(factor) + 0.0)

    __rmul__ = __mul__

    def __getitem__(self, hand: Cards) -> float:
        """One combo's weight, which is 0 if the range lacks it."""
        game = GAMES[self.game]
        try:
            cards = parse_cards(hand)
        except InputError as error:
            raise InputError(
                f"{quote(hand)} is not one combo: {error}. For several, use >= to ask whether "
                "the range has them all in full, or & to find those that it has"
            ) from None
        if not game.fewest_cards <= len(cards) <= game.hole_cards:
            raise wrong_size(hand, len(cards), game)
        check_in_deck(cards, game)
        return self._weight_of(cards)

    def __contains__(self, hand: Cards) -> bool:
        return self[hand] > 0

    def __iter__(self) -> Iterator[str]:
        """The combos' names, in the order of `combos`."""
        raise NotImplementedError

    def __len__(self) -> int:
        raise NotImplementedError

    def __str__(self) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        game = "" if self.game == "holdem" else f", game={self.game!r}"
        return f"Range.parse({str(self)!r}{game})" if self else f"Range.from_weights({{}}{game})"

    def _operate(self, other: object, operation: Callable[[Range], _Outcome]) -> _Outcome:
        """An operator's work, on another range of this game or on text for one."""
        if isinstance(other, str):
            other = _parse(other, self.game, stacklevel=4)
        if not isinstance(other, Range):
            return cast(_Outcome, NotImplemented)
        if other.game != self.game:
            raise InputError(f"a range of {self.game} cannot be combined with one of {other.game}")
        return operation(other)

    def _with(self, sign: str, other: Range) -> Range:
        warnings = tuple(dict.fromkeys(self.warnings + other.warnings))
        hands = self._combined(sign, other)
        return replace(hands, warnings=warnings, ordering=self.ordering or other.ordering)

    # What each kind of range does in its own way.

    @staticmethod
    def _read(text: str, game: Game, connectors: Connectors) -> Range:
        """Read a list of hands, which is the smallest part of a formula."""
        raise NotImplementedError

    @staticmethod
    def _read_plain(text: str, game: Game) -> Range | None:
        """The same by a short cut, if there is one for this text."""
        return None

    @staticmethod
    def _from_weights(weights: object, game: Game) -> Range:
        raise NotImplementedError

    @property
    def _heaviest(self) -> float:
        raise NotImplementedError

    def _weight_of(self, cards: list[int]) -> float:
        raise NotImplementedError

    def _is_within(self, other: Any) -> bool:
        raise NotImplementedError

    def _combined(self, sign: str, other: Any) -> Self:
        raise NotImplementedError

    def _scaled(self, factor: float) -> Self:
        raise NotImplementedError

    def _holding(self, wanted: tuple[Wanted, ...], board: list[int]) -> Self:
        raise NotImplementedError


def _parse(
    text: str, game: str, connectors: Connectors = None, board: Cards = "", stacklevel: int = 3
) -> Range:
    played = find_game(game)
    hands = read_range(text, played, connectors, read_board(board, played))
    for message in hands.warnings:
        warn(message, RangeWarning, stacklevel=stacklevel)
    return hands


def read_range(
    text: str,
    game: Game = GAMES["holdem"],
    connectors: Connectors = None,
    board: Sequence[int] = (),
    load: Callable[[str], saved.SavedRange] = saved.load,
    so_far: bool = False,
) -> Range:
    """`Range.parse` for callers that have checked the board, and report `warnings` themselves."""
    if not (connectors is None or (isinstance(connectors, str) and connectors in _CONNECTORS)):
        raise InputError(f"connectors must be 'kicker' or 'ladder', not {quote(connectors)}")
    if not isinstance(text, str):
        raise not_text(text)
    recent = _recent if game.two_card else _recent_patterns
    found: Any = recent(text, game, connectors)
    if type(found) is Formula:
        # Saved ranges are loaded every time, since their files may have changed.
        given = tuple(board[: found.reach]), tuple(map(load, found.names)), so_far
        found = recent(text, game, connectors, found, *given)
    if isinstance(found, InputError):
        raise copy(found)
    hands: Range = found
    return hands


def board_reach(text: str, game: Game) -> int:
    """How many of a board's first cards decide what two-card text holds. Bad text has 0."""
    found = _recent(text, game, None) if len(text) <= longest_text(game) else None
    return found.reach if isinstance(found, Formula) else 0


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
        named = partial(_read_saved, formula.names, loaded, game, connectors)
        hands: Range = Reader(kind, game, connectors, board, named, so_far).read(formula)
    except InputError as error:
        if len(text) > longest_text(game):  # too long to keep
            raise
        return copy(error)  # which has no traceback, and so holds on to nothing
    return hands


# A range of patterns can take 26 MB.
_recent, _recent_patterns = lru_cache(1 << 11)(_work_out), lru_cache(16)(_work_out)


def _read_saved(
    names: list[str],
    loaded: tuple[saved.SavedRange, ...],
    game: Game,
    connectors: Connectors,
    name: str,
) -> Range:
    made_for, text = loaded[names.index(name)]
    if not game.deals_like(GAMES[made_for]):
        raise InputError(f"{quote('@' + name)} was saved for {made_for}, not {game.name}")
    try:
        return read_range(text, game, connectors, (), partial(saved.load_from, {}))
    except InputError as error:
        raise InputError(f"in {quote('@' + name)}: {error}") from None
