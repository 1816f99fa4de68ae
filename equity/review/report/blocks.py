"""The report's data, in deflated blocks. The page inflates a "details" block only when asked."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from equity.histories.deal import cards_text
from equity.histories.record import amount_text
from equity.reads.grids import grids
from equity.review.leaks.ranking import Leak
from equity.review.report import plays
from equity.review.report.rounding import rounded_prize, rounded_share
from equity.review.report.stats import heros_part
from equity.review.report.titles import site_title
from equity.review.result import Review
from equity.review.reviewed import ReviewedHand
from equity.review.streets import deed_in_words
from equity.review.tournaments.prize_money import PrizeMoney
from equity.review.tournaments.record import COLUMNS, Tournament, summarised

SIZE = 500  # hands to a block


def pack(
    review: Review, hands: Sequence[ReviewedHand], leaks: Sequence[Leak]
) -> Iterator[tuple[str, Markup]]:
    """Each block's kind and text. A hand's number is its place among `hands`."""
    for start in range(0, len(hands), SIZE):
        some = hands[start : start + SIZE]
        rows = [
            {"number": number, **plays.row(hand, play)}
            for number, hand in enumerate(some, start)
            for play in hand.plays
        ]
        yield "hands", _deflate(list(map(_summary, some)))
        yield "plays", _deflate(rows)
        yield "details", _deflate(list(map(_details, some)))
    yield "mistakes", _deflate(_mistakes(review, hands, leaks))
    skipped, tournaments = review.skipped, summarised(review.tournaments)
    for start in range(0, len(skipped), SIZE):
        yield "skipped", _deflate([one.to_dict() for one in skipped[start : start + SIZE]])
    for start in range(0, len(tournaments), SIZE):
        yield "tournaments", _deflate(list(map(_tournament, tournaments[start : start + SIZE])))


def _deflate(rows: list[dict[str, Any]]) -> Markup:
    """Rows as named columns, which are smaller and quicker to parse."""
    columns = {name: [row[name] for row in rows] for name in rows[0]} if rows else {}
    text = json.dumps(columns, separators=(",", ":"), default=amount_text, check_circular=False)
    return Markup(b64encode(zlib.compress(text.encode(), 1)).decode())


def _tournament(one: Tournament) -> dict[str, Any]:
    names = "id", "name", "time", "unit", "place", "finish", "note"
    amounts = [column.amount(one) for column in COLUMNS]
    more = {"site": site_title(one.site), "amounts": amounts}
    return {name: getattr(one, name) for name in names} | more


def _summary(hand: ReviewedHand) -> dict[str, Any]:
    seated = hand.hero is not None
    return {
        "id": hand.id,
        "file": hand.file,
        "site": site_title(hand.room),
        "time": hand.time,
        "game": hand.game,
        "unit": hand.unit,
        "bigBlind": hand.big_blind,
        "players": "\n".join(hand.net),
        "opponents": "\n".join(hand.opponents),
        "position": hand.position,
        "cards": hand.cards.get(hand.hero or "", ""),
        "board": hand.settled.deal.board_text(hand.settled.deal.reached),
        "net": hand.hero_net if seated else None,
        "adjusted": hand.hero_adjusted_net if seated else None,
        "allIn": hand.hero_all_in,
        "tournament": hand.tournament,
        "prizeUnit": hand.prize_money and hand.prize_money.unit,
        "tags": "\n".join(hand.tags),
        **heros_part(hand),
    }


def _mistakes(
    review: Review, hands: Sequence[ReviewedHand], leaks: Sequence[Leak]
) -> list[dict[str, Any]]:
    """The costliest first, each as a hand's number, a place among its plays, and a leak's name."""
    numbers = {id(hand): number for number, hand in enumerate(hands)}
    leak_of = {(id(hand), play.at): one.name for one in leaks for hand, play in one.plays}
    return [
        {
            "number": numbers[id(hand)],
            "place": hand.plays.index(play),
            "leak": leak_of[id(hand), play.at],
        }
        for hand, play in review.mistaken_plays()
    ]


def _details(hand: ReviewedHand) -> dict[str, Any]:
    settled, expected, positions = hand.settled, hand.all_in_ev or {}, hand.positions
    return {
        "hero": hand.hero,
        "rake": hand.rake,
        "note": hand.note,
        "yourNote": hand.your_note,
        "prizes": hand.prize_money and _prizes(hand.prize_money),
        "prizeNote": hand.prize_note,
        "allInStreet": hand.all_in_street,
        "boards": hand.boards if len(hand.boards) > 1 else (),
        "seats": [
            (name, positions.get(name), stack, cards_text(cards), net, expected.get(name))
            for name, stack, cards, net in zip(
                settled.players, settled.stacks, settled.deal.cards, settled.net, strict=False
            )
        ],
        "streets": [
            (
                street.street,
                street.pot,
                [
                    (move.seat, move.deed == "fold", deed_in_words(settled, move))
                    for move in settled.moves
                    if move.street == number
                ],
                [(name, rounded_share(share)) for name, share in (street.equity or {}).items()],
            )
            for number, street in enumerate(hand.streets)
        ],
        "grids": list(map(tuple, grids(settled, hand.reading))),
        "plays": [plays.details(hand, play) for play in hand.plays],
    }


def _prizes(found: PrizeMoney) -> list[tuple[str | None, ...]]:
    expected = found.all_in_ev or {}
    return [
        (name, *map(rounded_prize, (before, found.net[name], expected.get(name))))
        for name, before in found.before.items()
    ]
