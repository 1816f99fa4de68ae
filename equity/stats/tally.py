"""Sums over many hands: of the statistics, and of the money."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from math import sqrt
from typing import Any, NamedTuple

from equity.histories.record import amount_text
from equity.stats.definitions import FEWEST_HANDS, STATISTICS

_PLACES = {name: place for place, name in enumerate(STATISTICS)}


class Rate(NamedTuple):
    times: int
    chances: int

    @property
    def share(self) -> float | None:
        return self.times / self.chances if self.chances else None


class Counts(NamedTuple):
    """In the order of `STATISTICS`."""

    hands: int = 0
    times: tuple[int, ...] = (0,) * len(STATISTICS)
    chances: tuple[int, ...] = (0,) * len(STATISTICS)

    def rate(self, name: str) -> Rate:
        return Rate(self.times[_PLACES[name]], self.chances[_PLACES[name]])

    def to_dict(self) -> dict[str, Any]:
        rates = zip(STATISTICS, self.times, self.chances, strict=True)
        stats = {name: {"times": times, "chances": chances} for name, times, chances in rates}
        return {"hands": self.hands, "stats": stats}


def added(counts: Iterable[Counts]) -> Counts:
    hands, times, chances = zip(Counts(), *counts, strict=True)
    return Counts(sum(hands), _by_place(times), _by_place(chances))


def _by_place(rows: Iterable[tuple[int, ...]]) -> tuple[int, ...]:
    return tuple(map(sum, zip(*rows, strict=True)))


def unpacked(seats: Mapping[tuple[int, int], int]) -> Counts:
    """From how many seats have each pair of times and chances."""

    def summed(side: int) -> tuple[int, ...]:
        fields = [(pair[side], count) for pair, count in seats.items()]
        return tuple(sum(one.of(at) * count for at, count in fields) for one in STATISTICS.values())

    return Counts(sum(seats.values()), summed(0), summed(1))


class Money(NamedTuple):
    """Sums in one unit, and then in big blinds, with each hand in its own."""

    net: Decimal
    adjusted_net: Decimal
    rake: Decimal
    showdown_net: Decimal
    net_bb: float
    adjusted_bb: float
    rake_bb: float
    showdown_bb: float
    net_squares: float
    adjusted_squares: float

    def to_dict(self, hands: int) -> dict[str, Any]:
        return {
            "net": amount_text(self.net),
            "adjusted_net": amount_text(self.adjusted_net),
            "rake": amount_text(self.rake),
            "showdown_net": amount_text(self.showdown_net),
            "non_showdown_net": amount_text(self.net - self.showdown_net),
            "bb_per_100": _per_100(self.net_bb, hands),
            "adjusted_bb_per_100": _per_100(self.adjusted_bb, hands),
            "rake_bb_per_100": _per_100(self.rake_bb, hands),
            "showdown_bb_per_100": _per_100(self.showdown_bb, hands),
            "non_showdown_bb_per_100": _per_100(self.net_bb - self.showdown_bb, hands),
            "interval": _interval(self.net_bb, self.net_squares, hands),
            "adjusted_interval": _interval(self.adjusted_bb, self.adjusted_squares, hands),
        }


def _per_100(total: float, hands: int) -> float:
    return round(100 * total / hands, 4) + 0.0  # threads add floats in any order


def _interval(total: float, squares: float, hands: int) -> list[float] | None:
    """Where the true win rate lies, with 95% confidence."""
    if hands < FEWEST_HANDS:
        return None
    margin = 1.96 * sqrt(max(squares - total**2 / hands, 0) / (hands - 1) * hands)
    return [_per_100(total - margin, hands), _per_100(total + margin, hands)]
