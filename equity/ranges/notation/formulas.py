"""Ranges made of ranges, such as `@btn-open ! QQ+ then flop top pair+`.

A *formula* is read from left to right, into steps for a stack: a step of hands, classes or a saved
range pushes a range, an operator takes two, and `then` and `*` change the last one.
"""

import re
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.ranges.notation.braces import without_no_pairs
from equity.ranges.notation.classes import starts_with_class
from equity.ranges.notation.cleaning import plain_text
from equity.ranges.notation.omaha_items import OWN_ITEM
from equity.ranges.notation.titles import check_title, starts_as_range
from equity.ranges.notation.weights import NUMBER, read_weight
from evaluator.cards import TYPED_CARD
from evaluator.games import Game

MAX_TWO_CARD_LENGTH, MAX_OMAHA_LENGTH = 200_000, 12_000_000
MAX_STEPS = 500
MAX_BRACES = 1_000
MAX_DEPTH = 50

# An @ after a hand, or before a number, is a weight.
NAME = r"(?![0-9.]+(?:e-?[0-9]+)?(?![\w.-]))[a-z0-9][\w.-]*+"
_SAVED = re.compile(rf"@(?<![^\s,;{{|&!(\[\]]@)({NAME})", re.I)
_MARK = re.compile(rf"[{{}}|&!]|then(?<![\w*\]]then)(?!\S)|{_SAVED.pattern}", re.I)
_OPERATOR = re.compile(r"\s*+([|&!]|then(?!\S))", re.I)
_WEIGHT = re.compile(rf"\s*+([:@*])\s*+({NUMBER.pattern}%?)(?![\w.-])")
_STREET = re.compile(rf"\s*+(pre-?flop|flop|turn|river|{TYPED_CARD}{{2,9}})\b[\s:]*", re.I)
_TITLED = re.compile(r"([^{}]*[^{}|&!,\s])\s*+\{[^{}]*+\}[\s,;]*+")
_GAP = re.compile(r"[\s,;]*+")
_GROUP_OR_NAME = re.compile(r"\s*+[{@]")


class Step(NamedTuple):
    kind: str  # hands, classes, saved, then, *, or an operator: | & ! and the comma
    text: str = ""
    street: str = ""  # of classes: a street's name or a board's cards, if they name one
    factor: float = 1.0


def read_formula(text: object, game: Game, warnings: list[str]) -> list[Step]:
    plain = plain_text(text, longest_text(game))
    # On a long list of hands, this is far quicker than a search for `_MARK`.
    if not any(map(plain.lower().__contains__, ("{", "}", "|", "&", "!", "@", "then"))):
        return [_plain_step(plain)]
    return _Reader(plain, game, warnings).read()


def longest_text(game: Game) -> int:
    return MAX_TWO_CARD_LENGTH if game.two_card else MAX_OMAHA_LENGTH


def narrows(text: str, game: Game) -> bool:
    """Whether the board may change what the text holds."""
    return any(step.kind in ("then", "classes") for step in read_formula(text, game, []))


def saved_names(text: str) -> set[str]:
    return {name.lower() for name in _SAVED.findall(plain_text(text, len(text)))}


def _plain_step(text: str) -> Step:
    return _classes("classes", text) if _are_classes(text) else Step("hands", text)


def _are_classes(text: str, at: int = 0) -> bool:
    street = _STREET.match(text, at)
    return starts_with_class(text, street.end() if street else at)


def _classes(kind: str, text: str) -> Step:
    street = _STREET.match(text)
    return Step(kind, text[street.end() :], street[1]) if street else Step(kind, text)


