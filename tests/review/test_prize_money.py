"""Hands priced in prizes: which are, their all-in EV, and their verdicts."""

import json
from decimal import Decimal

import numpy as np
import pytest

from benchmarks import sit_and_gos
from equity import InputError, calculate, pot_odds
from equity.review.tournaments.prize_money import find_prizes
from tests import naive as rules
from tests.review.reports import records, show  # noqa: F401
from tests.review.scripted import in_tournament, script
from tests.review.summaries import STARS, WINAMAX
from tests.review.support import changed, only_hand, read_ranges, review_text
from tests.tournament import naive
from tests.web.browser import chromium, page  # noqa: F401

PRIZES = [50, 30, 20]
BOARD = "Kc7h2s6dTd"


def three_ways(**table):
    """All-in on the turn, with a side pot."""
    stacks = {"CO": 30, "BTN": 12, "SB": 45, "BB": 20}
    play = "CO c, BTN c, SB c, BB x / SB x, BB x, CO x, BTN x / SB a, BB f, CO c, BTN c"
    shown = {"BTN": "9h8h", "SB": "AsKd"}
    text = script(play, "CO", "AhKh", BOARD, seats=4, stacks=stacks, shown=shown, ante=0.25)
    pots = "BTN collected $37.25 from pot\nCO collected $18 from pot\nSB collected $18 from pot"
    return in_tournament(text.replace("BTN collected $73.25 from pot", pots), **table)


def test_all_in_ev_counts_every_way_that_it_can_end():
    hand = only_hand(three_ways(), prizes=PRIZES)
    stacks, staked, holes = [30, 12, 45, 20], [30, 12, 45, 1.25], ["AhKh", "9h8h", "AsKd"]
    rivers = [card for card in rules.deck() if card not in rules.split("".join(holes) + BOARD[:8])]

    def worth(river):
        ranks = [rules.high(rules.split(hole), (*rules.split(BOARD[:8]), river)) for hole in holes]
        places = {seat: sum(other > rank for other in ranks) for seat, rank in enumerate(ranks)}
        after = naive.settle(stacks, staked, [0] * 4, naive.best_of(places))
        return naive.icm(after, PRIZES, stacks)

    before, found = naive.icm(stacks, PRIZES), hand.prize_money
    means = [sum(values) / len(rivers) for values in zip(*map(worth, rivers), strict=True)]
    assert list(found.before.values()) == pytest.approx(before)
    for figures, after in (found.all_in_ev, means), (found.net, worth("Td")):
        assert list(figures.values()) == pytest.approx(
            [a - b for a, b in zip(after, before, strict=True)]
        )
    # The worth of the mean stacks is another figure, and a wrong one.
    mean_stacks = [float(stack + hand.all_in_ev[name]) for name, stack in hand.stacks.items()]
    assert abs(naive.icm(mean_stacks, PRIZES)[1] - means[1]) > 1


def test_two_who_bust_are_paid_by_their_stacks():
    stacks, shown = {"BTN": 8, "SB": 10, "BB": 30}, {"BTN": "QsQd", "SB": "JsJd"}
    text = script("BTN a, SB a, BB c", "BB", "AhKh", BOARD, seats=3, stacks=stacks, shown=shown)
    found = only_hand(in_tournament(text), prizes=PRIZES).prize_money
    assert [found.before[name] + found.net[name] for name in stacks] == pytest.approx([20, 30, 50])
    assert sum(found.all_in_ev.values()) == pytest.approx(0, abs=1e-9)


def test_winner_takes_all_follows_the_chips():
    hand = only_hand(three_ways(), prizes=[214])
    in_chips = {name: 2 * float(chips) for name, chips in hand.all_in_ev.items()}
    assert hand.prize_money.all_in_ev == pytest.approx(in_chips)


def test_a_summary_gives_the_prizes_and_gets_the_luck():
    text = three_ways(number=501).replace("CO", "Hero")
    review = review_text(text + STARS, prizes=[99, 1])
    (hand,), (tournament,), (total,) = review.hands, review.tournaments, review.prize_totals()
    assert sum(hand.prize_money.before.values()) == pytest.approx(36)
    luck = hand.prize_money.net["Hero"] - hand.prize_money.all_in_ev["Hero"]
    assert (total.unit, total.hands, total.all_ins, total.luck) == ("USD", 1, 1, luck)
    assert tournament.luck == round(Decimal(luck), 2) < 0
    assert "your prizes are not used" in review.warnings[0]


def walk(hand, stacks, **table):
    return in_tournament(
        script("BTN f", "BB", "7h2c", seats=3, stacks=stacks, number=hand), **table
    )


