"""Each player's style, from their own hands so far and from those of the site's other players."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import log
from operator import add

import numpy as np
from msgspec.structs import astuple

from equity.betting.moves import Value
from equity.histories.hand import Hand, shared
from equity.histories.record import NAMES_ARE_HIDDEN, NAMES_ARE_POSITIONS
from equity.reads.entries import Entry, FirstActions, entries
from equity.reads.evidence import GRAIN, LAYOUT, Evidence, evidence
from equity.reads.scores import TERMS, TRAITS
from equity.reads.styles import PostflopStyle, PreflopStyle, Style

RUN = 12  # if a hand is like so many before it, the hands are taken to have been chosen for that

# A site is guessed to play as a stranger does, and a player as the site does.
_SITE_PRIOR, _PLAYER_PRIOR = 100, 25  # before the flop, a guess counts for so many hands
_SITE_DOUBT = PostflopStyle(0.2, 0.1, 0.15, 0.1)  # and after it, it has these standard errors
_PLAYER_DOUBT = PostflopStyle(0.2, 0.35, 0.45, 0.3)
# Styles are rounded, so that many players share their ranges, and stored verdicts last.
_STEP, _MOST_STEPS = 0.2, 16
_LATER_STEP, _MOST_SHIFT = 0.05, 3.0

_STRANGER = PostflopStyle()
_SQUARE = np.zeros((TRAITS, TRAITS), np.intp)  # where a tally has each term of the information
_SQUARE[np.tril_indices(TRAITS)] = _SQUARE.T[np.tril_indices(TRAITS)] = range(TRAITS, TERMS)


class Tells(Value, frozen=True):
    """All that one hand shows of its players."""

    entries: tuple[Entry, ...]
    evidence: tuple[Evidence, ...]


def tells(hand: Hand) -> Tells:
    return Tells(entries(hand), evidence(hand) if is_followed(hand) else ())


def is_followed(hand: Hand) -> bool:
    """Where no name lasts, only the site has a long record, and the hero's flops soon fill it."""
    return hand.table.room not in NAMES_ARE_HIDDEN or saw_flop(hand)


def saw_flop(hand: Hand) -> bool:
    """Whether the hero did, or with no hero, anyone."""
    if not hand.deal.boards[0]:
        return False
    return hand.hero is None or hand.hero in hand.live or hand.moves[hand.hero_out - 1].street > 0


def has_showdown(hand: Hand) -> bool:
    return len(hand.live) > 1


@dataclass(slots=True)
class Record:
    """The sum of a site's tells, or of a player's."""

    first: FirstActions = field(default_factory=FirstActions)
    tally: tuple[float, ...] = (0,) * TERMS

    def weigh(self, packed: bytes) -> None:
        self.tally = tuple(map(add, self.tally, LAYOUT.unpack(packed)))


@lru_cache(maxsize=1 << 12)
def _learnt(tally: tuple[float, ...], guess: PostflopStyle, doubt: PostflopStyle) -> PostflopStyle:
    """The likeliest style, by one step of Newton's method."""
    if not any(tally):
        return guess
    terms, start = np.multiply(tally, GRAIN), np.array(astuple(guess))
    information = terms[_SQUARE]
    spread = np.linalg.inv(information + np.diag(np.square(astuple(doubt)) ** -1))
    found = start + spread @ (terms[:TRAITS] - information @ (start - astuple(_STRANGER)))
    # A blend cannot go beyond either end, so the shifts make up for it.
    found += spread[0] / spread[0, 0] * (min(max(found[0], 0), 1) - found[0])
    steps = (
        round(min(max(one, -_MOST_SHIFT), _MOST_SHIFT) / _LATER_STEP) for one in found.tolist()
    )
    return shared(PostflopStyle(*(_LATER_STEP * one for one in steps)))


@cache
def _rounded(enters: int, raises: int) -> PreflopStyle:
    return PreflopStyle(
        *(_STEP * min(max(steps, -_MOST_STEPS), _MOST_STEPS) for steps in (enters, raises))
    )


def _style(odds: tuple[float, float], later: PostflopStyle) -> Style:
    return shared(Style(_rounded(round(log(odds[0]) / _STEP), round(log(odds[1]) / _STEP)), later))


def styles(site: Record, players: Iterable[Record | None], flop: bool) -> tuple[Style, ...]:
    """Styles for after the flop are only worked out if the hero sees one."""
    odds = site.first.odds((1.0, 1.0), _SITE_PRIOR)
    usual = _learnt(site.tally, _STRANGER, _SITE_DOUBT) if flop else _STRANGER
    newcomer, found = _style(odds, usual), []
    for one in players:
        later = _learnt(one.tally, usual, _PLAYER_DOUBT) if one and flop else usual
        found.append(_style(one.first.odds(odds, _PLAYER_PRIOR), later) if one else newcomer)
    return shared(tuple(found))


@dataclass(slots=True)
class _Pool:
    site: Record = field(default_factory=Record)
    players: dict[str, Record] = field(default_factory=lambda: defaultdict(Record))
    # For how many more hands the last one of each sort shows that the hands are not chosen.
    after_no_flop: int = 0
    after_no_showdown: int = 0


class Habits:
    def __init__(self) -> None:
        # Tournaments and each currency's cash games are kept apart, for a site and its players.
        self._pools: dict[tuple[str, str], _Pool] = defaultdict(_Pool)

    def styles(self, hand: Hand) -> tuple[Style, ...]:
        """Each seat's style, from the hands that have been watched so far."""
        pool = self._pools[hand.table.room, hand.table.unit]
        return styles(
            pool.site, map(pool.players.get, hand.players[: hand.dealt_in]), saw_flop(hand)
        )

    def watch(self, hand: Hand, found: Tells) -> None:
        """Hands chosen for their flops, or for their showdowns, would make everyone look loose."""
        if hand.deal.game != "holdem":
            return
        pool = self._pools[hand.table.room, hand.table.unit]
        pool.after_no_flop = pool.after_no_flop - 1 if saw_flop(hand) else RUN + 1
        pool.after_no_showdown = pool.after_no_showdown - 1 if has_showdown(hand) else RUN + 1
        has_names = hand.table.room not in NAMES_ARE_POSITIONS

        def records(seat: int) -> list[Record]:
            own = [pool.players[hand.players[seat]]] if has_names else []
            return own if seat == hand.hero else [pool.site, *own]

        for entry in found.entries if pool.after_no_flop > 0 else ():
            for record in records(entry.seat):
                record.first.count(entry)
        for one in found.evidence:
            for record in records(one.seat):
                if pool.after_no_showdown > 0:
                    record.weigh(one.of_actions)
                if one.of_cards:
                    record.weigh(one.of_cards)
