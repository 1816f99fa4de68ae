"""A whole review: files to hands, each settled and analysed, or skipped with its reason."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import IO, cast

from equity.errors import InputError, quote
from equity.histories.faults import contained
from equity.histories.files import Source, find_files, sources
from equity.histories.ledger import Ledger, settle
from equity.histories.record import Record, Skipped, Unread, UnreadableError
from equity.histories.sites import Found, read_hands
from equity.histories.summaries.summary import Summary
from equity.reads.run import read_lines
from equity.reads.starts import Starts
from equity.review.analysis import analyse
from equity.review.copies import Copies, is_fuller
from equity.review.heroes import Heroes
from equity.review.opponents import OpponentRange, RangeTexts
from equity.review.result import Review
from equity.review.tournaments.matching import Summaries
from equity.review.tournaments.prize_money import price_in_prizes
from equity.text.output import StrPath
from equity.tournament.field import Amounts, check_prizes

_MOST_TEXT = 5_000  # characters kept of a skipped hand, whose seats come first
_FILES_SHARE, _PRIZES_SHARE = 0.55, 0.05  # of the time. The rest goes to reading the opponents


def review_hands(
    paths: StrPath | Iterable[StrPath],
    *,
    hero: str | Iterable[str] | None = None,
    range: RangeTexts | None = None,
    starts: Mapping[str, str] | None = None,
    prizes: Amounts | None = None,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Review the hand histories and tournament summaries in these files, folders and zip archives.

    `hero` is the player to follow, or that player's names on several sites. Where none of them is
    seated, the file says, unless its hero has sat with one of them. `range` is what each opponent
    is put on, beside the read: one text, or a text by game, with the key None for the flop games
    not named. In stud it is of the two hole cards, and its game must be named. `starts` gives
    Hold'em opponents, by name or position, a range for the read to start from. `prizes`, from
    first place down, serve the tournaments whose summaries do not give theirs.
    `progress` is called with the fraction done. What cannot be read is listed in the result, and
    never raises.
    """
    if not isinstance(paths, str | os.PathLike | Iterable):
        raise InputError(f"paths must be files or folders, not {quote(paths)}")
    found = find_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    heroes, starting = Heroes(hero), Starts(starts)
    paid = None if prizes is None else check_prizes(prizes)
    while True:
        reviewer = _Reviewer(heroes, OpponentRange({} if range is None else range))
        reviewer.add_paths(found, _part(progress, 0, _FILES_SHARE))
        if not heroes.start_again():
            break
    review = reviewer.finish()
    del reviewer  # its index of copies is large
    review.starts = starting.texts
    review.warnings += price_in_prizes(review, paid, _part(progress, _FILES_SHARE, _PRIZES_SHARE))
    reading = _part(progress, _FILES_SHARE + _PRIZES_SHARE, 1 - _FILES_SHARE - _PRIZES_SHARE)
    review.warnings += read_lines(review.hands, starting, reading)
    if progress:
        progress(1.0)
    return review


def _part(
    progress: Callable[[float], object] | None, start: float, length: float
) -> Callable[[float], object]:
    """A callback for one part of the work, which reports it as a fraction of the whole."""
    return lambda done: progress and progress(min(start + done * length, 0.999))


class _Reviewer:
    def __init__(self, heroes: Heroes, opponents: OpponentRange) -> None:
        self.heroes, self.opponents = heroes, opponents
        self.review = Review([], [], 0, [])
        self.copies = Copies(self.review.hands)
        self.summaries = Summaries(heroes)
        self.unread: list[Unread] = []
        self.legacy: dict[str, list[str]] = {}  # files, by what is to be said of their encoding
        self.unpriced: dict[int, list[str]] = {}  # why the range failed, by the hand's place

    def add_paths(self, found: list[Path | Skipped], progress: Callable[[float], object]) -> None:
        sizes = [os.path.getsize(path) if isinstance(path, Path) else 0 for path in found]
        done, total = 0, sum(sizes) or 1
        for path, size in zip(found, sizes, strict=True):
            if isinstance(path, Skipped):
                self.review.skipped.append(path)
            else:
                self._add_path(path, _part(progress, done / total, size / total))
            done += size

    def _add_path(self, path: Path, progress: Callable[[float], object]) -> None:
        try:
            with sources(path) as files:
                done, total = 0, sum(source.size for source in files) or 1
                for source in files:
                    self._add_file(source, _part(progress, done / total, source.size / total))
                    done += source.size
        except UnreadableError as reason:
            self.review.skipped.append(Skipped(str(reason), file=str(path)))

    def _add_file(self, source: Source, progress: Callable[[float], object]) -> None:
        try:
            with source.text() as (text, notice):
                for number, record in enumerate(read_hands(text)):
                    if notice and not number:
                        self.legacy.setdefault(notice, []).append(source.name)
                    self._take(record, source.name)
                    if not number % 32:
                        progress(cast(IO[bytes], text.buffer).tell() / source.size)
        except UnreadableError as reason:
            self.review.skipped.append(Skipped(str(reason), file=source.name))

    def _take(self, record: Found, file: str) -> None:
        if isinstance(record, Summary):
            self.summaries.add(record)
        elif isinstance(record, Skipped):
            self.review.skipped.append(record._replace(file=file))
        elif unread := record if isinstance(record, Unread) else self._add(record, file):
            self.review.skipped.append(Skipped(unread.reason, unread.id, file))
            self.unread.append(unread._replace(text=unread.text[:_MOST_TEXT]))

    def _add(self, hand: Record, file: str) -> Unread | None:
        self.heroes.choose(hand)
        try:
            with contained():
                self._keep(hand, settle(hand), file)
        except UnreadableError as reason:
            self.opponents.take_failures()
            return Unread(str(reason), hand.id, hand.site, time=hand.time, hero=hand.hero)
        return None

    def _keep(self, hand: Record, ledger: Ledger, file: str) -> None:
        if hand.hero not in ledger.net:
            hand.hero = None  # seated, but sitting out
        hands, (key, place) = self.review.hands, self.copies.place(hand, ledger)
        is_copy = place < len(hands)
        if not is_copy or is_fuller(hand, hands[place]):
            hands[place : place + 1] = [analyse(hand, ledger, file, self.opponents)]
            self.copies.remember(key, place)
            if failures := self.opponents.take_failures():
                self.unpriced[place] = failures
        self.review.duplicates += is_copy

    def finish(self) -> Review:
        review = self.review
        review.warnings += self.heroes.finish(review.hands, self.unread)
        review.left_out = self.heroes.left_out(review.hands, self.unread)
        review.tournaments = self.summaries.match(review.hands)
        review.warnings += self.copies.warnings()
        for notice, (first, *others) in self.legacy.items():
            more = f", like {len(others):,} more of the files," if others else ""
            review.warnings.append(f"{first}{more} was {notice}")
        failures = (reason for reasons in self.unpriced.values() for reason in reasons)
        review.warnings += self.opponents.warnings(failures)
        review.ranges = self.opponents.served(review.hands)
        return review
