"""The hero's play in the terminal: mistakes, leaks, shoves, and calls against the user's range."""

import heapq
from collections import Counter

from rich.console import RenderableType

from equity.cli.review.text import hand_table, paragraph, percent
from equity.cli.terminal import table
from equity.histories.deal import cards_text
from equity.histories.stud import ANY_HOLES
from equity.judging.plays import Figure, Play, Price, ShoveValue
from equity.review.result import CAVEAT, Review
from equity.review.reviewed import ReviewedHand
from equity.text.wording import plural

_MOST_ROWS, _FEW_ROWS = 10, 5


def mistakes(review: Review) -> list[RenderableType]:
    plays = [play for _, play in review.read_plays()]
    if not plays:
        return ["", "No mistakes can be named: there is no Hold'em decision with your cards known."]
    found, judged = review.mistaken_plays(), sum(play.verdict is not None for play in plays)
    sample = f"in {plural(len(plays), 'decision')}, of which {judged:,} could be judged"
    if not found:
        return ["", f"No mistakes {sample}."]
    shown = found[:_MOST_ROWS]
    titles = ("Hand", "Cards", "Pos", "Street", "You", "Needed", "Read", "Loss bb", "Hindsight")
    rows = [_mistake(hand, play) for hand, play in shown]
    shoved = any(play.all_in for _, play in shown)
    legend = (
        "Read is your equity against what their play represents"
        + ", or for a shove against the hands that call" * shoved
        + f". Hindsight is against cards shown later, and judges nothing. {CAVEAT}"
    )
    return [
        *("", f"{plural(len(found), 'mistake')} {sample}"),
        *hand_table(titles, rows, 5, [play.reason or "" for _, play in shown]),
        *more(len(found) - len(shown)),
        *("", paragraph(legend)),
        paragraph(
            f"To see a hand action by action, add --hand and its id, such as {shown[0][0].id}."
        ),
    ]


def _mistake(hand: ReviewedHand, play: Play) -> list[str]:
    action, found, needed, read = play.action, play.judgement, None, None
    hindsight = play.hindsight.equity if play.hindsight else None
    if play.all_in and found.shove:
        action, read, hindsight = "shove", found.shove.equity_when_called, None
    elif play.price and play.read and not found.shove:  # or it was not the call that was missed
        needed = play.price.needed if found.icm_break_even is None else found.icm_break_even
        read = play.read.equity
    loss = _blinds(float((play.loss or 0) / hand.big_blind))
    place = (hand.position or "", play.street)
    return [*_named(hand), *place, action, percent(needed), percent(read), loss, percent(hindsight)]


def leaks(review: Review) -> list[RenderableType]:
    found = [leak for leak in review.leaks() if leak.mistakes]
    rows = table("Position", "Street", "Decisions", "Judged", "Mistakes", "Loss bb", left=2)
    for leak in found[:_MOST_ROWS]:
        counts = (f"{count:,}" for count in (leak.decisions, leak.judged, leak.mistakes))
        rows.add_row(leak.position, leak.street, *counts, _blinds(leak.loss_bb))
    return ["", "Leaks", rows, *more(len(found) - _MOST_ROWS)] if found else []


def shoves(review: Review) -> list[RenderableType]:
    found = [
        (_ev_in_blinds(hand, value), hand, value, play)
        for hand, play in review.read_plays()
        if play.all_in and (value := play.judgement.shove)
    ]
    if not found:
        return []
    counts = Counter(play.verdict for *_, play in found)
    verdicts = f"{counts['good']:,} good, {counts['close']:,} close"
    verdicts += f", {plural(counts['mistake'], 'mistake')}"
    verdicts += f", {counts[None]:,} not judged" * (None in counts)
    legend = "The worst come first. EV is against folding"
    legend += ", so a shove has no verdict where you could have checked" * (None in counts)
    in_prizes = any(value.prize_ev is not None for _, _, value, _ in found)
    titles = ("Hand", "Cards", "Pos", "Street", "Verdict", "Folds", "If called", "EV bb")
    rows = [
        [
            *(*_named(hand), hand.position or "", play.street, play.verdict or "-"),
            *(percent(value.fold_chance), percent(value.equity_when_called), f"{ev:+z,.1f}"),
        ]
        for ev, hand, value, play in heapq.nsmallest(_FEW_ROWS, found, lambda it: it[0])
    ]
    return [
        *("", f"{plural(len(found), 'shove')}: {verdicts}"),
        *hand_table(titles, rows, 5),
        *more(len(found) - len(rows)),
        *("", paragraph(f"{legend}.")),
        *["An EV in prizes is given as so many big blinds of average worth."] * in_prizes,
    ]


def _ev_in_blinds(hand: ReviewedHand, shove: ShoveValue) -> float:
    if shove.prize_ev is not None and (payout := hand.payout):
        return shove.prize_ev / payout.per_chip / float(hand.big_blind)
    return float(shove.ev / hand.big_blind)


def against_ranges(review: Review) -> list[RenderableType]:
    """Outside Hold'em, the calls and folds that lose against the user's range."""
    if not (texts := {text for game, text in review.ranges.items() if game != "holdem"}):
        return []
    found = [
        (_loss(hand, one, one.price, one.ranged), hand, one, one.price.needed, one.ranged.equity)
        for hand in review.hands
        if hand.game != "holdem"
        for one in hand.plays
        if one.price and one.price.closes and one.action != "raise" and one.ranged
        # Whoever bets has better than any two cards, so those can only blame a call.
        if one.action == "call" or review.ranges[hand.game] != ANY_HOLES
    ]
    losing = [one for one in found if one[0] > 0]
    title = "Calls and folds that close the betting and lose against your range"
    if texts == {ANY_HOLES}:
        title = "Calls that close the betting and lose against any hole cards"
    title += f": {len(losing):,} of {len(found):,}"
    rows = [
        [
            *(hand.id, _held(hand, one)),
            *(one.street, one.action, percent(needed), percent(equity)),
            _blinds(loss),
        ]
        for loss, hand, one, needed, equity in heapq.nlargest(_FEW_ROWS, losing, lambda it: it[0])
    ]
    titles = ("Hand", "Cards", "Street", "You", "Needed", "Range", "Loss bb")
    listing = hand_table(titles, rows, 4) if rows else []
    return ["", paragraph(title), *listing, *more(len(losing) - len(rows))]


def _loss(hand: ReviewedHand, play: Play, price: Price, figure: Figure) -> float:
    """What a call or fold loses against the other choice, in big blinds."""
    call_ev = float(price.call / hand.big_blind) * (figure.equity / price.needed - 1)
    return -call_ev if play.action == "call" else call_ev


def _blinds(loss: float) -> str:
    return f"{loss:,.{1 if loss >= 0.1 else 2}f}"


def _held(hand: ReviewedHand, play: Play) -> str:
    move = hand.settled.moves[play.at]
    return cards_text(hand.settled.deal.held(move.seat, move.street))


def _named(hand: ReviewedHand) -> tuple[str, str]:
    return hand.id, hand.cards[hand.hero or ""]


def more(count: int) -> list[str]:
    return [f"  and {count:,} more, which --json and --html list"] * (count > 0)
