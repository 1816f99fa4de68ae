"""The odds of drawing cards from any deck, in exact fractions."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, fields
from fractions import Fraction
from math import comb, prod
from typing import Any, TypeAlias

from equity.errors import InputError
from equity.text.numbers import apart, whole
from equity.text.wording import ordinal, plural

Counts: TypeAlias = int | Sequence[int]  # one number, or one for each kind of card

MAX_DECK = 100_000
MAX_DRAW = 500
MAX_KINDS = 13

# The library, the command and the page each spell an argument differently, so refusals use these.
_TITLES = {
    "deck": "the size of the deck",
    "desired": "the count of desired cards",
    "seen": "the count of cards seen",
    "seen_desired": "the count of desired cards seen",
    "draw": "the count of cards to draw",
    "hits": "the count of hits wanted",
    "up_to": "the count of draws in the table",
}


@dataclass(frozen=True, slots=True)
class DrawChances:
    """With several kinds of card, the first three count a card of any kind."""

    draw: int
    at_least_one: Fraction
    exactly_one: Fraction
    none: Fraction
    at_least_hits: Fraction  # of every kind
    exactly_hits: Fraction

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON. Fractions are floats, and also text under `exact`."""
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        exact = {name: value for name, value in values.items() if isinstance(value, Fraction)}
        floats = {name: float(value) for name, value in exact.items()}
        return values | floats | {"exact": {name: str(value) for name, value in exact.items()}}


@dataclass(frozen=True, slots=True)
class DrawOdds(DrawChances):
    remaining: int
    remaining_desired: int
    remaining_by_kind: list[int]
    hits: list[int]
    first_draw: Fraction
    expected_draws: Fraction | None  # up to and including the first hit; None if none is left
    table: list[DrawChances]  # for one draw, two draws, and so on
    warnings: list[str]  # why `at_least_hits` is 0 or 1, if it is

    def to_dict(self) -> dict[str, Any]:
        return DrawChances.to_dict(self) | {"table": [row.to_dict() for row in self.table]}


def draw_odds(
    *,
    deck: int = 52,
    desired: Counts,
    seen: int = 0,
    seen_desired: Counts | None = None,
    draw: int = 1,
    hits: Counts | None = None,
    up_to: int | None = None,
) -> DrawOdds:
    """The chances of hitting desired cards in `draw` cards, drawn without putting any back.

    `deck` and `desired` count the whole deck; `seen` cards are out of it, `seen_desired` of them
    desired. `hits` is how many are wanted, 1 by default. For kinds that do not overlap, such as
    aces and tens, give a number for each. The table runs to `up_to` draws: by default 5, or `draw`.
    """
    deck = _count("deck", deck, 1, MAX_DECK)
    seen, draw = _count("seen", seen, 0, MAX_DECK), _count("draw", draw, 0, MAX_DRAW)
    kinds = _counts("desired", desired)
    gone = [0] * len(kinds)
    if seen_desired is not None:
        gone = _counts("seen_desired", seen_desired, kinds)
    wanted = [1] * len(kinds) if hits is None else _counts("hits", hits, kinds)
    left, remaining = [have - out for have, out in zip(kinds, gone, strict=True)], deck - seen
    rows = min(max(5, draw), remaining) if up_to is None else _count("up_to", up_to, 1, MAX_DRAW)
    _check_deck(deck, kinds, seen, gone)
    for field, count in ("draw", draw), ("up_to", rows):
        if count > remaining:
            raise InputError(f"{count:,} cards cannot be drawn from the {remaining:,} left", field)
    table = _table(remaining, left, wanted, max(draw, rows))
    return DrawOdds(
        **asdict(table[draw]),
        remaining=remaining,
        remaining_desired=sum(left),
        remaining_by_kind=left,
        hits=wanted,
        first_draw=Fraction(sum(left), remaining),
        expected_draws=Fraction(remaining + 1, sum(left) + 1) if sum(left) else None,
        table=table[1 : rows + 1],
        warnings=list(_certainties(table[draw], remaining, left, wanted)),
    )


