"""The table of tournaments in the terminal."""

from decimal import Decimal

from rich.console import RenderableType

from equity.cli.review.text import hand_table, money, more, paragraph
from equity.cli.terminal import table
from equity.review.result import Review
from equity.review.sentences import prize_gaps
from equity.review.tournaments.record import COLUMNS, Tournament, omissions, summarised, totals
from equity.text.wording import prize_text

_MOST = 20


def tournaments(review: Review) -> list[RenderableType]:
    """The latest tournaments, above the totals of them all."""
    if not (found := summarised(review.tournaments)):
        return []
    shown = found[-_MOST:]
    rows = list(map(_row, shown))
    rows += [
        [f"Total of {total.tournaments:,}", "", "", total.unit, *_cells(total.amounts)]
        for total in totals(found)
    ]
    titles = ["Tournament", "Date", "Finish", "In", *(column.title for column in COLUMNS)]
    lacks = omissions(review.tournaments)
    return [
        "",
        "Tournaments" if shown == found else f"Tournaments: the latest {_MOST}, and totals of all",
        *hand_table(titles, rows, 4, [one.note or "" for one in shown]),
        *more(len(found) - _MOST),
        *[paragraph(lacks)] * bool(lacks),
    ]


def _row(one: Tournament) -> list[str]:
    amounts = _cells([column.amount(one) for column in COLUMNS])
    return [one.id, one.time[:10] if one.time else "-", one.finish or "-", one.unit, *amounts]


def _cells(amounts: list[Decimal | None]) -> list[str]:
    signs = ("+" * column.signed for column in COLUMNS)
    return list(map(money, amounts, signs))


def in_prizes(review: Review) -> list[RenderableType]:
    """How the hero's stack rose and fell in worth, and which hands that leaves out."""
    found, gaps = review.prize_totals(), prize_gaps(review)
    rows = table("In prize money", "Hands", "All-ins", "Net", "All-in adjusted", "Luck")
    for total in found:
        amounts = (prize_text(one, "+") for one in (total.net, total.adjusted_net, total.luck))
        rows.add_row(total.unit, f"{total.hands:,}", f"{total.all_ins:,}", *amounts)
    title = "How your stack's worth changed. Others' all-ins move it, so they count too."
    parts: list[RenderableType] = ["", title, rows] if found else []
    return parts + ["", paragraph(" ".join(gaps))] * bool(gaps)