class _Reader:
    def __init__(self, text: str, game: Game, warnings: list[str]) -> None:
        self.typed, self.game, self.warnings = text, game, warnings
        if text.count("{") > MAX_BRACES:
            raise self._fault(f"it has more than {MAX_BRACES:,} pairs of braces, the limit")
        self.text = without_no_pairs(text, game, warnings)
        self.at = self.depth = 0
        self.steps: list[Step] = []

    def read(self) -> list[Step]:
        self._formula()
        if self.at < len(self.text):
            raise self._fault("its braces do not match")
        return self.steps

    def _formula(self) -> None:
        self._list(titled=self._skip_title())
        street = None  # of the last `then`
        while found := _OPERATOR.match(self.text, self.at):
            sign, self.at = found[1].lower(), found.end()
            if sign == "then":
                street = self._narrowing("then").street
            elif street is not None and _are_classes(self.text, self.at):
                if sign == "|":
                    raise self._fault("after then, list classes with commas, and not with |")
                self._narrowing("classes", street)
                self._add(Step(sign))
            else:
                if sign == "!" and self.game.two_card and self._in_a_list():
                    self.warnings.append(
                        "! takes all the hands after it from all those before it. "
                        "To take from one item, put it in braces: AA,{Ax!AK},KK"
                    )
                self._list()
                self._add(Step(sign))

    def _narrowing(self, kind: str, street: str = "") -> Step:
        mark = _MARK.search(self.text, self.at)
        if mark and mark[0][0] in "{@":
            raise self._fault(f"after then come classes, which only | & ! can join to {mark[0]!r}")
        step = _classes(kind, self._plain(between_patterns=False))
        self._add(step._replace(street=step.street or street))
        return step

    def _in_a_list(self) -> bool:
        """Whether the `!` just read might be meant as in ProPokerTools, for one item of several."""
        before, after = self.steps[-1], _MARK.split(self.text[self.at :], maxsplit=1)[0]
        tight = not (before.text[-1:] + after[:1]).count(" ")
        return before.kind == "hands" and tight and "," in before.text + after

    def _skip_title(self) -> bool:
        """`BTN open {22+}`. Before the only braces, a title may have any words."""
        whole = None if self.at else _TITLED.fullmatch(self.text)
        mark = _MARK.search(self.text, self.at)
        if whole and not any(map(starts_as_range, _MARK.split(whole[1])[:-1:2])):
            title, end = whole[1].strip(), self.text.index("{")
        elif mark and mark[0] == "{":
            title, end = self.text[self.at : mark.start()].strip(), mark.start()
        else:
            return False
        if not title or title[-1] in ",;" or not self.game.two_card:
            return False
        check_title(title, self.warnings)
        self.at = end
        return True

    def _list(self, titled: bool = False) -> None:
        """Ranges with commas between them, where a later weight wins."""
        last = self._operand()
        while True:
            gap = self._skip_gap()
            if self.text[self.at : self.at + 1] in ("", "}") or _OPERATOR.match(self.text, self.at):
                return
            if titled or not (gap.strip() or last.rstrip().endswith((",", ";"))):
                raise self._fault(
                    "a range in braces, or a saved one, is joined to what stands beside it by "
                    "a comma, by then, or by one of | & ! (which takes away)"
                )
            last = self._operand()
            self._add(Step(","))

    def _operand(self) -> str:
        """Read a group, a saved range or plain text. Returns the plain text, if it was that."""
        self._skip_gap()
        if self.text.startswith("{", self.at):
            self._group()
        elif found := _SAVED.match(self.text, self.at):
            self.at = found.end()
            self._add(Step("saved", found[1]))
        else:
            last = self._plain(not self.game.two_card and not _are_classes(self.text, self.at))
            self._add(_plain_step(last))
            return last
        if found := _WEIGHT.match(self.text, self.at):
            sign, number, self.at = found[1], found[2], found.end()
            if sign == ":" and "%" in number and not self.game.two_card:
                raise self._fault(
                    f"write & {number} for the top hands, or @{number[:-1]} for a weight"
                )
            plain = sign == "*" and "%" not in number
            factor = float(number) if plain else read_weight(number, found[0], percent=sign == "@")
            self._add(Step("*", factor=factor))
        return ""

    def _group(self) -> None:
        self.at, self.depth = self.at + 1, self.depth + 1
        if self.depth > MAX_DEPTH:
            raise self._fault(f"it has braces more than {MAX_DEPTH} deep, the limit")
        self._formula()
        if not self.text.startswith("}", self.at):
            raise self._fault("its braces do not match")
        self.at, self.depth = self.at + 1, self.depth - 1

    def _plain(self, between_patterns: bool) -> str:
        """The text up to the next mark. Between Omaha patterns, `!` is part of an item."""
        start, self.at = self.at, len(self.text)
        for mark in _MARK.finditer(self.text, start):
            after = self.text, mark.end()
            in_item = between_patterns and mark[0] == "!"
            if not in_item or _GROUP_OR_NAME.match(*after) or _are_classes(*after):
                self.at = mark.start()
                break
            if self.steps and self.text[mark.start() - 1].isspace():
                self.warnings.append(OWN_ITEM)
        text = self.typed[start : self.at]
        if not text.strip(" \t\r\n,;"):
            rest = self.typed[self.at :]
            raise self._fault(
                f"it is empty before {quote(rest)}" if rest else "it is empty at its end"
            )
        return text

    def _skip_gap(self) -> str:
        found = _GAP.match(self.text, self.at)
        assert found
        self.at = found.end()
        return found[0]

    def _add(self, step: Step) -> None:
        self.steps.append(step)
        if len(self.steps) > MAX_STEPS:
            raise self._fault(f"it has more than {MAX_STEPS} parts and operators, the limit")

    def _fault(self, reason: str) -> InputError:
        return InputError(f"cannot read {quote(self.typed)}: {reason}")
