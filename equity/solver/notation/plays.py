"""What a lock makes its hands do: `call`, `never raise`, `call 60%, fold 40%`, or a mapping."""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from equity.errors import InputError, quote
from equity.solver.notation.lines import ACTION, find_action, find_actions
from equity.solver.notation.sizes import ALL_IN, ungrouped
from equity.solver.tree import Decision
from equity.text.numbers import fraction

MAX_LENGTH = 1_000

_OFTEN = r"[0-9.]+\s*%?"
_PART = re.compile(rf"(?:(never|always)\s+)?({ACTION}|{ALL_IN}|[a-z]+)(?:\s+({_OFTEN}))?")
_ONE_NUMBER = re.compile(rf"(bets?|raises?|b|r)\s+({_OFTEN})")


def read_play(play: object, decision: Decision) -> dict[int, float]:
    """The frequency of each action that it names."""
    pairs: list[tuple[Any, object]] = list(play.items()) if isinstance(play, Mapping) else []
    if isinstance(play, str) and len(play) <= MAX_LENGTH:
        parts = ungrouped(play.lower()).split(",")
        pairs = [_read_part(part.strip(), decision, len(parts) > 1) for part in parts]
    if not pairs or not all(isinstance(word, str) for word, _ in pairs):
        forms = "'call', 'never raise' or {'call': 0.6}"
        raise InputError(f"a play is like {forms}, not {quote(play)}")
    frequencies = {}
    for word, value in pairs:
        often = fraction("a frequency", value)
        for action in [find_action(word, decision)] if often else find_actions(word, decision):
            if action in frequencies:
                raise InputError(f"{quote(play)} names {decision.branches[action]} twice")
            frequencies[action] = often
    return frequencies


def _read_part(part: str, decision: Decision, is_in_a_mix: bool) -> tuple[str, object]:
    if not (found := _PART.fullmatch(part)) or (found[1] and found[3]):
        forms = "call, never call or call 60%, with commas between the actions"
        raise InputError(f"cannot read {quote(part)}: write {forms}")
    if one := _ONE_NUMBER.fullmatch(part):  # a size, or a frequency
        size = often = None
        with suppress(InputError):
            size = None if is_in_a_mix else decision.branches[find_action(part, decision)]
        with suppress(InputError):
            often = fraction("a frequency", one[2])
        if often is not None and size is None:
            return one[1], often
        if often not in (None, 1) and len(decision.sizes) == 1:
            forms = f"'always {size}' or '{size} {one[2]}'"
            raise InputError(f"{quote(part)} may give a size or a frequency: write {forms}")
    return found[2], found[3] or int(found[1] != "never")
