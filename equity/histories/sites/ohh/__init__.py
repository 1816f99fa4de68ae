"""Open Hand History, the JSON standard at hh-specs.handhistory.org, read a hand at a time."""

import re
from collections.abc import Iterator
from typing import TextIO

from equity.histories.faults import contained
from equity.histories.record import Record, Unread, UnreadableError
from equity.histories.sites.json_hands import MAX_HAND, decode, named, shaped
from equity.histories.sites.ohh.reading import read
from equity.histories.sites.ohh.schema import Entry

# Writers wrap the hands in lines, in a list or among keys of their own, and some leave out `ohh`.
_START = re.compile(r'"ohh"\s{0,99}:\s{0,99}\{|\{(?=\s{0,99}"spec_version")')
_HAS_HERO = re.compile(r'"hero_player_id"\s*:\s*"?\d')
_LOST = re.compile(r'"(?:rounds|actions|pots)"\s*:')
_CHUNK, _OVERLAP = 1 << 18, 300  # characters


def recognises(head: str) -> bool:
    return bool(_START.search(head))


def hands(part: str) -> Iterator[Record | Unread]:
    value = None
    try:
        value, end = decode(part)
        with contained():
            hand = read(shaped(Entry, value))
        hand.text = part[:end]
        yield hand
    except UnreadableError as reason:
        hero = "the hero" if _HAS_HERO.search(part) else None
        yield Unread(str(reason), named(value, "game_number"), "ohh", part, hero=hero)
    if value is not None:
        yield from strays(part[end:])


def strays(between: str) -> Iterator[Unread]:
    if _LOST.search(between):
        yield Unread(
            "a hand has lost its start, or is not under the key `ohh`", None, "ohh", between
        )


def parts(text: str, file: TextIO) -> Iterator[str]:
    """What comes before the first hand, and then each with what follows it, up to the limit."""
    start = searched = 0
    while True:
        more = file.read(_CHUNK)
        sure = len(text) - _OVERLAP * bool(more)  # a start may straddle two chunks
        for found in _START.finditer(text, searched):
            if found.start() >= sure:
                break
            yield text[start : found.end() - 1]
            start, searched = found.end() - 1, found.end()
        if not more:
            yield text[start:]
            return
        searched = max(searched, sure)
        kept = text[start : min(searched, start + MAX_HAND)]
        text, start, searched = kept + text[searched:] + more, 0, len(kept)
