"""A review from the database is that of the files, and judges only what has changed."""

from zipfile import ZipFile

import pytest

import equity
from equity.database.reviewing import judgements
from equity.histories.files import find_files
from equity.histories.pieces import Piece
from equity.histories.record import Record, Skipped
from equity.ranges import saved
from equity.review.settling import parts
from tests.database.support import HANDS, NIGHT, SIT_AND_GO, assert_same_review, rows
from tests.histories.test_fuzz import HISTORIES
from tests.histories.test_phh import phh
from tests.review.scripted import script
from tests.shared import ABSENT, SHARED

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=ABSENT)


@pytest.fixture
def judged(monkeypatch):
    """Returns the ids of the hands that have been judged since it was last called."""
    ids, real = [], judgements.judge_afresh

    def watching(your_range, processes, dockets):
        ids.extend(one.hand.id for one in dockets)
        return real(your_range, processes, dockets)

    monkeypatch.setattr(judgements, "judge_afresh", watching)
    return lambda: [ids.pop(0) for _ in list(ids)]


@pytest.mark.parametrize(
    "filters",
    [
        {},
        {"since": "2026-03-01", "position": ["blinds", "CO"]},
        {"stakes": ["NL100", "7/14"], "opponent": "villain2"},
        {"game": "omaha", "until": "2020-01-01"},
        {"site": "PokerStars", "stakes": "15/30"},
    ],
    ids=str,
)
def test_it_is_the_review_of_the_files(db, filters):
    db.import_hands([NIGHT, SIT_AND_GO])
    direct = equity.review_hands([NIGHT, SIT_AND_GO]).filtered(**filters)
    for _ in "judged", "stored":
        assert_same_review(db.review(**filters), direct)


@needs_shared
@pytest.mark.slow
def test_every_sites_hands_survive_being_stored_and_made_again(db, new_release):
    paths = [SHARED / "histories", SHARED / "cases" / "all-ins.txt"]
    db.import_hands(paths)
    assert_same_review(db.review(), equity.review_hands(paths))
    new_release()
    db.import_hands()
    given = {"range": {"holdem": "40%", "razz": "[8-][8-]"}, "prizes": [5, 3, 2]}
    direct = equity.review_hands(paths, **given)
    for _ in "judged", "stored":
        stored = db.review(**given)
        assert "not remembered" in stored.warnings.pop()
        assert_same_review(stored, direct)


@pytest.mark.parametrize("shared", [False, pytest.param(True, marks=needs_shared)])
def test_each_hands_own_text_is_read_alone_as_in_its_file(shared, save):
    for site, texts in HISTORIES.items():
        save(texts[0], site)
    save([f'["hand {at}"]\n{phh(line)}\n' for at, line in enumerate(["p2 f", "p2 cbr 6; p1 f"])])
    readers = set()
    for origin, piece in parts(find_files(SHARED / "histories" if shared else save.folder)):
        for found in (
            ()
            if isinstance(piece, Skipped) or origin.file.endswith((".md", ".jsonl"))
            else piece.read()
        ):
            assert list(Piece(piece.reader, found.text).read()) == [found], origin.file
            readers |= {piece.reader} if isinstance(found, Record) else set()
    assert readers >= {"lines", "ipoker", "phh", "pokernow"}


@needs_shared
def test_a_site_that_hides_names_is_learnt_alike(db, save):
    with ZipFile(SHARED / "pools" / "ggpoker-rush-2025.zip") as pool:
        db.import_hands(path := save(pool.read("001.txt").decode()))
    assert_same_review(db.review(), equity.review_hands(path))


def test_only_what_has_changed_is_judged(db, save, judged):
    db.import_hands(save(HANDS[20:60]))
    assert db.review(hand="1050").hands[0].id == "1050" and judged() == ["1050"]
    db.review()
    assert len(judged()) == 39
    db.import_hands(save(HANDS[60:62], "b.txt"))
    db.review()
    assert judged() == ["1061", "1062"]
    db.import_hands(save(HANDS[:20], "0.txt"))  # earlier hands change the habits seen
    stored, direct = (
        {hand.id: hand.to_dict() for hand in review.hands}
        for review in (db.review(), equity.review_hands(save.folder))
    )
    assert stored == direct and len(judged()) > 20


def test_a_deep_review_goes_on_where_it_was_stopped_and_is_kept(db, save, judged):
    line = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x"
    path = save(script(line, "BTN", "As9s", "Kc7h2s9d4c", stacks=6, number=at) for at in range(12))
    db.import_hands(path)
    db.review()

    def stop(done):
        if 0.55 < done < 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        db.review(deep=True, processes=1, progress=stop)
    judged()
    assert_same_review(db.review(deep=True), deep := equity.review_hands(path, deep=True))
    assert judged() == ["7", "8", "9", "10", "11"]
    assert_same_review(db.review(), deep)
    for again in ["3"], []:
        (hand,) = db.review(hand="3", deep=True).hands
        assert judged() == again and hand.plays[1].basis == "solver"
    assert rows(db, "SELECT count(*) FROM plays WHERE basis = 'solver'") == [(13,)]


def test_a_change_of_what_is_assumed_is_judged(night, judged, ranges_folder):
    for text in "QQ+", "22+":
        saved.store("mine", saved.SavedRange("holdem", text))
        for given in {"range": "@mine"}, {"starts": {"Villain1": "@mine"}}:
            direct = equity.review_hands(NIGHT, **given).filtered(
                opponent="Villain1", position="BB"
            )
            assert_same_review(night.review(opponent="Villain1", position="BB", **given), direct)
            assert judged()
    night.review(opponent="Villain1", position="BB", **given)
    assert judged() == []


def test_a_review_that_is_stopped_keeps_its_work(night, judged):
    def stop(done):
        if done > 0.5:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        night.review(progress=stop)
    judged()
    night.review()
    assert 0 < len(judged()) < 75


def test_the_latest_hands_and_tagged_ones(night):
    review = night.review(latest=2)
    assert ([hand.id for hand in review.hands], review.filtered_out) == (["1149", "1150"], 148)
    night.tag("Ask  Coach", hand="#1112")
    assert [hand.id for hand in night.review(tag="ask coach").hands] == ["1112"]
    assert night.stats(tag="ASK COACH").rows[0].counts.hands == 1
    assert rows(
        night, "SELECT action, better FROM plays WHERE verdict = 'mistake' AND number = 112"
    ) == [("call", "fold")]
