"""Who sat where, told from the blinds and the order of play, which every site prints."""

import re
from decimal import Decimal
from functools import cache

from equity.review.hand import Hand, Verb

POSITIONS = ("UTG", "UTG+1", "UTG+2", "UTG+3", "LJ", "HJ", "CO", "BTN", "SB", "BB")
_EARLY, _LATE, _BLINDS = POSITIONS[:4], POSITIONS[4:8], POSITIONS[8:]
_GAPS = re.compile(r"[\s+_-]")
_BY_WORD = {name.replace("+", ""): (name,) for name in POSITIONS} | {
    alias: positions
    for aliases, positions in {
        "UNDERTHEGUN": ("UTG",),
        "LOJACK": ("LJ",),
        "HIJACK": ("HJ",),
        "CUTOFF": ("CO",),
        "BU BUTTON DEALER": ("BTN",),
        "SMALLBLIND": ("SB",),
        "BIGBLIND": ("BB",),
        "EP EARLY": _EARLY,
        "MP MIDDLE": ("LJ", "HJ"),
        "LP LATE": ("CO", "BTN"),
        "BLINDS": _BLINDS,
    }.items()
    for alias in aliases.split()
}


@cache
def position_names(seats: int, blinds: int) -> tuple[str, ...]:
    """In the order of play. The first of four or more players outside the blinds is UTG."""
    others = seats - blinds
    late = others if others < 4 else min(others - 1, len(_LATE))
    early = [_EARLY[min(seat, len(_EARLY) - 1)] for seat in range(others - late)]
    return (*early, *_LATE[len(_LATE) - late :], *_BLINDS[len(_BLINDS) - blinds :])


def order_of_play(hand: Hand) -> tuple[list[str], int]:
    """Those who took part, from the first seat after the blinds, and how many blinds there are."""
    everyone = {action.player: None for action in hand.actions}
    acted: dict[str, int] = {}  # the street of each player's first choice
    posts: dict[str, Decimal] = {}
    choices = Verb.FOLD
    for street, player, verb, amount in hand.actions:
        if verb >= choices:
            acted.setdefault(player, street)
        elif verb is Verb.POST:
            posts.setdefault(player, amount)
    order = list(acted)
    if len(order) > 1 and all(acted.values()):  # a bomb pot: the small blind is first to act
        blinds = order[:2] if len(everyone) > 2 else order[::-1]
    else:
        blinds = _blinds(posts, order, hand.big_blind)
    # Whoever first acts after the blinds has straddled, and sits before the rest.
    last = max((order.index(name) for name in blinds if name in acted), default=-1)
    silent = [name for name in everyone if name not in acted]
    others = [name for name in silent + order[last + 1 :] + order[: last + 1] if name not in blinds]
    on_the_button = len(blinds) == 1 and hand.game.startswith("shortdeck")
    return others + blinds, 0 if on_the_button else len(blinds)


def _blinds(posts: dict[str, Decimal], order: list[str], big_blind: Decimal) -> list[str]:
    names, amounts = list(posts)[:2], list(posts.values())[:2]
    if len(names) < 2 or amounts[0] < big_blind:
        return names
    if amounts[1] < big_blind:
        return names[::-1]
    # Of two who post a whole blind, one who acts before the first is a newcomer.
    first, second = (order.index(name) if name in order else len(order) for name in names)
    return names if first < second else names[:1]


def find_positions(word: str) -> tuple[str, ...]:
    """Those that a word such as `btn`, `cut-off` or `blinds` stands for, if any."""
    return _BY_WORD.get(_GAPS.sub("", word).upper(), ())
