"""A hand's betting in words, street by street."""

from dataclasses import dataclass
from decimal import Decimal

from equity.betting.moves import Move
from equity.histories.deal import street_names
from equity.histories.hand import Hand
from equity.histories.plain import Plain
from equity.histories.record import amount_text
from equity.judging.showdown import Showdown


@dataclass(slots=True)
class Street(Plain):
    street: str
    pot: Decimal  # when its betting ended
    actions: str  # a line for each
    equity: dict[str, float] | None  # among the hands seen at the showdown


def in_words(hand: Hand, move: Move[Decimal]) -> str:
    return f"{hand.players[move.seat]} {deed_in_words(hand, move)}"


def deed_in_words(hand: Hand, move: Move[Decimal]) -> str:
    words, amount = f"{move.deed}s", move.added
    if move.deed == "raise":
        completes = hand.deal.is_stud and not move.street and move.bet <= hand.table.big_blind
        words, amount = "completes to" if completes else "raises to", move.bet
    elif move.deed == "post" and hand.deal.is_stud:
        words = "brings in for"
    size = f" {amount_text(amount)}" if amount else ""
    return f"{words}{size}{', all-in' * move.all_in}"


def streets(hand: Hand, showdown: Showdown) -> tuple[Street, ...]:
    betting, names, found = hand.betting(0), [hand.players[at] for at in showdown.seats], []
    for street, name in enumerate(street_names(hand.deal.game)[: hand.deal.reached + 1]):
        moves = [move for move in hand.moves if move.street == street]
        for move in moves:
            betting.play(move)
        betting.close()
        shares = showdown.equities[street : street + 1]
        equity = dict(zip(names, *shares, strict=True)) if shares else None
        words = "\n".join([in_words(hand, move) for move in moves])
        found.append(Street(name, betting.pot, words, equity))
    return tuple(found)
