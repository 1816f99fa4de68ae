"""The report's data, in deflated blocks. The page inflates a "details" block only when asked."""

import json
import zlib
from base64 import b64encode
from collections.abc import Iterator, Sequence
from typing import Any

from markupsafe import Markup

from equity.review.hand import BOARD_SIZES, STREETS, Skipped
from equity.review.result import Decision, ReviewedHand, amount_text
from evaluator.games import GAMES

SIZE = 1000  # hands to a block

_BOARD_LETTERS = {street: 2 * size for street, size in zip(STREETS, BOARD_SIZES, strict=True)}


def pack(hands: Sequence[ReviewedHand], skipped: Sequence[Skipped]) -> Iterator[tuple[str, Markup]]:
    """Each block's kind and text. A decision names its hand by position."""
    for start in range(0, len(hands), SIZE):
        some = hands[start : start + SIZE]
        decisions = [
            _decision(number, hand, decision)
            for number, hand in enumerate(some, start)
            for decision in hand.decisions
        ]
        yield "hands", _deflate([_summary(hand) for hand in some])
        yield "decisions", _deflate(decisions)
        yield "details", _deflate([_details(hand) for hand in some])
    for start in range(0, len(skipped), SIZE):
        yield "skipped", _deflate([one.to_dict() for one in skipped[start : start + SIZE]])


def _deflate(rows: list[dict[str, Any]]) -> Markup:
    """Rows as named columns, which are smaller and quicker to parse."""
    columns = {name: [row[name] for row in rows] for name in rows[0]} if rows else {}
    text = json.dumps(columns, separators=(",", ":"), default=amount_text, check_circular=False)
    return Markup(b64encode(zlib.compress(text.encode(), 1)).decode())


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
        "cards": hand.cards.get(hand.hero or "", ""),
        "board": hand.board,
        "net": hand.hero_net if seated else None,
        "adjusted": hand.hero_adjusted_net if seated else None,
        "allIn": hand.hero_all_in,
    }


def _decision(number: int, hand: ReviewedHand, decision: Decision) -> dict[str, Any]:
    own = hand.cards.get(hand.hero or "", "")
    others = [hand.cards[name] for name in decision.against]
    return {
        "number": number,
        "street": decision.street,
        "action": decision.action,
        "pot": decision.pot + decision.later_calls,
        "call": decision.call,
        "needed": _share(decision.needed),
        "faced": [decision.pot, _share(decision.break_even)] if decision.later_calls else None,
        "equity": _share(decision.equity),
        "source": decision.equity_source,
        "range": _share(decision.range_equity),
        "rangeError": _share(decision.range_std_error),
        "ev": decision.call_ev,
        "cost": decision.cost,
        "board": hand.board[: _BOARD_LETTERS[decision.street]],
        "own": own if len(own) == 2 * GAMES[hand.game].hole_cards else "random",
        "others": " ".join(others or ["random"] * max(len(decision.bettors), 1)),
    }


def _details(hand: ReviewedHand) -> dict[str, Any]:
    expected = hand.all_in_ev or {}
    return {
        "hero": hand.hero,
        "rake": hand.rake,
        "note": hand.note,
        "allInStreet": hand.all_in_street,
        "seats": [
            (name, hand.cards.get(name, ""), net, expected.get(name))
            for name, net in hand.net.items()
        ],
        "streets": [
            (
                street.street,
                hand.board[: _BOARD_LETTERS[street.street]],
                street.pot,
                street.actions,
                [(name, _share(share)) for name, share in (street.equity or {}).items()],
            )
            for street in hand.streets
        ],
    }


def _share(share: float | None) -> float | None:
    return share and round(share, 6)
