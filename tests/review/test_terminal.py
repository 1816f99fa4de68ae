"""What `equity review` shows of mistakes, leaks, shoves and ranges."""

import json
import re
from decimal import Decimal

import pytest

import equity
from equity.cli import main
from equity.cli.review.summary import summary
from equity.cli.review.text import hand_table, money
from equity.cli.terminal import show
from equity.reads.grids import grids
from tests.histories.test_pokerstars import ALL_IN, STEAL
from tests.review.scripted import script
from tests.review.starslike import edited
from tests.review.support import changed
from tests.review.test_analysis import SIDE_POT
from tests.review.test_game_ranges import ACES, OMAHA
from tests.support import ROOT

LONG_ID = "1234567890" * 3
# The hero calls two all-ins with four high, or shoves it into a bet.
CALL = edited(SIDE_POT, "Kh Qh", "4h 3d", "Hero collected", "Deep collected")
SHOVE = edited(
    CALL,
    *("Deep: raises $288 to $298 and is all-in", "Deep: calls $10"),
    *("Hero: calls $100", "Hero: raises $90 to $100"),
    *("Uncalled bet ($198) returned to Deep", "Deep: calls $90", "#7", "#8"),
)
# Nobody is left to act behind the hero.
CLOSING = re.sub(r"(Hero: calls \$100.*\n)(Quitter: folds.*\n)", r"\2\1", OMAHA)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def command(text, *flags):
        (tmp_path / "a.txt").write_text(text, encoding="utf-8")
        main(["review", "a.txt", *flags])
        return "".join(capsys.readouterr())

    return command


def words(text):
    return " ".join(text.split())


def test_mistakes_lead_with_their_reasons_within_80_columns(run):
    out = run(CALL + SHOVE + CALL.replace("#7", f"#{LONG_ID}"))
    assert max(map(len, out.splitlines())) <= 80 and f"\n{LONG_ID}\n" in out
    out, review = words(out), equity.review_hands("a.txt")
    call = review.hands[0].plays[-1]
    order = [
        "You are Hero",
        "put on a read",
        f"{len(review.mistakes(chart=True))} mistakes in 6 plays",
        "No pattern shows in 5 hands yet",
        f"7 4h3d CO flop call fold odds {call.loss / 2:.1f} {call.reason}",
        "1 shove: 0 good",
        "Luck",
    ]
    assert sorted(order, key=out.index) == order


def test_a_shove_is_ranked_among_the_mistakes(tmp_path, capsys):
    (tmp_path / "a.txt").write_text(CALL + SHOVE)
    review = equity.review_hands(tmp_path)
    *before, last = review.hands[1].plays
    last = changed(last, judgement__verdict="mistake", judgement__loss=Decimal(101))
    review.hands[1] = changed(review.hands[1], plays=(*before, last))
    (shove,) = review.hands[1].shoves
    show(*summary(review))
    row = f"8 4h3d CO flop shove fold odds 50.5 {shove.reason} 7 4h3d"
    assert row in words(capsys.readouterr().out)


def test_a_long_list_is_cut_and_no_mistake_is_said_plainly(run):
    assert "and 14 more, which" in run("".join(CALL.replace("#7", f"#{n}") for n in range(12)))
    out = run(STEAL)
    assert "No mistakes in 1 play, of which 1 could be judged." in out and "Leak" not in out


def test_other_games_say_what_the_opponents_were_put_on(run):
    out = words(run(OMAHA))
    assert "In omaha, opponents have no range" in out and "No mistakes can be named" in out
    out = words(run(OMAHA, "--range", f"plo={ACES}"))
    assert f"put on '{ACES}', not narrowed and not judged" in out and "range: 0 of 0" in out
    assert "narrowed as its text says" in words(run(OMAHA, "--range", f"{ACES} then flop pair+"))


def test_a_call_that_loses_against_the_range_is_listed(run):
    out = words(run(CLOSING, "--range", ACES))
    call = equity.review_hands("a.txt", range=ACES).hands[0].decisions[-1]
    loss = (100 - call.range_equity * 218) / 2
    assert "against your range: 1 of 1" in out
    assert f"8 KhQh4c4d flop call 45.9% {call.range_equity:.1%} {loss:.1f}" in out


def test_six_cards_and_a_long_id_fit_80_columns(capsys):
    titles = "Hand", "Cards", "Street", "You", "Needed", "Range", "Loss bb"
    cells = ["AsKsQsJsTs9s", "preflop", "call", "45.9%", "100.0%", "1,234.5"]
    show(*hand_table(titles, [[LONG_ID, *cells], ["RC3892129381", *cells]], 4))
    lines = capsys.readouterr().out.splitlines()
    assert max(map(len, lines)) <= 80
    assert [line.split() for line in lines[2:]] == [[LONG_ID], cells, ["RC3892129381", *cells]]


