"""Spots for the solver's tests."""

import pytest

import equity
from tests.solver.naive import Table

OOP, IP = "AA,QQ,77,AQs,KJs:0.5,65s,T9s:0.3", "KK,88:0.7,AQo,JTs,A5s"
RIVER = {
    "oop": OOP,
    "ip": IP,
    "board": "Qs8d3c7h2d",
    "pot": 20,
    "stack": 90,
    "bets": ["33%", "100%"],
    "raises": ["3x"],
}
TURN = RIVER | {"board": "Qs8s3c7s", "stack": 40, "bets": ["75%"]}  # hearts and diamonds are alike
POLAR = {
    "oop": "AA,65s,54s,43s",
    "ip": "QQ,JJ",
    "board": "9c9d8h8s2c",
    "pot": 100,
    "stack": 100,
    "bets": ["100%"],
    "raises": [],
}


def solve(spot, **more):
    return equity.solve(**spot | more)


def table(spot):
    spot, game = dict(spot), spot.get("game", "holdem")
    ranges = [equity.Range.parse(spot.pop(name), game=game).combos() for name in ("oop", "ip")]
    return Table(ranges, **spot)


def confirm(spot, found, bounds=None):
    """The naive twin finds the same EVs and the same exploitability."""
    evs, gap = table(spot).judge(found, bounds)
    assert found.ev == pytest.approx(evs, abs=2e-5 * spot["pot"])
    assert found.exploitability == pytest.approx(gap, abs=2e-5)
