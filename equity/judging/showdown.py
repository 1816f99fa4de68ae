"""What the cards that were shown say of a hand: its equity by street, and its all-in EV."""

from decimal import Decimal

from equity.betting.moves import Value
from equity.betting.pots import Pots
from equity.betting.state import Betting
from equity.histories.deal import cards_text, last_street
from equity.histories.hand import Hand
from equity.histories.precision import CAREFUL, QUICK
from equity.histories.record import to_cents
from equity.histories.showdown import equities, expected_winnings

_CONTRADICTION = "Not priced: the winner that the site prints is not the one that the cards give."
_BAD_BOARDS = "Not priced: it was played on several boards, which are not two whole ones."


class Showdown(Value, frozen=True):
    seats: tuple[int, ...] = ()  # whose hands were seen at the end
    equities: tuple[tuple[float, ...], ...] = ()  # by street, as far as their cards are known
    all_in_street: int | None = None
    all_in_ev: tuple[Decimal, ...] = ()  # by seat
    doubt: str | None = None  # why no equity can be trusted for this hand


NO_SHOWDOWN = Showdown()


def show_down(hand: Hand) -> Showdown:
    deal = hand.deal
    if deal.double_board and not _has_two_boards(hand):
        return Showdown(doubt=_BAD_BOARDS)
    if len(hand.live) < 2 or len(seen := [at for at in hand.live if deal.is_known(at, 0)]) < 2:
        return NO_SHOWDOWN
    end, last = hand.ending(), last_street(deal.game)
    pots = end.final_pots(hand.live)
    if _is_contradicted(hand, pots, seen):
        return Showdown(doubt=_CONTRADICTION)
    closed = _last_bet(hand) if _is_closed(hand, end) else last
    all_in, ev = None, []
    if closed < last and deal.all_known(hand.live, closed):
        all_in, ev, paid_out = closed, list(hand.net), 1 - float(hand.rake / end.pot)
        for seat, won in expected_winnings(deal, pots, closed, CAREFUL).items():
            ev[seat] = to_cents(won * paid_out - float(hand.stacks[seat] - end.behind[seat]))
    by_street = [
        tuple(equities(deal, seen, street, CAREFUL if street == all_in else QUICK))
        for street in range(deal.reached + 1)
        if deal.all_known(seen, street)
    ]
    return Showdown(tuple(seen), tuple(by_street), all_in, tuple(ev))


def all_in_ev(hand: Hand) -> tuple[Decimal, ...]:
    """That of `show_down`, without its work on the hands that have none."""
    is_early = len(hand.live) > 1 and _last_bet(hand) < last_street(hand.deal.game)
    return show_down(hand).all_in_ev if is_early and _is_closed(hand, hand.ending()) else ()


def _last_bet(hand: Hand) -> int:
    return next((move.street for move in reversed(hand.moves) if move.deed != "check"), 0)


def _is_closed(hand: Hand, end: Betting[Decimal]) -> bool:
    """Whether no more betting was possible."""
    return sum(not end.is_all_in(seat) for seat in hand.live) <= 1


def _has_two_boards(hand: Hand) -> bool:
    if not hand.deal.runs == len(hand.deal.boards) == 2:
        return False
    first, second = hand.deal.boards
    return len(second) == len(first) and set(second).isdisjoint(first)


def _is_contradicted(hand: Hand, pots: Pots, seen: list[int]) -> bool:
    deal, last = hand.deal, last_street(hand.deal.game)
    cashed_out = any(paid.cashed_out is not None for paid in hand.payments)
    if deal.runs > 1 + deal.double_board or cashed_out or not deal.all_known(seen, last):
        return False
    paid = {one.seat for one in hand.payments if one.seat in seen and one.won > hand.table.slack}
    deserving = set()
    for number, pot in enumerate(pots):
        if seats := [seat for seat in pot.seats if seat in seen]:
            shares = zip(seats, equities(deal, seats, last), strict=True)
            deserving |= (best := {seat for seat, share in shares if share})
            if not number and len(seats) == len(pot.seats) and not best <= paid:
                return True
    return not paid <= deserving


def remark(hand: Hand, showdown: Showdown) -> str | None:
    """How a hand's result is unusual."""
    deal, (first, *later) = hand.deal, hand.deal.boards
    if any(paid.cashed_out is not None or paid.extra is not None for paid in hand.payments):
        return "The net includes a cash-out or insurance."
    if deal.double_board:
        return "Played on two boards at once, each for half the pot."
    if deal.is_stud and first:
        return f"The deck ran out, so {cards_text(first)} is a community card."
    if not deal.all_known(showdown.seats, last_street(deal.game)):
        return "The file does not give every card of the hands that were shown."
    if deal.runs == 1:
        return None
    whole = 1 + sum(len(board) == len(first) for board in later)
    lost = " The file does not give every board in full." * (whole < deal.runs)
    return f"Run {deal.runs} times; the streets follow the first board.{lost}"
