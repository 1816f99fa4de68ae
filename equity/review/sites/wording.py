"""Lines that are not worded as a grammar expects: in their spacing, or as notices of no play."""

import re
from collections.abc import Callable, Iterable

from equity.review.ledger import MAX_SEATS

_SEAT = re.compile(
    r"(?:Seat|seat|\w+(?=\s+\d))\s*\d{1,2}\s*:\s*(\S.{0,100}?)\s*\([^()]*\d[^()]*\)(?!.*\d[^()]*\))"
)
_HEAD_LINES = MAX_SEATS + 20  # the seats are among these
_HEADING = re.compile(r"^\*{3} ?([\w/ -]+?) ?\*{3}:? ?")
_LOOSE = re.compile(r" (?=[:)\]]|[€₮](?!\d))|(?<=[(\[]) ")
_NAME_ENDS = ("", " ", ":", "(", "[")

_PLAY = re.compile(
    r"(?:fold|check|call|bet|raise|post|straddle|all.?in|collect|return|uncalled|dealt|show)"
    r"(?:s|e?d)?\b",
    re.I,
)
_SIDE_DEAL = re.compile(r"(?:cash(?:e[sd])?[ -]?out|insur).{0,99}\d|cancell?ed", re.I)
_MONEY = re.compile(r"[$€£₹¥₮]\s?\d|\d\s?[$€£₹¥₮]|\d (?:USD|EUR|GBP)")
_CARDS = re.compile(r"\[ ?(?:10|[2-9TJQKA])[cdhs]")
# Chips or money that are won or bought here belong to no pot.
_NO_POT = re.compile(
    r"\b(?:re-?buys?|re-?enter\w*|add-?ons?|adds|added|buys|deposits?|tops up|joins|joined|sits"
    r"|bount(?:y|ies)|finished|eliminat\w+|tournament|ticket|package|said|says)\b",
    re.I,
)


def is_notice(text: str, tournament: bool) -> bool:
    """Whether what a line says, after any player's name, can be passed over.

    A bet in unknown words passes too, and the ledger then finds the pot short. It could not find
    money that changes hands outside the pot, so in a cash game an amount must be explained.
    """
    if text.startswith(("said", "says")):
        return True
    if _PLAY.match(text) or _SIDE_DEAL.search(text) or _CARDS.search(text):
        return False
    return tournament or not _MONEY.search(text) or bool(_NO_POT.search(text))


def reworded(lines: list[str], reword: Callable[[str], str], names: Iterable[str]) -> list[str]:
    """The lines, with one player's name in each kept from the change."""
    longest_first = sorted(names, key=len, reverse=True)
    changed = []
    for line in lines:
        at, name = _find_name(line, longest_first)
        marked = line[:at] + "\0" * bool(name) + line[at + len(name) :]
        changed.append(reword(marked).replace("\0", name, 1))
    return changed


def seated(lines: list[str]) -> list[str]:
    """The names on the seat lines, in any language."""
    seats = filter(None, map(_SEAT.match, lines[1:_HEAD_LINES]))
    return [seat[1] for seat in seats][:MAX_SEATS]


def tidy(line: str) -> str:
    """With single spaces, none inside brackets or before a colon, and headings in capitals."""
    line = _LOOSE.sub("", " ".join(line.split()))
    return _HEADING.sub(lambda found: f"*** {found[1].upper()} *** ", line).strip()


def _find_name(line: str, names: list[str]) -> tuple[int, str]:
    """A name opens a line, follows a seat's number, stands before cards, or ends the line."""
    label = re.match(r"\w+\s*\d{1,2}\s*:\s*", line)
    for at in (0, label.end()) if label else (0,):
        for name in names:
            if line.startswith(name, at) and line[at + len(name) :][:1].strip() in _NAME_ENDS:
                return at, name
    before_cards = line.partition("[")[0].rstrip()
    for text in line, before_cards:
        for name in names:
            if text.endswith(name) and text[: -len(name)][-1:].isspace():
                return len(text) - len(name), name
    return 0, ""
