"""Put a review together from settled hands, whether files or the database gave them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, TypeAlias

from msgspec.structs import replace

from equity.histories.hand import Hand, shared
from equity.judging.your_range import RangeTexts, YourRange
from equity.reads.line import is_read
from equity.reads.ranges import Reading
from equity.reads.starts import Starts
from equity.reads.styles import Style
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.review.tournaments.luck import with_luck
from equity.review.tournaments.prize_money import find_prizes
from equity.review.verdicts import Docket, Findings
from equity.tournament.field import Amounts, check_prizes

Judge: TypeAlias = Callable[[Iterable[Docket]], Iterable[tuple[int, Findings]]]


class Assumptions:
    """What the user adds to the hands. It is checked before any is read."""

    def __init__(
        self, ranges: RangeTexts | None, starts: Mapping[str, str] | None, prizes: Amounts | None
    ) -> None:
        self.starts = Starts(starts)
        self.prizes = None if prizes is None else check_prizes(prizes)
        self.remembered: Mapping[str, tuple[float, ...]] = {}  # payouts, by kind of tournament
        self.your_range = YourRange({} if ranges is None else ranges)


def add_hands(
    review: Review,
    hands: list[Hand],
    styles: Iterable[tuple[int, tuple[Style, ...]]],
    assumed: Assumptions,
    judge: Judge,
    progress: Callable[[float], object],
) -> None:
    """Fill in a review that has its tournaments. `styles` comes with each place among `hands`."""
    at_stake, of_prizes = find_prizes(hands, review.tournaments, assumed.prizes, assumed.remembered)
    readings: list[Reading | None] = [None] * len(hands)

    def dockets() -> Iterator[Docket]:
        for place, seats in styles:
            if is_read(hand := hands[place]) and hand.hero is not None:
                readings[place] = shared(Reading(seats, assumed.starts.of(hand)))
            yield Docket(place, hand, at_stake[place], readings[place])

    reviewed: list[Any] = [None] * len(hands)
    unread, faults = 0, {}
    for done, (place, found) in enumerate(judge(dockets())):
        hand, reading, unread = hands[place], readings[place], unread + found.unread
        if reading and found.solved:
            reading = replace(reading, solved=found.solved)
        reviewed[place] = ReviewedHand(
            hand, found.showdown, found.at_stake, reading, found.plays, found.money
        )
        if found.fault:
            name = f"{hand.file}, hand {hand.id}"
            faults[place] = f"{name} is counted but not fully judged: {found.fault}"
        if not done % 100:
            progress(done / len(hands))
    asked = [
        (one.game, play) for one in reviewed for play in one.plays if play.ranged or play.unranged
    ]
    blocked = (
        f"there is no read in {unread:,} of the decisions and shoves, "
        "because the cards seen leave too few hands of the starting ranges"
    )
    review.warnings += assumed.your_range.warnings(asked) + of_prizes + assumed.starts.warnings()
    review.warnings += [blocked] * bool(unread) + [faults[place] for place in sorted(faults)]
    review.hands, review.tournaments = reviewed, with_luck(review.tournaments, reviewed)
    review.ranges, review.starts = assumed.your_range.served(asked), assumed.starts.texts
