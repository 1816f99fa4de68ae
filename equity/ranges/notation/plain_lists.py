"""A short cut for the commonest range text: hands with no weights, such as `QQ+,AKs,A5s-A2s`."""

import re
from collections import defaultdict
from contextlib import suppress

from equity.errors import InputError
from equity.ranges.combos import ComboSet
from equity.ranges.notation.two_card_hands import HandReader
from evaluator.cards import STANDARD_CARD, STANDARD_RANK
from evaluator.games import Game

_LONGEST = 10_000
_CLASS = f"{STANDARD_RANK}{{2}}[so]?"
_ITEM = re.compile(rf"{_CLASS}(?:\+|-{_CLASS})?|{STANDARD_CARD}{{2}}|random")
# Each game's items that have been read so far. The pattern allows only some ten thousand.
_KNOWN: defaultdict[Game, dict[str, ComboSet]] = defaultdict(lambda: {"": 0})


def read_plain_list(text: str, game: Game) -> ComboSet:
    """The list's combos, or 0 if the text needs the full grammar or could get a warning."""
    if len(text) > _LONGEST:
        return 0
    items, known, combos = text.replace(" ", ",").split(","), _KNOWN[game], 0
    if len(items) > 169 and len(set(items)) < len(items):  # it may be a list of weights
        return 0
    for item in items:
        if item not in known and not _learn(item, game):
            return 0
        combos |= known[item]
    return combos


def _learn(item: str, game: Game) -> bool:
    if _ITEM.fullmatch(item):
        with suppress(InputError):
            reader = HandReader(game, None)
            combos = reader.read(item)
            if not reader.warnings(combos):
                _KNOWN[game][item] = combos
    return item in _KNOWN[game]
