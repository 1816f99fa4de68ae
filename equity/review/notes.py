"""What is said of a hand: why it is not priced, or how it is unusual."""

from equity.histories.deal import STUD_GAMES, cards_text, last_street
from equity.histories.ledger import Ledger
from equity.histories.record import Record
from equity.histories.showdown import equities, still_known

_CONTRADICTION = "Not priced: the winner that the site prints is not the one that the cards give."
_BAD_BOARDS = "Not priced: it was played on several boards, which are not two whole ones."


def find_doubt(hand: Record, ledger: Ledger, seen: list[str]) -> str | None:
    """Why no equity can be trusted for this hand, if there is a reason."""
    last = last_street(hand.game)
    if hand.double_board and not _has_two_boards(hand):
        return _BAD_BOARDS
    if len(seen) < 2 or hand.boards > 1 + hand.double_board or hand.cashed_out:
        return None
    if not still_known(hand, seen, last):
        return None
    paid = {name for name in seen if ledger.won.get(name, 0) > hand.slack}
    deserving = set()
    for number, pot in enumerate(ledger.betting.pots()):
        if players := [name for name in pot.players if name in seen]:
            best = {name for name, share in equities(hand, players, last).items() if share}
            deserving |= best
            if not number and len(players) == len(pot.players) and not best <= paid:
                return _CONTRADICTION
    return None if paid <= deserving else _CONTRADICTION


def _has_two_boards(hand: Record) -> bool:
    if hand.boards != 2 or len(hand.later_boards) != 1:
        return False
    (second,) = hand.later_boards
    return len(second) == len(hand.board) and set(second).isdisjoint(hand.board)


def remark(hand: Record, seen: list[str]) -> str | None:
    if hand.cashed_out or hand.extras:
        return "The net includes a cash-out or insurance."
    if hand.double_board:
        return "Played on two boards at once, each for half the pot."
    if hand.game in STUD_GAMES and hand.board:
        return f"The deck ran out, so {cards_text(hand.board)} is a community card."
    if not still_known(hand, seen, last_street(hand.game)):
        return "The file does not give every card of the hands that were shown."
    if hand.boards == 1:
        return None
    whole = 1 + sum(len(board) == len(hand.board) for board in hand.later_boards)
    lost = " The file does not give every board in full." * (whole < hand.boards)
    return f"Run {hand.boards} times; the streets follow the first board.{lost}"
