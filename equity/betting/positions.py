"""The names of the seats at a table."""

import re
from functools import cache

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


def find_positions(word: str) -> tuple[str, ...]:
    """Those that a word such as `btn`, `cut-off` or `blinds` stands for, if any."""
    return _BY_WORD.get(_GAPS.sub("", word).upper(), ())


def seats_named(word: object, positions: list[str]) -> list[int]:
    """Those among a table's positions. Heads-up, the small blind has the button."""
    wanted = {*find_positions(word)} if isinstance(word, str) else set()
    if sorted(positions) == ["BB", "SB"] and "BTN" in wanted:
        wanted.add("SB")
    return [seat for seat, name in enumerate(positions) if name in wanted]
