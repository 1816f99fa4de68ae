"""Work a formula out, on a board and with saved ranges."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from equity.errors import EmptyRange, InputError, quote
from equity.ranges import saved
from equity.ranges.holdings.names import STARTING_HANDS
from equity.ranges.notation.classes import Wanted, read_classes
from equity.ranges.notation.formulas import Step, read_formula
from equity.ranges.notation.two_card_hands import Connectors
from evaluator.cards import BETWEEN_BOARDS, Cards, format_cards, parse_cards
from evaluator.games import GAMES, Game, check_in_deck, wrong_board


@dataclass(slots=True)
class Reader:
    """Works formulas out. It cannot import `Range`, whose module imports this one."""

    kind: Any  # the game's class of `Range`
    game: Game
    connectors: Connectors = None
    board: Sequence[int] = ()
    load: Callable[[str], saved.SavedRange] = saved.load
    so_far: bool = False  # a `then` for a street to come is passed over, and not refused

    def read(self, text: object) -> Any:
        warnings: list[str] = []
        stack: list[Any] = []
        for step in read_formula(text, self.game, warnings):
            stack.append(self._take(step, stack, warnings))
        (hands,) = stack
        if not hands:
            where = f" on {format_cards(self.board)}" if self.board else ""
            raise EmptyRange(f"the range {quote(text)} is empty: it leaves no hand{where}")
        if warnings:
            return replace(hands, warnings=(*hands.warnings, *dict.fromkeys(warnings)))
        return hands

    def _take(self, step: Step, stack: list[Any], warnings: list[str]) -> Any:
        match step.kind:
            case "hands":
                return self._hands(step.text)
            case "saved":
                return self._saved(step.text)
            case "classes":
                return self._narrow(self._hands("random"), step, warnings)
            case "then":
                return self._narrow(stack.pop(), step, warnings)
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

    def _saved(self, name: str) -> Any:
        found = self.load(name)
        made_for, game = GAMES[found.game], self.game
        if not game.deals_like(made_for):
            raise InputError(f"{quote('@' + name)} was saved for {made_for.name}, not {game.name}")
        built_in = partial(saved.load_from, {})
        try:
            return Reader(self.kind, game, self.connectors, (), built_in).read(found.text)
        except InputError as error:
            raise InputError(f"in {quote('@' + name)}: {error}") from None

    def _narrow(self, hands: Any, step: Step, warnings: list[str]) -> Any:
        wanted = read_classes(step.text, self.game, warnings)
        if (size := street_sizes(self.game, len(self.board)).get(step.street.lower())) is None:
            board = read_board(step.street, self.game)
        else:
            board = list(self.board[:size])
            is_early = len(board) < size or (not step.street and size < 3 and _needs_board(wanted))
            if is_early and self.so_far and step.kind == "then":
                return hands
            if len(board) < size:
                now = f"the board is {format_cards(board)}" if board else "there is no board"
                typed = quote(f"{step.street} {step.text.strip()}")
                raise InputError(f"{typed} needs the {step.street.lower()}, but {now}")
        return narrow(hands, wanted, board)


def street_sizes(game: Game, shown: int = 0) -> dict[str, int]:
    """The board's cards on each street that a formula may name. With no name, it is all `shown`."""
    return {"preflop": 0, "pre-flop": 0, "": shown, **dict(game.streets)}


def narrow(hands: Any, wanted: list[Wanted], board: list[int]) -> Any:
    if len(board) < 3 and (name := _needs_board(wanted)):
        raise InputError(f"{name!r} needs a {'flop' if board else 'board'}, and there is none")
    return hands._holding(wanted, board)


def _needs_board(wanted: list[Wanted]) -> str | None:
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
