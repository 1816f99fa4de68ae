"""The races under pytest-benchmark, for saving runs and comparing them: `pytest benchmarks`."""

import pytest

from benchmarks.races import RACES


@pytest.mark.parametrize("race", RACES, ids=lambda race: f"{race.title} [{race.peer}]")
def test_race(benchmark, race):
    ours = race.ours()
    ours()  # compile
    answer = benchmark(ours)
    try:
        theirs = race.theirs()
    except ImportError:
        pytest.skip(f"{race.peer} is not installed, so the answer is unchecked")
    assert race.agree(answer, theirs())
