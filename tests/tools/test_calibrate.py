"""The tool that fits the cost constants, on made-up times."""

from pathlib import Path

import pytest

from equity.engine import costs
from tools import calibrate

CONSTANTS = [name for name, cost in vars(costs).items() if type(cost) is float and name[0] != "_"]


def test_every_constant_is_fitted_to_its_probes_and_written(monkeypatch):
    for name in CONSTANTS:
        monkeypatch.setattr(costs, name, getattr(costs, name))  # to be put back
    costs.SWEEP_START = 0  # which another group fits
    groups, before = calibrate.probes(), costs.SWEEP_HAND
    assert sorted(" ".join(groups).split()) == sorted(CONSTANTS)
    names, group = next(pair for pair in groups.items() if "SWEEP_HAND" in pair[0])
    slower = [3 * probe.estimate() for probe in group]
    assert calibrate.fit(names.split(), group, slower) == pytest.approx([1] * len(group))
    written = {}
    exec(calibrate.rewritten(Path(costs.__file__).read_text("utf-8")), written)
    assert written["SWEEP_HAND"] == pytest.approx(3 * before, rel=0.05)
    assert written["BOARD"] == costs.BOARD
