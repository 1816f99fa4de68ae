"""Ask an evaluator that may be slow, or may fail, for its answers."""

from collections.abc import Iterator
from contextlib import contextmanager
from textwrap import shorten
from time import perf_counter
from typing import Any

import evaluator
from equity.bench.entrant import Entrant
from equity.bench.hands import Hands
from equity.bench.timing import Progress
from equity.errors import InputError, quote

PATIENCE = 10.0  # seconds, after which the hands still to come are left out
_BATCH_SECONDS = 0.1


def cause(fault: BaseException) -> str:
    """An exception in one line. Numba's run to a page."""
    return f"{type(fault).__name__}: {shorten(str(fault), 300)}".removesuffix(": ")


@contextmanager
def refusing(what: str) -> Iterator[None]:
    """Turn a failure of others' code, `sys.exit` included, into an InputError."""
    try:
        yield
    except (Exception, SystemExit) as fault:
        raise InputError(f"{what}: {cause(fault)}") from None


def given(entrant: Entrant, hand: Hands) -> str:
    """The arguments that stand for this hand."""
    return ", ".join(quote(column[0], 100) for column in entrant.arguments(hand[None]))


def ask(entrant: Entrant, hands: Hands, progress: Progress | None) -> tuple[list[Any], float]:
    """The answers for as many hands as `PATIENCE` allows, and about what one takes in seconds."""
    answers = _ask_batch(entrant, hands[:1])  # off the clock, since it may compile
    start, size, spent = perf_counter(), 1, 0.0
    while len(answers) < len(hands) and spent < PATIENCE:
        answers += _ask_batch(entrant, hands[len(answers) : len(answers) + size])
        before, spent = spent, perf_counter() - start
        # A call on an array may be slow however few its rows.
        if entrant.takes_array or spent - before < _BATCH_SECONDS:
            size *= 2
        if progress:
            progress(min(1, max(len(answers) / len(hands), spent / PATIENCE)))
    return answers, spent / len(answers)


def _ask_batch(entrant: Entrant, hands: Hands) -> list[Any]:
    if len(hands) == 1:
        where = f"{evaluator.format_cards(hands[0])}, given as {given(entrant, hands[0])}"
    else:
        where = f"{len(hands):,} hands together, though on neither half of them"
    try:
        with refusing(f"{entrant.name} failed on {where}"):
            found = entrant.ready(hands, entrant.races[0])()
            answers = list(found.tolist() if hasattr(found, "tolist") else found)
    except InputError:
        if len(hands) > 1:  # halve the hands, to name the one at fault
            _ask_batch(entrant, hands[: len(hands) // 2])
            _ask_batch(entrant, hands[len(hands) // 2 :])
        raise
    if len(answers) != len(hands):
        raise InputError(
            f"{entrant.name} must return one answer for each row, "
            f"but returned {len(answers):,} for {len(hands):,}"
        )
    return answers
