"""Every row, against the naive count of the reviewed hands."""

import re
import statistics
from collections import Counter, defaultdict
from datetime import datetime, timedelta
from fractions import Fraction

import pytest

import equity
from equity.database.statistics.details import running_totals
from equity.histories.record import amount_text
from equity.stats.definitions import STATISTICS
from tests.database.support import HANDS, NIGHT, rows
from tests.histories.test_fuzz import HISTORIES
from tests.naive import stats as naive
from tests.review.reports import nuts_folded
from tests.shared import ABSENT, SHARED

needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason=ABSENT)


def starting_hand(hand):
    held = hand.cards.get(hand.hero, "")
    if len(held) != 4 or hand.game not in ("holdem", "shortdeck", "shortdeck-trips"):
        return None
    ranks = sorted(held[::2], key="AKQJT98765432".index)
    return "".join(ranks) + ("" if held[0] == held[2] else "so"[held[1] != held[3]])


def sessions(hands):
    times, starts = sorted({hand.time for hand in hands if hand.time}), {}
    for before, time in zip([None, *times], times, strict=False):
        gap = before and datetime.fromisoformat(time) - datetime.fromisoformat(before)
        starts[time] = starts[before] if before and gap <= timedelta(minutes=30) else time
    return starts


def assert_rows(stats, seats, key_of):
    """`seats` are pairs of a reviewed hand and a seat."""
    groups, found = defaultdict(list), stats.to_dict()
    for hand, seat in seats:
        groups[key_of(hand), hand.unit].append((hand, seat))
    assert {(row.get(stats.by), row["unit"]) for row in found["rows"]} == groups.keys()
    for row in found["rows"]:
        own, times, chances = groups[row.get(stats.by), row["unit"]], Counter(), Counter()
        for hand, seat in own:
            for total, more in zip((times, chances), naive.count(hand.settled, seat), strict=True):
                total.update(more)
        wanted = {name: {"times": times[name], "chances": chances[name]} for name in STATISTICS}
        assert (row["hands"], row["stats"]) == (len(own), wanted)
        amounts = [naive.money(*one) for one in own]
        for name in amounts[0]:
            slack = len(own) / 10_000 if name == "rake" else 0
            assert abs(Fraction(row[name]) - sum(one[name] for one in amounts)) <= slack, name
        won = [100 * float(hand.settled.net[seat] / hand.big_blind) for hand, seat in own]
        assert row["bb_per_100"] == pytest.approx(mean := statistics.fmean(won), abs=1e-3)
        margin = len(won) >= 30 and 1.96 * statistics.stdev(won) / len(won) ** 0.5
        assert row["interval"] == (
            pytest.approx([mean - margin, mean + margin], abs=1e-3) if len(won) >= 30 else None
        )


@pytest.mark.parametrize(
    "source",
    [
        "made up",
        pytest.param("histories", marks=[needs_shared, pytest.mark.slow]),
        pytest.param("pools/ggpoker-plo-2022.zip", marks=[needs_shared, pytest.mark.slow]),
    ],
)
def test_every_grouping_adds_up_the_naive_counts(source, save):
    for site, texts in HISTORIES.items():
        save(texts[0], site)
    paths = [NIGHT, save.folder] if source == "made up" else SHARED / source
    (db := equity.Database(":memory:")).import_hands(paths)
    hands = equity.review_hands(paths).hands
    own, starts = [(hand, hand.settled.hero) for hand in hands if hand.hero], sessions(hands)
    keys = {
        None: lambda hand: None,
        "position": lambda hand: hand.position,
        "stakes": lambda hand: None if hand.tournament else amount_text(hand.big_blind),
        "game": lambda hand: hand.game,
        "hand": starting_hand,
        "session": lambda hand: starts.get(hand.time),
        "day": lambda hand: hand.time and hand.time[:10],
        "month": lambda hand: hand.time and hand.time[:7],
    }
    for by, key_of in keys.items():
        assert_rows(db.stats(by), own, key_of)
    others = [
        (hand, at) for hand, _ in own for at in range(len(hand.net)) if at != hand.settled.hero
    ]
    assert_rows(db.stats(pool=True), others, keys[None])


def test_each_player_has_a_row_and_a_page(night):
    hands = equity.review_hands(NIGHT).hands
    table = {row.key["player"]: row for row in night.stats("player").rows}
    assert sum(row.money.net + row.money.rake for row in table.values()) == 0
    for name, row in table.items():
        page = night.stats(player=name.lower())
        assert page.rows[0]._replace(key=row.key).to_dict() == row.to_dict()
        seats = [(hand, hand.settled.players.index(name)) for hand in hands if name in hand.net]
        assert_rows(page, seats, lambda hand: None)
        shown = [
            one
            for one in seats
            if name in one[0].cards and naive.count(one[0].settled, one[1])[0]["open_raise"]
        ]
        assert sum(page.profile.shown.get("open_raise", {}).values()) == len(shown)
    limited = night.stats("player", limit=2)
    assert (len(limited.rows), limited.more_rows) == (2, len(table) - 2)


