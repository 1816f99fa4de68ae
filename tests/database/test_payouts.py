"""Payouts that the database remembers for each kind of tournament."""

import json

import duckdb
import pytest

import equity
from equity import InputError
from equity.database.store import Unavailable
from equity.review.sentences import prize_gaps
from tests.review.scripted import in_tournament, script
from tests.review.summaries import STARS
from tests.review.test_printed_prizes import LOST, on_winamax, spin, walk

KIND, DEARER = "pokerstars-10usd-3max-300chips", "pokerstars-20usd-3max-300chips"


def dearer(number):
    return walk(number).replace("$9+$1", "$18+$2")


def prizes(review):
    return [hand.at_stake.prizes for hand in review.hands]


def kinds(db):
    return {one.kind: (one.tournaments, one.proven, one.prizes) for one in db.prizes()}


@pytest.fixture
def told(db, save):
    db.import_hands(save(walk(1)))
    assert f"the prizes 65 35 are remembered for {KIND}." in db.review(prizes=[65, 35]).warnings[-1]
    return db


def test_a_payout_serves_later_tournaments_of_its_kind_alone(told, save):
    final_table = walk(4).replace("(100 in", "(500 in")
    told.import_hands(save([walk(2), dearer(3), final_table], "b.txt"))
    review = equity.Database(told.path).review()
    assert prizes(review) == [(65, 35), (65, 35), (), ()]
    assert review.to_dict()["payouts"] == {KIND: [65, 35]}
    assert f"These prizes are remembered: 65 35 for {KIND}." in prize_gaps(review)
    assert kinds(told) == {
        KIND: (2, 0, (65, 35)),
        "pokerstars-10usd-3max-1500chips": (1, 0, None),
        DEARER: (1, 0, None),
    }


def test_given_prizes_replace_it_and_a_summary_wins_over_both(told, save):
    summary = STARS.replace("4 players", "3 players").replace("  4: Cat (Chad),\n", "")
    told.import_hands(save([walk(501), summary.replace("Hero", "BB")], "b.txt"))
    assert prizes(told.review()) == [(65, 35), (23.4, 12.6)]
    review = told.review(prizes=[100])
    assert prizes(review) == [(100,), (23.4, 12.6)] and "in place of 65 35" in review.warnings[-1]
    assert kinds(told) == {KIND: (2, 1, (100,))}


def test_several_kinds_are_not_remembered_unless_the_review_is_narrowed(db, save):
    db.import_hands(save([walk(1), dearer(2)]))
    review = db.review(prizes=[65, 35])
    assert prizes(review) == [(65, 35)] * 2
    assert f"`equity prizes {KIND} 65 35` sets one" in review.warnings[-1]
    assert prizes(db.review()) == [(), ()]
    db.review(hand="2", prizes=[2, 1])
    assert prizes(db.review()) == [(), (2, 1)]


def test_a_later_summary_keeps_the_payout_and_guards_it(db, save):
    db.import_hands(save(on_winamax().replace("buyIn: 4.50€ + 0.50€", "buyIn: Ticket only")))
    db.review(prizes=[65, 35])
    db.import_hands(save(LOST, "b.txt"))
    assert prizes(db.review()) == [(65, 35)]
    assert kinds(db) == {"winamax-3max-1000chips": (1, 0, (65, 35))}
    db.set_prizes("winamax-3max-1000chips", [50, 30, 20])
    assert db.review().hands[0].prize_note == "your prizes do not fit what was won"
    (closer,) = db.set_prizes("winamax-3max-1000chips", None)
    assert closer.kind == "winamax-5eur-3max-1000chips"


def test_a_jackpot_is_a_kind_of_its_own(db, save):
    db.import_hands(save([spin(pool, game=f"G{pool}") for pool in (10, 20, 500)]))
    db.review(prizes=[80, 10, 10])
    assert kinds(db) == {
        "betclic-5eur-3max-5510chips": (2, 2, None),
        "betclic-5eur-3max-5510chips-500pool": (1, 0, (80, 10, 10)),
    }


