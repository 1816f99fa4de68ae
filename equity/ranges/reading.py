"""Read a formula once, and work it out on any board and with any saved ranges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from equity.errors import EmptyRange, InputError, quote
from equity.ranges.holdings.names import STARTING_HANDS
from equity.ranges.notation.classes import Wanted, read_classes
from equity.ranges.notation.formulas import Step, read_formula
from equity.ranges.notation.two_card_hands import Connectors
from evaluator.cards import BETWEEN_BOARDS, Cards, format_cards, parse_cards
from evaluator.games import Game, check_in_deck, wrong_board


class NeedsBoard(InputError):
    """Range text narrows on cards that the board lacks."""


class _Narrowing(NamedTuple):
    wanted: tuple[Wanted, ...]
    size: int  # how many cards of the spot's board it takes, at most
    own_board: list[int]  # if it names one


class Formula:
    """Range text with its steps and classes read, and what else its hands depend on."""

    def __init__(self, text: str, game: Game) -> None:
        self.text = text
        self.warnings: list[str] = []
        self.steps = read_formula(text, game, self.warnings)
        self.narrowings: dict[Step, _Narrowing] = {}
        self.names: list[str] = []  # of saved ranges
        self.reach = 0  # how many of the board's cards it looks at
        for step in self.steps:
            if step.kind == "saved":
                self.names.append(step.text)
            elif step.kind in ("then", "classes"):
                self.narrowings[step] = self._narrowing(step, game)
                self.reach = max(self.reach, self.narrowings[step].size)

    def _narrowing(self, step: Step, game: Game) -> _Narrowing:
        wanted = read_classes(step.text, game, self.warnings)
        if (size := street_sizes(game).get(step.street.lower())) is None:
            return _Narrowing(wanted, 0, read_board(step.street, game))
        return _Narrowing(wanted, size, [])


@dataclass(slots=True)
class Reader:
    """Works formulas out. It cannot import `Range`, whose module imports this one."""

    kind: Any  # the game's class of `Range`
    game: Game
    connectors: Connectors
    board: Sequence[int]
    saved: Callable[[str], Any]  # the range of a name
    so_far: bool  # a `then` for a street to come is passed over, and not refused

    def read(self, formula: Formula) -> Any:
        warnings = formula.warnings.copy()
        stack: list[Any] = []
        for step in formula.steps:
            stack.append(self._take(step, formula, stack, warnings))
        (hands,) = stack
        if not hands:
            where = f" on {format_cards(self.board)}" if self.board else ""
            raise EmptyRange(f"the range {quote(formula.text)} is empty: it leaves no hand{where}")
        if warnings:
            return replace(hands, warnings=(*hands.warnings, *dict.fromkeys(warnings)))
        return hands

    def _take(self, step: Step, formula: Formula, stack: list[Any], warnings: list[str]) -> Any:
        match step.kind:
            case "hands":
                return self._hands(step.text)
            case "saved":
                return self.saved(step.text)
            case "classes":
                return self._narrow(self._hands("random"), step, *formula.narrowings[step])
            case "then":
                return self._narrow(stack.pop(), step, *formula.narrowings[step])
            case "*":
                return stack.pop() * step.factor
        second, first = stack.pop(), stack.pop()
        hands = first._with(step.kind, second)
        if step.kind == "," and hands != second._with(",", first):
            warnings.append(
                f"{quote(str(first))} and {quote(str(second))} give some hands different weights: "
                "the later one is used"
            )
        return hands

    def _hands(self, text: str) -> Any:
        try:
            return self.kind._read(text, self.game, self.connectors)
        except InputError as error:
            if " - " in text or str(error).endswith("every weight is zero"):
                raise InputError(f"{error}. To take hands away, write ! before them") from None
            raise

    def _narrow(
        self, hands: Any, step: Step, wanted: tuple[Wanted, ...], size: int, own_board: list[int]
    ) -> Any:
        board = own_board or list(self.board[:size])
        if len(board) < size:
            is_early = step.street or (len(board) < 3 and _needs_board(wanted))
            if is_early and self.so_far and step.kind == "then":
                return hands
            if step.street:
                now = f"the board is {format_cards(board)}" if board else "there is no board"
                typed = quote(f"{step.street} {step.text.strip()}")
                raise NeedsBoard(f"{typed} needs the {step.street.lower()}, but {now}")
        return narrow(hands, wanted, board)


def street_sizes(game: Game) -> dict[str, int]:
    """The board's cards on each street that a formula may name. With no name, it is all of them."""
    return {"preflop": 0, "pre-flop": 0, "": game.board_cards, **dict(game.streets)}


def narrow(hands: Any, wanted: tuple[Wanted, ...], board: list[int]) -> Any:
    if len(board) < 3 and (name := _needs_board(wanted)):
        raise NeedsBoard(f"{name!r} needs a {'flop' if board else 'board'}, and there is none")
    return hands._holding(wanted, board)


def _needs_board(wanted: tuple[Wanted, ...]) -> str | None:
    return next((one.text for one in wanted if one.names[0] not in STARTING_HANDS), None)


def read_board(board: Cards, game: Game) -> list[int]:
    if isinstance(board, str) and BETWEEN_BOARDS in board:
        raise InputError(f"a range is read on one board, not on two: {quote(board)}", "board")
    try:
        cards = parse_cards(board)
    except InputError as error:
        raise InputError(f"board: {error}", "board") from None
    if len(cards) not in game.board_sizes:
        raise wrong_board(board, len(cards), game)
    check_in_deck(cards, game, "board")
    return cards
