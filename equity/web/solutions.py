"""The latest few solutions, so that a walk through a tree solves it only once."""

import json
import threading
from collections import OrderedDict
from typing import Any

from equity.engine import Progress
from equity.solver import Question, Solution

MAX_SECONDS = 3_600  # for one solve
MAX_KEPT = 8
MAX_BYTES = 1e9  # for those that are kept, and the one being solved


class Solutions:
    def __init__(self) -> None:
        self._kept: OrderedDict[object, Solution] = OrderedDict()
        self._changing = threading.Lock()

    def answer(self, given: dict[str, Any], watch: Progress) -> dict[str, Any]:
        """`given` has the arguments of `solve`, and a line."""
        line, threads = given.pop("line"), given.pop("threads")
        question = Question(**given)
        question.board_after(line)
        key = json.dumps(given), question.hands  # the text of a saved range may have a new meaning
        with self._changing:
            if found := self._kept.get(key):
                self._kept.move_to_end(key)
            while not found and self._is_full(question.memory):
                self._kept.popitem(last=False)
        if not found:
            found = question.solve(threads, watch)
            with self._changing:
                self._kept[key] = found
        return found.to_dict(line)

    def _is_full(self, coming: int) -> bool:
        size = coming + sum(found.memory for found in self._kept.values())
        return bool(self._kept) and (len(self._kept) >= MAX_KEPT or size > MAX_BYTES)