def test_a_large_field_goes_by_its_entrants_or_else_stands_alone(db, save):
    def last_hand(number):
        ending = "BB finished the tournament in 3rd place\n*** SUMMARY"
        text = script("SB a, BB c", "BB", "7d2c", "Kc9h3s6dTd", seats=3, shown={"SB": "AsAd"})
        text = in_tournament(text.replace("#1:", f"#{number}:"), number)
        return text.replace("Vega", f"{number} 7").replace("*** SUMMARY", ending)

    db.import_hands(save([last_hand(501), last_hand(502), STARS.replace("Bob", "BB")]))
    assert set(kinds(db)) == {"pokerstars-10usd-4players", "pokerstars-10usd-id502"}


def test_it_survives_a_new_release_other_names_and_removed_hands(told, save, new_release):
    new_release()
    told.set_heroes(["SB"])
    assert prizes(told.review()) == prizes(told.review(hero="BTN")) == [(65, 35)]
    told.review(hero="BTN", prizes=[3, 1])
    told.remove(hand="1")
    assert kinds(told) == {KIND: (0, 0, (3, 1))}


def test_a_database_from_before_payouts_opens_whole(db, save):
    db.import_hands(save(walk(1)), hero="BB")
    db.tag("kept", hand="1")
    with duckdb.connect(db.path) as con:
        state = json.loads(con.execute("FROM state").fetchall()[0][0]) | {"edition": "earlier"}
        del state["payouts"]
        con.execute("UPDATE state SET state = ?", [json.dumps(state)])
        con.execute("UPDATE hands SET settled = '[]'")
    (hand,) = db.review(prizes=[65, 35]).hands
    assert (list(hand.tags), db.info()["heroes"]) == (["kept"], ["BB"])
    assert kinds(db) == {KIND: (1, 0, (65, 35))}


def test_a_database_that_cannot_be_written_still_reviews(told, monkeypatch):
    def refuse():
        raise Unavailable("it is read-only")

    monkeypatch.setattr(told.store, "writing", refuse)
    review = told.review(prizes=[3, 1])
    assert prizes(review) == [(3, 1)] and "not remembered" in review.warnings[-1]
    assert prizes(told.review()) == [(65, 35)]


def test_remembering_does_not_outdate_the_report_but_setting_does(told):
    before = told.store.state().revision
    told.review(prizes=[3, 1])
    assert told.store.state().revision == before
    told.set_prizes(KIND, [4, 1])
    assert told.store.state().revision != before


def test_bad_input_changes_nothing(told):
    with pytest.raises(InputError, match=f"no kind of tournament 'spins': choose from {KIND}"):
        told.set_prizes("spins", [1])
    with pytest.raises(InputError, match="first place down"):
        told.set_prizes(KIND, [1, 2])
    assert kinds(told) == {KIND: (1, 0, (65, 35))}


def test_the_commands(run, save, tmp_path, monkeypatch):
    monkeypatch.setenv("EQUITY_DB", str(path := tmp_path / "hands.duckdb"))
    run(f"review {save(walk(1))} --prizes 65 35")
    assert "No stored tournament" in run("prizes")[1] and not path.exists()
    run(f"import {save.folder}")
    assert "are remembered for" in " ".join(run("review --prizes 65 35")[2].split())
    assert run("prizes")[1].split()[-5:] == [KIND, "1", "0", "65", "35"]
    assert "big blinds: the prizes are not known" in run(f"review {save.folder}")[1]
    assert json.loads(run(f"prizes {KIND} 70% 30% --json")[1]) == {
        "kinds": [{"kind": KIND, "tournaments": 1, "proven": 0, "prizes": [70, 30]}]
    }
    for wrong in KIND, f"{KIND} 1 --forget", "--forget", f"{KIND} much", "other 1":
        assert run(f"prizes {wrong}")[0] == 2
    assert run(f"prizes {KIND} --forget")[1].split()[-1] == "-"
