"""The page's review remembers its prizes."""

from tests.database.test_payouts import KIND
from tests.review.test_printed_prizes import walk


def test_prizes_are_given_once(api):
    first = api.review([("a.txt", walk(1).encode())], [("payout", "65 35")]).json()
    assert f"remembered for {KIND}" in first["warnings"][-1]
    later = api.review([("b.txt", walk(2).encode())]).json()
    assert (later["payouts"], later["prize_totals"][0]["hands"]) == ({KIND: [65, 35]}, 2)
    report = api.get(later["report"]).body.decode()
    assert f"These prizes are remembered: 65 35 for {KIND}." in report
