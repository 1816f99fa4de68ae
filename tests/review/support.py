"""What the review's tests share."""

import re
import tempfile
from decimal import Decimal
from pathlib import Path

from msgspec.structs import replace

import equity
from equity.reads.grids import ranges_at
from equity.review.export import export


def review_text(text, **options):
    """The review of one file that holds this text, or these bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.txt")
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return equity.review_hands(path, **options)


def only_hand(text, **options):
    review = review_text(text, **options)
    assert review.skipped == []
    (hand,) = review.hands
    return hand


def reason(text):
    review = review_text(text)
    assert review.hands == []
    (skipped,) = review.skipped
    return skipped.reason


def raked(text, rake):
    """A scripted hand whose pot pays this rake."""
    won = Decimal(re.search(r"collected \$(\S+)", text)[1]) - Decimal(str(rake))
    return re.sub(r"collected \$\S+", f"collected ${won}", text).replace("Rake $0", f"Rake ${rake}")


def changed(value, **fields):
    """A record with other fields, given by their paths, such as `settled__table__currency`."""
    for path, new in fields.items():
        name, _, rest = path.partition("__")
        part = changed(getattr(value, name), **{rest: new}) if rest else new
        value = replace(value, **{name: part})
    return value


def read_ranges(hand, decision):
    """Each opponent's range at one of the hero's decisions, which is given by its place."""
    play = [play for play in hand.plays if play.price][decision]
    _, *seats = play.read.pots[0].seats
    ranges = ranges_at(hand.settled, hand.reading, play.at, seats)
    return {hand.settled.players[seat]: one for seat, one in zip(seats, ranges, strict=True)}


def assert_damage_is_skipped_or_harmless(text):
    whole, lines = only_hand(text), text.splitlines(keepends=True)
    damaged = [text[:end] for end in range(len(text) // 2, len(text), 3)]
    damaged += ["".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))]
    for hand in (hand for cut in damaged for hand in review_text(cut).hands):
        assert hand.board == whole.board
        assert all(hand.net.get(name, 0) == net for name, net in whole.net.items())


def _in_order(hands):
    return sorted(hands, key=lambda hand: (hand.id, hand.time or "", sorted(hand.net.items())))


def _plays(hand):
    """The order in which cards were shown is not kept."""
    plays = [play.to_dict() for play in (*hand.decisions, *hand.shoves, *hand.plays)]
    return [play | {"against": set(play.get("against", ()))} for play in plays]


def assert_survives_export(source, path, **options):
    """Written as Open Hand History, the hands read back the same, and count once beside them."""
    inputs = source if isinstance(source, list) else [source]
    review = equity.review_hands(inputs, **options)
    export(review, path)
    hands, again = review.hands, equity.review_hands(path, **options)
    assert hands and again.skipped == []
    kept = "id time game unit big_blind boards hero position cards rake net all_in_ev streets"
    kept += " stacks opponents prize_note"
    for hand, copy in zip(_in_order(hands), _in_order(again.hands), strict=True):
        for name in kept.split():
            assert getattr(copy, name) == getattr(hand, name), (hand.file, hand.id, name)
        assert _plays(copy) == _plays(hand), (hand.file, hand.id)
    assert len(equity.review_hands([*inputs, path]).hands) == len(hands)