def bust(hand, place, **table):
    """The hero goes out at a table of 60 chips."""
    text = script(
        "SB a, BB c",
        "BB",
        "7d2c",
        "Kc9h3s6dTd",
        seats=3,
        stacks=20,
        shown={"SB": "AsAd"},
        number=hand,
    )
    return in_tournament(text, finishes={"BB": place} if place else {}, **table)


def priced(text, **options):
    review = review_text(text, **options)
    assert review.skipped == []
    return [hand.prize_money is not None for hand in review.hands]


def test_only_a_table_with_every_chip_is_priced():
    early, late = walk(1, 15), walk(2, 20)
    assert priced(early + late + bust(3, 3), prizes=PRIZES) == [False, True, True]
    assert priced(late + bust(3, 4), prizes=PRIZES) == [False, False]
    assert priced(early + late, prizes=PRIZES) == [False, False]
    assert priced(late + bust(3, 3)) == [False, False]
    for table, is_alone in ("77 1", True), ("77", True), ("77 214", False), ("37", False):
        assert priced(late.replace("Vega", table), prizes=PRIZES) == [is_alone]


def test_a_summary_shows_whether_there_were_other_tables():
    third = STARS.replace("Bob", "BB").replace("2nd place", "3rd place")
    fourth = STARS.replace("Cat", "BB").replace("2nd place", "4th place")
    assert priced(walk(1, 20, number=501, table=6) + third) == [True]
    assert priced(walk(1, 20, number=501) + third) == [False]
    assert priced(walk(1, 20, number=501) + bust(2, None, number=501) + third) == [True, True]
    assert priced(walk(1, 20, number=501) + bust(2, None, number=501) + fourth) == [False, False]


def test_it_says_what_it_assumes_and_why_it_stays_in_chips():
    (warning,) = review_text(walk(1, 20), prizes=PRIZES).warnings
    assert "taken to hold the whole field" in warning
    assert only_hand(walk(1, 20)).prize_note == "the prizes are not known"
    assert "the same prize" in only_hand(walk(1, 20), prizes=[5, 5, 5]).prize_note
    assert only_hand(script("BTN f", "BB", "7h2c", seats=3), prizes=PRIZES).prize_note is None
    with pytest.raises(InputError, match="first place down"):
        review_text(walk(1, 20), prizes=[1, 2])


def facing_a_shove(cards, move, **options):
    """On a bubble, with a short stack about to go."""
    stacks = {"CO": 3, "BTN": 30, "SB": 40, "BB": 12}
    board, shown = ("Kc7h2s6d3d", {"SB": "9c4c"}) if move == "c" else ("", {})
    text = script(f"SB a, BB {move}", "BB", cards, board, seats=4, stacks=stacks, shown=shown)
    hand = only_hand(in_tournament(text), **options)
    return hand, hand.decisions[0]


def test_a_call_that_is_good_in_chips_is_a_mistake_on_the_bubble():
    assert facing_a_shove("AhTd", "c")[1].verdict == "good"
    hand, call = facing_a_shove("AhTd", "c", prizes=[1, 1, 1])
    against = read_ranges(hand, 0)["SB"]
    table = {"stacks": [11, 28, 3, 30], "prizes": [1, 1, 1]}
    expected = calculate(["AhTd", against], pot=13, call=11, **table)
    assert call.prize_ev == pytest.approx(expected.icm_call_ev, abs=1e-5)
    assert (call.verdict, call.prize_loss) == ("mistake", pytest.approx(-call.prize_ev))
    assert call.icm_break_even == pytest.approx(expected.icm_break_even, abs=0.02)
    assert call.icm_break_even > 0.75 and "in chips a call needs 46%" in call.reason
    assert facing_a_shove("AhTd", "f", prizes=[1, 1, 1])[1].verdict == "good"
    assert facing_a_shove("AhAd", "f", prizes=PRIZES)[1].verdict == "mistake"


def test_a_river_call_is_priced_as_the_calculator_prices_it():
    play = "SB c, BB x / SB x, BB x / SB x, BB x / SB b9, BB f"
    stacks = {"BTN": 5, "SB": 40, "BB": 10}
    text = in_tournament(script(play, "BB", "Th9h", BOARD, seats=3, stacks=stacks))
    hand = only_hand(text, prizes=[65, 35], starts={"SB": "QQ+,65"})  # which never ties
    expected = pot_odds(11, 9, stacks=[9, 30, 5], prizes=[65, 35]).icm_break_even
    assert hand.decisions[0].icm_break_even == pytest.approx(expected, abs=0.002)


