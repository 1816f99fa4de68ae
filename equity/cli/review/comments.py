"""What the terminal says under one of the hero's plays: its verdict first, and then its figures."""

from decimal import Decimal

from equity.cli.review.text import money, paragraph, percent
from equity.judging.plays import Play, Price, ShoveValue, Solved
from equity.review.reviewed import ReviewedHand
from equity.review.views import Decision, as_decision
from equity.text.wording import prize_text

_INDENT = 6


def comment(hand: ReviewedHand, play: Play, held: str) -> list[str]:
    """`held` names the user's range."""
    found, title, details = play.judgement, f"You {play.action}", _verdict(play)
    if (price := play.price) and _turns_on_its_price(hand, play, price):
        one = as_decision(hand.settled, play)
        title += f", with {money(one.call)} to call into {money(one.pot)}"
        title += f": needs {percent(one.break_even)}"
        details += _read(hand, one, play, price) + _without_a_read(one, price, held)
    if play.all_in:
        title = f"You shove {money(play.all_in.risk)} into {money(play.all_in.pot)}"
    if found.shove and found.basis != "solver":
        details += _shove(hand, found.shove, bool(play.all_in))
    lines = [paragraph(detail, _INDENT) for detail in details]
    lines += _options(hand, play, found.solved) if found.solved else []
    return [f"    > {title}", *lines] if lines or play.price or play.all_in else []


def _turns_on_its_price(hand: ReviewedHand, play: Play, price: Price) -> bool:
    """A raise does not, and nor does what the chart judges at the price of a blind."""
    if play.ranged or play.basis in (None, "odds"):
        return True
    return play.action != "raise" and (play.street != "preflop" or price.call > hand.big_blind)


def _verdict(play: Play) -> list[str]:
    if not (play.verdict and play.basis):
        return [play.reason] if play.reason else []
    loss = f", which loses {money(play.loss)}" * bool(play.loss)
    if in_prizes := play.judgement.prize_loss:
        loss = f", which loses {prize_text(in_prizes)} in prizes"
    return [f"{play.verdict.capitalize()} ({play.basis}){loss}. {play.reason}"]


def _read(hand: ReviewedHand, one: Decision, play: Play, price: Price) -> list[str]:
    """A call's EV is shown only where the odds judged it, since it leaves out later betting."""
    if one.read_equity is None or play.basis == "pushfold":
        return []
    bounds = f" (tight {percent(one.tight_equity)}, loose {percent(one.loose_equity)})"
    details = [
        f"{percent(one.read_equity)} against the read{bounds * (one.tight_equity is not None)}"
    ]
    if percent(price.needed) != percent(one.break_even):
        details.append(f"With the calls to come, it needs {percent(price.needed)}")
    if play.basis != "odds" or play.all_in:
        return details
    if one.prize_ev is not None:
        needs, ev = percent(one.icm_break_even), prize_text(one.prize_ev, "+")
        return [*details, f"In prizes a call needs {needs}, and its EV is {ev}"]
    apart = ", before rake" * bool(hand.rake) + ", before bounties" * any(hand.settled.heads)
    apart += ", if the rest fold" * (play.judgement.overcalls is not None)
    return [*details, f"Call's EV {money(one.read_ev, '+')} against the read{apart}"]


def _without_a_read(one: Decision, price: Price, held: str) -> list[str]:
    """The equities that judge nothing."""
    details, is_read = [], one.read_equity is not None
    if one.range_equity is not None:
        details.append(f"{percent(one.range_equity)} against {held}")
        if not is_read and percent(price.needed) != percent(one.break_even):
            details.append(f"With the calls to come, it needs {percent(price.needed)}")
    if one.hindsight_equity is not None:
        details.append(
            f"{percent(one.hindsight_equity)} in hindsight, against {', '.join(one.against)}"
        )
        if one.later_calls:
            needed = float(one.call) / float(one.pot + one.later_calls + one.call)
            details.append(
                f"With {money(one.later_calls)} called behind, it needs {percent(needed)}"
            )
    if one.call_ev is not None and not is_read:
        source = "in hindsight" if one.equity_source == "hindsight" else f"against {held}"
        details.append(f"Call's EV {money(one.call_ev, '+')} {source}")
    return details


def _shove(hand: ReviewedHand, value: ShoveValue, was_made: bool) -> list[str]:
    has_bounties = any(hand.settled.heads)
    in_chips = "in chips " * (has_bounties or value.prize_ev is not None)
    needed = f"; {in_chips}it needs {percent(value.folds_needed)}" * (
        value.folds_needed is not None
    )
    chances = [
        f"They fold {percent(value.fold_chance)} of the time{needed}",
        f"{percent(value.equity_when_called)} when called",
    ]
    return [*chances * was_made, _shove_ev(value.ev, value.prize_ev, has_bounties)]


def _shove_ev(chips: Decimal, prizes: float | None, has_bounties: bool) -> str:
    in_prizes = ", before bounties" * has_bounties
    if prizes is not None:
        in_prizes = f" in chips, and {prize_text(prizes, '+')} in prizes"
    return f"Shove's EV against folding: {money(chips, '+')}{in_prizes}"


def _options(hand: ReviewedHand, play: Play, solved: Solved) -> list[str]:
    move = hand.settled.moves[play.at]
    rows = [(f"EV in {hand.currency}", "Perfect opponent", "The read")]
    for at, option in enumerate(solved.options):
        size = f" {money(option.amount)}" * bool(option.amount)
        if option.action == "raise":
            size = f" to {money(option.amount + move.bet - move.added)}"
        name = f"{option.action}{size}{' (yours)' * (at == solved.taken)}"
        rows.append((name, f"{option.perfect_ev:+z,f}", f"{option.read_ev:+z,f}"))
    first, second, third = (max(map(len, column)) for column in zip(*rows, strict=True))
    return [f"{'':{_INDENT}}{a:{first}}  {b:>{second}}  {c:>{third}}" for a, b, c in rows]
