"""The report's data, in deflated blocks. The page inflates a "details" block only when asked."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from equity.betting.pots import whole
from equity.histories.deal import cards_text
from equity.histories.record import Skipped, amount_text
from equity.judging.plays import UNJUDGED, Figure, Judgement, Play, Price
from equity.reads.grids import grids
from equity.review.report.spots import figures, obstacle
from equity.review.report.stats import heros_part
from equity.review.reviewed import ReviewedHand
from equity.review.streets import deed_in_words
from equity.review.tournaments.prize_money import PrizeMoney
from equity.review.tournaments.record import COLUMNS, Tournament
from equity.review.views import as_shove
from equity.text.wording import prize_text

SIZE = 500  # hands to a block


def pack(
    hands: Sequence[ReviewedHand], skipped: Sequence[Skipped], tournaments: Sequence[Tournament]
) -> Iterator[tuple[str, Markup]]:
    """Each block's kind and text. A hand's number is its place among `hands`."""
    for start in range(0, len(hands), SIZE):
        some = hands[start : start + SIZE]
        decisions, shoves, details = [], [], []
        for number, hand in enumerate(some, start):
            faced = [(play, play.price) for play in hand.plays if play.price]
            details.append(_details(hand, faced))
            decisions += [_decision(number, at, hand, *one) for at, one in enumerate(faced)]
            shoves += [_shove(number, play) for play in hand.plays if play.all_in]
        yield "hands", _deflate([_summary(hand) for hand in some])
        yield "decisions", _deflate(decisions)
        yield "shoves", _deflate(shoves)
        yield "details", _deflate(details)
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
    names = "site", "id", "name", "time", "unit", "place", "finish", "note"
    amounts = [column.amount(one) for column in COLUMNS]
    return {name: getattr(one, name) for name in names} | {"amounts": amounts}


def _summary(hand: ReviewedHand) -> dict[str, Any]:
    seated = hand.hero is not None
    return {
        "id": hand.id,
        "file": hand.file,
        "site": hand.site,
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
        "tags": "\n".join(hand.tags),
        **heros_part(hand),
    }


def _as_decision(play: Play) -> Judgement:
    """A raise that shoves is judged, and counted in the leaks, as a shove."""
    return UNJUDGED if play.all_in else play.judgement


def _play(number: int, play: Play, found: Judgement, counted: bool) -> dict[str, Any]:
    """What decisions and shoves share. Only a mistake's reason is needed outside its hand."""
    return {
        "number": number,
        "street": play.street,
        "counted": counted,
        "verdict": found.verdict,
        "loss": found.loss,
        "reason": found.reason if found.verdict == "mistake" else None,
    }


def _decision(
    number: int, place: int, hand: ReviewedHand, play: Play, price: Price
) -> dict[str, Any]:
    found, move = _as_decision(play), hand.settled.moves[play.at]
    if first := next(iter(figures(play).items()), None):
        figure = _figure(hand, play, price, *first)
    else:
        is_known = hand.settled.deal.is_known(move.seat, move.street)
        figure = dict.fromkeys(("source", "equity", "error", "ev"))
        figure |= {
            "pot": play.pot,
            "obstacle": "no equity" if is_known else "your cards are unknown",
        }
    return _play(
        number, play, found, bool(play.read or play.judgement.shove) and not play.all_in
    ) | {
        "place": place,
        "action": play.action,
        "call": price.call,
        "hindsight": _share(play.hindsight.equity) if play.hindsight else None,
        "inPrizes": _share(found.icm_break_even),
        "shoveEv": found.shove and found.shove.ev,
        **figure,
    }


def _figure(
    hand: ReviewedHand, play: Play, price: Price, source: str, figure: Figure
) -> dict[str, Any]:
    return {
        "source": source,
        "equity": _share(figure.equity),
        "error": _share(figure.std_error or (None if source == "hindsight" else 0.0)),
        "ev": figure.call_ev(price.call),
        "pot": whole(figure.pots) - price.call,  # with the later calls of those whom it is against
        "obstacle": obstacle(hand, play, price, source),  # to a link
    }


def _shove(number: int, play: Play) -> dict[str, Any]:
    shove = as_shove(play)
    return _play(number, play, play.judgement, bool(play.read or play.judgement.shove)) | {
        "action": "shove",
        "pot": shove.pot,
        "risk": shove.risk,
        "folds": _share(shove.fold_chance),
        "foldsNeeded": _share(shove.break_even_fold_chance),
        "whenCalled": _share(shove.equity_when_called),
        "ev": shove.ev,
        "prizeEv": _prize(shove.prize_ev),
    }


def _details(hand: ReviewedHand, faced: list[tuple[Play, Price]]) -> dict[str, Any]:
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
                [(name, _share(share)) for name, share in (street.equity or {}).items()],
            )
            for number, street in enumerate(hand.streets)
        ],
        "grids": [
            (grid.action, _share(grid.share), grid.cells) for grid in grids(settled, hand.reading)
        ],
        "decisions": [
            (
                play.pot,
                _share((found := _as_decision(play)).tight_equity),
                _share(found.loose_equity),
                found.reason,
                [_figure(hand, play, price, *one) for one in list(figures(play).items())[1:]],
                _prize((found.shove or found).prize_ev),
            )
            for play, price in faced
        ],
        "shoves": [play.reason for play in hand.plays if play.all_in],
    }


def _prizes(found: PrizeMoney) -> dict[str, Any]:
    expected = found.all_in_ev or {}
    seats = [
        (name, _prize(before), _prize(found.net[name]), _prize(expected.get(name)))
        for name, before in found.before.items()
    ]
    return {"unit": found.unit, "seats": seats}


def _prize(value: float | None) -> str | None:
    """A prize as decimal text, like every other amount."""
    return None if value is None else prize_text(value).replace(",", "")


def _share(share: float | None) -> float | None:
    return share and round(share, 6)