def test_a_fold_lets_two_others_knock_each_other_out():
    stacks, shown = {"BTN": 10, "SB": 10, "BB": 10}, {"BTN": "QsQd", "SB": "JsJd"}
    text = script("BTN a, SB c, BB f", "BB", "AhKh", BOARD, seats=3, stacks=stacks, shown=shown)
    (fold,) = only_hand(in_tournament(text), prizes=[1, 1]).decisions
    assert fold.verdict == "good" and fold.prize_ev < -0.2 and fold.icm_break_even > 0.85


def test_a_deep_shove_needs_more_folds_in_prizes():
    stacks = {"CO": 2, "BTN": 60, "SB": 25, "BB": 30}
    text = in_tournament(
        script("BTN r2.5, SB a, BB f, BTN f", "SB", "KhQh", seats=4, stacks=stacks)
    )
    (chips,), (prizes,) = (only_hand(text, prizes=one).shoves for one in (None, [1, 1, 1]))
    assert (chips.verdict, prizes.verdict) == ("good", "mistake")
    assert min(chips.ev, prizes.ev) > 0 > prizes.prize_ev == pytest.approx(-prizes.prize_loss)
    assert "in prizes it needs" in prizes.reason


def test_a_bounty_of_unknown_size_may_excuse_a_call_that_covers():
    def verdict(cards, stack):
        stacks, shown = {"BTN": 30, "SB": 12, "BB": stack}, {"SB": "AsAd"}
        text = script("SB a, BB c", "BB", cards, BOARD, seats=3, stacks=stacks, shown=shown)
        won = "SB wins the $4 bounty for eliminating BB\n*** SUMMARY"
        return only_hand(in_tournament(text).replace("*** SUMMARY", won)).decisions[0].verdict

    assert (verdict("8c5c", 11), verdict("8c5c", 13)) == ("mistake", "close")
    assert verdict("7d2c", 13) == "mistake"


def test_prizes_that_the_summary_contradicts_are_not_used():
    lost = (
        WINAMAX.replace("(703)", "(77)").partition("You finished")[0] + "You finished in 3rd place"
    )
    review = review_text(walk(1, 20) + lost)
    hands = [changed(review.hands[0].settled, table__site="winamax")]
    (stakes,), (warning,) = find_prizes(hands, review.tournaments, np.array(PRIZES, float))
    assert "do not fit what was won in 77" in warning and not stakes.prizes
    (stakes,), warnings = find_prizes(hands, review.tournaments, np.array([65.0, 35]))
    assert (stakes.prizes, warnings) == ((65, 35), [])


def test_the_terminal(run, tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text(three_ways())
    found = only_hand(three_ways(), prizes=PRIZES)
    out = " ".join(run(f"review {path} --prizes 50 30 20")[1].split())
    assert f"{found.prize_luck:+.2f}" in out.partition("In prize money")[2]
    out = run(f"review {path} --prizes 50 30 20 --hand 1")[1]
    assert f"{found.prize_money.before['SB']:.2f}" in out and "In prizes a call needs" in out
    printed = json.loads(run(f"review {path} --prizes 50 30 20 --json")[1])
    assert printed["prize_totals"][0]["luck"] == found.prize_luck
    assert printed["hands"][0]["prize_money"]["net"] == found.prize_money.net
    assert "stays in big blinds: the prizes are not known" in run(f"review {path}")[1]


def test_the_report(show):  # noqa: F811
    review = review_text(three_ways(), prizes=PRIZES)
    (hand,), shown = review.hands, show(review)
    assert f"Luck {hand.prize_luck:+.2f}" in shown.text_content("#prize-money")
    needed = f"{hand.decisions[-1].icm_break_even:.1%}"
    assert records(shown, "#plays")[0]["Judged by"].endswith(f"needed in prizes {needed}")
    shown.click("#plays tbody tr")
    shown.wait_for_selector("dialog[open]")
    assert f"needed in prizes {needed}" in (text := shown.text_content("dialog"))
    assert f"{hand.prize_money.before['SB']:.2f}" in text


def test_whole_tournaments_add_up():
    """Each hand's worth leads to the next one's, and the last to the prize."""
    review = review_text("".join(sit_and_gos.deal(2, seed=4)))
    assert (review.skipped, review.warnings) == ([], [])
    for tournament in review.tournaments:
        found = [hand.prize_money for hand in review.hands if hand.tournament_id == tournament.id]
        assert 10 + sum(one.net["Hero"] for one in found) == pytest.approx(float(tournament.prize))
        for one in found:
            assert sum((one.all_in_ev or one.net).values()) == pytest.approx(0, abs=0.001)
