"""The HTML report: where it may be written, and what a browser shows of it."""

# ruff: noqa: F811 - pytest finds the browser's fixtures by their imported names

import os
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from decimal import Decimal as D
from functools import cache
from pathlib import Path

import pytest

import equity
from equity.betting.pots import Pot
from equity.histories.record import Skipped
from equity.judging.plays import Figure, Play, Price
from equity.judging.showdown import Showdown
from equity.review.report import blocks, check_destination, render_report, write_report
from equity.review.result import CAVEAT, Review
from equity.text.output import whole_file
from tests.review.reports import NIGHT, ids, lines, open_hand, rows, show  # noqa: F401
from tests.review.scripted import played
from tests.review.support import changed
from tests.web.browser import chromium, page  # noqa: F401

posix = pytest.mark.skipif(os.name != "posix", reason="needs links, pipes and modes")


def faced(at, street, action, pot, call, ranged=None, hindsight=None):
    """A play whose figures are made up. Each is an equity and its standard error."""
    pots = (Pot(D(pot) + D(call), (0, 1)),)
    price = Price(D(call), (1,), (), pots, False, False, False, None)
    ranged, hindsight = (one and Figure(*one, pots) for one in (ranged, hindsight))
    added = D(call) * (action == "call")
    return Play(at, street, action, added, D(pot), price, hindsight=hindsight, ranged=ranged)


CALL = faced(5, "flop", "call", 60, 40, (0.5, 0.0), (0.25, 0.0))
FOLD = faced(2, "preflop", "fold", "7.5", "2.5", (0.45, 0.002))
UNPRICED = faced(2, "preflop", "raise", 3, 2)


@cache
def duel(*arguments, **options):
    """A real hand, at a big blind of 2 and with no read."""
    hand = played(*arguments, seats=2, stacks=50, **options)
    return changed(hand, reading=None, plays=(), settled__table__big_blind=D(2))


def all_in(hero="Ann", villain="Vic", **changes):
    """The hero calls all-in on the flop with a quarter of the equity, and wins."""
    hand = duel("SB r10, BB c / BB a, SB c", "SB", "AhKh", "2c7d9sJcAd", shown=(("BB", "QsQd"),))
    equities = (0.46, 0.54), (0.25, 0.75), (0.125, 0.875), (1.0, 0.0)
    showdown = Showdown((0, 1), equities, 1, (D(-25), D(25)))
    settled = changed(hand.settled, id="7", time="2026-03-01 21:00:00", players=(hero, villain))
    hand = changed(hand, settled=settled, showdown=showdown, plays=(UNPRICED, CALL))
    return changed(hand, **changes)


def folded(id, time, loss, plays=(), **table):
    hand, net = duel("SB f", "SB", "Tc9c"), (-D(loss), D(loss))
    settled = changed(hand.settled, id=id, time=time, players=("Ann", "Wes"), net=net)
    return changed(
        hand, settled=changed(settled, table=changed(settled.table, **table)), plays=plays
    )


def mixed():
    hands = [
        folded("8", "", "1"),
        all_in(),
        folded("10", "2026-03-01 20:00:00", "0.5", big_blind=D("0.25"), plays=(FOLD,)),
        folded("11", "2026-03-01 20:30:00", "1500", currency="chips", tournament=True),
    ]
    return Review(hands, [Skipped("stud is not supported", "99", "stud.txt")], 2, ["odd range"])


def test_each_unit_has_its_own_figures(show):
    page = show(mixed())
    dollars, chips = (
        total.locator("dd").all_inner_texts() for total in page.locator(".total").all()
    )
    assert dollars == [
        "3", "played for USD", "+48.50", "+750.0 bb/100", "−26.50", "−500.0 bb/100",
        "+75", "over 1 all-in",
    ]  # fmt: skip
    assert chips[:4] == [
        "1", "played for tournament chips", "−750.0 bb", "−75,000.0 bb/100, −1,500 chips",
    ]  # fmt: skip
    assert not page.locator("#omissions").count()
    assert "2 duplicates" in page.inner_text("header")
    assert page.inner_text(".warning") == "Warning: odd range"
    assert rows(page, "#skipped") == [["stud.txt", "99", "stud is not supported"]]


