"""One hand in the terminal, action by action."""

from rich.console import RenderableType

from equity.cli.review.comments import comment
from equity.cli.review.summary import assumptions
from equity.cli.review.text import money, paragraph, percent
from equity.cli.terminal import table
from equity.histories.deal import FIRST_CARDS, STUD_GAMES, cards_text
from equity.histories.hand import Hand
from equity.histories.stud import ANY_HOLES
from equity.reads.grids import grids
from equity.review.result import CAVEAT, Review
from equity.review.reviewed import ReviewedHand
from equity.review.sentences import filtering
from equity.review.streets import in_words
from equity.text.wording import prize_text

_TO_CALCULATOR = (
    "To try another range, review the hands in `equity serve`, which opens a play in its "
    "calculator or its solver."
)


def matches(hands: list[ReviewedHand]) -> list[RenderableType]:
    rows = table("", "File", "Time", "Board", "Hero", "Net", left=5)
    for number, hand in enumerate(hands, 1):
        net = money(hand.hero_net if hand.hero else None, "+")
        rows.add_row(f"@{number}", hand.file, hand.time, hand.board, hand.hero, net)
    return [f"{len(hands):,} hands have this id. Pick one, as in --hand {hands[0].id}@1", "", rows]


def one_hand(review: Review) -> list[RenderableType]:
    (hand,) = review.hands
    unit = "small bet" if hand.game in STUD_GAMES else "big blind"
    stakes = f"{hand.game}, {unit} {money(hand.big_blind)} {hand.currency}"
    parts: list[RenderableType] = [paragraph(f"Hand {hand.id} on {hand.site}: {stakes}"), hand.file]
    if hand.hero:
        parts.append(f"You are {hand.hero}{f' ({hand.position})' * bool(hand.position)}.")
    noted = (
        hand.tags and f"Tags: {', '.join(hand.tags)}",
        hand.your_note and f"Note: {hand.your_note}",
    )
    parts += [paragraph(line) for line in (*noted, filtering(review), *assumptions(review)) if line]
    streets = _streets(hand, review.ranges.get(hand.game))
    parts += ["", _players(hand), *_in_prizes(hand), *streets, ""]
    if len(hand.boards) > 1:
        parts += [f"Board {number}: {board}" for number, board in enumerate(hand.boards, 1)]
    rake = f"Rake: {money(hand.rake)}" if hand.rake else None
    remarks = [rake, hand.note, f"{CAVEAT} {_TO_CALCULATOR}" if hand.decisions else None]
    return parts + [paragraph(remark) for remark in remarks if remark]


def _players(hand: ReviewedHand) -> RenderableType:
    positions = hand.positions
    first = 0 if positions else 1  # stud has no positions
    titles = ("Pos", "Player", "Cards", "Stack", "Net", "All-in EV")
    rows = table(*titles[first:], left=3 - first)
    for name, stack in hand.stacks.items():
        expected = (hand.all_in_ev or {}).get(name)
        results = money(hand.net.get(name), "+"), money(expected, "+")
        cells = positions.get(name), name, hand.cards.get(name), money(stack), *results
        rows.add_row(*cells[first:])
    return rows


def _in_prizes(hand: ReviewedHand) -> list[RenderableType]:
    if not (found := hand.prize_money):
        reason = paragraph(f"The hand stays in chips: {hand.prize_note}.")
        return ["", reason] if hand.prize_note else []
    rows = table(f"In {found.unit}", "Stack's worth", "Net", "All-in EV")
    for name, before in found.before.items():
        expected = prize_text(found.all_in_ev[name], "+") if found.all_in_ev else "-"
        rows.add_row(name, prize_text(before), prize_text(found.net[name], "+"), expected)
    return ["", rows]


def _streets(hand: ReviewedHand, opponents: str | None) -> list[str]:
    held, settled = "any hole cards" if opponents == ANY_HOLES else "your range", hand.settled
    sizes = {grid.action: grid.share for grid in grids(settled, hand.reading)}
    comments = {play.at: comment(hand, play, held) for play in hand.plays}
    lines = []
    for number, street in enumerate(hand.streets):
        lines += ["", *_heading(settled, number, street.street)]
        if street.equity:
            shares = (f"{name} {percent(share)}" for name, share in street.equity.items())
            lines.append(paragraph(f"Equity: {', '.join(shares)}", 2))
        for at, move in enumerate(settled.moves):
            if move.street == number:
                read = f"  (range: {_size(sizes[at])} of all hands)" if at in sizes else ""
                lines += [paragraph(in_words(settled, move) + read, 2), *comments.get(at, ())]
        if street.actions:
            lines.append(f"  Pot: {money(street.pot)}")
    return lines


def _heading(hand: Hand, street: int, name: str) -> list[str]:
    """A street's name, with the cards that were out by then."""
    deal = hand.deal
    title = f"{name.capitalize()}{' street' * deal.is_stud} {deal.board_text(street)}".strip()
    hands = [
        f"{hand.players[seat]} {cards_text(deal.held(seat, street))}"
        for seat in range(hand.dealt_in)
        if deal.is_stud and len(deal.cards[seat]) >= FIRST_CARDS + street
    ]
    return [title, paragraph(f"Cards: {', '.join(hands)}", 2)] if hands else [title]


def _size(share: float) -> str:
    return percent(share) if share >= 0.001 else "under 0.1%"
