"""`equity review --ohh`: any hand that is read can be written, and read back."""

import json
import re

import pytest

import equity
from equity.review.export import export
from tests.histories import test_coinpoker as coinpoker
from tests.histories import test_ggpoker as gg
from tests.histories import test_ohh as ohh
from tests.histories import test_pokerstars as stars
from tests.review.samples import HISTORIES
from tests.review.scripted import in_tournament, script
from tests.review.starslike import edited
from tests.review.support import assert_survives_export, review_text
from tests.support import ROOT

INSURED = edited(gg.ALL_IN, "*** SHOW", "b0b: pay premium of all-in insurance ($9)\n*** SHOW")
ACTIONS = re.compile(
    "(Dealt|Mucks|Shows) Cards|Post (Ante|SB|BB|Dead|Extra Blind)|Straddle|Fold|Check|Bet|Raise"
    "|Call|Add to Pot"
)


def saved(folder, *texts):
    folder.mkdir(exist_ok=True)
    for number, text in enumerate(texts):
        (folder / f"{number}.txt").write_text(text, "utf-8")
    return folder


def written(path):
    return [json.loads(hand)["ohh"] for hand in path.read_text().split("\n\n") if hand]


@pytest.mark.parametrize("site", HISTORIES)
def test_every_sample_reads_back_the_same(site, tmp_path):
    folder = saved(tmp_path / "hands", *HISTORIES[site], *[INSURED] * (site == "ggpoker"))
    assert_survives_export(folder, tmp_path / "hands.ohh")


@pytest.mark.parametrize("site", HISTORIES)
def test_what_is_written_keeps_the_standard(site, tmp_path):
    folder, path = saved(tmp_path / "hands", *HISTORIES[site]), tmp_path / "hands.ohh"
    export(equity.review_hands(folder), path)
    for hand in written(path):
        assert hand["game_type"] in ("Holdem", "Omaha", "OmahaHiLo", "Stud", "StudHiLo")
        assert hand["dealer_seat"] in [player["seat"] for player in hand["players"]]
        assert [one["id"] for one in hand["rounds"]] == list(range(len(hand["rounds"])))
        deeds = [deed for one in hand["rounds"] for deed in one["actions"]]
        assert all(ACTIONS.fullmatch(deed["action"]) for deed in deeds)
        (pot,) = hand["pots"]
        won = sum(win["win_amount"] for win in pot["player_wins"])
        assert pot["amount"] == pytest.approx(won + pot["rake"])


def test_a_hand_in_the_standards_own_terms(run, tmp_path):
    folder, path = saved(tmp_path / "hands", stars.WINNER_CASHES_OUT), tmp_path / "hands.ohh"
    status, out, err = run(f"review {folder} --ohh {path}")
    assert (status, "Read 1 hand" in out, str(path) in err.replace("\n", "")) == (0, True, True)
    (hand,) = written(path)
    assert [(one["name"], one["seat"]) for one in hand["players"]] == [
        ("Ann", 1),
        ("Bob", 2),
        ("Cat", 3),
    ]
    assert (hand["dealer_seat"], hand["hero_player_id"], hand["site_name"]) == (1, 0, "PokerStars")
    assert [(one["action"], one.get("amount")) for one in hand["rounds"][0]["actions"]] == [
        *(("Post SB", 1), ("Post BB", 2), ("Dealt Cards", None)),
        *(("Raise", 6), ("Raise", 59), ("Fold", None), ("Call", 54)),
    ]
    assert hand["pots"][0]["player_wins"] == [
        {"player_id": 0, "win_amount": 119.5, "cashout_amount": 51.48}
    ]
    assert "equity_engine" not in hand


def test_a_filter_and_a_hero_apply(run, tmp_path):
    night, path = ROOT / "examples/night.txt", tmp_path / "hands.ohh"
    assert run(f"review {night} --hero Villain1 --position BTN --ohh {path}")[0] == 0
    kept = equity.review_hands(night, hero="Villain1").filtered(position="BTN").hands
    again = equity.review_hands(path).hands
    assert [(one.id, one.hero) for one in again] == [(one.id, "Villain1") for one in kept] != []


def test_a_game_that_the_standard_lacks_is_warned_of(run, tmp_path):
    text = edited(stars.STEAL, "Hold'em", "6+ Hold'em")
    err = run(f"review {saved(tmp_path / 'hands', text)} --ohh {tmp_path / 'hands.ohh'}")[2]
    assert "no name for shortdeck" in err


def test_a_file_under_review_is_never_replaced(run, tmp_path):
    folder = saved(tmp_path / "hands", stars.STEAL)
    for flags in f"--ohh {folder}/0.txt", f"--ohh {tmp_path}/x --html {tmp_path}/./x":
        assert run(f"review {folder} {flags}")[0] == 2
    assert ((folder / "0.txt").read_text(), list(tmp_path.iterdir())) == (stars.STEAL, [folder])


