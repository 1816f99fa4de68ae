"""A play as a question for the Solver tab, in big blinds."""

from decimal import Decimal
from typing import Any

from equity.betting.moves import AGGRESSIVE, Move
from equity.histories.hand import Hand
from equity.histories.record import ZERO
from equity.judging.plays import Play
from equity.judging.solver.street import HeadsUp, heads_up, question
from equity.reads.equities import View
from equity.reads.line import trace
from equity.reads.model import shipped
from equity.review.reviewed import ReviewedHand
from evaluator.games import GAMES


def has_tree(hand: Hand, at: int) -> bool:
    """Whether two players are left after the flop, in a game that the solver plays."""
    return (
        hand.moves[at].street > 0
        and GAMES[hand.deal.game].two_card
        and not hand.deal.double_board
        and hand.table.limit not in ("pot", "fixed")
        and hand.dealt_in - sum(move.deed == "fold" for move in hand.moves[:at]) == 2
    )


def tree_of(reviewed: ReviewedHand, play: Play, unread: str) -> dict[str, Any] | None:
    """A solved play's is the judge's own, and starts at once.

    With no read, the opponent's range is `unread`, and the sizes are left to the solver.
    """
    hand, move = reviewed.settled, reviewed.settled.moves[play.at]
    if not has_tree(hand, play.at):
        return None
    if spot := heads_up(hand, move.street):
        earlier = spot.moves[: play.at - spot.first]
    elif spot := _as_if_alone(hand, play.at):
        earlier = spot.moves[:-1]
    else:
        return None
    if reviewed.reading:
        view = View(shipped(), hand, trace(hand.script(play.at + 1)), reviewed.reading)
        asked = question(view, spot)
        asked["line"] = ", ".join(_word(hand, one, spot.stack) for one in earlier)
        asked |= {name: f"{100 * asked[name]:g}%" for name in ("rake", "accuracy")}
    else:
        oop, ip = ("random" if seat == move.seat else unread for seat in spot.seats)
        board = hand.deal.board_text(move.street)
        asked = {"oop": oop, "ip": ip, "board": board, "pot": spot.pot, "stack": spot.stack}
    asked = {name: value for name, value in asked.items() if value is not None}
    asked |= {name: f"{asked[name]}bb" for name in ("pot", "stack", "rake_cap") if name in asked}
    if hand.deal.is_known(move.seat, move.street):
        asked["hand"] = reviewed.cards[hand.players[move.seat]]
    if solved := play.judgement.solved:
        asked |= {"line": solved.line, "on": 1}
    return asked | {"game": hand.deal.game}


def _as_if_alone(hand: Hand, at: int) -> HeadsUp | None:
    """For a street that others have left. What is matched or dead by now starts in the pot.

    The ranges are those of the street's start, unless the hero has put chips in since.
    """
    own, now = hand.moves[at], hand.betting(at)
    first = next(place for place, move in enumerate(hand.moves) if move.street == own.street)
    seats = [seat for seat in hand.betting(first).turns.due if seat in now.live]
    if len(seats) != 2:
        return None
    (oop, ip), matched = seats, now.bets[own.seat]
    other = ip if own.seat == oop else oop
    faced = max(now.bets[other] - matched, ZERO)
    moves = [Move(own.street, other, "bet", faced, faced)] if faced else []
    if (other if faced else own.seat) == ip:
        moves.insert(0, Move(own.street, oop, "check", ZERO, ZERO))
    moves.append(Move(own.street, own.seat, own.deed, own.added, own.bet - matched))
    pot, stack = (
        _in_blinds(hand, chips) for chips in (now.pot - faced, now.effective_stack(oop) - matched)
    )
    return HeadsUp(own.street, at if matched else first, tuple(moves), (oop, ip), pot, stack)


def _word(hand: Hand, move: Move[Decimal], stack: float) -> str:
    size = min(_in_blinds(hand, move.bet), stack)
    return f"{move.deed} {size}" if move.deed in AGGRESSIVE else move.deed


def _in_blinds(hand: Hand, chips: Decimal) -> float:
    return round(float(chips / hand.table.big_blind), 2)