def test_filters_choose_the_hands_that_the_reviews_do(night):
    filters = {
        "position": "LP",
        "opponent": "Villain3",
        "stakes": "$0.50/$1",
        "until": "2026-03-01",
    }
    kept = equity.review_hands(NIGHT).filtered(**filters).hands
    assert kept
    assert_rows(
        night.stats(**filters), [(hand, hand.settled.hero) for hand in kept], lambda _: None
    )
    assert "Games: holdem (150)" in night.stats(game="razz").warnings[0]


def test_the_baselines_are_the_other_seats(night):
    pool = night.stats("position", pool=True)
    baselines = night.stats().comparison.baselines
    assert [one.opponents for one in baselines] == [pool.totals[0].counts] + [
        row.counts for row in pool.rows
    ]
    assert baselines[0].experts.hands == 6 * 5070


def test_hands_that_were_only_watched_are_named_and_in_no_baseline(night, save):
    before = night.stats()
    night.import_hands(save(nuts_folded(1).replace("Dealt to Hero [As Ks]\n", "")))
    night.import_hands(save(re.sub("Dealt to.*\n", "", HANDS[0]).replace("#1001", "#2"), "b.txt"))
    assert (after := night.stats()).comparison == before.comparison
    assert "no hero plays in 2 hands (pokerstars)" in after.warnings[0]


def test_a_cash_out_that_wins_pays_the_rake(db, save):
    text = nuts_folded(1).replace("Bob collected $128 from pot", "Bob cashed out the hand for $120")
    db.import_hands(save(text.replace("Rake $0", "Rake $3")))
    assert rows(db, "SELECT name, rake, won_at_showdown FROM seats WHERE NOT hero") == [
        ("Bob", 3, 1),
        ("Cat", 0, 0),
    ]


def test_the_hands_behind_a_figure_are_as_many_as_it_says(night):
    for by in "position", "stakes", "session", "day", "month", "hand", "player":
        row = night.stats(by).rows[-1]
        found = night.hands("vpip", by=by, row=row.key | {"unit": row.unit}, limit=500)
        assert (found["counted"], found["total"]) == row.counts.rate("vpip")
        assert [one["counts"] for one in found["hands"]] == [
            at < found["counted"] for at in range(found["total"])
        ]
    total = night.stats().to_dict()["rows"][0]
    for figure in "net", "showdown_net", "non_showdown_net":
        assert sum(
            Fraction(one["net"]) for one in night.hands(figure, limit=500)["hands"]
        ) == Fraction(total[figure])
    with night.answering() as answer:
        assert running_totals(answer, "USD")["net_bb"][-1] == pytest.approx(
            1.5 * total["bb_per_100"]
        )


def test_where_a_site_hides_names_there_is_only_the_pool(db, save):
    db.import_hands(save(HISTORIES["ignition"][0]))
    assert {row.key["player"] for row in db.stats("player").rows} == {"Hero", None}
    with pytest.raises(equity.InputError, match="only the pool"):
        db.stats(player=rows(db, "SELECT name FROM seats WHERE NOT hero")[0][0])


def test_the_views_say_the_same_in_sql(night):
    rate = night.stats().rows[0].counts.rate
    sums = "sum(vpip), count(vpip), sum(aggression), sum(aggression_chances)"
    assert rows(night, f"SELECT {sums} FROM seats WHERE hero") == [
        (*rate("vpip"), *rate("aggression"))
    ]
    (hand,) = night.review(hand="1112").hands
    moves = [(hand.settled.players[one.seat], one.deed, one.added) for one in hand.settled.moves]
    query = "SELECT name, action, amount FROM actions JOIN hands USING (number) WHERE id = ?"
    assert rows(night, f"{query} ORDER BY place", "1112") == moves


def test_names_and_notes_stay_text(db, save):
    name, note = "Rob'); DROP TABLE texts; --{}?", 'it\'s $1 {} \0 "x" %s\n; DELETE FROM notes'
    db.import_hands(save(nuts_folded(1).replace("Bob", name)))
    db.tag(name, player=name), db.note(note, player=name), db.tag(name, hand="1")
    profile = db.stats(player=name, opponent=name, tag=name).profile
    assert (profile.player, profile.tags, profile.note) == (name, (name.lower(),), note)
    assert db.hands(by="player", row={"player": name})["total"] == 1
    assert db.untag(name.upper(), player=name).tags == ()


@pytest.mark.parametrize(
    "query", ["DELETE FROM hands", "SELECT 1; DROP TABLE tags", "FROM nowhere", "SELEC", ""]
)
def test_sql_only_reads(night, query):
    with pytest.raises(equity.InputError):
        night.sql(query)
    assert night.sql("FROM hands").num_rows == len(HANDS)
