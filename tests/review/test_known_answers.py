"""Real histories and side-pot cases, where the folder of known answers is at hand."""

import json
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

import equity
from tests.shared import ABSENT, SHARED, cases

HISTORIES = SHARED / "histories"
SITES = "888 ggpoker ignition ipoker partypoker phh pokernow pokerstars winamax wpn"

pytestmark = [] if HISTORIES.exists() else ABSENT


def amounts(net):
    return {name: Decimal(amount) for name, amount in net.items() if Decimal(amount)}


@pytest.mark.parametrize("site", SITES.split())
def test_real_hands_are_read_and_none_wrongly(site):
    expected = defaultdict(dict)
    for line in (HISTORIES / "expected.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        if row["file"].startswith(f"{site}/") and row["game"] != "unsupported":
            expected[row["file"]][row["hand_id"]] = row
    missed = []
    for file, rows in expected.items():
        hands = equity.review_hands(HISTORIES / file).hands
        missed += [rows[hand_id] for hand_id in rows.keys() - {hand.id for hand in hands}]
        for hand in hands:
            row = rows[hand.id]
            assert (hand.site, hand.game, hand.board) == (site, row["game"], row["board"]), row
            assert amounts(hand.net) == amounts(row.get("net", hand.net)), row
    assert expected
    assert [row for row in missed if "net" in row] == []


def test_stud_and_draw_are_skipped():
    review = equity.review_hands([HISTORIES / "pokerstars" / f for f in ("stud.txt", "badugi.txt")])
    assert not review.hands
    assert {Path(skipped.file).name for skipped in review.skipped} == {"stud.txt", "badugi.txt"}


@pytest.mark.parametrize("case", cases("all-ins.jsonl"))
def test_all_ins_to_the_cent(case):
    hands = equity.review_hands(SHARED / "cases" / "all-ins.txt").to_dict()["hands"]
    (hand,) = (hand for hand in hands if hand["id"] == case["hand_id"])
    assert amounts(hand["net"]) == amounts(case["net"])
    assert amounts(hand["all_in_ev"] or {}) == amounts(case["all_in_ev"] or {})
    decision, expected = hand["decisions"][-1], case["last_decision"]
    assert decision["street"] == expected["street"]
    for key in "pot", "call", "break_even", "equity", "call_ev":
        assert float(decision[key]) == pytest.approx(float(expected[key]), abs=1e-8)