def test_what_the_totals_leave_out_stands_under_them(show):
    page = show(replace(mixed(), left_out_at=Counter(pokerstars=1)))
    assert "leave out 1 skipped hand of yours" in page.inner_text("#totals + #omissions")


def test_skips_are_gathered_by_cause(show):
    skips = [Skipped(f"cannot read the line '<b>{n}'", str(n), "a.txt") for n in range(3)]
    page = show(replace(mixed(), skipped=skips))
    assert page.inner_text("#causes").split("\n") == [
        "3 times, cannot read the line",
        "such as a.txt, hand 0: cannot read the line '<b>0'",
    ]
    assert len(rows(page, "#skipped")) == 3


def test_a_tournament_is_drawn_in_big_blinds(show):
    page = show(mixed())
    page.select_option("#winnings select", "tournament chips")
    assert lines(page)["Real"] == [0, -750]
    page.get_by_label("Money").check()
    assert lines(page)["Real"] == [0, -1500]


def test_calls_behind_are_in_the_pot_that_is_shown(show):
    call = changed(CALL, ranged__pots=(Pot(D(200), (0, 1)),))
    page = show(Review([all_in(plays=(call,))], [], 0, []))
    assert rows(page, "#plays")[0][5:7] == ["80.0 bb", "20.0%"]
    open_hand(page, "7")
    assert page.locator(".verdict p > span").all_inner_texts() == [
        "You call, with 40 to call into 60, which needs 40.0%",
        "range 50.0%", "Calls behind make the pot 160, which needs 20.0%", "Call's EV +30.0 bb",
        "hindsight 25.0%", "Call's EV −7.5 bb",
    ]  # fmt: skip


def test_a_position_is_not_shown_as_a_name(show):
    own = all_in("Dealer", "UTG", plays=())
    own = changed(own, settled__table__site="ignition", settled__table__room="ignition")
    page = show(Review([own, changed(own, settled__hero=None)], [], 0, []))
    assert "Dealer" not in page.inner_text("header") + page.inner_text("#no-hero")
    assert "--hero" not in page.inner_text("#no-hero")


def test_the_graph_follows_time_unit_and_scale(show):
    page = show(mixed())
    assert lines(page) == {
        "Real": [0, -0.5, 49.5, 48.5],
        "All-in adjusted": [0, -0.5, -25.5, -26.5],
        "At showdown": [0, 0, 50, 50],
        "Without showdown": [0, -0.5, -0.5, -1.5],
    }
    page.get_by_label("Big blinds").check()
    assert lines(page)["Real"] == [0, -2, 23, 22.5]
    assert lines(page)["All-in adjusted"] == [0, -2, -14.5, -15]
    page.locator("#graph").scroll_into_view_if_needed()
    box = page.locator("#graph .nsewdrag").bounding_box()
    page.mouse.click(box["x"] + box["width"] * 2 / 3, box["y"] + box["height"] / 2)
    page.wait_for_selector("dialog[open]")
    assert page.inner_text("#hand-title") == "Hand 7"
    page.keyboard.press("Escape")
    page.select_option("#winnings select", "tournament chips")
    assert lines(page)["Real"] == [0, -750]


def test_plays_with_no_read_have_their_equities_and_sort_and_filter(show):
    page = show(mixed())
    assert [" | ".join(row) for row in rows(page, "#plays")] == [
        "10 | T♣9♣ | SB | preflop | fold | 30.0 bb | 25.0% | ≈45.0% | +8.0 bb | –",
        "7 | A♥K♥ | SB | 2♣7♦9♠ | call 20.0 bb | 30.0 bb | 40.0% | 50.0% | +5.0 bb | 25.0%",
        "7 | A♥K♥ | SB | preflop | raise to 5.0 bb | 1.5 bb | 40.0% | – | – | –",
    ]
    assert CAVEAT in page.inner_text("#plays")
    page.locator("#plays").get_by_role("button", name="Needed").press("Enter")
    assert [row[6] for row in rows(page, "#plays")] == ["40.0%", "40.0%", "25.0%"]
    page.locator("#plays").get_by_role("button", name="Hand").click()
    assert ids(page, "#plays") == ["7", "7", "10"]
    page.select_option("[name=street]", "preflop")
    assert [row[4] for row in rows(page, "#plays")] == ["raise to 5.0 bb", "fold"]
    assert page.locator("#plays th:visible").all_inner_texts()[-2:] == ["Range", "Call's EV"]
    page.select_option("[name=verdict]", "mistake")
    assert page.inner_text("#plays [role=status]") == "No play fits the filters."


