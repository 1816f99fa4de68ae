"""Whose hands they are, and what the hero's totals hold and leave out."""

import re

import pytest

import equity
from equity.cli import main
from tests.histories import test_ignition as ignition
from tests.histories.test_fuzz import HISTORIES
from tests.histories.test_phh import phh
from tests.review.support import only_hand, review_text
from tests.review.test_analysis import SIDE_POT


def numbered(text, number):
    return text.replace("#7", f"#{number}")


@pytest.fixture
def summary(tmp_path, capsys):
    def run(text):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        assert main(["review", str(tmp_path / "a.txt")]) == 0
        return " ".join(capsys.readouterr().out.split())

    return run


def test_the_totals_say_how_many_of_the_hero_s_hands_they_lack(summary):
    skipped = [
        numbered(SIDE_POT, 1).replace("Rake $3", "Rake $9"),
        numbered(SIDE_POT, 2).replace("*** RIVER", "*** RIO"),
        numbered(SIDE_POT, 2).replace("*** RIVER", "*** RIO"),
        numbered(SIDE_POT, 3)[: SIDE_POT.index("*** HOLE")],
        numbered(SIDE_POT, 4).replace("Hold'em No Limit", "Razz Limit"),
    ]
    watched = re.sub("Dealt to.*\n", "", skipped[1]).replace("#2", "#5").replace("Hero", "Heron")
    text = "\n".join([SIDE_POT, *skipped, watched])
    review = review_text(text)
    assert (len(review.skipped), review.left_out, review.to_dict()["left_out"]) == (6, 4, 4)
    assert re.search(r"Adjusted bb/100 \S+ The totals leave out 4 skipped hands", summary(text))
    assert "leave out" not in summary(SIDE_POT + watched)
    assert review_text(text, hero="Heron").left_out == 5


def test_the_summary_counts_duplicates(summary):
    assert "Read 1 hand (pokerstars), skipped 0. Ignored 1 duplicate. " in summary(SIDE_POT * 2)
    assert "Ignored 2 duplicates. " in summary(SIDE_POT * 3)
    assert "duplicate" not in summary(SIDE_POT)


def test_hands_without_the_player_who_is_followed_are_not_missed():
    other_table = numbered(SIDE_POT, 8).replace("Deep", "Other").replace("*** RIVER", "*** RIO")
    assert review_text(SIDE_POT + other_table, hero="Deep").left_out == 0


@pytest.mark.parametrize("site", HISTORIES)
def test_a_hand_cut_off_is_missed_on_every_site(site):
    text = HISTORIES[site][0]
    hand = review_text(text).hands[-1]
    hero = None if hand.hero else next(iter(hand.net))
    cut = text[: len(text) * 3 // 4]
    if site == "phh":
        cut = phh("p2 cbr 6", more="players = ['Ann', 'Bo']")
    review = review_text(cut, hero=hero)
    assert review.left_out == len(review.skipped) > 0


def test_tournament_luck_is_in_big_blinds(summary):
    level = "Tournament #5, 1+1 Hold'em No Limit - Level I"
    lucky = SIDE_POT.replace(" Hold'em No Limit", level).replace(" USD", "")
    # At a hundred times the stakes, a smaller piece of bad luck is far more chips.
    unlucky = re.sub(r"\$([0-9]+)", r"\g<1>00", numbered(lucky, 8)).replace("9c", "Jd")
    unlucky = unlucky.replace("Hero collected", "Deep collected")
    unlucky = unlucky.replace("Short collected", "Deep collected").replace("Kh Qh", "Th 8h")
    text = lucky.replace("$", "") + unlucky
    review = review_text(text)
    small, large = (hand.hero_net - hand.hero_adjusted_net for hand in review.hands)
    (total,) = review.totals()
    assert total.luck_bb == pytest.approx(float(small / 2 + large / 200))
    assert total.net < total.adjusted_net and total.luck_bb > 0
    assert f"Luck +{total.luck_bb:.1f} bb" in summary(text)


@pytest.mark.parametrize("padded", [" {}", "{} ", "  {} "])
@pytest.mark.parametrize(
    "site", ["888", "ggpoker", "ipoker", "partypoker", "pokerstars", "winamax", "wpn"]
)
def test_a_name_with_spaces_around_it(site, padded):
    for text in HISTORIES[site]:
        whole = only_hand(text)
        for name in whole.net:
            new = padded.format("Zed")
            changed = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", new, text)
            if any(name in other for other in whole.net.keys() - {name}):
                continue
            hand = only_hand(changed)
            assert hand.net == {new if n == name else n: net for n, net in whole.net.items()}
            assert (hand.hero == new) == (whole.hero == name)
            assert only_hand(changed, hero="Zed").hero == new


def test_a_name_in_any_letter_case():
    text = SIDE_POT.replace("Deep", "Straße, Zoë")
    review = review_text(text, hero=["STRASSE, ZOË "])
    assert (review.hands[0].hero, review.warnings) == ("Straße, Zoë", [])


def test_the_name_as_typed_wins_wherever_it_is_met():
    other = numbered(SIDE_POT, 8).replace("Deep", "deep").replace("Hero", "Alias")
    for text in SIDE_POT + other, other + SIDE_POT:
        review = review_text(text, hero="deep")
        assert {hand.id: hand.hero for hand in review.hands} == {"7": "Hero", "8": "deep"}
        assert review.warnings == ["'Deep' is not taken for the hero, since 'deep' is a player too"]
    assert review_text(other + SIDE_POT, hero=["deep", "Deep"]).warnings == []
    for text in SIDE_POT + other, SIDE_POT.replace("Short", "deep"):
        with pytest.raises(equity.InputError, match="'DEEP' could be 'Deep' or 'deep'"):
            review_text(text, hero="DEEP")


def test_a_position_is_not_offered_as_a_name(summary):
    with pytest.raises(equity.InputError, match="leave the hero out") as refusal:
        review_text(ignition.SHOWDOWN, hero="Ann")
    assert "Dealer" not in str(refusal.value)
    with pytest.raises(equity.InputError, match=r"are 'Short', 'Deep', 'Hero', 'Quitter'$"):
        review_text(ignition.SHOWDOWN + "\n" + SIDE_POT, hero="Ann")
    assert "is a position" in review_text(ignition.SHOWDOWN, hero="Dealer").warnings[0]
    assert "--hero" not in summary(ignition.SHOWDOWN.replace("[ME]", ""))
