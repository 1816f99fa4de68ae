"""Why a tournament's hands are not priced in prizes, and what would help."""

from collections.abc import Iterator
from typing import NamedTuple

from equity.review.tournaments.record import Tournament
from equity.text.fronts import by_front

OTHER_TABLES = "nothing shows that all who were left sat at the table"
DO_NOT_FIT = "your prizes do not fit what was won"

_NO_PRIZES = "the prizes are not known"
_OWN_PRIZE = "the summary gives only your own prize, and not the whole payout"
_PART_OF_PAYOUT = "the summary does not give every prize in money"
_NO_PAYOUT = _NO_PRIZES, _OWN_PRIZE, _PART_OF_PAYOUT, DO_NOT_FIT
_LISTS_ALL, _LIST_OWN = "pokerstars", ("ggpoker", "winamax")  # the sites that have summaries


class Gap(NamedTuple):
    """A hand that is not priced."""

    note: str
    room: str
    tournament: Tournament | None


def no_payout(tournament: Tournament, room: str) -> str:
    if not tournament.has_summary:
        return _NO_PRIZES
    return _OWN_PRIZE if room in _LIST_OWN else _PART_OF_PAYOUT


def advice(gaps: list[Gap], tournaments: list[Tournament]) -> Iterator[str]:
    if lacking := {gap.room for gap in gaps if gap.note in _NO_PAYOUT}:
        how = by_front("as `prizes`", "with --prizes", "under Tournament prizes")
        yield f"Give the payout {how}."
    bare = [(note, room, one) for note, room, one in gaps if one and not one.has_summary]
    if any(note in _NO_PAYOUT and room == _LISTS_ALL for note, room, _ in bare):
        yield "The missing PokerStars summaries would give it too."
    if any(
        note == OTHER_TABLES and room in (_LISTS_ALL, *_LIST_OWN) and one.place is None
        for note, room, one in bare
    ):
        yield "If you reached a final table, its missing summary would show that."
    places = {one.place for one in tournaments if one.prizes and one.site in lacking}
    if places and places <= {1, 2}:
        yield "The files give a payout only where you came first or second, which flatters luck."
