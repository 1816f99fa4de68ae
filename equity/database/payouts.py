"""The payouts that the user has given, each for a kind of tournament."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from equity.database.loading import load_hands
from equity.database.selection import load_tournaments
from equity.database.state import read_state, write_state
from equity.database.store import Store, Unavailable
from equity.histories.plain import Plain
from equity.review.tournaments.kinds import kind_of
from equity.review.tournaments.played import Played, by_tournament
from equity.text.wording import listed, payout_text
from equity.tournament.field import Floats

Payouts = Mapping[str, tuple[float, ...]]  # by kind


@dataclass(slots=True)
class Kind(Plain):
    kind: str
    tournaments: int = 0  # in which the whole field sat at the table
    proven: int = 0  # of those, the ones whose files give the payout
    prizes: tuple[float, ...] | None = None  # as remembered


def list_kinds(store: Store) -> list[Kind]:
    """Those that have a payout, or hands that one would price. The commonest come first."""
    with store.reading() as con:
        rows = con.execute("SELECT number FROM hands WHERE tournament ORDER BY number").fetchall()
        records, payouts = load_tournaments(con), read_state(con).payouts
    hands = (hand for _, hand in load_hands(store, [number for (number,) in rows]))
    kinds = {name: Kind(name, prizes=prizes) for name, prizes in payouts.items()}
    for played in by_tournament(hands, records):
        if played.whole:
            kind = kinds.setdefault(name := kind_of(played, payouts), Kind(name))
            kind.tournaments += 1
            kind.proven += bool(played.record.prizes)
    return sorted(kinds.values(), key=lambda one: (-one.tournaments, one.kind))


def set_payout(store: Store, kind: str, prizes: Floats | None, is_news: bool = True) -> None:
    """None forgets it."""
    with store.writing() as con:
        state = read_state(con)
        if prizes is None:
            state.payouts.pop(kind, None)
        else:
            state.payouts[kind] = tuple(prizes.tolist())
        write_state(con, state, is_news)


def remember(store: Store, tournaments: Iterable[Played], prizes: Floats) -> list[str]:
    """Keep a review's prizes if they served one kind. Returns what to tell the user."""
    payouts, text = store.state().payouts, payout_text(prizes.tolist())
    kinds = sorted({kind_of(one, payouts) for one in tournaments if one.takes(prizes)})
    if len(kinds) > 1:
        return [
            f"your prizes are not remembered, since they served {len(kinds):,} kinds of "
            f"tournament: {listed(kinds, 5)}. `equity prizes` lists the kinds, and "
            f"`equity prizes {shlex.quote(kinds[0])} {text}` sets one"
        ]
    if not kinds or (before := payouts.get(kinds[0])) == tuple(prizes.tolist()):
        return []
    try:
        set_payout(store, kinds[0], prizes, is_news=False)  # this review is made with them
    except Unavailable as error:
        return [f"your prizes are not remembered for the next review: {error}"]
    instead = f", in place of {payout_text(before)}" if before else ""
    return [
        f"the prizes {text} are remembered for {kinds[0]}{instead}. "
        "`equity prizes` can change or forget them"
    ]


def recalled(tournaments: Iterable[Played], payouts: Payouts) -> dict[str, tuple[float, ...]]:
    """The payouts that price some of these tournaments' hands."""
    return {
        kind: payouts[kind]
        for one in tournaments
        if (kind := kind_of(one, payouts)) in payouts and one.takes(np.array(payouts[kind]))
    }
