"""Ranges under a name and in files: on the command line, and in every job."""

import json
import re
from functools import partial

import pytest

import equity
from equity import InputError, Range
from equity.cli.range_files import range_text
from tests.batch import jobs
from tests.support import ROOT

pytestmark = pytest.mark.usefixtures("ranges_folder")


def test_save_list_show_and_remove(run, ranges_folder):
    assert "None saved" in run("ranges")[1]
    saving = run("ranges save BTN-open 'AA, KK, [50]AKs[/50]'")
    assert saving[:2] == (0, "Saved @btn-open: 16 combos in holdem.\n")
    assert "hides the built-in range" in saving[2]
    assert run("ranges save 3bet 'QQ+$ds' --game plo")[0] == 0
    stored = json.loads((ranges_folder / "@btn-open.json").read_text())
    assert stored == {"format": 1, "game": "holdem", "range": "KK+,AKs:0.5"}
    assert re.search(r"@3bet +omaha .*\n@btn-open +holdem +KK\+, AKs:0.5", run("ranges list")[1])
    listed = json.loads(run("ranges --json")[1])["ranges"]
    assert [one["name"] for one in listed] == ["3bet", "btn-open"]
    assert run("ranges show @btn-open")[1] == "KK+,AKs:0.5\n"
    assert json.loads(run("ranges show btn-open --json")[1])["weight"] == 14
    assert "@btn-open was 'KK+,AKs:0.5'" in run("ranges save btn-open '@btn-open ! KK'")[2]
    assert run("ranges show btn-open")[1] == "AA,AKs:0.5\n"
    assert run("ranges remove btn-open")[0] == 0
    assert [file.name for file in ranges_folder.iterdir()] == ["@3bet.json"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ranges save ../up AA", "'../up' cannot name a range"),
        ("ranges save 50 AA", "'50' cannot name a range"),
        (f"ranges save {'a' * 65} AA", "cannot name a range"),
        ("ranges save x ZZ", "cannot read 'ZZ'"),
        ("ranges save x 'AA then flop set'", "needs the flop"),
        ("ranges save x", "write: equity ranges save NAME RANGE"),
        ("ranges show x", "no saved range '@x'"),
        ("ranges remove x", "no saved range '@x'"),
        ("ranges rename x y", "unknown action 'rename'"),
        ("calc AA @x", "player 2: there is no saved range '@x'"),
        ("calc AA missing.rng", "cannot read the range file 'missing.rng'"),
    ],
)
def test_refusal(run, ranges_folder, line, message):
    status, out, err = run(line)
    assert (status, out, message in err, ranges_folder.exists()) == (2, "", True, False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("@Open", "QQ+,AKs:0.5"),
        ("JJ, @open, @3.5x;TT", "TT+,AKs:0.5,76s"),
        ("'@open", "QQ+,AKs:0.5"),
        ("@open:0.5", "QQ+:0.5,AKs:0.25"),
        ("@open@50,@3.5x*0.5", "QQ+:0.5,AKs:0.25,76s:0.5"),
        ("JJ+ ! @open", "JJ"),
        ("JJ @50, @3.5x", "JJ:0.5,76s"),
        ("@open then flop set", "KsKh,KsKd,KhKd"),
    ],
)
def test_a_name_stands_anywhere_in_a_range(run, text, expected):
    run("ranges save open QQ+,AKs:0.5")
    run("ranges save 3.5x 76s")
    assert Range.parse(text, board="Kc7h2s") == Range.parse(expected)


def test_an_omaha_range_prints_its_contents_and_not_a_name(run):
    run("ranges save aces 'AA, KK!AA@50' --game omaha")
    hands = Range.parse("QQ+ ! @aces", game="omaha")
    with pytest.raises(InputError, match="'@aces' was saved for omaha, not holdem"):
        Range.parse("@aces")
    for text in "@aces:xxyy", "@aces ds", "50% @aces", "@aces top pair", "@aces - @aces":
        with pytest.raises(InputError, match="is joined to what stands beside it"):
            Range.parse(text, game="omaha")
    run("ranges remove aces")
    assert Range.parse(str(hands), game="omaha") == hands
    assert hands == Range.parse("QQ!AA!KK,KK!AA@50", game="omaha")


@pytest.mark.parametrize(
    ("stored", "message"),
    [
        ('{"format": 2, "game": "holdem", "range": "AA"}', "from a later release"),
        ('{"format": 1, "game": "hold', "damaged"),
        ("[]", "damaged"),
        ('{"format": 1, "game": "holdem", "range": "@x"}', "in '@x': there is no saved range"),
    ],
)
def test_a_file_that_cannot_be_used_says_so(run, ranges_folder, stored, message):
    ranges_folder.mkdir()
    (ranges_folder / "@x.json").write_text(stored)
    with pytest.raises(InputError, match=message):
        Range.parse("@x")
    assert run("ranges")[0] == run("ranges remove x")[0] == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_line_reads_a_range_from_a_file(run, tmp_path, monkeypatch, encoding):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my range.rng").write_text("AA\r\n1.0;20\r\nKK\r\n0.5;7\r\n", encoding)
    (tmp_path / "QQ").write_text("22")
    out = run("calc 'my range.rng' QQ 'my range.rng then overpair' --board Kc7h2s --json")[1]
    assert [one["range"] for one in json.loads(out)["players"]] == ["AA,KK:0.5", "QQ", "AA"]
    with pytest.raises(InputError, match="cannot read"):
        equity.calculate(["my range.rng", "QQ"])


