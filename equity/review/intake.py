"""The hands of some files, each once and in memory, with the habits that were seen before each."""

from collections.abc import Callable, Iterator
from pathlib import Path

from equity.betting.moves import Value
from equity.histories.copies import Copies
from equity.histories.hand import Hand, time_order
from equity.histories.heroes import TELLING, Heroes
from equity.histories.record import Skipped, Unread
from equity.histories.summaries.summary import Summary
from equity.reads.habits import Habits, Tells, tells
from equity.reads.styles import Style
from equity.review.processes import Crew
from equity.review.settling import Encodings, parts, settle_all
from equity.review.tournaments.matching import Summaries


class _Settled(Value, frozen=True):
    hand: Hand
    tells: Tells


class Intake:
    def __init__(self, heroes: Heroes) -> None:
        self.heroes, self.copies, self.summaries = heroes, Copies(), Summaries(heroes)
        self.tells: list[Tells] = []  # of each hand in `copies`
        self.skipped: list[Skipped] = []
        self.unread: list[Unread] = []
        self.encodings = Encodings()

    def read(self, paths: list[Path | Skipped], crew: Crew, done: Callable[[int], object]) -> None:
        for origin, found in settle_all(parts(paths), self.heroes, _with_tells, crew, done):
            self.encodings.see(origin, found)
            if isinstance(found, _Settled):
                if (place := self.copies.add(found.hand)) is not None:
                    self.tells[place : place + 1] = [found.tells]
            elif isinstance(found, Summary):
                found.text = ""
                self.summaries.add(found)
            else:
                self.skipped.append(Skipped(found.reason, found.id, origin.file, found.is_hand))
                if isinstance(found, Unread) and found.is_hand:
                    self.unread.append(found._replace(text=found.text[:TELLING]))


def _with_tells(hand: Hand, text: str) -> _Settled:
    return _Settled(hand, tells(hand))


def with_styles(hands: list[Hand], found: list[Tells]) -> Iterator[tuple[int, tuple[Style, ...]]]:
    """The one pass that must follow the order of play. After it, hands are independent."""
    habits = Habits()
    for place in sorted(range(len(hands)), key=lambda place: time_order(hands[place])):
        yield place, () if hands[place].hero is None else habits.styles(hands[place])
        habits.watch(hands[place], found[place])
