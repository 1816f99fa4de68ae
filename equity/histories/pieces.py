"""Cut a file's text into pieces, and hand each to the reader of its site or format.

Tournament summaries may stand among hands in lines, and are handed to their own readers.
"""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from types import ModuleType
from typing import NamedTuple, TextIO, cast

from equity.errors import quote
from equity.histories import mail, summaries
from equity.histories.faults import contained
from equity.histories.record import Record, Skipped, Unread, UnreadableError
from equity.histories.sites import (
    betclic,
    coinpoker,
    ggpoker,
    ignition,
    ipoker,
    ohh,
    partypoker,
    phh,
    poker888,
    pokernow,
    pokernow_json,
    pokerstars,
    unibet,
    winamax,
    wpn,
)
from equity.histories.sites.boards import drop_impossible_boards
from equity.histories.sites.languages import foreign, in_english
from equity.histories.sites.spacing import single_spaced, tidied
from equity.histories.summaries.summary import Summary
from equity.text.encoding import garbled

Found = Record | Unread | Summary | Skipped

MAX_HAND_LINES = 5_000
MAX_LINE = 10_000
MAX_DOCUMENT = 64_000_000  # characters

_NAMES = {
    pokerstars: "pokerstars",
    ggpoker: "ggpoker",
    winamax: "winamax",
    poker888: "888",
    partypoker: "partypoker",
    wpn: "wpn",
    ignition: "ignition",
    coinpoker: "coinpoker",
    betclic: "betclic",
    unibet: "unibet",
}
_IN_LINES = (*summaries.SITES, *_NAMES)
_DOCUMENTS = {"ipoker": ipoker, "pokernow-json": pokernow_json, "pokernow": pokernow, "phh": phh}
_HEAD, _BATCH, PIECE = 1 << 14, 1 << 16, 1 << 18  # characters
# With its group at the end, a header is ruled out by a line's first letter.
_HEADERS = "|".join(f"(?:{site.HEADER.pattern})(?P<site{n}>)" for n, site in enumerate(_IN_LINES))
_HEADERS = _HEADERS.replace(" ?", r"\s{0,9}").replace(" ", r"\s{1,9}")
_HEADER = re.compile(f"\ufeff?(?:{_HEADERS})")  # files joined together keep their marks
# How every header starts, and the commonest lines do not. It spares those the rest of the search.
_OPENING = r"[\ufeff\0]|\*\*\*(?!\s[FTRS])|[BCFGHIMPpTUW\u0420](?!otal |able |oard |ncalled )"
_BEFORE_HEADER = re.compile(f"\n(?={_OPENING})(?={_HEADER.pattern})")
_MARK = re.compile("|".join(garbled("\ufeff")))
_WHOLE_LINE = re.compile(".*\n")
_PLAY = re.compile(r"^Seat \d|\b(?:folds|calls|checks|raises|collected|wins)\b", re.I)
_LIKE_A_HAND = re.compile(r"\bfolds\b|\w ?\d\d?: .{1,40} \(|\[\w\w,? \w\w\b")  # of any site
_RESULT = re.compile(r"Buy-In ?:|You finished ", re.I)
_IN_A_HAND = re.compile(r"Seat \d+: |\*\*\* [A-Z]")
# The lines that give the file's owner cards face down to all others.
_OWNER = re.compile(
    r"^(?:Seat \d+: (.{1,100})\[Unibet_"
    r"|Dealt to (.{1,100}?) ?\[[^][\n]{5,40}\]$|Player (.{1,100}) received card: "
    r"|Seat \d+: (.{1,20}?) *\[ME\]|Seat \d+: (.{1,100}) \(.*Hero\]$)",
    re.M,
)


class Piece(NamedTuple):
    """Part of a file that can be read without the rest."""

    reader: str
    text: str

    def read(self) -> Iterator[Found]:
        """Its hands and summaries. Raises UnreadableError if the file is in no known format."""
        for found in _READERS[self.reader](self.text):
            if isinstance(found, Record) and found.later_boards:
                drop_impossible_boards(found)
            yield found