def test_a_hand_is_found_and_opened_by_keyboard(show):
    page = show(mixed())
    assert ids(page, "#hands") == ["10", "11", "7", "8"]
    for words, found in (
        ("wes USD", ["10", "8"]),
        ("khah", ["7"]),
        ("AK", ["7"]),
        ("kas", ["7"]),
        ("AKo", []),
        ("A♥K♥", ["7"]),
        ("#11", ["11"]),
        ("all-in", ["7"]),
    ):
        page.fill("[type=search]", words)
        assert ids(page, "#hands") == found
    page.press("#hands tbody button", "Enter")
    page.wait_for_selector("dialog[open]")
    assert rows(page, ".seats") == [
        ["SB", "Ann", "50", "A♥K♥", "+50", "−25"],
        ["BB", "Vic", "50", "Q♠Q♦", "−50", "+25"],
    ]
    shares = page.locator(".equity.hero span").all_inner_texts()
    assert shares == ["46.0%", "25.0%", "12.5%", "100.0%"]
    flop = page.locator(".street").nth(1)
    assert flop.locator(".words").all_inner_texts() == [
        "Vic bets 40, all-in",
        "Ann calls 40, all-in",
    ]
    assert not page.locator("a").count()
    page.keyboard.press("Escape")
    assert page.evaluate("document.activeElement.textContent") == "7"


def test_names_stay_text(show):
    hero, villain = "</script><img src=x onerror=alert(1)>", "<!--<script>\"'&amp;{{7*7}}"
    unit, file = "<b>%{y}</b>", "caf\udce9</script>.txt"
    own = all_in(hero, villain, settled__file=file, showdown__doubt=hero)
    hands = [
        changed(own, settled__table__currency=unit, settled__table__site=hero),
        all_in("__proto__", villain, settled__id=villain, settled__hero=None, plays=()),
    ]
    page = show(Review(hands, [Skipped(hero, villain, file)], 0, [file + hero]))
    assert page.inner_text("header bdi") == hero
    assert page.inner_text(".total b") == unit
    assert page.inner_text(".warning") == "Warning: caf\ufffd</script>.txt" + hero
    assert page.locator("#no-hero bdi").all_inner_texts() == ["__proto__", villain]
    assert rows(page, "#skipped")[0][1:] == [villain, hero]
    assert lines(page)["Real"] == [0, 50]
    open_hand(page, "7")
    assert [row[1] for row in rows(page, ".seats")] == [hero, villain]
    assert page.locator(".actions .hero .words").nth(1).inner_text() == f"{hero} raises to 10"
    assert page.inner_text(".file").endswith("</script>.txt")
    assert not page.locator("img").count()


def test_hands_without_a_hero_are_listed_and_say_how_to_name_one(show):
    page = show(Review([all_in(settled__hero=None, plays=())], [], 0, []))
    assert "No hero in 1 hand" in page.inner_text("#no-hero")
    assert "--hero NAME" in page.inner_text("#no-hero")
    assert not page.locator("#graph, .total").count()
    show(Review([all_in(settled__hero=None, plays=())], [], 0, []), "/spots")
    assert "--" not in page.inner_text("main")
    open_hand(page, "7")
    assert len(rows(page, ".seats")) == 2


def test_a_review_of_nothing(show):
    page = show(Review([], [Skipped("the file is empty", file="a.txt")], 0, []))
    assert page.inner_text("#hands [role=status]") == "No hands were read."
    assert rows(page, "#skipped") == [["a.txt", "–", "the file is empty"]]


