"""The first round of a review or an import: from files to settled hands, or skips with reasons."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeAlias, TypeVar

from equity.histories.faults import contained
from equity.histories.files import sources
from equity.histories.hand import Hand
from equity.histories.heroes import Heroes
from equity.histories.ledger import settle
from equity.histories.pieces import PIECE, Found, Piece, pieces
from equity.histories.record import Record, Skipped, Unread, UnreadableError
from equity.histories.summaries.summary import Summary
from equity.review.processes import Crew

Packed = TypeVar("Packed")
Other: TypeAlias = Unread | Summary | Skipped  # the last is of a file, or of the rest of one


class Origin(NamedTuple):
    number: int  # the caller's own, such as the place of a path among those given
    file: str
    reader: str = ""
    notice: str | None = None  # of the file's encoding


Part: TypeAlias = tuple[Origin, Piece | Skipped]


def parts(found: Iterable[Path | Skipped], names: Mapping[Path, str] = {}) -> Iterator[Part]:
    """`names` has what to call a file in place of its path."""
    for number, path in enumerate(found):
        if isinstance(path, Skipped):
            yield Origin(number, path.file), path
            continue
        name = names.get(path, str(path))
        try:
            with sources(path) as files:
                for source in files:
                    file = name + source.name.removeprefix(str(path))
                    try:
                        with source.text() as (text, notice):
                            for piece in pieces(text):
                                yield Origin(number, file, piece.reader, notice), piece
                    except UnreadableError as reason:
                        yield Origin(number, file), Skipped(str(reason), is_hand=False)
        except UnreadableError as reason:
            yield Origin(number, name), Skipped(str(reason), is_hand=False)


def settle_all(
    given: Iterable[Part],
    heroes: Heroes,
    pack: Callable[[Hand, str], Packed],
    crew: Crew,
    done: Callable[[int], object],
) -> Iterator[tuple[Origin, Packed | Other]]:
    """What the parts hold, in order. `pack` takes each hand and its text where it was settled.

    `heroes` learns of the names met, and `done` of how many characters have been read.
    """
    size = 0
    for met, more, found in crew.map(partial(_settle, heroes.fresh(), pack), _tasks(given)):
        heroes.merge(met)
        yield from found
        done(size := size + more)


class Encodings:
    """The files whose code page had to be guessed."""

    def __init__(self) -> None:
        self._files: dict[str, dict[str, None]] = {}  # by notice

    def see(self, origin: Origin, found: object) -> None:
        if origin.notice and not isinstance(found, Skipped):
            self._files.setdefault(origin.notice, {})[origin.file] = None

    def warnings(self) -> list[str]:
        return [
            f"{first}{f', like {len(others):,} more of the files,' * bool(others)} was {notice}"
            for notice, (first, *others) in self._files.items()
        ]


def _tasks(given: Iterable[Part]) -> Iterator[list[Part]]:
    """They are the same for any number of processes, and so are their outcomes."""
    task, size = [], 0
    for part in given:
        task.append(part)
        if (size := size + _size(part)) >= PIECE // 2:
            yield task
            task, size = [], 0
    yield task


def _size(part: Part) -> int:
    return len(part[1].text) if isinstance(part[1], Piece) else 0


def _settle(
    known: Heroes, pack: Callable[[Hand, str], Packed], task: list[Part]
) -> tuple[Heroes, int, list[tuple[Origin, Packed | Other]]]:
    """One step at a time for all the hands, which keeps each step's code in the CPU's caches."""
    heroes = known.fresh()
    read = [(origin, found) for origin, piece in task for found in _read(piece)]
    hands = [_hand(one, at.file, heroes) if isinstance(one, Record) else one for at, one in read]
    found = [
        (origin, _packed(pack, known.own(one), record) if isinstance(one, Hand) else one)
        for (origin, record), one in zip(read, hands, strict=True)
    ]
    return heroes, sum(map(_size, task)), found


def _read(piece: Piece | Skipped) -> Iterator[Found]:
    try:
        yield from piece.read() if isinstance(piece, Piece) else [piece]
    except UnreadableError as reason:
        yield Skipped(str(reason), is_hand=False)


def _hand(record: Record, file: str, heroes: Heroes) -> Hand | Unread:
    heroes.choose(record)
    try:
        with contained():
            return settle(record, file)
    except UnreadableError as reason:
        return _unread(record, reason)


def _packed(pack: Callable[[Hand, str], Packed], hand: Hand, record: object) -> Packed | Unread:
    assert isinstance(record, Record)
    try:
        with contained():
            return pack(hand, record.text)
    except UnreadableError as reason:
        return _unread(record, reason)


def _unread(record: Record, reason: UnreadableError) -> Unread:
    return Unread(str(reason), record.id, record.site, record.text, record.time, record.hero)
