"""A play as the report's data: a row with the figures that judged it, and details for its hand."""

from decimal import Decimal
from typing import Any

from equity.betting.moves import AGGRESSIVE
from equity.betting.pots import whole
from equity.judging.plays import Option, Play, Price, Solved
from equity.review.report.rounding import rounded_prize, rounded_share
from equity.review.report.spots import figures, obstacle
from equity.review.report.trees import has_tree
from equity.review.reviewed import ReviewedHand


def row(hand: ReviewedHand, play: Play) -> dict[str, Any]:
    """Amounts are in the table's money. `size` is a call, a shove's risk, or what a raise is to."""
    found, move = play.judgement, hand.settled.moves[play.at]
    size = move.bet if play.action in AGGRESSIVE else play.amount or None
    return {
        "street": play.street,
        "action": play.action,
        "size": play.all_in.risk if play.all_in else size,
        "shoves": bool(play.all_in),
        "pot": play.pot,
        "verdict": found.verdict,
        "basis": found.basis,
        "reason": found.reason,
        "better": found.better,
        "loss": found.loss,
        "prizeLoss": rounded_prize(found.prize_loss),
        "solved": found.solved and _solved(play, found.solved, move.bet - move.added),
        "hasTree": has_tree(hand.settled, play.at),
        **_grounds(hand, play),
    }


def details(hand: ReviewedHand, play: Play) -> dict[str, Any]:
    found, price, shove = play.judgement, play.price, play.judgement.shove
    return {
        "call": price and price.call,
        "closes": play.closes,
        "equities": [_equity(hand, play, price, one) for one in figures(play)] if price else (),
        "leans": found.tight_equity is not None
        and (rounded_share(found.tight_equity), rounded_share(found.loose_equity)),
        "neededInPrizes": rounded_share(found.icm_break_even),
        "shovedInto": play.all_in and play.all_in.pot,
        "shove": shove
        and {
            "folds": rounded_share(shove.fold_chance),
            "foldsNeeded": rounded_share(shove.folds_needed),
            "whenCalled": rounded_share(shove.equity_when_called),
            "ev": shove.ev,
        },
    }


def _grounds(hand: ReviewedHand, play: Play) -> dict[str, Any]:
    """At most one is given. `unread` has the equities of a bet that was faced with no read."""
    found, price = play.judgement, play.price
    grounds: dict[str, Any] = dict.fromkeys(("chart", "gain", "odds", "unread"))
    if found.basis == "chart" and found.chart:
        passive = "call" if price else "check"
        active = "raise" if price or play.street == "preflop" else "bet"
        chances = zip(("fold", passive, active), found.chart, strict=True)
        grounds["chart"] = [(deed, round(often, 2)) for deed, often in chances][not price :]
    elif found.basis in ("odds", "pushfold") and found.shove:
        grounds["gain"] = "fold", found.shove.ev, rounded_prize(found.shove.prize_ev)
        if found.instead:
            grounds["gain"] = *found.instead, None
    elif found.basis == "odds" and price:
        grounds["odds"] = _equity(hand, play, price, "read") | {
            "needed": rounded_share(found.needed),
            "inPrizes": found.icm_break_even is not None,
        }
    elif price and not (found.basis or play.read):
        equities = [_equity(hand, play, price, source) for source in figures(play)]
        grounds["unread"] = {"call": price.call, "equities": equities}
    return grounds


def _equity(hand: ReviewedHand, play: Play, price: Price, source: str) -> dict[str, Any]:
    figure = figures(play)[source]
    return {
        "source": source,
        "equity": rounded_share(figure.equity),
        "error": rounded_share(figure.std_error),
        "ev": figure.call_ev(price.call),
        "pot": whole(figure.pots) - price.call,  # with the later calls of those whom it is against
        "obstacle": obstacle(hand, play, price, source),  # to a link
    }


def _solved(play: Play, solved: Solved, before: Decimal) -> dict[str, Any]:
    """`before` is the hero's bet so far on the street."""

    def size(option: Option) -> Decimal | None:
        return option.amount + before if option.action in AGGRESSIVE else None

    options = [(one.action, size(one), one.perfect_ev, one.read_ev) for one in solved.options]
    return {"options": options, "taken": solved.taken, "rival": _rival(play, solved)}


def _rival(play: Play, solved: Solved) -> int | None:
    """The better action, or else the other that does best against both opponents."""
    taken = solved.options[solved.taken]

    def merit(at: int) -> tuple[bool, Decimal]:
        one = solved.options[at]
        is_better = one.action == play.better and play.better_amount in (None, one.amount)
        return is_better, min(one.perfect_ev - taken.perfect_ev, one.read_ev - taken.read_ev)

    others = (at for at in range(len(solved.options)) if at != solved.taken)
    return max(others, key=merit, default=None)
