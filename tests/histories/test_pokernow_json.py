"""A made-up download of PokerNow's JSON."""

import json
from decimal import Decimal

import pytest

import equity
from tests.histories import test_pokernow as log
from tests.review.support import only_hand, reason, review_text

CHECK, ANTE, BIG, SMALL, MISSED, DEAD, STRADDLE, CALL, RAISE, _, WIN, FOLD = range(12)
END, RETURN = {"type": 15}, 16


def event(kind, seat, value=None, **more):
    return {"type": kind, "seat": seat, **({} if value is None else {"value": value}), **more}


def board(turn, cards, run=1):
    return {"type": 9, "turn": turn, "run": run, "cards": cards.split(), "handsLabels": {}}


BLINDS = [event(SMALL, 2, 1), event(BIG, 10, 2)]
ALL_IN = [
    *(*BLINDS, event(RAISE, 1, 6), event(FOLD, 2), event(CALL, 10, 6), board(1, "Ah 7c 2d")),
    *(event(RAISE, 10, 10), event(RAISE, 1, 94, allIn=True), event(CALL, 10, 94, allIn=True)),
    *({"type": 14, "approved": False}, event(12, 10, cards=["8h", "7h"])),
    *(board(2, "9s"), board(3, "4h"), END, event(WIN, 1, 201, hiLo="h")),
]


def record(events, number=1, held="As Td", **more):
    players = [
        dict(zip(("name", "id"), name.rsplit(" @ ", 1), strict=True), seat=seat, stack=100)
        for seat, name in ((1, log.AL), (2, log.BO), (10, log.CY))
    ]
    players[0]["hand"] = held.split()
    return {
        "id": "x5",
        "handVersion": 2,
        "number": str(number),
        "gameType": "th",
        "cents": False,
        "bigBlind": 2,
        "ante": None,
        "startedAt": 1772395260000,
        "players": players,
        "events": [{"at": 0, "payload": payload} for payload in events],
    } | more


def download(*records, **style):
    return json.dumps({"playerId": "a1", "gameId": "pgl", "hands": records}, **style)


DOWNLOAD = download(record(ALL_IN), indent="\t")


@pytest.mark.parametrize("style", [{}, {"indent": 2, "sort_keys": True}])
def test_the_download_names_the_hero(style):
    hand = only_hand(download(record(ALL_IN), **style))
    assert (hand.site, hand.id, hand.hero, hand.net) == ("pokernow", "1", log.AL, log.NETS)
    assert (hand.time, hand.all_in_street) == ("2026-03-01 20:01:00", "flop")
    assert hand.cards == {log.AL: "AsTd", log.CY: "8h7h"}


def test_a_hand_counts_once_beside_its_log(tmp_path):
    (tmp_path / "log.csv").write_text(log.save(log.rows(log.SHOWDOWN)), "utf-8")
    (tmp_path / "hands.json").write_text(DOWNLOAD)
    review = equity.review_hands(tmp_path)
    assert ([hand.hero for hand in review.hands], review.duplicates) == ([log.AL], 1)


def test_cents():
    hand = only_hand(download(record(ALL_IN, cents=True)))
    assert (hand.big_blind, hand.hero_net) == (Decimal("0.02"), Decimal("1.01"))


def test_missed_blinds_a_straddle_and_a_bounty():
    events = [*BLINDS, event(DEAD, 1, 1), event(MISSED, 1, 2), event(STRADDLE, 1, 4)]
    events += [event(FOLD, 2), event(FOLD, 10), event(RETURN, 1, 2), END, event(WIN, 1, 6)]
    events += [event(12, 2, cards=[None, "3c"]), {"type": 18, "paidBounties": [[2, 5]]}]
    hand = only_hand(download(record(events)))
    assert (hand.hero_net, hand.stacks[log.AL], hand.cards[log.BO]) == (3, 101, "3c")


@pytest.mark.parametrize("antes", [[], [event(ANTE, seat, 3) for seat in (1, 2, 10)]])
def test_antes_with_or_without_events(antes):
    events = [*antes, *BLINDS, event(FOLD, 1), event(FOLD, 2), event(RETURN, 10, 1), END]
    assert only_hand(download(record([*events, event(WIN, 10, 11)], ante=3))).hero_net == -3


def test_a_bomb_pot_of_five_card_omaha_on_two_boards():
    events = [event(CALL, seat, 5, bombPot=True) for seat in (2, 10, 1)]
    events += [board(1, "Ah 7c 2d"), board(1, "Kh Kc 3d", run=2), event(RAISE, 2, 9)]
    events += [event(FOLD, 10), event(FOLD, 1), event(RETURN, 2, 9), END, event(WIN, 2, 15)]
    hand = only_hand(download(record(events, held="As Td 9c 8c 4s", gameType="omaha")))
    assert (hand.game, hand.boards, hand.hero_net) == ("omaha5", ("Ah7c2d", "KhKc3d"), -5)
    assert [one.street for one in hand.decisions] == ["flop"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"gameType": "pineapple"}, "'pineapple' is not supported"),
        ({"bigBlind": "two"}, "cannot read 'two' as 'bigBlind'"),
        ({"events": [{}]}, "no 'events.0.payload'"),
        ({"events": [{"payload": event(99, 1, 5)}]}, "unknown type 99"),
        ({"events": [{"payload": event(FOLD, 5)}]}, "empty seat 5"),
    ],
)
def test_a_bad_hand_spoils_no_other(change, cause):
    review = review_text(download(record(ALL_IN, 7) | change, record(ALL_IN, 8)))
    (skipped,) = review.skipped
    assert ([hand.id for hand in review.hands], skipped.id) == (["8"], "7")
    assert cause in skipped.reason


def test_a_download_that_is_cut_off_keeps_its_whole_hands():
    text = download(record(ALL_IN, 7), record(ALL_IN, 8))
    review = review_text(text[:-200] + "\n" + download(record(ALL_IN, 9)))
    assert [hand.id for hand in review.hands] == ["7", "9"]
    assert "cut off" in review.skipped[0].reason


def test_a_download_with_no_hands():
    assert reason(download()) == "the PokerNow download has no hands"
