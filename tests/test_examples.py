"""The example programs run, and the engine needs none of the heavy libraries."""

import os
import runpy

import pytest

import equity
from tests.support import ROOT, run_python

LIGHT = """
import sys

class Light:
    ALLOWED = {"equity", "evaluator", "numpy", "numba", "llvmlite", "platformdirs"}

    def find_spec(self, name, path=None, target=None):
        top = name.partition(".")[0]
        if top not in self.ALLOWED | sys.stdlib_module_names and not top.startswith("_sysconfig"):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

sys.meta_path.insert(0, Light())
import equity, evaluator

for name in evaluator.__all__:
    getattr(evaluator, name)
evaluator.evaluate_many([range(7)])
evaluator.Evaluator().evaluate(evaluator.to_treys("AhKh"), evaluator.to_treys("QhJhTh"))
equity.calculate(["15% then flop top pair+", "AhKh"], "Kc7h2s")
equity.calculate(["AA", "KK", "random"], trials=1000, method="monte-carlo", pot=10, call=5)
equity.calculate(["AsKsQdJd", "TT99"], "6c7d9h", game="omaha")
equity.study_spot(["AhKh", "QQ+"], "Kc7h2s")
equity.icm([2, 1], [1]), equity.pushfold([9, 9]), equity.shove("AhKh", "15%", "5%", pot=1, risk=9)
equity.combo_equities("15%"), equity.equity_matrix("Kc7h2s9d9c")
equity.strength_histograms(equity.distinct_boards(3)[0][:2])
try:
    equity.calculate_many
except ModuleNotFoundError as missing:
    print(missing.name)
"""


def test_the_evaluator_and_the_engine_need_only_numpy_numba_and_platformdirs():
    status, out, err = run_python("-c", LIGHT)
    assert status == 0, err
    assert out == "pyarrow\n"  # which shows that the others were really kept out


@pytest.mark.slow
def test_the_simulation_agrees_with_calculate(tmp_path):
    options = {"NUMBA_CACHE_DIR": str(tmp_path), "PYTHONPATH": str(ROOT)}
    status, out, err = run_python("examples/simulate.py", env=os.environ | options)
    assert status == 0 and len(out.splitlines()) == 4, err
    for hand, share in map(str.split, out.splitlines()):
        right = equity.calculate([hand, *["random"] * 5], seed=1).players[0].equity
        assert float(share.strip("%")) / 100 == pytest.approx(right, abs=0.003)


def test_the_buckets_hold_every_combo_and_keep_like_hands_together(capsys):
    found = runpy.run_path(str(ROOT / "examples" / "buckets.py"))
    sizes = [int(line.split()[0]) for line in capsys.readouterr().out.splitlines()[1:]]
    assert (len(sizes), sum(sizes)) == (8, 1176)
    bucket = dict(zip(map(tuple, found["combos"].tolist()), found["buckets"], strict=True))
    assert bucket[51, 50] == bucket[49, 48] != bucket[7, 1]  # two pairs of aces, and 3s2d


def test_the_river_game_nears_its_equilibrium(capsys):
    runpy.run_path(str(ROOT / "examples" / "river_game.py"))
    rows = [line.split() for line in capsys.readouterr().out.splitlines()[1:]]
    assert len(rows) == 8
    for _, bets, calls, exploitable in rows:
        assert 0 < float(bets[:-1]) < 100 and 0 < float(calls[:-1]) < 100
        assert 0 <= float(exploitable[:-1]) < 0.5


def test_a_command_in_a_light_install_says_what_is_missing():
    light = LIGHT.partition("import equity, evaluator")[0]
    command = "from equity.cli import main; sys.exit(main('calc AhKh QsQd --board Kc7h2s'.split()))"
    status, out, err = run_python("-c", light + command)
    assert (status, out) == (2, "") and "No module named 'rich'" in err and "plain install" in err
