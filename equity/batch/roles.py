"""What the names in a header stand for. A *role* is a part of the spot, such as `p1` or `board`."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from equity.errors import InputError, quote
from equity.text.fronts import by_front
from evaluator.games import MAX_PLAYERS

STREETS = {"flop": 3, "turn": 1, "river": 1}  # the cards of each, where they make up the board
MONEY = ("pot", "call")
SECOND_BOARD = "board2"
_OTHERS = ("board", *STREETS, SECOND_BOARD, "dead", "game", *MONEY)
_SPELLINGS = {name: name for name in _OTHERS} | {"deadcards": "dead"}
_SEAT = re.compile(r"p([1-9][0-9]?)")
_SEAT_MEANT = re.compile(r"(?:p|player|seat|hand|range)#?0*([1-9]|10)(?:hand|range|cards)?")
_SECOND_STREET = re.compile(r"(?:flop|turn|river)2")
_MEANT = {
    "board": r"boards|board(?:cards?|[1-5])|community\w*|(?:flop|turn|river)(?:cards?|[1-3])",
    SECOND_BOARD: r"(?:second|2nd|bottom|lower|other)(?:board|flop|turn|river)|board(?:b|two|#2)",
    "dead": r"deads?(?:card|hands?)?|(?:burn[te]?d?|exposed|mucked|folded)cards?",
    "game": r"games|game(?:type|name|variant)|variant",
    "pot": r"pots|(?:total|current|main)?pot(?:size|amount|total|bb|chips)?",
    "call": r"(?:amount|cost|price|bet)?(?:to)?call(?:size|amount|cost|price|bb|chips)?",
}


def plain(name: str) -> str:
    """Names are compared whatever their case and spacing."""
    return re.sub(r"[\s_\ufeff-]", "", name).casefold()


def seat_of(role: str) -> int:
    """The seat's number, from 1, or 0 if the role is not a player's."""
    return int(role[1:]) if _SEAT.fullmatch(role) else 0


def holds_cards(role: str) -> bool:
    return role != "game" and role not in MONEY


class Roles(NamedTuple):
    """A column has the role of its own name, unless the user has mapped either to another."""

    mapped: dict[str, str]  # the user's names, by role

    def of(self, name: str) -> str | None:
        bare = plain(name)
        for role, chosen in self.mapped.items():
            if plain(chosen) == bare:
                return role
        usual = _usual(name)
        # A table may well hold the second run of an all-in, which is no part of its spot.
        return None if usual is None or usual == SECOND_BOARD or self._taker(usual) else usual

    def of_all(self, names: Sequence[str]) -> list[str | None]:
        """The role of each name in a header.

        Streets are the board only if there is a flop and no `board`. A second board needs a first.
        """
        found = list(map(self.of, names))
        if "flop" in found and "board" not in found:
            return found
        unread = [*STREETS] if "board" in found else [*STREETS, SECOND_BOARD]
        return [None if one in unread else one for one in found]

    def is_header(self, names: Sequence[str]) -> bool:
        return {"p1", "p2"} <= set(map(self.of, names))

    @property
    def needed(self) -> str:
        """The names that make a header, for messages."""
        names = (quote(self.mapped[role]) if role in self.mapped else role for role in ("p1", "p2"))
        return " and ".join(names)

    @property
    def hint(self) -> str:
        """The end of a message that no header was found."""
        return "" if self.mapped else f". Other names can be mapped, as in {_mapping('p1', 'hero')}"

    def check_mapped(self, names: Sequence[str]) -> None:
        present, read = set(map(self.of, names)), self.of_all(names)
        for role, name in self.mapped.items():
            if role not in present:
                raise InputError(
                    f"there is no column {quote(name)} for {role}: "
                    f"the table has {quote(list(names), 200)}"
                )
            if role not in read:
                first = "board" if role == SECOND_BOARD else "flop"
                raise InputError(f"the column {quote(name)} is the {role}, but none is the {first}")

    def doubts(self, names: Sequence[str]) -> list[str]:
        """Warnings of columns that look like part of the spot, but are only carried along."""
        read, found = self.of_all(names), []
        present = {*read, "board"} if "flop" in read else set(read)
        for name in (name for name, one in zip(names, read, strict=True) if not one):
            usual = _usual(name)
            if usual and (taker := self._taker(usual)):
                why = f"{taker} is the column {quote(self.mapped[taker])}"
            elif SECOND_BOARD in (usual, _meant(name)) and SECOND_BOARD not in present:
                how = _mapping(SECOND_BOARD, name)
                why = f"if the pot is played on two boards, map it with {how}"
            elif usual:
                why = "put the whole board in the column board, or have flop, turn and river alone"
            elif (meant := _meant(name)) and meant not in present:
                how = _mapping(meant, name)
                why = f"if it is part of the spot, use the column {meant}, or map it with {how}"
            elif _SECOND_STREET.fullmatch(plain(name)) and "flop1" not in map(plain, names):
                why = "write two boards' cards in one cell, as in Kc7h2s/9d8d3c"
            else:
                continue
            found.append(f"the column {quote(name)} is not read: {why}")
        return found

    def _taker(self, role: str) -> str | None:
        """The mapped role that takes this one's place."""
        rivals = (role, *STREETS) if role == "board" else (role,)
        return next((rival for rival in rivals if rival in self.mapped), None)


USUAL = Roles({})


def check_roles(columns: Mapping[str, str] | None) -> Roles:
    if columns is None:
        return USUAL
    if not isinstance(columns, Mapping):
        raise InputError(f"columns must be like {{'p1': 'hero'}}, not {quote(columns)}")
    mapped: dict[str, str] = {}
    for typed, column in columns.items():
        role, name = _usual(str(typed)), str(column)  # pandas may number its columns
        if role is None or seat_of(role) > MAX_PLAYERS:
            raise InputError(
                f"cannot map {quote(typed)} to the column {quote(name)}: "
                f"the first must be one of p1 to p{MAX_PLAYERS}, {', '.join(_OTHERS)}"
            )
        if not plain(name):
            raise InputError(f"{role} needs the name of a column, not {quote(name)}")
        if role in mapped:
            raise InputError(f"{role} is mapped twice: to {quote(mapped[role])} and {quote(name)}")
        if twin := next((other for other in mapped if plain(mapped[other]) == plain(name)), None):
            raise InputError(f"the column {quote(name)} cannot be both {twin} and {role}")
        mapped[role] = name
    if "board" in mapped and mapped.keys() & STREETS:
        raise InputError("map either the board or its flop, turn and river, and not both")
    return Roles(mapped)


def _mapping(role: str, name: str) -> str:
    """The option that gives a column a role."""
    return by_front(f"columns={{{role!r}: {quote(name)}}}", f"--column {quote(f'{role}={name}')}")


def _usual(name: str) -> str | None:
    bare = plain(name)
    return bare if seat_of(bare) else _SPELLINGS.get(bare)


def _meant(name: str) -> str | None:
    """The column that a header such as `Player 3` or `Pot size ($)` is plainly meant for."""
    bare = plain(re.sub(r"\([^()]*\)|[$€£.:]", "", name))
    if seat := _SEAT_MEANT.fullmatch(bare):
        return f"p{seat[1]}"
    return next((meant for meant, words in _MEANT.items() if re.fullmatch(words, bare)), None)
