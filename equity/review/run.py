"""A whole review: files to hands, each settled and analysed, or skipped with its reason."""

import os
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import IO, Any, cast

from equity.errors import InputError, quote
from equity.output import StrPath
from equity.review.analysis import analyse
from equity.review.files import Source, find_files, sources
from equity.review.hand import Hand, Skipped, UnreadableError
from equity.review.ledger import settle
from equity.review.opponents import OpponentRange
from equity.review.result import Review
from equity.review.sites import read_hands


def review_hands(
    paths: StrPath | Iterable[StrPath],
    *,
    hero: str | Iterable[str] | None = None,
    range: str | None = None,
    progress: Callable[[float], object] | None = None,
) -> Review:
    """Review the hand histories in these files, folders and zip archives.

    `hero` is the player to follow, or that player's names on several sites. Where none of them is
    seated, the file says, unless its hero has sat with one of them. `range` is what each opponent
    is put on. `progress` is called with the fraction done. What cannot be read is listed in the
    result, and never raises.
    """
    if not isinstance(paths, str | os.PathLike | Iterable):
        raise InputError(f"paths must be files or folders, not {quote(paths)}")
    found = find_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    reviewer = _Reviewer(_names(hero), None if range is None else OpponentRange(range))
    sizes = [os.path.getsize(path) if isinstance(path, Path) else 0 for path in found]
    done, total = 0, sum(sizes) or 1
    for path, size in zip(found, sizes, strict=True):
        if isinstance(path, Skipped):
            reviewer.review.skipped.append(path)
        else:
            reviewer.add_path(path, _part(progress, done / total, size / total))
        done += size
    if progress:
        progress(1.0)
    return reviewer.finish()


def _names(hero: str | Iterable[str] | None) -> list[str]:
    several = isinstance(hero, Iterable) and not isinstance(hero, str)
    names: list[Any] = [] if hero is None else list(hero) if several else [hero]
    if not all(isinstance(name, str) for name in names):
        raise InputError(f"hero must be a name or a list of names, not {quote(hero)}")
    return names


def _part(
    progress: Callable[[float], object] | None, start: float, length: float
) -> Callable[[float], object]:
    """Progress through one part of the work."""
    return lambda done: progress and progress(min(start + done * length, 0.999))


class _Reviewer:
    def __init__(self, heroes: list[str], opponents: OpponentRange | None) -> None:
        self.heroes, self.opponents = heroes, opponents
        self.found: set[str] = set()
        self.displaced: set[tuple[str, str | None]] = set()  # files' own heroes, with their sites
        self.met: set[int] = set()
        self.review = Review([], [], 0, [])

    def add_path(self, path: Path, progress: Callable[[float], object]) -> None:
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
            with source.text() as text:
                for number, hand in enumerate(read_hands(text)):
                    skipped = hand if isinstance(hand, Skipped) else self._add(hand, source.name)
                    if skipped:
                        self.review.skipped.append(skipped._replace(file=source.name))
                    if not number % 32:
                        progress(cast(IO[bytes], text.buffer).tell() / source.size)
        except UnreadableError as reason:
            self.review.skipped.append(Skipped(str(reason), file=source.name))

    def _add(self, hand: Hand, file: str) -> Skipped | None:
        self._choose_hero(hand)
        try:
            ledger = settle(hand)
        except UnreadableError as reason:
            return Skipped(str(reason), hand.id)
        if hand.hero not in ledger.net:
            hand.hero = None  # seated, but sitting out
        cards = frozenset((name, frozenset(held)) for name, held in hand.cards.items())
        play = (*hand.stacks.items(), *hand.actions, *hand.board, *ledger.net.values())
        content = hash((hand.site, hand.id, hand.game, hand.currency, cards, play))
        if content in self.met:
            self.review.duplicates += 1
        else:
            self.met.add(content)
            self.review.hands.append(analyse(hand, ledger, file, self.opponents))
        return None

    def _choose_hero(self, hand: Hand) -> None:
        for wanted in self.heroes:
            # PokerNow adds ` @ id` to the name that a player chose.
            alike = [name for name in hand.stacks if name.rpartition(" @ ")[0] == wanted]
            if wanted in hand.stacks or len(alike) == 1:
                if hand.hero and hand.hero not in self.heroes and hand.hero not in alike:
                    self.displaced.add((hand.site, hand.hero))
                hand.hero = wanted if wanted in hand.stacks else alike[0]
                self.found.add(wanted)
                others = [held for name, held in hand.cards.items() if name != hand.hero]
                if hand.own_cards and not any(set(held) & set(hand.own_cards) for held in others):
                    hand.cards.setdefault(hand.hero, hand.own_cards)
                return

    def finish(self) -> Review:
        review = self.review
        missing = [name for name in self.heroes if name not in self.found]
        if missing and not self.found and review.hands:
            regulars = Counter(name for hand in review.hands for name in hand.net).most_common(5)
            raise InputError(
                f"the hero {quote(missing[0])} is in none of the hands. The most frequent players "
                f"are {', '.join(quote(name) for name, _ in regulars)}"
            )
        if self.displaced:  # that is another player, whose results must not join the named one's
            for hand in review.hands:
                if (hand.site, hand.hero) in self.displaced:
                    hand.hero, hand.decisions = None, ()
        review.warnings += [f"the hero {quote(name)} is in none of the hands" for name in missing]
        review.warnings += self.opponents.warnings() if self.opponents else []
        return review
