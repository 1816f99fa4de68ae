"""Differences are named only where the sample supports them."""

import random

from equity.stats.comparison import compare, experts
from equity.stats.definitions import STATISTICS
from equity.stats.tally import Counts


def counts(**rates):
    times, chances = zip(*(rates.get(name, (0, 0)) for name in STATISTICS), strict=True)
    return Counts(max(chances), times, chances)


def sentences(own, opponents=None, six_handed=True):
    found = compare(own, opponents or {}, six_handed, is_hero=True)
    return [one.sentence for one in found.differences]


def test_a_leak_is_named_in_its_seat_beside_both_baselines():
    own = {"SB": counts(cold_call=(200, 1000)), "BB": counts(cold_call=(400, 1000))}
    assert sentences(own, {"SB": counts(cold_call=(120, 1000))}) == [
        "In the SB seat you call a raise cold more often than the experts: 20.0% (200 of 1,000), "
        "against 7.5% for the experts and 12.0% for your opponents."
    ]


def test_a_small_sample_names_nothing():
    assert sentences({"BTN": counts(vpip=(40, 40))}) == []


def test_other_games_are_set_beside_the_opponents_alone():
    own, others = {None: counts(vpip=(100, 1000))}, {None: counts(vpip=(400, 1000))}
    (said,) = sentences(own, others, six_handed=False)
    assert "less often than your opponents" in said and "experts" not in said


def test_statistics_that_go_together_are_told_once():
    assert len(sentences({"BTN": counts(limp=(200, 1000), open_limp=(190, 950))})) == 1


def test_one_who_plays_as_the_experts_do_is_seldom_told_otherwise():
    draw = random.Random(1)

    def like(expert):
        rates = {name: expert.rate(name) for name in STATISTICS}
        return counts(
            **{
                name: (
                    sum(draw.random() < rate.share for _ in range(rate.chances // 10)),
                    rate.chances // 10,
                )
                for name, rate in rates.items()
            }
        )

    told = [sentences({at: like(one) for at, one in experts().items()}) for _ in range(40)]
    assert sum(map(bool, told)) <= 6
