"""Count one hand in every statistic, for every seat. In stud, fourth street stands for the flop."""

from types import SimpleNamespace

from equity.betting.moves import AGGRESSIVE, FORCED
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


def count(hand: Hand) -> tuple[list[int], list[int]]:
    """Each seat's times, and its chances."""
    tally = _Count(hand)
    flop, raiser = tally.before_the_flop()
    if flop < len(hand.moves) or len(hand.live) > 1:
        tally.after_the_flop(flop, None if hand.deal.is_stud else raiser)
        tally.at_the_end({move.seat for move in hand.moves[flop:]})
    return tally.times, tally.chances


class _Count:
    def __init__(self, hand: Hand) -> None:
        self.hand, self.times, self.chances = hand, [0] * hand.dealt_in, [0] * hand.dealt_in
        # Nobody is short of chips in most hands, which then need no replay.
        bet = sum([move.added for move in hand.moves], ZERO)
        self.is_deep = bet + hand.table.slack < min(hand.stacks)

    def may_raise(self, at: int) -> bool:
        move = self.hand.moves[at]
        return self.is_deep or move.deed in AGGRESSIVE or self.hand.betting(at).may_raise(move.seat)

    def before_the_flop(self) -> tuple[int, int | None]:
        """Returns the place of the first move after it, and the last raiser."""
        moves, positions = self.hand.moves, self.hand.positions or [""] * self.hand.dealt_in
        times, chances, raisers = self.times, self.chances, list[int]()
        callers, is_steal, high = 0, False, ZERO  # the callers are those since the last raise
        for at, move in enumerate(moves):
            seat, deed = move.seat, move.deed
            if move.street:
                break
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
                met |= self._against_raises(at, raisers, callers, defends)
                met |= _ONE.cold_call * is_first
            chances[seat] |= met
            times[seat] |= met & _COUNTS_IN[deed]
            if deed == "call":
                callers += 1
            elif deed in AGGRESSIVE:
                raisers.append(seat)
                callers, is_steal = 0, bool(met & _ONE.steal)
        else:
            at = len(moves)
        return at, raisers[-1] if raisers else None

    def _against_raises(self, at: int, raisers: list[int], callers: int, defends: bool) -> int:
        seat, met = self.hand.moves[at].seat, (_ONE.fold_to_steal | _ONE.call_steal) * defends
        if len(raisers) == 1 and self.may_raise(at):
            met |= _ONE.three_bet | _ONE.squeeze * (callers > 0) | _ONE.resteal * defends
        elif len(raisers) == 2:
            met |= _ONE.fold_to_three_bet * (seat == raisers[0])
            met |= _ONE.four_bet * self.may_raise(at)
        elif len(raisers) == 3:
            met |= _ONE.fold_to_four_bet * (seat == raisers[1])
        return int(met)

    def after_the_flop(self, flop: int, leader: int | None) -> None:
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
            if bets and seat in checked and self.may_raise(at):
                self._add(seat, _ONE.check_raise, is_aggressive)
            checked.discard(seat)
            self._add(seat, _ONE.aggression, is_aggressive)
            if is_aggressive:
                is_cbet, bets = seat == leader and not bets, bets + 1

    def at_the_end(self, acted: set[int]) -> None:
        hand = self.hand
        winners = {paid.seat for paid in hand.payments if paid.won > hand.table.slack}
        for seat in acted.union(hand.live):
            self.chances[seat] |= _SEES_FLOP
            self.times[seat] |= _ONE.won_when_saw_flop * (seat in winners)
        for seat in hand.live if len(hand.live) > 1 else ():
            self.times[seat] |= _ONE.went_to_showdown
            self._add(seat, _ONE.won_at_showdown, seat in winners)

    def _add(self, seat: int, one: int, counts: bool) -> None:
        self.chances[seat] += one
        self.times[seat] += one * counts