def _check_deck(deck: int, kinds: list[int], seen: int, gone: list[int]) -> None:
    """Where counts clash, the field at fault is the one that is likeliest to be the slip."""
    desired, left = sum(kinds), sum(kinds) - sum(gone)
    if desired > deck:
        reason = f"{desired:,} desired cards do not fit in a deck of {deck:,}"
        raise InputError(reason, "desired" if seen < deck else "deck")
    if seen >= deck:
        reason = f"seeing {plural(seen, 'card')} of a deck of {deck:,} leaves none to draw"
        raise InputError(reason, "seen")
    if any(out > have for have, out in zip(kinds, gone, strict=True)):
        raise InputError(
            f"more desired cards are seen ({_listed(gone)}) than the deck has ({_listed(kinds)})",
            "seen_desired",
        )
    if sum(gone) > seen:
        reason = f"{plural(sum(gone), 'desired card')} cannot be among {plural(seen, 'card')} seen"
        raise InputError(reason, "seen_desired" if seen else "seen")
    if left > deck - seen:
        raise InputError(
            f"seeing {plural(seen, 'card')} of a deck of {deck:,} leaves only {deck - seen:,}, "
            f"too few for the {left:,} desired cards that are not seen",
            "desired" if left >= seen - sum(gone) else "seen",
        )


def _certainties(
    row: DrawChances, remaining: int, left: list[int], wanted: list[int]
) -> Iterator[str]:
    """Why the chance of the wanted hits is 0% or 100%, if it is."""
    hits, cards = plural(sum(wanted), "hit"), plural(row.draw, "card")
    if not any(wanted):
        yield "the chance is 100%, since no hit is wanted"
    elif sum(wanted) > row.draw:
        yield f"the chance is 0%, since {hits} cannot come in {cards}"
    for kind, (have, need) in enumerate(zip(left, wanted, strict=True), 1):
        which = f" of the {ordinal(kind)} kind" * (len(left) > 1)
        pool = f"{plural(have, 'desired card')}{which}"
        if need > have:
            yield f"the chance is 0%, since {plural(need, 'hit')} cannot come from {pool} left"
        elif need and row.at_least_hits == 1:
            yield (
                f"the chance is 100%, since with {pool} among the {remaining:,} left, "
                f"every draw of {cards} holds at least {need:,}"
            )


def _listed(counts: list[int]) -> str:
    return ", ".join(map(str, counts))


def _count(field: str, value: object, low: int, high: int) -> int:
    return whole(_TITLES[field], value, low, high, field)


def _counts(field: str, value: Counts, kinds: list[int] | None = None) -> list[int]:
    values, title = value if isinstance(value, list | tuple) else [value], _TITLES[field]
    if not 1 <= len(values) <= MAX_KINDS:
        raise InputError(f"{title} takes 1 to {MAX_KINDS} kinds of card, not {len(values)}", field)
    if kinds is not None and len(values) != len(kinds):
        wanted = f"a number for each of {len(kinds)} kinds" if len(kinds) > 1 else "one number"
        raise InputError(f"{title} needs {wanted}, not {len(values)}", field)
    return [_count(field, count, 0, MAX_DECK) for count in apart(title, values, field)]


def _table(remaining: int, left: list[int], wanted: list[int], most: int) -> list[DrawChances]:
    """The chances for each number of draws from 0 to `most`."""
    blanks = remaining - sum(left)
    misses = [comb(blanks, draw) for draw in range(most + 1)]
    enough = misses  # the ways to draw so many cards, with enough of each kind taken so far
    for have, need in zip(left, wanted, strict=True):
        ways = {taken: comb(have, taken) for taken in range(need, min(have, most) + 1)}
        enough = [
            sum(count * enough[draw - taken] for taken, count in ways.items() if taken <= draw)
            for draw in range(most + 1)
        ]
    just = prod(map(comb, left, wanted)) if sum(wanted) <= most else 0
    rows = []
    for draw in range(most + 1):
        total = comb(remaining, draw)
        one = sum(left) * misses[draw - 1] if draw else 0
        exactly = just * misses[draw - sum(wanted)] if draw >= sum(wanted) else 0
        counts = total - misses[draw], one, misses[draw], enough[draw], exactly
        rows.append(DrawChances(draw, *(Fraction(count, total) for count in counts)))
    return rows
