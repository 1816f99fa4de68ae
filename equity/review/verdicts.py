"""The second round of a review: each hand's prizes and plays, with the habits seen before it."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

from msgspec.structs import replace

from equity.betting.moves import Value
from equity.histories.faults import contained
from equity.histories.hand import Hand, shared, time_order
from equity.histories.record import UnreadableError
from equity.judging.hands import judge_plays
from equity.judging.plays import Play
from equity.judging.prices import find_plays
from equity.judging.your_range import YourRange
from equity.reads.habits import Habits
from equity.reads.line import is_read
from equity.reads.model import shipped
from equity.reads.ranges import Reading
from equity.reads.starts import Starts
from equity.review.processes import Crew
from equity.review.reviewed import ReviewedHand
from equity.review.settling import Settled
from equity.review.tournaments.prize_money import AtStake, PrizeMoney, price_in_prizes

_TASK = 300  # hands


class _Findings(Value, frozen=True):
    place: int
    at_stake: AtStake
    reading: Reading | None
    plays: tuple[Play, ...] = ()
    money: PrizeMoney | None = None
    unread: int = 0  # plays that no read could be dealt for
    fault: str | None = None


def judge_hands(
    settled: Sequence[Settled],
    at_stake: Sequence[AtStake],
    starts: Starts,
    your_range: YourRange,
    crew: Crew,
    progress: Callable[[float], object],
) -> tuple[list[ReviewedHand], list[str]]:
    """The hands, in the order given, and warnings."""
    docket = _with_readings(settled, at_stake, starts)
    tasks = iter(lambda: list(islice(docket, _TASK)), [])
    hands: list[Any] = [None] * len(settled)
    done, unread, faults = 0, 0, []
    for task in crew.map(partial(_judge_each, your_range), tasks):
        for found in task:
            one, unread = settled[found.place], unread + found.unread
            hands[found.place] = ReviewedHand(
                one.hand, one.showdown, found.at_stake, found.reading, found.plays, found.money
            )
            if found.fault:
                name = f"{one.hand.file}, hand {one.hand.id}"
                faults.append(f"{name} is counted but not fully judged: {found.fault}")
        progress((done := done + len(task)) / len(settled))
    blocked = (
        f"there is no read in {unread:,} of the decisions and shoves, "
        "because the cards seen leave too few hands of the starting ranges"
    )
    warnings = starts.warnings() + [blocked] * bool(unread) + faults
    return hands, warnings


def _with_readings(
    settled: Sequence[Settled], at_stake: Sequence[AtStake], starts: Starts
) -> Iterator[tuple[int, ReviewedHand]]:
    """The one pass that must follow the order of play. After it, hands are independent."""
    habits = Habits()
    for place in sorted(range(len(settled)), key=lambda place: time_order(settled[place].hand)):
        one, hand, reading = settled[place], settled[place].hand, None
        if is_read(hand):
            if hand.hero is not None:
                reading = shared(Reading(habits.styles(hand), starts.of(hand)))
            habits.watch(hand, one.entries)
        yield place, ReviewedHand(hand, one.showdown, at_stake[place], reading)


def _judge_each(your_range: YourRange, task: list[tuple[int, ReviewedHand]]) -> list[_Findings]:
    """Like work is done together, which keeps its code in the CPU's caches."""
    found = [(_find(your_range, place, hand), hand.settled) for place, hand in task]
    found.sort(key=lambda one: len(one[0].plays))
    return [_judge(*one) for one in found]


def _find(your_range: YourRange, place: int, given: ReviewedHand) -> _Findings:
    hand, found = given.settled, _Findings(place, given.at_stake, given.reading)
    if given.at_stake.prizes:
        try:
            with contained():
                found = replace(found, money=price_in_prizes(hand, given.showdown, given.at_stake))
        except UnreadableError as reason:
            found = replace(found, at_stake=replace(given.at_stake, prizes=(), note=str(reason)))
    if hand.hero is None:
        return found
    try:
        with contained():
            return replace(found, plays=find_plays(hand, given.showdown, your_range))
    except UnreadableError as reason:
        return replace(found, fault=str(reason))


def _judge(found: _Findings, hand: Hand) -> _Findings:
    if not found.reading:
        return found
    try:
        with contained():
            payout, knockout = found.at_stake.payout(hand), found.at_stake.knockout
            plays, reading, unread = judge_plays(
                shipped(), hand, found.plays, found.reading, payout, knockout
            )
        return replace(found, plays=plays, reading=reading, unread=unread)
    except UnreadableError as reason:
        return replace(found, fault=str(reason))
