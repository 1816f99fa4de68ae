"""The hero's leaks in the terminal: what to change first, every pattern, and each seat's hands."""

from rich.console import RenderableType

from equity.cli.heat_map import GRID_KEY, hand_grid
from equity.cli.review.text import blinds, more, paragraph, percent
from equity.cli.terminal import table
from equity.ranges.starting_hands import NAMES
from equity.review import sentences
from equity.review.leaks.ranking import LEADING, LEAST_HANDS, Leak, hands_of
from equity.review.leaks.seats import Seat
from equity.review.result import Review
from equity.text.wording import listed

_MOST_ROWS, _MOST_HANDS = 12, 3


def lead(review: Review, leaks: list[Leak]) -> list[RenderableType]:
    parts: list[RenderableType] = ["", sentences.coverage(review)]
    if not (ranked := [leak for leak in leaks if leak.rank]):
        too_few = f"No pattern shows in {LEAST_HANDS} hands yet, so none is ranked."
        return parts + [too_few] * bool(leaks)
    parts += ["", "What to change first"]
    for leak in ranked[:LEADING]:
        parts += [
            paragraph(f"{leak.rank}. {leak.name.capitalize()}. {leak.advice}"),
            paragraph(sentences.evidence(leak), 3),
            paragraph(f"Hands: {listed(_named(leak), _MOST_HANDS)}", 3),
        ]
    return parts


def _named(leak: Leak) -> list[str]:
    return [f"{hand.id} {hand.cards[hand.hero or '']}" for hand in hands_of(leak.plays)]


def every_leak(leaks: list[Leak]) -> list[RenderableType]:
    if not leaks:
        return []
    rows = table("Leak", "Times", "Chances", "Loss bb", "Result bb")
    rows.padding = (0, 1, 0, 0)
    for leak in leaks[:_MOST_ROWS]:
        loss = blinds(leak.loss_bb if leak.priced else None) + "+" * (
            0 < leak.priced < leak.mistakes
        )
        name = leak.name.capitalize() + " *" * (not leak.rank)
        rows.add_row(
            name, f"{leak.mistakes:,}", f"{leak.decisions:,}", loss, sentences.result(leak)
        )
    legend = (
        "Loss adds up the losses that are known, and + means that others are not. "
        "Result is your all-in adjusted net for each of those hands, with its standard error."
    )
    legend += " * Too few hands to rank." * (not leaks[:_MOST_ROWS][-1].rank)
    return ["", rows, *more(len(leaks) - _MOST_ROWS), paragraph(legend)]


def seats(review: Review) -> list[RenderableType]:
    """With one seat, as after `--position`, its hands are drawn."""
    if not (found := review.seats()):
        return []
    rows = table("Seat", "Spot", "Hands", "You play", "The chart plays", left=2)
    for seat in found:
        shares = percent(seat.played), percent(seat.chart_played)
        rows.add_row(seat.position, seat.spot, f"{seat.hands:,}", *shares)
    hint = "To see a seat's hands beside the chart, add --position and its name."
    return ["", rows, *(_grids(found[0]) if len(found) == 1 and review.filters else [hint])]


def _grids(seat: Seat) -> list[RenderableType]:
    own = zip(NAMES, seat.dealt, seat.called, seat.raised, strict=True)
    chart = zip(NAMES, seat.chart_called, seat.chart_raised, strict=True)
    return [
        *("", f"How often you play each hand, in percent. {GRID_KEY}"),
        hand_grid({name: (calls + raises) / dealt for name, dealt, calls, raises in own if dealt}),
        *("", "How often the chart does"),
        hand_grid({name: min(calls + raises, 1.0) for name, calls, raises in chart}),
    ]
