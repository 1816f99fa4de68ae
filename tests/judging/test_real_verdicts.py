"""The verdicts on real hands whose cards are all known, by a model that has not seen them."""

from itertools import islice
from statistics import fmean

import pytest

from benchmarks.reads import from_every_seat, settled_hands
from benchmarks.verdicts import by_the_cards, judged
from tests.shared import ABSENT, SHARED

pytestmark = [pytest.mark.slow] if (SHARED / "pools").is_dir() else ABSENT


def some_of(path, hands):
    return list(judged(islice(from_every_seat(settled_hands(str(SHARED / path))), 6 * hands)))


def share(found, test):
    return fmean(test(one.play.verdict) for one in found)


def test_ordinary_players_are_blamed_far_more_than_experts_and_rightly():
    experts, ordinary = (
        some_of("pluribus/hands.zip", 600),
        some_of("pools/bovada-nlhe-2019.zip", 2000),
    )
    assert min(share(one, bool) for one in (experts, ordinary)) > 0.85
    few, many = (share(one, lambda word: word == "mistake") for one in (experts, ordinary))
    assert few < 0.02 and many > 3 * few
    results = {name: fmean(some) for name, some in by_the_cards(ordinary).items()}
    assert results["Those that should fold"] < 0 < results["Good entries, against folding"]
    assert results["Blamed rivers: the better action's gain"] > 0
