"""The starting ranges that the user gives to opponents and positions."""

from collections.abc import Mapping

from equity.betting.positions import find_positions
from equity.errors import InputError, quote
from equity.histories.hand import Hand
from equity.histories.heroes import as_typed
from equity.ranges import Range, read_range


class Starts:
    def __init__(self, starts: Mapping[str, str] | None) -> None:
        if starts is None:
            starts = {}
        if not isinstance(starts, Mapping) or not all(isinstance(who, str) for who in starts):
            raise InputError(
                f"starts must map opponents or positions to ranges, not {quote(starts)}", "starts"
            )
        self.texts = dict(starts)
        self._ranges = {who: _read(who, text) for who, text in starts.items()}
        self._by_name = {who.strip().casefold(): who for who in starts}
        widest_first = sorted(starts, key=lambda who: -len(find_positions(who)))
        self._by_position = {at: who for who in widest_first for at in find_positions(who)}
        self._used: set[str] = set()

    def of(self, hand: Hand) -> tuple[Range | None, ...]:
        """Each seat's range, if any. A name wins over a position, and that over a group."""
        seats = enumerate(hand.positions if self._ranges else ())
        return tuple(
            [None if at == hand.hero else self._of(hand.players[at], on) for at, on in seats]
        )

    def _of(self, name: str, position: str) -> Range | None:
        named = (self._by_name.get(typed.casefold()) for typed in as_typed(name))
        who = (
            name
            if name in self._ranges
            else next(filter(None, named), self._by_position.get(position))
        )
        if who is None:
            return None
        self._used.add(who)
        return self._ranges[who]

    def warnings(self) -> list[str]:
        unused = [who for who in self._ranges if who not in self._used]
        return [
            f"the starting range of {quote(who)}: {doubt}"
            for who, hands in self._ranges.items()
            for doubt in hands.warnings
        ] + [
            f"the starting range of {quote(who)} is not used: "
            "it fits no opponent in a Hold'em hand, or only those who have another"
            for who in unused
        ]


def _read(who: str, text: str) -> Range:
    try:
        return read_range(text)
    except InputError as error:
        raise InputError(f"the starting range of {quote(who)}: {error}", "starts") from None
