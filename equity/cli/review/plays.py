"""The hero's play in the terminal: mistakes, shoves, and calls against the user's range."""

import heapq
from collections import Counter

from rich.console import RenderableType

from equity.cli.review.text import blinds, hand_table, more, paragraph, percent
from equity.histories.deal import cards_text
from equity.histories.stud import ANY_HOLES
from equity.judging.plays import Figure, Play, Price
from equity.review.leaks.ranking import loss_in_blinds
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.text.wording import plural

_MOST_ROWS, _FEW_ROWS = 10, 5


def mistakes(review: Review) -> list[RenderableType]:
    if not (found := review.mistaken_plays()):
        return []
    shown = found[:_MOST_ROWS]
    titles = ("Hand", "Cards", "Pos", "Street", "You", "Better", "Judge", "Loss bb")
    rows = [
        [
            *(hand.id, _held(hand, play), hand.position or "", play.street),
            *("shove" if play.all_in else play.action, play.better or "", play.basis or ""),
            blinds(loss_in_blinds(hand, play)),
        ]
        for hand, play in shown
    ]
    notes = ["The chart knows no loss."] * any(play.loss is None for _, play in shown)
    notes += ["A loss in prizes is given as so many big blinds of average worth."] * any(
        play.judgement.prize_loss for _, play in shown
    )
    notes += [f"To see a hand action by action, add --hand and its id, such as {shown[0][0].id}."]
    return [
        *("", "Costliest mistakes"),
        *hand_table(titles, rows, 7, [play.reason or "" for _, play in shown]),
        *more(len(found) - len(shown)),
        *("", paragraph(" ".join(notes))),
    ]


def shoves(review: Review) -> list[RenderableType]:
    counts = Counter(play.verdict for _, play in review.holdem_plays() if play.all_in)
    verdicts = f"{counts['good']:,} good, {counts['close']:,} close"
    verdicts += f", {plural(counts['mistake'], 'mistake')}"
    verdicts += f", {counts[None]:,} not judged" * (None in counts)
    return ["", f"{plural(counts.total(), 'shove')}: {verdicts}"] if counts else []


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
            blinds(loss),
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


def _held(hand: ReviewedHand, play: Play) -> str:
    move = hand.settled.moves[play.at]
    return cards_text(hand.settled.deal.held(move.seat, move.street))
