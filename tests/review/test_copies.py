"""A hand that is in several files, whole or in part, counts once."""

from itertools import permutations

import pytest

import equity
from tests.histories import test_pokernow as pokernow
from tests.histories.test_phh import phh
from tests.histories.test_pokerstars import WINNER_CASHES_OUT
from tests.review.support import only_hand, reason, review_text
from tests.review.test_analysis import SIDE_POT
from tests.shared import ABSENT, SHARED

# Deep's cards are in the summary alone.
WHOLE = SIDE_POT.replace("shows [Jc Js]", "mucks hand").replace("showed [Jc", "mucked [Jc")


@pytest.fixture
def review_files(tmp_path):
    def review(*texts, **options):
        paths = [tmp_path / f"{number}.txt" for number in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_bytes(text.encode() if isinstance(text, str) else text)
        return equity.review_hands(paths, **options)

    return review


def test_a_copy_cut_anywhere_changes_no_total(review_files):
    whole = review_files(WHOLE)
    assert whole.hands[0].all_in_ev
    for end in range(WHOLE.index("*** SHOW"), len(WHOLE), 7):
        for texts in permutations([WHOLE[:end], WHOLE]):
            review = review_files(*texts)
            assert (review.totals(), review.left_out) == (whole.totals(), 0)
            assert review.hands[0].cards == whole.hands[0].cards


def test_of_two_players_files_the_hero_s_own_is_kept(review_files):
    unseen = SIDE_POT.replace(" [Qs Qd]", "")
    quitters = unseen.replace("Dealt to Hero [Kh Qh]", "Dealt to Quitter [Qs Qd]")
    for texts in permutations([unseen, quitters]):
        review = review_files(*texts, hero="Quitter")
        assert ([hand.cards["Quitter"] for hand in review.hands], review.duplicates) == (
            ["QsQd"],
            1,
        )


def test_a_log_saved_in_mid_game(review_files):
    table = pokernow.rows(pokernow.STEAL, pokernow.SHOWDOWN)
    early, final = pokernow.save(table[:-5][::-1]), pokernow.save(table[::-1])
    for hero in None, "Al", pokernow.BO:
        for texts in permutations([early, final]):
            review = review_files(*texts, hero=hero)
            assert (len(review.hands), review.duplicates, review.left_out) == (2, 1, 0)
    assert review_files(early, final).hands[0].cards == {pokernow.AL: "KsKd"}
    assert review_files(early, hero="Al").left_out == 1


def test_the_same_number_and_play_in_another_game_is_another_hand(review_files):
    log = pokernow.save(pokernow.rows(pokernow.STEAL))
    next_week = log.replace("2026-03-01", "2026-03-08")
    review = review_files(log, next_week, next_week, log)
    assert (len(review.hands), review.duplicates, review.warnings) == (2, 2, [])
    walks = [phh(f"d dh {dealt}; p2 f") for dealt in ("p1 AsAd", "p1 KsKd", "p2 QsQd", "p1 KsKd")]
    assert len(review_files(*walks).hands) == 3


def test_hands_that_share_an_id_and_differ_get_a_warning():
    review = review_text(SIDE_POT + SIDE_POT.replace("9c", "8c"))
    assert review.warnings == ["hands that differ share the id '7', and each is counted"]


def test_a_failure_of_the_range_is_counted_once(review_files):
    early = WHOLE[: WHOLE.index("Board")]
    assert (
        review_files(early, WHOLE, range="KK").warnings == review_text(WHOLE, range="KK").warnings
    )


def test_a_cash_out_cut_inside_its_rake():
    rake = only_hand(WINNER_CASHES_OUT).rake
    assert rake % 1
    start = WINNER_CASHES_OUT.index("Rake $")
    assert "cut off" in reason(WINNER_CASHES_OUT[: WINNER_CASHES_OUT.index(".", start)])


@pytest.mark.skipif(not SHARED.exists(), **ABSENT.kwargs)
def test_real_files_cut_short(review_files):
    folder = SHARED / "histories" / "pokerstars"
    whole = (folder / "lhe-usd-mtt-2-201007-mixed-holdem.txt").read_bytes()
    review = review_files(whole[:938], whole)
    assert ([total.net for total in review.totals()], review.duplicates) == ([-40], 1)
    assert "cut off" in reason((folder / "cash-out.txt").read_bytes()[:793])