def pieces(file: TextIO) -> Iterator[Piece]:
    head = file.read(_HEAD)
    head = head[mark.end() :] if (mark := _MARK.match(head)) else head
    return _of_mail(_whole(head, file)) if mail.recognises(head) else _of_text(head, file)


def _of_mail(text: str) -> Iterator[Piece]:
    """Beside hands, a covering letter or any other prose is passed over."""
    texts, others = mail.contents(text)
    for one in [one for one in texts if not _is_prose(one)] or texts[:1] * (not others):
        file = io.StringIO(one, newline=None)
        yield from _of_text(file.read(_HEAD), file)
    if others:
        raise UnreadableError(f"an attachment is not text: save {quote(others[0])}, and read that")
    if not texts:
        raise UnreadableError("not a hand history: the e-mail has no text")


def _is_prose(text: str) -> bool:
    formats = (mail, ohh, *_DOCUMENTS.values())
    is_known = any(site.recognises(text[:_HEAD]) for site in formats) or _HEADER.search(text)
    return not (is_known or _LIKE_A_HAND.search(text))


def _of_text(head: str, file: TextIO) -> Iterator[Piece]:
    name = next((name for name, site in _DOCUMENTS.items() if site.recognises(head)), None)
    if ohh.recognises(head):
        parts = ohh.parts(head, file)
        yield Piece("ohh-strays", next(parts))
        yield from (Piece("ohh", part) for part in parts)
    elif name is None:
        yield from (Piece("lines", text) for text in _cut_at_headers(head, file))
    else:
        yield Piece(name, _whole(head, file))


def _whole(head: str, file: TextIO) -> str:
    if len(text := head + file.read(MAX_DOCUMENT)) > MAX_DOCUMENT:
        raise UnreadableError(f"a file in this format may have {MAX_DOCUMENT:,} characters")
    return text


def _cut_at_headers(head: str, file: TextIO) -> Iterator[str]:
    """A cut is at the second header of what is read, so that the first piece has one too."""
    held, size = [head, file.read(PIECE - _HEAD)], 0
    while more := file.read(PIECE):
        if (size := size + len(more)) > MAX_DOCUMENT:
            raise UnreadableError(
                f"{MAX_DOCUMENT:,} characters pass with no hand in a known format"
            )
        lines = (_WHOLE_LINE.match(more, one.end()) for one in _BEFORE_HEADER.finditer(more))
        headers = (line.start() for line in lines if line and _HEADER.match(line[0].strip()))
        if cut := next(islice(headers, 1, None), 0):
            yield "".join([*held, more[:cut]])
            held, size = [], len(more) - cut
        held.append(more[cut:])
    yield "".join(held)


def _batches(text: str) -> Iterator[list[str]]:
    """The lines, a few at a time, since a piece with no header in it may be a whole file."""
    start = 0
    while start < len(text):
        end = text.find("\n", start + _BATCH) + 1 or len(text)
        yield text[start:end].split("\n")
        start = end


def _hands_in_lines(text: str) -> Iterator[Found]:
    site, block = None, list[str]()
    for batch in _batches(text):
        lines, start = list(filter(None, map(str.strip, batch))), 0
        for at, header in _headers(lines):
            block += lines[start:at]
            if site:
                yield from _read_joined(site, block)
            elif stray := next(filter(_PLAY.search, block), None):
                yield _unread(f"the file starts in the middle of a hand, at {quote(stray)}", block)
            elif stray := next(filter(_RESULT.match, block), None):
                reason = f"the file starts in the middle of a summary, at {quote(stray)}"
                yield Unread(reason, text="\n".join(block), is_hand=False)
            site = _site(header)
            block, start = [lines[at].lstrip("\ufeff")], at + 1
        block += lines[start:]
        del block[(summaries.MAX_LINES if site in summaries.SITES else MAX_HAND_LINES) + 1 :]
    if not site:
        what = f"it starts with {quote(block[0])}" if block else "it is empty"
        raise UnreadableError(foreign(block) or f"not a hand history in a known format: {what}")
    yield from _read_joined(site, block)