@pytest.mark.parametrize("ending", ["", "\n"])
@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("AK**", "omaha"),
        ("{AK**}", "omaha"),
        ("(AK)QJ\n0.5;3", "omaha"),
        ("As Ks Qd Jd", "omaha"),
        ("BTN open {22+,AK}", "holdem"),
        ("15% then flop top pair+", "holdem"),
        pytest.param("0.5 " * 1326, "holdem", id="weights"),
    ],
)
def test_a_files_range_means_the_same_before_an_operator(tmp_path, text, game, ending):
    (file := tmp_path / "range.txt").write_text(text + ending)
    read = partial(Range.parse, game=game, board="Kc7h2s")
    assert read(range_text(f"{file} then pair+")) == read(text).holding("pair+", "Kc7h2s")


def test_a_range_file_with_nothing_to_read_is_refused(run, tmp_path):
    for data, message in (b"", "is empty"), (bytes(range(256)), "is not text"):
        (file := tmp_path / "range.txt").write_bytes(data)
        status, _, err = run(f"calc AA '{file}'")
        assert (status, message in err) == (2, True)


def test_a_batch_job_goes_on_only_with_the_same_contents(run, tmp_path):
    row, board = ["AKs", "@open then flop pair+"], "Kc7h2s9d"
    rows = [["p1", "p2", "board"], *[[*row, board]] * 30, ["AA", "@nobody", ""]]
    source, output = jobs.write_csv(tmp_path / "spots.csv", rows), tmp_path / "out.csv"

    def stop():
        with pytest.raises(KeyboardInterrupt):
            jobs.run(source, output, progress=jobs.after(3, jobs.interrupt))

    def rows_resumed(text, summary):
        *good, bad = jobs.read_csv(output)
        expected = equity.calculate(["AKs", f"{text} then flop pair+"], board).players[0].equity
        assert [float(row["equity1"]) for row in good] == pytest.approx([expected] * 30)
        assert "p2: there is no saved range '@nobody'" in bad["error"]
        return summary.resumed

    run("ranges save open 15%")
    stop()
    run("ranges save unrelated AA")
    meanwhile = jobs.after(1, lambda: run("ranges save open 22"))
    assert rows_resumed("15%", jobs.run(source, output, progress=meanwhile)) > 0
    stop()
    run("ranges save open 5%")
    assert rows_resumed("5%", jobs.run(source, output)) == 0
    table = equity.calculate_many({"p1": ["AhKh"], "p2": ["@open"]})
    assert table["equity1"][0] == equity.calculate(["AhKh", "5%"]).players[0].equity


def test_a_review_narrows_on_the_streets_that_each_decision_had_reached(run):
    run("ranges save open 30%")
    review = equity.review_hands(ROOT / "examples" / "night.txt", range="@open then turn pair+")
    checked = set()
    for hand in review.hands:
        for one in hand.decisions:
            if one.range_equity is not None and len(one.bettors) == 1:
                size = {"preflop": 0, "flop": 6, "turn": 8, "river": 10}[one.street]
                text = "30% then turn pair+" if size > 6 else "30%"
                result = equity.calculate([hand.cards[hand.hero], text], hand.board[:size])
                assert one.range_equity == pytest.approx(result.players[0].equity)
                checked.add(one.street)
    assert len(checked) == 4


def test_built_in_ranges_serve_until_the_user_saves_one_of_that_name(run):
    names = json.loads(run("ranges --json")[1])["built_in"]
    assert len(names) == 20 and "@btn-open" in run("ranges")[1]
    built_in = Range.parse("@BTN-open")
    assert 0.4 < built_in.weights().mean() < 0.5
    assert run("ranges show btn-open")[1] == f"{built_in}\n"
    rows = equity.calculate_many({"p1": ["AhKh"], "p2": ["@btn-open"], "board": ["Kc7h2s"]})
    alone = equity.calculate(["AhKh", built_in], "Kc7h2s").players[0].equity
    assert list(rows["equity1"]) == pytest.approx([alone])
    run("ranges save btn-open AA")
    assert Range.parse("@btn-open") == Range.parse("AA")
    assert run("ranges remove btn-open")[0] == 0
    assert Range.parse("@btn-open") == built_in
    assert "is built in, and cannot be removed" in run("ranges remove btn-open")[2]
