"""ProPokerTools' spans, lists and macros, written out as plain patterns."""

import re
from functools import partial
from itertools import product
from math import prod

from equity.errors import InputError, quote
from evaluator.cards import CARD, RANK, RANKS, SUITS
from evaluator.games import Game
from evaluator.rules import BadugiRules, RazzRules, StudHiLoRules

MAX_SPELLINGS = 300  # of one pattern

_RANK_MACROS = {
    "B": "A-J",  # big
    "M": "T-7",  # middle
    "Z": "6-2",  # small
    "L": "A,8-2",  # low
    "N": "K-9",  # not low
    "F": "K-J",  # face
    "R": "A-T",  # broadway
    "W": "A,5-2",  # wheel
}
# These hold of the whole hand: it must match one of the patterns, or with "!" none.
_HAND_MACROS = {
    "s": (":", "xx"),
    "o": (":", "xy"),
    "op": (":", "RRON"),
    "tp": (":", "RROO"),
    "nt": ("!", "RRR"),
    "0g": (":", "AKQJ-"),
    "1g": (":", "AKQT- AKJT- AQJT-"),
    "2g": (":", "AKQ9- AKT9- AJT9-"),
}
_HAND_MACRO = re.compile(r"\$(op|tp|nt|[012]g|s|o)(?=\$|$)")
_RANK_MACRO = re.compile(r"\$(?!np)([bmzlnfw]|(?-i:R)(?!(?:\$np)?$))", re.I)
_LAST_R = re.compile(r"\$R(?=(?:\$np)?$)")
_LIST = re.compile(r"\[([^\[\]]*)\]")
_RANK = re.compile(RANK)
_RANK_AND_VARIABLE = re.compile(f"{RANK}[w-z]?", re.I)
_CARD = re.compile(CARD, re.I)
_SPAN = re.compile(r"([\w*]+)(?:\+|-([\w*]*?))(ds|ss|r|(?:\$[a-z]+)*)", re.I)
_RANK_SPAN = re.compile(
    rf"(?<=[\[,])({RANK})([{SUITS}w-z]?)(-|\+(?=[],]))(?:({RANK})\2)?(?=[],])", re.I
)
_BESIDE_UP_CARDS = re.compile(  # a span of ranks among a stud hand's known cards, which do not move
    rf"({CARD}*)({RANK}+(?:\+|-{RANK}*?))({CARD}*\*?)", re.I
)
_ACE_LOW = "A" + RANKS[:-1]
_LOW_ACES = RazzRules, BadugiRules, StudHiLoRules
_SPANS = "spans look like QQ+, JT98-, KK-TT, AK-AT or [T-7], with both ends alike but for ranks"


def without_hand_macros(typed: str) -> tuple[str, list[tuple[str, list[str]]]]:
    """The pattern itself, and the sign and patterns of each macro that ends it."""
    conditions = [_HAND_MACROS[name] for name in _HAND_MACRO.findall(typed)]
    return _HAND_MACRO.sub("", typed) or "*", [(sign, text.split()) for sign, text in conditions]


def spellings(typed: str, game: Game, warnings: list[str]) -> list[str]:
    """Patterns without shorthand, any of which a hand may match."""
    if not any(mark in typed for mark in "$[+-"):
        return [typed]
    text = typed.replace("10", "T")
    if isinstance(game.rules, _LOW_ACES):
        text = _RANK_SPAN.sub(partial(_with_low_ace, game.has_low), text)
    text = _without_rank_macros(text, game.hole_cards, warnings)
    if game.is_stud and (parts := _BESIDE_UP_CARDS.fullmatch(text)):
        text = "{}[{}]{}".format(*parts.groups())
    if "[" not in text:
        return _span(text, typed, warnings)
    pieces = _LIST.split(text)  # every other one is a list
    choices = [
        _list(piece, typed, warnings) if at % 2 else [piece] for at, piece in enumerate(pieces)
    ]
    if prod(map(len, choices)) > MAX_SPELLINGS:
        raise InputError(f"{quote(typed)} stands for over {MAX_SPELLINGS} patterns, the limit")
    found = ["".join(chosen) for chosen in product(*choices)]
    return [one for one in found if not _repeats_a_card(one)] or found


