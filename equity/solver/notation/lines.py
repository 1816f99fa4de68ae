"""Follow a line, such as `check, bet 7.5, call, Qs`, down a tree."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from equity.betting.moves import AGGRESSIVE
from equity.errors import InputError, quote
from equity.solver.notation.sizes import ALL_IN, read_size, ungrouped
from equity.solver.runouts import Dealt
from equity.solver.setup import Setup
from equity.solver.tree import PLAYERS, STREETS, Decision
from evaluator.cards import NAMES, TYPED_CARD, parse_cards, plain_suits
from evaluator.games import check_in_deck

MAX_LENGTH = 5_000
ANY_CARD = -1

_NEAR = 0.01  # an amount may be this far from the one in the tree, as when it is rounded
_DEEDS = {"x": "check", "k": "check", "b": "bet", "r": "raise", "f": "fold", "c": "call"}
_SIZE = rf"{ALL_IN}|pot|[$€£]?[0-9]*\.?[0-9]+(?:\s*(?:%|x\b|bbs?\b|chips?\b)|\b)"
ACTION = rf"(?:bets?|raises?|b|r)(?:\s+to)?\s*(?:{_SIZE})"
_WORD = re.compile(rf"{ACTION}|{ALL_IN}|[^\s,>/|-]+")
_DEED = re.compile(r"((?:check|call|fold|bet|raise)s?|[xkbrfc])(?:\s+to)?\s*(.*)")


class Step(NamedTuple):
    decision: Decision
    dealt: Dealt
    action: int


class Line(NamedTuple):
    """Where a line ends. `ahead` is the next decision, which may wait for a card."""

    words: tuple[str, ...]
    steps: tuple[Step, ...]
    dealt: Dealt
    ahead: Decision | None

    def __str__(self) -> str:
        return ", ".join(self.words)

    def needs_card(self, setup: Setup) -> bool:
        return bool(self.ahead and self.ahead.point.street > len(setup.board) + len(self.dealt))

    def play(self, action: int) -> "Line":
        assert self.ahead
        branch, step = self.ahead.branches[action], Step(self.ahead, self.dealt, action)
        return Line((*self.words, str(branch)), (*self.steps, step), self.dealt, branch.after)

    def deal(self, card: int) -> "Line":
        word = "any" if card == ANY_CARD else NAMES[card]
        return Line((*self.words, word), self.steps, (*self.dealt, card), self.ahead)


def follow(text: object, root: Decision, setup: Setup, any_card: bool = False) -> Line:
    if isinstance(text, list | tuple) and all(isinstance(item, str) for item in text):
        text = ", ".join(text)
    if not isinstance(text, str) or len(text) > MAX_LENGTH:
        fault = f"a line is text such as 'check, bet 7.5, call, Qs', not {quote(text)}"
        raise InputError(fault, "line")
    line = Line((), (), (), root)
    for word in _WORD.findall(ungrouped(plain_suits(text).lower())):
        try:
            if not line.ahead:
                raise InputError(f"the betting is over, so {quote(word)} cannot follow")
            if not line.needs_card(setup):
                line = line.play(find_action(word, line.ahead))
            elif word not in STREETS.values():  # which may come before the card
                line = line.deal(_card(word, line, setup, any_card))
        except InputError as error:
            where = f"after {quote(str(line), 300)}" if line.words else "at the start"
            raise InputError(f"the line is not in the tree: {where}, {error}", "line") from None
    return line


def _card(word: str, line: Line, setup: Setup, any_card: bool) -> int:
    if any_card and word in ("any", "*"):
        return ANY_CARD
    if not re.fullmatch(TYPED_CARD, word):
        street = STREETS[len(setup.board) + len(line.dealt) + 1]
        raise InputError(f"the {street} card comes next, such as Qs, and not {quote(word)}")
    (card,) = parse_cards(word)
    if card in setup.board or card in line.dealt:
        raise InputError(f"{NAMES[card]} is on the board already")
    check_in_deck([card], setup.game)
    return card


def find_action(word: str, decision: Decision) -> int:
    first, *others = find_actions(word, decision)
    if others:
        sizes = " or ".join(str(decision.branches[at]) for at in (first, *others))
        raise InputError(f"{quote(word)} needs its size: {sizes}")
    return first


def find_actions(word: str, decision: Decision) -> list[int]:
    """The action that a word names. A bare `bet` or `raise` names every size."""
    if found := list(_matches(word.strip().lower(), decision)):
        return found
    player, actions = PLAYERS[decision.point.player], ", ".join(map(str, decision.branches))
    raise InputError(f"{player} cannot {quote(word)}: the actions are {actions}")


def _matches(word: str, decision: Decision) -> Iterator[int]:
    point, branches = decision.point, decision.branches
    if re.fullmatch(ALL_IN, word):
        if decision.all_in is not None:
            yield decision.all_in
        return
    if not (parts := _DEED.fullmatch(word)):
        return
    deed, size = _DEEDS.get(parts[1], parts[1].removesuffix("s")), parts[2]
    if parts[1] == "c" and not point.faced:
        deed = "check"
    fitting = [at for at, branch in enumerate(branches) if branch.deed == deed]
    if not size:
        yield from fitting
    elif fitting and deed in AGGRESSIVE:
        with suppress(InputError):
            wanted = read_size(f"{size} chips" if size[-1].isdigit() else size, f"{deed}s")
            to = wanted.to(point)
            to = to if wanted.unit == " chips" else point.legal(to)
            nearest = min(fitting, key=lambda at: abs(branches[at].to - to))
            if abs(branches[nearest].to - to) <= _NEAR * to:
                yield nearest
