"""Real histories and side-pot cases, where the folder of known answers is at hand."""

import json
from collections import defaultdict
from decimal import Decimal
from pathlib import Path

import pytest

import equity
from evaluator.games import GAMES
from tests.review import samples
from tests.review.support import assert_survives_export, only_hand
from tests.shared import ABSENT, SHARED, cases

HISTORIES, MORE = SHARED / "histories", SHARED / "more-histories"

pytestmark = [] if HISTORIES.exists() else ABSENT


def amounts(net):
    return {name: Decimal(amount) for name, amount in net.items() if Decimal(amount)}


def rows_of(name, folder=HISTORIES):
    rows = map(json.loads, (folder / name).read_text(encoding="utf-8").splitlines())
    return [row | {"path": folder / row["file"]} for row in rows]


def stud_rows():
    return [row for row in rows_of("expected-more.jsonl") if GAMES[row["game"]].is_stud]


@pytest.mark.parametrize("site", samples.HISTORIES)
def test_real_hands_are_read_and_none_wrongly(site):
    expected = defaultdict(dict)
    more = rows_of("expected-more.jsonl") + rows_of("expected.jsonl", MORE)
    for row in rows_of("expected.jsonl") + more:
        if row["file"].startswith(f"{site}/") and row["game"] != "unsupported":
            expected[row["path"]][row["hand_id"]] = row
    missed = []
    for path, rows in expected.items():
        hands = equity.review_hands(path).hands
        missed += [rows[hand_id] for hand_id in rows.keys() - {hand.id for hand in hands}]
        for hand in hands:
            row = rows[hand.id]
            assert (hand.site, hand.game, hand.board) == (site, row["game"], row["board"]), row
            assert amounts(hand.net) == amounts(row.get("net", hand.net)), row
    assert expected
    assert [row for row in missed if "net" in row] == []


@pytest.mark.slow
def test_real_hands_survive_being_written_as_open_hand_history(tmp_path):
    sites = [HISTORIES / site for site in samples.HISTORIES]  # the file holds no summaries
    files = {row["path"] for row in rows_of("expected.jsonl", MORE)}
    sources = [*filter(Path.exists, sites), *sorted(files)]
    assert_survives_export(sources, tmp_path / "hands.ohh", prizes=[50, 30, 20])


def test_draw_and_other_sites_stud_are_skipped():
    review = equity.review_hands([HISTORIES / "wpn/stud.txt", HISTORIES / "pokerstars/badugi.txt"])
    assert not review.hands
    assert {skipped.reason for skipped in review.skipped} == {
        "stud games are not supported on this site: '7Stud'",
        "draw games are not supported: 'Badugi'",
    }


def test_stud_whose_rows_say_unsupported_agrees_with_its_renamed_copy():
    """Those rows are older than stud in the review. Eight of the hands recur with results."""
    review = equity.review_hands(HISTORIES / "pokerstars/stud.txt")
    found = {hand.id: sorted(amounts(hand.net).values()) for hand in review.hands}
    again = [row for row in stud_rows() if row["hand_id"] in found]
    assert (len(found), len(again), review.skipped) == (11, 8, [])
    for row in again:
        assert found[row["hand_id"]] == sorted(amounts(row["net"]).values())


def test_the_cards_alone_give_the_winners_of_real_stud():
    for row in (row for row in stud_rows() if row["file"].startswith("phh/")):
        text = (HISTORIES / row["file"]).read_text().replace("finishing_stacks", "_ends")
        hand = only_hand(text)
        assert (amounts(hand.net), hand.note) == (amounts(row["net"]), None), row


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
