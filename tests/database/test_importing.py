"""An import adds what is new, and nothing twice."""

import subprocess
import sys

import pytest

import equity
from equity.database.importing import run as importing
from equity.histories import pieces
from equity.histories.record import UnreadableError
from tests.database.support import HANDS, NIGHT, SIT_AND_GO, assert_same_review, rows
from tests.histories.test_fuzz import HISTORIES
from tests.histories.test_phh import phh
from tests.review.reports import nuts_folded
from tests.review.summaries import STARS


@pytest.mark.slow
def test_an_unchanged_folder_is_not_read_and_needs_no_reader(db, save):
    save(HANDS[:5]), save("a shopping list", "list.txt")
    first = db.import_hands(save.folder)
    script = (
        "import equity, sys; found = equity.Database(sys.argv[1]).import_hands(); "
        "print(found.added, found.duplicates, len(found.skipped)); "
        "equity.Database(sys.argv[1]).stats('session'); print('numba' in sys.modules)"
    )
    before = db.path.read_bytes()
    said = subprocess.check_output([sys.executable, "-c", script, db.path], text=True)
    assert (first.added, said.split()) == (5, ["0", "5", "1", "False"])
    assert db.path.read_bytes() == before


@pytest.mark.parametrize("cut", [30, 70, 400])
def test_a_file_that_has_grown_adds_its_new_hands_and_loses_its_skip(db, save, cut):
    save([*HANDS[:3], HANDS[3][:cut]])
    assert len(db.import_hands(save.folder).skipped) == 1
    save(HANDS[:6])
    found = db.import_hands()
    assert (found.added, found.duplicates, found.skipped) == (3, 3, [])
    assert rows(db, "SELECT count(*) FROM texts") == [(6,)]


@pytest.mark.slow
@pytest.mark.parametrize(
    "text", [*(one[0] for one in HISTORIES.values()), STARS], ids=[*HISTORIES, "summary"]
)
def test_a_file_that_was_imported_while_it_was_written_ends_as_if_whole(text, save):
    db, lines = equity.Database(":memory:"), text.rstrip().splitlines(keepends=True)
    for part in lines[:-3], lines[:-1], "".join(lines)[:-2], text:
        db.import_hands(save(part))
    assert_same_review(db.review(), equity.review_hands(save.folder))


def test_a_hand_that_could_be_read_before_its_end_is_stored_once(db, save):
    db.import_hands(save(text := phh("p2 f")))
    db.tag("odd", hand="")
    found = db.import_hands(save(f"{text}\nhand = 5\ncurrency = 'USD'\n"))
    assert (found.added, found.replaced) == (0, 1)
    assert [(hand.id, hand.unit, hand.tags) for hand in db.review().hands] == [
        ("5", "USD", ("odd",))
    ]


def test_different_hands_with_one_id_are_counted_with_a_warning(db, save):
    db.import_hands(save(HANDS[0]))
    found = db.import_hands(save(HANDS[1].replace("#1002", "#1001"), "b.txt"))
    assert (found.added, "share the id '1001'" in found.warnings[0]) == (1, True)


def test_a_skip_is_kept_once_and_outlives_its_file(db, save):
    broken = HANDS[0].replace("Total pot", "Totl pot")
    for more in 1, 2:
        save([broken, *HANDS[1 : 1 + more]])
        assert len(db.import_hands(save.folder).skipped) == 1
    save(HANDS[9:10])
    db.import_hands()
    assert (db.review().left_out, db.info()["hands"]) == (1, 3)


def test_a_fuller_copy_replaces_a_poorer_one_and_keeps_its_tags(db, save):
    full = nuts_folded(7)
    poor = full.replace("Dealt to Hero [As Ks]\n", "")
    db.import_hands(save(poor))
    db.tag("odd", hand="7")
    assert db.review().hands[0].hero is None
    assert db.import_hands(save(full, "b.txt")).replaced == 1
    assert db.import_hands(save(poor, "c.txt")).replaced == 0
    (hand,) = db.review().hands
    assert (hand.cards["Hero"], hand.tags, hand.plays[-1].verdict) == ("AsKs", ("odd",), "mistake")
    assert rows(db, "SELECT count(*) FROM seats") == [(3,)]


def test_a_summary_that_comes_later_prices_its_tournament(db, save):
    texts = [one for one in SIT_AND_GO.read_text().split("\n\n\n") if one.strip()]
    summary = [one for one in texts if "Hand #" not in one]
    db.import_hands(save("\n\n\n".join(one for one in texts if one not in summary)))
    assert (db.review().prize_totals(), db.stats().unpriced_tournaments) == ([], 1)
    assert db.import_hands(save(summary, "b.txt")).summaries == 1
    assert db.import_hands(save(summary, "c.txt")).summaries == 0
    assert_same_review(db.review(), direct := equity.review_hands(save.folder))
    (row,), (played,) = db.stats().tournaments, direct.tournaments
    assert (row.profit, row.roi) == (
        played.profit,
        pytest.approx(float(played.profit / played.cost)),
    )
    assert direct.prize_totals()


def test_a_later_release_reads_skipped_hands_and_loses_none(db, save, monkeypatch, new_release):
    def refusing(*ids):
        def read(lines):
            if any(name in lines[0] for name in ids):
                raise UnreadableError("not understood")
            return real(lines)

        monkeypatch.setattr(pieces.pokerstars, "read", read)

    real, path = pieces.pokerstars.read, save(HANDS[:4])
    refusing("#1001:")
    assert db.import_hands(path).added == 3
    db.note("a thin call", hand="1002"), db.tag("fish", player="Villain1")
    direct = refusing() or equity.review_hands(path)
    path.unlink()
    refusing("#1002:")
    new_release()
    assert [hand.id for hand in db.review().hands] == ["1001", "1003", "1004"]
    refusing()
    monkeypatch.undo()
    assert db.notes(hand="1002").note == "a thin call"
    assert db.notes(player="Villain1").tags == ("fish",)
    db.note(None, hand="1002")
    assert_same_review(db.review(), direct)