def test_one_hand_has_each_figure_below_its_action(run):
    out = words(run(CALL, "--hand", "7"))
    (hand,) = equity.review_hands("a.txt").hands
    call, size = hand.decisions[-1], grids(hand.settled, hand.reading)[-1].share
    assert "You are Hero (CO)." in out and "BB Deep JcJs 300" in out
    assert (
        f"Deep raises to 298, all-in (range: {size:.1%} of all hands) Hero calls 100, all-in "
        f"> You call, with 100 to call into 118: needs 45.9% "
        f"Mistake (odds), which loses {money(call.loss)}. {call.reason} "
        f"{call.read_equity:.1%} against the read "
        f"(tight {call.tight_equity:.1%}, loose {call.loose_equity:.1%})"
    ) in out
    out = words(run(SHOVE, "--hand=8"))
    (shove,) = equity.review_hands("a.txt").hands[0].shoves
    assert f"> You shove 100 into 28 {shove.verdict.capitalize()} (odds)" in out
    assert f"They fold {shove.fold_chance:.1%} of the time" in out
    assert f"Shove's EV against folding: {money(shove.ev, '+')}" in out


def test_one_hand_fits_80_columns_with_a_long_id_and_name(run):
    out = run(
        CALL.replace("#7", f"#{LONG_ID * 2}").replace("Deep", "D" * 30), "--hand", LONG_ID * 2
    )
    assert max(map(len, out.splitlines())) <= 80 and "raises to 298, all-in" in out


def test_one_hand_has_every_board(run):
    twice = edited(ALL_IN, "*** SHOW", "*** SECOND RIVER *** [Kd 7c 2h 9s] [Qs]\n*** SHOW")
    hand_id = re.search(r"#(\d+)", twice)[1]
    assert "Board 1: Kd7c2h9s3d\nBoard 2: Kd7c2h9sQs\nRake" in run(twice, "--hand", hand_id)


def test_starting_ranges(run, tmp_path):
    (tmp_path / "x=y.txt").write_text("77,22")
    text, starts = CALL.replace("Deep", "a=b"), {"a=b": "JJ+", "Small blind": "77,22"}
    flags = "--start", "a=b=JJ+", "--start", "Small blind=x=y.txt"
    found = json.loads(run(text, "--json", *flags))
    assert found == equity.review_hands("a.txt", starts=starts).to_dict()
    assert (found["starts"], found["warnings"]) == (starts, [])
    assert "start with a=b on 'JJ+', Small blind on '77,22'" in run(text, *flags)
    for bad, cause in ("JJ+", "WHO=RANGE"), ("=JJ+", "WHO=RANGE"), ("BTN=JJ+x", "'JJ+x'"):
        assert cause in run(text, "--start", bad)


def example(name):
    return (ROOT / "examples" / name).read_text("utf-8")


def test_the_mistakes_say_how_to_see_a_hand(run):
    assert "add --hand and its id, such as 7." in words(run(CALL))


def test_a_play_shows_only_the_figures_that_judged_it(run):
    out = words(run(example("night.txt"), "--hand", "1002"))
    assert "> You fold" in out and "Good (chart)" in out and "Call's EV" not in out
    out = words(run(example("night.txt"), "--hand", "1112"))
    bet = equity.review_hands("a.txt").hands[111].plays[-2]
    own = bet.options[bet.judgement.solved.taken]
    assert "EV in USD Perfect opponent The read check" in out
    assert f"bet 5.43 (yours) {own.perfect_ev:+} {own.read_ev:+}" in out


def test_deep_solves_the_turns_that_a_filter_leaves_and_one_hands_flop(run):
    line = "BTN r2.5, BB c / BB x, BTN x / BB x, BTN x"
    text = "".join(
        script(line, seat, "As9s", "Kc7h2s9d4c", stacks=6, number=at)
        for at, seat in enumerate(["BB", "BTN"])
    )

    def bases(*flags):
        hands = json.loads(run(text, "--json", *flags))["hands"]
        return [[play["basis"] for play in hand["plays"][1:]] for hand in hands]

    assert bases() == [["chart", "chart"]] * 2
    assert bases("--deep", "--position", "BTN") == [["chart", "solver"]]
    assert bases("--deep", "--hand", "1") == [["solver", "solver"]]


def test_hands_without_a_hero_who_is_known_may_have_been_sat_out(run):
    absent = re.sub("Dealt to .*\n", "", CALL).replace("#7", "#9").replace("Hero", "Other")
    assert "No hero in 1 hand: you sat out, or" in words(run(CALL + absent, "--hero", "Hero"))


def test_prize_money_counts_others_all_ins_and_is_not_exported(run):
    out = run(example("sit-and-go.txt"), "--ohh", "a.ohh")
    assert "Others' all-ins move it" in out and "the file holds no prizes" in out
    assert "no prizes" not in run(CALL, "--ohh", "b.ohh")