def _with_low_ace(is_also_high: bool, found: re.Match[str]) -> str:
    """A span of ranks, such as `A-5`, `Ax-5x` or `8-`, as a list."""
    first, _, sign, last = (part.upper() for part in found.groups(""))
    if is_also_high and not (sign == "-" and {first, last or "A"} <= set("A2345678")):
        return found[0]
    ends = sorted(map(_ACE_LOW.index, (first, last or ("A" if sign == "-" else "K"))))
    if is_also_high and ends[1] == 0:
        return found[0]
    return ",".join(rank + found[2] for rank in reversed(_ACE_LOW[ends[0] : ends[1] + 1]))


def _repeats_a_card(text: str) -> bool:
    cards = _CARD.findall(text.lower())
    return len(set(cards)) < len(cards)


def _without_rank_macros(typed: str, hole_cards: int, warnings: list[str]) -> str:
    """At a pattern's end `$R` is rainbow, unless other rank macros show it to be broadway."""
    text = _RANK_MACRO.sub(lambda found: f"[{_RANK_MACROS[found[1].upper()]}]", typed)
    if _LAST_R.search(text):
        cards = len(re.findall(rf"{RANK}|\*|\[[^]]*\]", text, re.I))
        if cards < hole_cards and text != typed:
            return _LAST_R.sub(f"[{_RANK_MACROS['R']}]", text)
        if cards < hole_cards:
            warnings.append(f"in {quote(typed)}, $R was read as rainbow; a broadway card is [T+]")
    return text


def _list(inside: str, typed: str, warnings: list[str]) -> list[str]:
    """Ranks, bare or with one suit variable, stay a list for a pattern. Others are choices."""
    entries = [one for entry in inside.split(",") for one in _span(entry, typed, warnings)]
    if not all(entries) or (entries == [inside] and len(inside) > 1):
        return [f"[{inside}]"]  # to be refused
    if all(map(_RANK_AND_VARIABLE.fullmatch, entries)) and len({one[1:] for one in entries}) == 1:
        return [f"[{','.join(dict.fromkeys(one[0] for one in entries))}]{entries[0][1:]}"]
    return entries


def _span(text: str, typed: str, warnings: list[str]) -> list[str]:
    """Best first. With a sign all ranks move together; between two ends, those that differ do."""
    if "+" not in text and "-" not in text:
        return [text]
    found = _SPAN.fullmatch(text)
    if not found or not _RANK.search(found[1]):
        raise InputError(f"cannot read {quote(typed)}: {_SPANS}")
    first, last, shape = found.groups()
    if last and len(first) == len(last + shape):  # both ends have those letters
        last, shape = last + shape, ""
    ranks = _ranks(first)
    if last:
        moves = [end - rank for rank, end in zip(ranks, _ranks(last), strict=False)]
        if _RANK.sub("#", first).lower() != _RANK.sub("#", last).lower() or len({*moves, 0}) > 2:
            raise InputError(f"cannot read {quote(typed)}: {_SPANS}")
        reach = max(moves, key=abs)
    else:
        moves, reach = [1] * len(ranks), 12 - max(ranks) if last is None else -min(ranks)
        if len(ranks) == 2 and abs(ranks[0] - ranks[1]) > 1:
            warnings.append(
                f"in {quote(typed)}, both ranks move together; for the kicker alone, write a span "
                "such as AK-AT"
            )
    outline = _RANK.sub("{}", first) + shape
    return [
        outline.format(
            *(RANKS[rank + step * bool(move)] for rank, move in zip(ranks, moves, strict=True))
        )
        for step in range(max(reach, 0), min(reach, 0) - 1, -1)
    ]


def _ranks(text: str) -> list[int]:
    return [RANKS.index(rank.upper()) for rank in _RANK.findall(text)]
