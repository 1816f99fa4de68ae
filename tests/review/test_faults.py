"""Whatever goes wrong with one hand, the others are reported."""

import json
import pkgutil

import pytest

import equity
from equity.histories import faults
from tests.histories.test_ohh import ohh
from tests.histories.test_phh import phh
from tests.review.samples import HISTORIES
from tests.review.support import review_text
from tests.support import ROOT

NIGHT, SIT_AND_GO = ROOT / "examples/night.txt", ROOT / "examples/sit-and-go.txt"
UNFORESEEN = faults.unforeseen  # which every other test turns into a failure
WORDS = "the review failed on it, with"


@pytest.fixture
def fail_once(monkeypatch):
    monkeypatch.setattr(faults, "unforeseen", UNFORESEEN)

    def patch(name):
        module, _, function = f"equity.{name}".rpartition(".")
        real, errors = pkgutil.resolve_name(f"{module}:{function}"), [KeyError("Bob")]

        def failing(*arguments):
            if errors:
                raise errors.pop()
            return real(*arguments)

        monkeypatch.setattr(f"{module}.{function}", failing)

    return patch


@pytest.mark.parametrize("step", ["review.settling.settle", "review.intake.tells"])
def test_a_hand_that_cannot_be_worked_out_is_listed(step, fail_once):
    whole = equity.review_hands(NIGHT)
    fail_once(step)
    review = equity.review_hands(NIGHT)
    (skipped,) = review.skipped
    assert (skipped.id, WORDS in skipped.reason) == (whole.hands[0].id, True)
    assert [hand.net for hand in review.hands] == [hand.net for hand in whole.hands[1:]]
    assert (review.left_out, review.duplicates) == (1, 0)


def test_another_copy_takes_its_place(fail_once):
    fail_once("review.intake.tells")
    review = review_text(NIGHT.read_text() * 2)
    assert (len(review.hands), review.duplicates, review.left_out) == (150, 149, 0)


@pytest.mark.parametrize(
    ("step", "text"),
    [
        ("histories.sites.ohh.read", ohh() + ohh(game_number="72")),
        ("histories.sites.phh._read", f"[1]\n{phh('p2 f')}\n[2]\n{phh('p2 cbr 6; p1 f')}"),
        ("histories.sites.ipoker._read", HISTORIES["ipoker"][0] * 2),
    ],
)
def test_a_reader_goes_on_to_the_next_hand(step, text, fail_once):
    fail_once(step)
    review = review_text(text)
    assert review.hands and [WORDS in one.reason for one in review.skipped] == [True]


@pytest.mark.parametrize("step", ["judging.hands._judged", "review.verdicts.show_down"])
def test_a_hand_that_cannot_be_judged_still_counts(step, fail_once):
    whole = equity.review_hands(NIGHT)
    fail_once(step)
    review = equity.review_hands(NIGHT)
    (warning,) = review.warnings
    assert "is counted but not fully judged" in warning and WORDS in warning
    assert review.totals() == whole.totals() and review.mistakes()


def test_a_hand_that_cannot_be_priced_in_prizes_stays_in_chips(fail_once):
    fail_once("review.verdicts.price_in_prizes")
    first, *rest = equity.review_hands(SIT_AND_GO).hands
    assert WORDS in first.prize_note and all(hand.prize_money for hand in rest)


def test_an_error_in_the_callers_progress_is_not_taken_for_a_hands():
    with pytest.raises(ZeroDivisionError):
        equity.review_hands(NIGHT, progress=lambda done: 1 / 0)


@pytest.mark.parametrize("text", ["", "a shopping list", NIGHT.read_text()[:400]])
def test_a_review_that_reads_nothing_is_an_error(text, run, tmp_path):
    (tmp_path / "a.txt").write_text(text)
    status, out, err = run(f"review {tmp_path}/a.txt --json --html {tmp_path}/report.html")
    assert (status, "no hand could be read" in err) == (2, True)
    assert len(json.loads(out)["skipped"]) == 1 and not (tmp_path / "report.html").exists()