def test_a_long_review_is_paged_and_opens_the_right_hand(show):
    count = 2 * blocks.SIZE + 5
    hands = [folded(str(n), "", n, plays=(FOLD,) * (n % 3)) for n in range(1, count + 1)]
    page = show(Review(hands, [], 0, []))
    page.locator("#hands").get_by_role("button", name="Next").click()
    assert ids(page, "#hands") == [str(number) for number in range(11, 21)]
    assert lines(page)["Real"][-1] == -count * (count + 1) / 2
    for number in (blocks.SIZE, blocks.SIZE + 1, count):
        page.fill("[type=search]", f"#{number}")
        open_hand(page, str(number))
        assert rows(page, ".seats")[1] == ["BB", "Wes", "50", "", f"+{number:,}"]
        assert page.locator(".verdict").count() == number % 3
        page.keyboard.press("Escape")


def test_the_example_on_a_phone_offline_in_light_and_dark(page, show):
    review, requests = equity.review_hands(NIGHT), []
    page.on("request", lambda request: requests.append(request.url))
    page.set_viewport_size({"width": 360, "height": 740})
    show(review)
    assert requests == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    (total,), drawn = review.totals(), lines(page)
    assert drawn["Real"][-1] == pytest.approx(float(total.net))
    assert drawn["All-in adjusted"][-1] == pytest.approx(float(total.adjusted_net))
    light = page.evaluate("graph.data[0].line.color")
    page.emulate_media(color_scheme="dark")
    page.wait_for_function("light => graph.data[0].line.color !== light", arg=light)


def test_rendering_does_not_import_plotly():
    code = (
        "import sys, equity.theme as t; print(t.plotly_script().is_file(), 'plotly' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "True False\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hands/old").mkdir(parents=True)
    for name in ("one.txt", "hands/old/two.html"):
        Path(name).write_text("a history")
    return tmp_path


@pytest.mark.parametrize(
    ("path", "reason"),
    [
        ("hands", "names a folder"),
        ("new/", "names a folder"),
        ("", "not a file name"),
        ("a\0b", "not a file name"),
        ("missing/report.html", "folder does not exist"),
        ("one.txt/report.html", "folder does not exist"),
        ("hands/../one.txt", "one of the inputs"),
        ("hands/old/two.html", "not an earlier report"),
        pytest.param("x" * 300, "too long", marks=posix),
    ],
)
def test_a_bad_destination_is_refused(folder, path, reason):
    before = sorted(folder.rglob("*"))
    with pytest.raises(equity.InputError, match=reason):
        check_destination(path, ["one.txt", "hands"])
    assert sorted(folder.rglob("*")) == before


@posix
def test_links_and_pipes(folder):
    os.symlink("one.txt", "link")
    os.symlink("../one.txt", "hands/link")
    os.mkfifo("pipe")
    for path, source, reason in [
        ("link", "one.txt", "one of the inputs"),
        ("one.txt", "hands", "not an earlier report"),
        ("pipe", "hands", "not an ordinary file"),
    ]:
        with pytest.raises(equity.InputError, match=reason):
            check_destination(path, [source])
    os.chmod("one.txt", 0o640)
    with whole_file("link") as stream:
        stream.write("new")
    assert (Path("one.txt").read_text(), os.stat("one.txt").st_mode & 0o777) == ("new", 0o640)


def test_an_unwritable_folder_is_refused(folder, monkeypatch):
    def deny(*args, **options):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(Path, "touch", deny)  # modes would not stop an administrator
    with pytest.raises(equity.InputError, match=r"'report\.html': Permission denied"):
        check_destination("report.html", [])


def test_an_earlier_report_may_be_replaced(folder):
    for review in (Review([], [], 0, []), mixed()):
        check_destination("hands/report.html", ["hands"])
        write_report(review, "hands/report.html")
    assert Path("hands/report.html").read_bytes().decode() == "".join(render_report(mixed()))
    check_destination("one.txt", ["hands"])


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(OSError(28, "No space left"), equity.InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_the_old_file(folder, fault, raised):
    with pytest.raises(raised), whole_file("one.txt") as stream:
        stream.write("half")
        raise fault
    assert Path("one.txt").read_text() == "a history"
    assert sorted(os.listdir()) == ["hands", "one.txt"]
