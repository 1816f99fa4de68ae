"""Results and ranges can be copied, and sent to another process."""

import copy
import pickle

import pytest

import equity
from tests.support import ROOT

VALUES = {
    "range": lambda: equity.Range.parse("QQ+,AKs:0.5"),
    "omaha range": lambda: equity.Range.parse("AsKsQdJd@50,AhKhQcJc@25", game="omaha"),
    "result": lambda: equity.calculate(["AhKh", "QQ+"], "Kc7h2s9d9c", pot=9, call=5),
    "study": lambda: equity.study_spot(["AhKh", "QsQd"], "Kc7h2s9d3c"),
    "icm": lambda: equity.icm([3, 1], [2, 1]),
    "price": lambda: equity.pot_odds(9, 5, 0.5, stacks=[5, 0, 7], prizes=[2, 1]),
    "review": lambda: equity.review_hands(ROOT / "examples" / "sit-and-go.txt"),
}


@pytest.mark.parametrize("name", VALUES)
def test_a_value_comes_back_whole(name):
    value = VALUES[name]()
    for twin in pickle.loads(pickle.dumps(value)), copy.copy(value), copy.deepcopy(value):
        assert twin.to_dict() == value.to_dict() if hasattr(value, "to_dict") else twin == value