def _headers(lines: list[str]) -> Iterator[tuple[int, re.Match[str]]]:
    """One search of all the lines is quicker than a match on each."""
    text, at, counted = "\n".join(["", *lines]), 0, 0
    for found in _BEFORE_HEADER.finditer(text):
        at, counted = at + text.count("\n", counted, found.start()), found.start()
        if header := _HEADER.match(lines[at]):
            yield at, header


def _site(header: re.Match[str]) -> ModuleType:
    return _IN_LINES[int(str(header.lastgroup).removeprefix("site"))]


def _read_joined(site: ModuleType, lines: list[str]) -> Iterator[Found]:
    """Files that lack a last line break run into the next one's header when they are joined."""
    if site in _NAMES:
        whole = _read(site, lines)
        if isinstance(whole, Record) or len(lines) > MAX_HAND_LINES:
            yield whole
            return
    start = 0
    for at in range(1, len(lines)):
        if header := _HEADER.search(lines[at][:MAX_LINE]):
            yield from _read_part(site, [*lines[start:at], lines[at][: header.start()].strip()])
            site, start, lines[at] = _site(header), at, lines[at][header.start() :].lstrip("\ufeff")
    yield from [whole] if site in _NAMES and not start else _read_part(site, lines[start:])


def _read_part(site: ModuleType, lines: list[str]) -> Iterator[Found]:
    if site in _NAMES:
        yield _read(site, lines)
        return
    end = next((at for at, line in enumerate(lines) if _IN_A_HAND.match(line)), len(lines))
    yield summaries.read_summary(site, [line[:MAX_LINE] for line in lines[:end]])
    if rest := lines[end : end + MAX_HAND_LINES]:
        yield _unread(f"a hand has lost its start, at {quote(rest[0])}", rest)


def _read(site: ModuleType, lines: list[str]) -> Record | Unread:
    if len(lines) > MAX_HAND_LINES or max(map(len, lines)) > MAX_LINE:
        reason = f"a hand may have {MAX_HAND_LINES:,} lines of {MAX_LINE:,} characters"
        return _unread(reason, [line[:MAX_LINE] for line in lines[:100]], site)
    found, text = _read_spaced(site, lines), "\n".join(lines)
    if isinstance(found, Unread):
        return found._replace(text=text)
    found.text = text
    return found


def _read_spaced(site: ModuleType, lines: list[str]) -> Record | Unread:
    has_names = site is not ignition
    spaced = single_spaced(lines, has_names)
    try:
        with contained():
            return cast(Record, site.read(spaced))
    except UnreadableError as fault:
        reason = foreign(spaced) or str(fault)
    with suppress(UnreadableError), contained():
        return cast(Record, site.read(tidied(spaced, has_names)))
    return _unread(reason, spaced, site)


def _unread(reason: str, lines: list[str], site: ModuleType | None = None) -> Unread:
    text = "\n".join(lines)
    owner = _OWNER.search("\n".join(in_english(lines)) if site else text)
    hero = next(filter(None, owner.groups()), None) if owner else None
    if site is None:
        return Unread(reason, text=text, hero=hero)
    name = pokerstars.site_of(lines[0]) if site is pokerstars else _NAMES[site]
    return Unread(reason, site.hand_id(lines), name, text, hero=hero)


# The database keeps one of these names beside each text, so none may change.
_READERS: dict[str, Callable[[str], Iterable[Found]]] = {
    "lines": _hands_in_lines,
    "ohh": ohh.hands,
    "ohh-strays": ohh.strays,
    **{name: site.hands for name, site in _DOCUMENTS.items()},
}
