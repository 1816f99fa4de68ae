from decimal import Decimal

import pytest

from equity.histories.record import UnreadableError
from equity.histories.sites.text import money, timestamp


@pytest.mark.parametrize(
    ("text", "value"),
    [("$1,127.6", "1127.6"), ("0,01 $", "0.01"), ("3.530", "3530"), ("1 192,65€", "1192.65")],
)
def test_money(text, value):
    assert money(text) == Decimal(value)


@pytest.mark.parametrize("text", ["", "-5", "1e3", "NaN", "1,2,3", "1.000.5"])
def test_not_money(text):
    with pytest.raises(UnreadableError):
        money(text)


@pytest.mark.parametrize(
    "text",
    [
        "2026/03/19 21:05:00",
        "19.03.2026 21:05",
        "19/03/2026 21:05:00",
        "3/19/2026 9:05:00 PM",
        "19-Mar-2026 21:05:00",
        "Thursday, March 19, 21:05:00 CET 2026",
    ],
)
def test_timestamp(text):
    assert timestamp(text) == "2026-03-19 21:05:00"


@pytest.mark.parametrize("text", ["", "04/03/2026 21:05:00", "31 02 2026 21:05:00", "21:05:00"])
def test_a_time_that_cannot_be_told(text):
    assert timestamp(text) == ""