def test_a_later_release_reads_again_only_the_files_with_a_skip(db, save, new_release):
    save(HANDS[:2]), save("an unknown format", "b.txt"), save(HANDS[2][:300], "c.txt")
    db.import_hands(save.folder)
    new_release()
    db.stats()
    assert rows(db, "SELECT path FROM files") == [(str(save.folder / "a.txt"),)]
    assert len(db.import_hands().skipped) == 2


def test_a_fragment_is_no_skip_once_its_hand_is_read(db, save, new_release):
    db.import_hands(save([HANDS[0].partition("\n")[2], HANDS[1]]))
    new_release()
    found = db.import_hands(save(HANDS[:2]))
    assert (found.hands, found.skipped) == (2, [])


@pytest.mark.slow
def test_small_batches_and_other_processes_change_nothing(db, save, monkeypatch, new_release):
    save(HANDS[:30] + HANDS[20:40]), save(SIT_AND_GO.read_text(), "b.txt")
    monkeypatch.setattr(importing, "BATCH", 23)
    assert db.import_hands(save.folder, processes=2).duplicates == 10
    new_release()
    assert_same_review(db.review(), equity.review_hands(save.folder))


def test_progress_follows_the_files(db, save):
    seen = []
    db.import_hands([save(HANDS, f"{name}.txt") for name in "abc"], progress=seen.append)
    assert seen == sorted(seen) and 0.3 < seen[0] < 0.7 and seen[-1] == 1


def test_hands_with_no_id_are_told_apart(db, save):
    hands = [f"[{at}]\n{phh(line)}\n" for at, line in enumerate(["p2 f", "p2 cbr 6; p1 f"])]
    db.import_hands(save(hands[0], "a.phhs"))
    found = db.import_hands(save(hands, "b.phhs"))
    assert (found.added, found.duplicates) == (1, 1)


def test_a_name_is_kept_and_applies_to_earlier_hands(night, save):
    night.import_hands(hero="villain1")
    assert night.info()["heroes"] == ["villain1"]
    assert_same_review(night.review(), equity.review_hands(NIGHT, hero="villain1"))
    night.set_heroes([])
    assert night.review(hand="1001").hands[0].hero == "Hero"


def test_a_name_for_one_question_is_not_kept(night):
    assert_same_review(night.review(hero="Villain2"), equity.review_hands(NIGHT, hero="Villain2"))
    assert night.info()["heroes"] == []


def test_a_name_that_fits_nobody_is_refused_and_not_kept(db):
    with pytest.raises(equity.InputError, match=r"'Nobody' is in none .* 'Hero'.* hands are kept"):
        db.import_hands(NIGHT, hero="Nobody")
    assert (db.info()["heroes"], db.info()["hands"]) == ([], 150)


def test_a_friend_met_later_is_no_hero_in_earlier_hands(db, save):
    friends = nuts_folded(1).replace("Hero", "Ann")
    db.import_hands([save(nuts_folded(2).replace("Hero", "Me"), "b.txt")], hero="Me")
    db.import_hands(save(friends))
    assert db.stats().rows[0].counts.hands == 2
    db.import_hands(save(nuts_folded(3).replace("Hero", "Ann").replace("Bob", "Me"), "c.txt"))
    assert [hand.hero for hand in db.review().hands] == ["Me", None, "Me"]


def test_removed_hands_stay_out_until_they_are_asked_for(db, save):
    db.import_hands(save(HANDS[:12]))
    db.tag("gone", hand="1001")
    assert (db.remove(hand="1001"), removed := 1 + db.remove(position="BTN")) == (1, 3)
    save(HANDS[:13])
    found = db.import_hands()
    assert (found.added, found.removed, found.hands) == (1, removed, 13 - removed)
    assert rows(db, "FROM tags") == [] and rows(db, "SELECT count(*) FROM texts") == [
        (found.hands,)
    ]
    assert db.import_hands(again=True).added == removed
    with pytest.raises(equity.InputError, match="say which hands"):
        db.remove()


def test_folders_are_remembered_until_they_are_forgotten(db, save, monkeypatch):
    with pytest.raises(equity.InputError, match="no folder has been imported"):
        db.import_hands()
    monkeypatch.chdir(save(HANDS[:2]).parent.parent)
    db.import_hands("histories")
    monkeypatch.chdir(save.folder.rename(save.folder.with_name("moved")))
    assert "cannot be found" in db.import_hands().warnings[0]
    db.forget(save.folder)
    assert (db.info()["folders"], db.info()["hands"]) == ([], 2)


def test_the_database_may_lie_in_the_folder(save):
    db = equity.Database(save(HANDS[:2]).with_name("hands.duckdb"))
    assert [db.import_hands(save.folder).skipped for _ in range(2)] == [[], []]


def test_a_word_processors_apostrophe_changes_nothing(db, save):
    assert db.import_hands(save(HANDS[0].replace("Hold'em", "Hold’em"))).added == 1


def test_a_file_whose_name_is_not_utf_8(db, save):
    save(HANDS[:2], "caf\udce9.txt")
    assert [db.import_hands(save.folder).added for _ in range(2)] == [2, 0]
    assert db.review().hands[0].file.endswith("caf\\udce9.txt")
