"""The first round of a review: from files to settled hands, each once, or skips with reasons."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat
from pathlib import Path
from typing import NamedTuple, TypeAlias

from equity.betting.moves import Value
from equity.histories.copies import Copies
from equity.histories.faults import contained
from equity.histories.files import sources
from equity.histories.hand import Hand
from equity.histories.heroes import Heroes
from equity.histories.ledger import settle
from equity.histories.record import Record, Skipped, Unread, UnreadableError
from equity.histories.sites import PIECE, Found, Piece, pieces
from equity.histories.summaries.summary import Summary
from equity.judging.showdown import Showdown, show_down
from equity.reads.habits import Entry, entries
from equity.reads.line import is_read
from equity.review.processes import Crew
from equity.review.tournaments.matching import Summaries

_MOST_TEXT = 5_000  # characters kept of a skipped hand, whose seats come first


class Settled(Value, frozen=True):
    """A hand, with what can be told of it without the others."""

    hand: Hand
    showdown: Showdown
    entries: tuple[Entry, ...]


class _File(NamedTuple):
    name: str
    notice: str | None = None  # of its encoding


_Part: TypeAlias = tuple[_File, Piece | Skipped]
_Found: TypeAlias = Settled | Unread | Summary | Skipped


class Intake:
    def __init__(self, heroes: Heroes) -> None:
        self.heroes, self.copies, self.summaries = heroes, Copies(), Summaries(heroes)
        self.settled: list[Settled] = []
        self.skipped: list[Skipped] = []
        self.unread: list[Unread] = []
        self._legacy: dict[str, dict[str, None]] = {}  # files, by the notice of their encoding

    def read(self, found: list[Path | Skipped], crew: Crew, done: Callable[[int], object]) -> None:
        """`done` is told how many characters have been read."""
        size = 0
        for heroes, more, things in crew.map(partial(_settle, self.heroes.fresh()), _tasks(found)):
            self.heroes.merge(heroes)
            for (file, notice), thing in things:
                if notice and not isinstance(thing, Skipped):
                    self._legacy.setdefault(notice, {})[file] = None
                self._take(thing, file)
            done(size := size + more)

    def _take(self, found: _Found, file: str) -> None:
        if isinstance(found, Settled):
            if (place := self.copies.add(found.hand)) is not None:
                self.settled[place : place + 1] = [found]
        elif isinstance(found, Summary):
            self.summaries.add(found)
        else:
            self.skipped.append(Skipped(found.reason, found.id, file))
            if isinstance(found, Unread):
                self.unread.append(found)

    def warnings(self) -> list[str]:
        return self.copies.warnings() + [
            f"{first}{f', like {len(others):,} more of the files,' * bool(others)} was {notice}"
            for notice, (first, *others) in self._legacy.items()
        ]


def _parts(found: list[Path | Skipped]) -> Iterator[_Part]:
    for path in found:
        if isinstance(path, Skipped):
            yield _File(path.file), path
            continue
        try:
            with sources(path) as files:
                for source in files:
                    try:
                        with source.text() as (text, notice):
                            yield from zip(repeat(_File(source.name, notice)), pieces(text))
                    except UnreadableError as reason:
                        yield _File(source.name), Skipped(str(reason))
        except UnreadableError as reason:
            yield _File(str(path)), Skipped(str(reason))


def _tasks(found: list[Path | Skipped]) -> Iterator[list[_Part]]:
    """They are the same for any number of processes, and so are their outcomes."""
    task, size = [], 0
    for part in _parts(found):
        task.append(part)
        if (size := size + _size(part)) >= PIECE // 2:
            yield task
            task, size = [], 0
    yield task


def _size(part: _Part) -> int:
    return len(part[1].text) if isinstance(part[1], Piece) else 0


def _settle(known: Heroes, task: list[_Part]) -> tuple[Heroes, int, list[tuple[_File, _Found]]]:
    """One step at a time for all the hands, which keeps each step's code in the CPU's caches."""
    heroes, read = known.fresh(), [(file, found) for file, piece in task for found in _read(piece)]
    hands = [
        _hand(one, file.name, heroes) if isinstance(one, Record) else one for file, one in read
    ]
    found = [_with_facts(one) if isinstance(one, Hand) else one for one in hands]
    return heroes, sum(map(_size, task)), list(zip([file for file, _ in read], found, strict=True))


def _read(piece: Piece | Skipped) -> Iterator[Found]:
    try:
        for found in piece.read() if isinstance(piece, Piece) else [piece]:
            yield (
                found._replace(text=found.text[:_MOST_TEXT]) if isinstance(found, Unread) else found
            )
    except UnreadableError as reason:
        yield Skipped(str(reason))


def _hand(record: Record, file: str, heroes: Heroes) -> Hand | Unread:
    heroes.choose(record)
    try:
        with contained():
            return settle(record, file)
    except UnreadableError as reason:
        return Unread(str(reason), record.id, record.site, time=record.time, hero=record.hero)


def _with_facts(hand: Hand) -> Settled | Unread:
    try:
        with contained():
            return Settled(hand, show_down(hand), entries(hand) if is_read(hand) else ())
    except UnreadableError as reason:
        return Unread(str(reason), hand.id, hand.table.site, time=hand.time, hero=hand.hero_name)
