"""Count one hand in every statistic, for every seat. In stud, fourth street stands for the flop."""

from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from types import SimpleNamespace
from typing import NamedTuple

from equity.betting.moves import AGGRESSIVE, FORCED, Move
from equity.histories.hand import Hand
from equity.histories.record import ZERO
from equity.stats.definitions import STATISTICS

_ONE = SimpleNamespace(**{name: 1 << one.shift for name, one in STATISTICS.items()})
_ACTS = _ONE.vpip | _ONE.pfr
_SEES_FLOP = _ONE.went_to_showdown | _ONE.won_when_saw_flop
_CBETS = (0, _ONE.flop_cbet, _ONE.turn_cbet, _ONE.river_cbet)
_FOLDS_TO_CBETS = (0, _ONE.fold_to_flop_cbet, _ONE.fold_to_turn_cbet, _ONE.fold_to_river_cbet)
_STEALERS, _BLINDS = ("CO", "BTN", "SB"), ("SB", "BB")

# Before the flop, an action counts in those of its chances that are here.
_CALLS = _ONE.vpip | _ONE.open_limp | _ONE.limp | _ONE.cold_call | _ONE.call_steal
_RAISES = _ACTS | _ONE.open_raise | _ONE.steal | _ONE.resteal
_RAISES |= _ONE.three_bet | _ONE.squeeze | _ONE.four_bet
_FOLDS = _ONE.fold_to_steal | _ONE.fold_to_three_bet | _ONE.fold_to_four_bet
_COUNTS_IN = {"check": 0, "fold": _FOLDS, "call": _CALLS, "bet": _RAISES, "raise": _RAISES}


def count(hand: Hand) -> tuple[Sequence[int], Sequence[int]]:
    """Each seat's times, and its chances."""
    moves, flop, positions = hand.moves, len(hand.moves), hand.positions or ("",) * hand.dealt_in
    while flop and moves[flop - 1].street:
        flop -= 1
    times, chances, raiser = _before_the_flop(moves[:flop], positions, _barred(hand, 0, flop))
    if flop == len(moves) and len(hand.live) < 2:
        return times, chances
    tally = _AfterTheFlop(hand, list(times), list(chances))
    tally.betting(flop, None if hand.deal.is_stud else raiser)
    tally.ending({move.seat for move in moves[flop:]})
    return tally.times, tally.chances


def _barred(hand: Hand, start: int, end: int) -> tuple[int, ...]:
    """The places of the calls and folds, among some moves, that could not have been raises."""
    moves = hand.moves[:end]
    if sum([move.added for move in moves], hand.table.slack) < min(hand.starting_stacks):
        return ()
    betting, found = hand.betting(start), []
    for at, move in enumerate(moves[start:], start):
        betting.deal(move.street)
        if move.deed in ("call", "fold") and not betting.may_raise(move.seat):
            found.append(at)
        betting.play(move)
    return tuple(found)


@lru_cache(maxsize=1 << 13)  # the same few lines make up most hands
def _before_the_flop(
    moves: tuple[Move[Decimal], ...], positions: tuple[str, ...], barred: tuple[int, ...]
) -> tuple[tuple[int, ...], tuple[int, ...], int | None]:
    """The times, the chances and the last raiser."""
    times, chances, raisers = [0] * len(positions), [0] * len(positions), list[int]()
    callers, is_steal, high = 0, False, ZERO  # the callers are those since the last raise
    for at, move in enumerate(moves):
        seat, deed = move.seat, move.deed
        if deed in FORCED:
            high = max(high, move.bet)
            continue
        is_first, met = not chances[seat], _ACTS
        if not raisers:
            if is_first and not callers:
                met |= _ONE.open_raise | _ONE.steal * (positions[seat] in _STEALERS)
            if is_first and (deed == "call" or move.bet - move.added < high):
                met |= _ONE.limp if callers else _ONE.limp | _ONE.open_limp
        else:
            defends = is_steal and not callers and positions[seat] in _BLINDS
            met |= _ONE.cold_call * is_first | (_ONE.fold_to_steal | _ONE.call_steal) * defends
            if len(raisers) == 1 and at not in barred:
                met |= _ONE.three_bet | _ONE.squeeze * (callers > 0) | _ONE.resteal * defends
            elif len(raisers) == 2:
                met |= _ONE.fold_to_three_bet * (seat == raisers[0])
                met |= _ONE.four_bet * (at not in barred)
            elif len(raisers) == 3:
                met |= _ONE.fold_to_four_bet * (seat == raisers[1])
        chances[seat] |= met
        times[seat] |= met & _COUNTS_IN[deed]
        if deed == "call":
            callers += 1
        elif deed in AGGRESSIVE:
            raisers.append(seat)
            callers, is_steal = 0, bool(met & _ONE.steal)
    return tuple(times), tuple(chances), raisers[-1] if raisers else None


class _AfterTheFlop(NamedTuple):
    hand: Hand
    times: list[int]
    chances: list[int]

    def betting(self, flop: int, leader: int | None) -> None:
        """The leader raised last before the flop, and has bet first and last on each street."""
        street, bets, is_cbet, checked = 0, 0, False, set[int]()
        for at, move in enumerate(self.hand.moves[flop:], flop):
            seat, deed, is_aggressive = move.seat, move.deed, move.deed in AGGRESSIVE
            if move.street != street:
                if move.street != street + 1 or (street and not is_cbet):
                    leader = None
                street, bets, is_cbet, checked = move.street, 0, False, set()
            if deed in FORCED:
                continue
            if seat == leader and not bets:
                self._add(seat, _CBETS[street], is_aggressive)
            elif is_cbet:
                self._add(seat, _FOLDS_TO_CBETS[street], deed == "fold")
            if deed == "check":
                checked.add(seat)
                continue
            if bets and seat in checked and not _barred(self.hand, at, at + 1):
                self._add(seat, _ONE.check_raise, is_aggressive)
            checked.discard(seat)
            self._add(seat, _ONE.aggression, is_aggressive)
            if is_aggressive:
                is_cbet, bets = seat == leader and not bets, bets + 1

    def ending(self, acted: set[int]) -> None:
        hand = self.hand
        winners = {
            paid.seat
            for paid in hand.payments
            if paid.won > hand.table.slack or (paid.cashed_out and hand.net[paid.seat] > 0)
        }
        for seat in acted.union(hand.live):
            self.chances[seat] |= _SEES_FLOP
            self.times[seat] |= _ONE.won_when_saw_flop * (seat in winners)
        for seat in hand.live if len(hand.live) > 1 else ():
            self.times[seat] |= _ONE.went_to_showdown
            self._add(seat, _ONE.won_at_showdown, seat in winners)

    def _add(self, seat: int, one: int, counts: bool) -> None:
        self.chances[seat] += one
        self.times[seat] += one * counts
