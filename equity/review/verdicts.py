"""The second round of a review: each hand's showdown, prizes and plays."""

from collections.abc import Generator, Iterable, Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from equity.betting.moves import Value
from equity.histories.faults import contained
from equity.histories.hand import Hand
from equity.histories.record import UnreadableError
from equity.judging.hands import judge_plays, unjudged
from equity.judging.plays import Play
from equity.judging.prices import find_plays
from equity.judging.showdown import Showdown, show_down
from equity.judging.solver.street import Depth
from equity.judging.your_range import YourRange
from equity.reads.model import shipped
from equity.reads.ranges import Reading
from equity.reads.solved import Choice
from equity.review.processes import Crew, helpers_for, hired
from equity.review.tournaments.bounties import stakes_of
from equity.review.tournaments.prize_money import AtStake, PrizeMoney, price_in_prizes

_TASK, _DEEP_TASK = 300, 5  # hands
# So many characters take as long to review as a settled hand takes to judge.
_USUAL_TEXT, _DEEP_TEXT = 1_000, 100_000


class Docket(Value, frozen=True):
    """All that a hand's findings depend on, but for the user's range."""

    place: int
    hand: Hand
    at_stake: AtStake
    reading: Reading | None
    depth: Depth = Depth.LARGE_TURNS


class Findings(Value, frozen=True):
    showdown: Showdown
    at_stake: AtStake  # as far as the hand could be priced in it
    solved: tuple[Choice, ...] = ()
    plays: tuple[Play, ...] = ()
    money: PrizeMoney | None = None
    unread: int = 0  # plays that no read could be dealt for
    fault: str | None = None


def judge_all(
    your_range: YourRange, crew: Crew, dockets: Iterable[Docket]
) -> Iterator[tuple[int, Findings]]:
    """Each with its docket's place, in any order."""
    for task in crew.map(partial(_judge_each, your_range), _tasks(dockets)):
        yield from task


def judge_afresh(
    your_range: YourRange, processes: int | None, dockets: Iterable[Docket]
) -> Generator[tuple[int, Findings]]:
    """With as many processes as these hands are worth."""
    due = list(dockets)
    size = sum(_DEEP_TEXT if one.depth else _USUAL_TEXT for one in due)
    with hired(helpers_for(size, processes)) as crew:
        yield from judge_all(your_range, crew, due)


def _tasks(dockets: Iterable[Docket]) -> Iterator[list[Docket]]:
    waiting = iter(dockets)
    for first in waiting:
        yield [first, *islice(waiting, (_DEEP_TASK if first.depth else _TASK) - 1)]


def _judge_each(your_range: YourRange, task: list[Docket]) -> list[tuple[int, Findings]]:
    """Like work is done together, which keeps its code in the CPU's caches."""
    shown = [(_show_down(docket), docket) for docket in task]
    found = [(_find(your_range, one, docket.hand), docket) for one, docket in shown]
    found.sort(key=lambda one: len(one[0].plays))
    return [(docket.place, _judge(one, docket)) for one, docket in found]


def _show_down(docket: Docket) -> Findings:
    try:
        with contained():
            return Findings(show_down(docket.hand), docket.at_stake)
    except UnreadableError as reason:
        doubt = Showdown(doubt=f"Not priced: {reason}.")
        return Findings(doubt, docket.at_stake, fault=str(reason))


def _find(your_range: YourRange, found: Findings, hand: Hand) -> Findings:
    if found.at_stake.prizes:
        try:
            with contained():
                found = replace(found, money=price_in_prizes(hand, found.showdown, found.at_stake))
        except UnreadableError as reason:
            found = replace(found, at_stake=replace(found.at_stake, prizes=(), note=str(reason)))
    if hand.hero is None:
        return found
    try:
        with contained():
            return replace(found, plays=find_plays(hand, found.showdown, your_range))
    except UnreadableError as reason:
        return replace(found, fault=str(reason))


def _judge(found: Findings, docket: Docket) -> Findings:
    if not docket.reading:
        if docket.hand.deal.game != "holdem":
            return found
        return replace(found, plays=unjudged(found.plays, "a hand on two boards has no read"))
    try:
        with contained():
            stakes = stakes_of(docket.hand, found.at_stake)
            plays, reading, unread = judge_plays(
                shipped(), docket.hand, found.plays, docket.reading, stakes, docket.depth
            )
        return replace(found, plays=plays, solved=reading.solved, unread=unread)
    except UnreadableError as reason:
        return replace(found, plays=unjudged(found.plays, str(reason)), fault=str(reason))
