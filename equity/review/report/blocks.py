"""The report's data, in deflated blocks. The page inflates a "details" block only when asked."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from equity.histories.record import Skipped
from equity.reads.grids import grids
from equity.review.report.figures import Figure, figures
from equity.review.report.spots import obstacle
from equity.review.reviewed import Decision, PrizeMoney, ReviewedHand, Shove, amount_text
from equity.review.tournaments.record import COLUMNS, Tournament
from equity.text.wording import prize_text
from evaluator.games import GAMES

SIZE = 500  # hands to a block


def pack(
    hands: Sequence[ReviewedHand], skipped: Sequence[Skipped], tournaments: Sequence[Tournament]
) -> Iterator[tuple[str, Markup]]:
    """Each block's kind and text. A hand's number is its place among `hands`."""
    for start in range(0, len(hands), SIZE):
        some = hands[start : start + SIZE]
        decisions, shoves, details = [], [], []
        for number, hand in enumerate(some, start):
            counted = set(map(id, hand.plays))
            priced = [figures(decision) for decision in hand.decisions]
            details.append(_details(hand, priced))
            for place, decision in enumerate(hand.decisions):
                play = _play(number, decision, id(decision) in counted)
                decisions.append(play | _decision(hand, place, priced[place]))
            for shove in hand.shoves:
                shoves.append(_play(number, shove, id(shove) in counted) | _shove(shove))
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
        "board": hand._board_on(hand.streets[-1].street) if hand.streets else hand.board,
        "net": hand.hero_net if seated else None,
        "adjusted": hand.hero_adjusted_net if seated else None,
        "allIn": hand.hero_all_in,
    }


def _play(number: int, play: Decision | Shove, counted: bool) -> dict[str, Any]:
    """What decisions and shoves share. Only a mistake's reason is needed outside its hand."""
    return {
        "number": number,
        "street": play.street,
        "counted": counted,  # in the leaks
        "verdict": play.verdict,
        "loss": play.loss,
        "reason": play.reason if play.verdict == "mistake" else None,
    }


def _decision(hand: ReviewedHand, place: int, found: list[Figure]) -> dict[str, Any]:
    decision = hand.decisions[place]
    if found:
        figure = _figure(hand, decision, found[0])
    else:
        lack = "no equity" if _hero_is_known(hand, decision) else "your cards are unknown"
        figure = dict.fromkeys(("source", "equity", "error", "ev"))
        figure |= {"pot": decision.pot, "obstacle": lack}
    return {
        "place": place,
        "action": decision.action,
        "call": decision.call,
        "hindsight": _share(decision.hindsight_equity),
        "inPrizes": _share(decision.icm_break_even),
        "shoveEv": decision.shove_ev,
        **figure,
    }


def _hero_is_known(hand: ReviewedHand, decision: Decision) -> bool:
    if hand.hero not in hand.cards:
        return False
    held, game = hand._cards_on(hand.hero, decision.street), GAMES[hand.game]
    return "*" not in held if game.is_stud else len(held) == 2 * game.hole_cards


def _figure(hand: ReviewedHand, decision: Decision, figure: Figure) -> dict[str, Any]:
    return {
        "source": figure.source,
        "equity": _share(figure.equity),
        "error": _share(figure.error),
        "ev": figure.ev,
        "pot": figure.pot,
        "obstacle": obstacle(hand, decision, figure),  # to a link
    }


def _shove(shove: Shove) -> dict[str, Any]:
    return {
        "action": "shove",
        "pot": shove.pot,
        "risk": shove.risk,
        "folds": _share(shove.fold_chance),
        "foldsNeeded": _share(shove.break_even_fold_chance),
        "whenCalled": _share(shove.equity_when_called),
        "ev": shove.ev,
        "prizeEv": _prize(shove.prize_ev),
    }


def _details(hand: ReviewedHand, priced: list[list[Figure]]) -> dict[str, Any]:
    expected, positions = hand.all_in_ev or {}, hand.positions if hand.stacks else {}
    return {
        "hero": hand.hero,
        "rake": hand.rake,
        "note": hand.note,
        "prizes": hand.prize_money and _prizes(hand.prize_money),
        "prizeNote": hand.prize_note,
        "allInStreet": hand.all_in_street,
        "boards": hand.boards if len(hand.boards) > 1 else (),
        "seats": [
            (
                name,
                positions.get(name),
                hand.stacks.get(name),
                hand.cards.get(name, ""),
                hand.net.get(name),
                expected.get(name),
            )
            for name in hand.stacks | hand.net
        ],
        "streets": [
            (
                street.street,
                street.pot,
                street.actions,
                [(name, _share(share)) for name, share in (street.equity or {}).items()],
            )
            for street in hand.streets
        ],
        "grids": [(grid.action, _share(grid.share), grid.cells) for grid in grids(hand)],
        "decisions": [
            (
                decision.pot,
                _share(decision.tight_equity),
                _share(decision.loose_equity),
                decision.reason,
                [_figure(hand, decision, figure) for figure in found[1:]],
                _prize(decision.prize_ev if decision.shove_ev is None else decision.shove_prize_ev),
            )
            for decision, found in zip(hand.decisions, priced, strict=True)
        ],
        "shoves": [shove.reason for shove in hand.shoves],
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