def test_the_hands_that_were_reviewed_are_written_though_the_files_have_changed(tmp_path):
    review = equity.review_hands(folder := saved(tmp_path / "hands", stars.STEAL))
    saved(folder, stars.ALL_IN)
    export(review, path := tmp_path / "hands.ohh")
    assert [hand.net for hand in equity.review_hands(path).hands] == [review.hands[0].net]


def test_a_short_small_blind_is_not_the_tables(tmp_path):
    folder, path = saved(tmp_path / "hands", coinpoker.TOURNAMENT), tmp_path / "hands.ohh"
    export(equity.review_hands(folder), path)
    assert written(path)[0]["small_blind_amount"] == 500


@pytest.mark.parametrize("hero", [None, "Hero"])
def test_a_sites_summary_serves_the_hands_that_were_converted(tmp_path, hero):
    source, path = ROOT / "examples" / "sit-and-go.txt", tmp_path / "hands.ohh"
    before = equity.review_hands(source)
    export(before, path)
    text = source.read_text()
    summary = saved(tmp_path / "summary", text[text.rindex("PokerStars Tournament #") :])
    after = equity.review_hands([path, summary], hero=hero)
    (tournament,) = after.tournaments
    assert (tournament.hands, tournament.place, tournament.profit) == (len(before.hands), 3, 7)
    worth = [
        [one.prize_money and one.prize_money.net for one in it.hands] for it in (before, after)
    ]
    assert any(worth[0]) and worth[0] == worth[1]


def test_each_site_keeps_its_own_players_habits(tmp_path):
    """One site's loose players have the names of another's tight ones."""
    loose = [
        script("UTG c, HJ c, CO c, BB r9, UTG f, HJ f, CO f", "BB", "AsAd", number=at)
        for at in range(60)
    ]
    judged = script("CO r3, BB c / BB x, CO b4, BB f", "BB", "9h8h", "Kc7h2s", number=99)
    source, path = tmp_path / "hands", tmp_path / "hands.ohh"
    export(equity.review_hands(saved(source, *loose)), path)
    other = path.read_text().replace("PokerStars", "Heron")
    assert_survives_export(saved(tmp_path / "both", other, judged), path)
    texts = judged, path.read_text(), "".join([*loose, judged])
    alone, exported, pooled = (
        max(review_text(text).hands, key=lambda hand: hand.time).decisions for text in texts
    )
    assert alone == exported != pooled


def test_ten_fours_totals_are_not_read_twice(tmp_path):
    deeds = (0, "Raise", 6), (1, "Fold"), (2, "Raise", 20), (0, "Fold")
    rounds, pots = [ohh.street("Preflop", "", *ohh.BLINDS, *deeds)], ohh.pot(27, 0, (2, 27))
    folder = saved(tmp_path / "hands", ohh.ohh(site_name="Ten-Four", rounds=rounds, pots=pots))
    assert_survives_export(folder, path := tmp_path / "hands.ohh")
    assert "Cat raises to 20" in equity.review_hands(path).hands[0].streets[0].actions


@pytest.mark.parametrize(
    ("price", "currency", "amounts"),
    [
        ("$9+$1 USD", "USD", [9, 0, 1]),
        ("$9+$1 CAD", "CAD", [9, 0, 1]),
        ("€4.50+€4.50+€1 EUR", "EUR", [4.5, 4.5, 1]),
        ("Freeroll", "USD", [None] * 3),
        ("9,000+1,000", "XPM", [9000, 0, 1000]),
    ],
)
def test_a_tournament_has_its_buy_in_and_every_required_field(price, currency, amounts, tmp_path):
    text = in_tournament(script("BTN r3, BB f", "BTN", "AsKs")).replace("$9+$1 USD", price)
    source = saved(tmp_path / "hands", text)
    for path in tmp_path / "first.ohh", tmp_path / "second.ohh":
        export(equity.review_hands(source), path)
        (hand,), source = written(path), path
        info = hand["tournament_info"]
        assert [info[f"{part}_amount"] for part in ("buyin", "bounty_fee", "fee")] == amounts
        assert (hand["currency"], info["currency"], info["type"]) == (currency, currency, "MTT")
        assert (info["tournament_number"], info["start_date_utc"]) == ("77", "2026-03-01T00:00:01")
        assert {"name", "initial_stack"} < info.keys() and info["speed"].keys() == {
            "type",
            "round_time",
        }


def test_a_summary_fills_in_the_tournament(run, tmp_path):
    path = tmp_path / "hands.ohh"
    assert run(f"review {ROOT / 'examples/sit-and-go.txt'} --ohh {path}")[0] == 0
    (info,) = {json.dumps(hand["tournament_info"]) for hand in written(path)}
    assert json.loads(info)["type"] == "STT"
