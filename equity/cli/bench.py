"""check and race hand evaluators: ours, those installed, and yours"""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

from equity.cli.terminal import bar, print_json, progress_bar, show, table
from equity.errors import InputError
from equity.text.numbers import real, whole
from equity.text.wording import plural

if TYPE_CHECKING:
    from rich.console import RenderableType

    from equity.bench.checking import Check
    from equity.bench.race import Speed
    from equity.bench.result import Bench

EXAMPLES = """examples:
  equity bench
  equity bench --json
  equity bench --evaluator mine:rank
  equity bench --evaluator src/mine.py:rank_all --takes array"""

_FAULTS = {
    "wrong_order": "The first hand beats the second, but it puts the second ahead.",
    "merged_tie": "The first hand beats the second, but it calls them a tie.",
    "split_tie": "These hands tie, but it tells them apart.",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--evaluator",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="check and race your function of seven cards, which may also be named as "
        "FILE.py:FUNCTION; may be repeated",
    )
    parser.add_argument(
        "--takes",
        action="append",
        choices=["numbers", "text", "treys", "array"],
        help="the form in which your function takes its cards. The default, numbers, is a list of "
        "rank * 4 + suit; text is a list such as ['Ah', 'Kd']; treys is a list of treys' "
        "integers; array is an (n, 7) array of numbers. Give it once for all evaluators, or "
        "once for each",
    )
    parser.add_argument(
        "--hands",
        default=50_000,
        metavar="N",
        help="how many hands to race on (default: 50000)",
    )
    parser.add_argument(
        "--seconds",
        default=1,
        metavar="S",
        help="the seconds for each row (default: 1)",
    )


def run(options: argparse.Namespace) -> int:
    names, takes = options.evaluator, options.takes or ["numbers"]
    if options.takes and not (names and len(takes) in (1, len(names))):
        raise InputError("give --takes once for all of the --evaluator options, or once for each")
    hands = whole("hands", options.hands, 1, 1_000_000)
    seconds = real("seconds", options.seconds, 0.001, 3600)

    from equity.bench.run import run_bench

    evaluators = list(zip(names, takes * len(names), strict=False))
    bench = run_bench(evaluators, hands, seconds, partial(progress_bar, animated=False))
    if options.json:
        print_json(asdict(bench))
    else:
        show(*_report(bench, names))
    return any(check.counter_example for check in bench.checks if check.library in names)


def _report(bench: Bench, users: list[str]) -> Iterator[RenderableType]:
    for check in bench.checks:
        if check.counter_example or check.library in users:
            yield from _verdict(check, check.library in users)
            yield ""
    if not bench.bulk:
        yield "Nothing was raced."
        return
    yield f"{bench.cpu}, one thread, Python {bench.python}"
    yield f"{plural(bench.hands, 'random seven-card hand')}, the same for all"
    yield from ("", _speeds("One hand at a time", bench.single, mark_loops=False))
    yield from ("", _speeds("In bulk", bench.bulk, mark_loops=True), "")
    if any(speed.python_loop for speed in bench.bulk):
        yield "* No bulk call: this is Python's map() over the call for one hand."
    cut = {s.name: s.hands for s in bench.single + bench.bulk if s.hands < bench.hands}
    for name, hands in cut.items():
        yield f"To save time, {name} ran the first {plural(hands, 'hand')} only."
    known = (f"{library} {version}" for library, version in bench.versions.items() if version)
    yield f"Versions: {', '.join(known)}."
    yield from (f"Not raced: {failure.error}" for failure in bench.failed)
    if missing := bench.not_installed:
        yield f"Not installed: {', '.join(missing)}. To race, pip install {' '.join(missing)}"


def _verdict(check: Check, is_users: bool) -> Iterator[str]:
    from equity.bench.hands import SEVEN_CARD_RANKS

    if not (example := check.counter_example):
        ranks = "all" if check.ranks == SEVEN_CARD_RANKS else f"only {check.ranks:,} of the"
        yield (
            f"{check.name} is right on {plural(check.hands, 'hand')}, with {ranks} "
            f"{SEVEN_CARD_RANKS:,} ranks. {check.better.capitalize()} is better."
        )
        return
    yield f"{check.name} is wrong, so it is not raced."
    yield _FAULTS[example.fault]
    for hand in example.hands:
        yield f"  {hand.cards}  {hand.description}"
        yield f"    given {hand.given}, it returned {hand.returned}"
    if example.fault == "wrong_order":
        yield f"Most of its answers say that {check.better} is better."
    if is_users:
        yield "If it expects its cards in another form, see --takes."


def _speeds(title: str, speeds: list[Speed], mark_loops: bool) -> RenderableType:
    from equity.bench.libraries import OURS
    from equity.bench.timing import ratio_text, readable

    made = table(title, "Per hand", "Hands/s", "Slower by", "Speed")
    made.columns[-1].justify = "left"
    for speed in speeds:
        slower = speed.seconds_per_hand / speeds[0].seconds_per_hand
        made.add_row(
            speed.name + " *" * (mark_loops and speed.python_loop),
            readable(speed.seconds_per_hand),
            _rate(speed.hands_per_second),
            "" if speed is speeds[0] else ratio_text(slower),
            bar(1 / slower, 12),
            style="bold" if speed.library == OURS else None,
        )
    return made


def _rate(hands: float) -> str:
    rounded = float(f"{hands:.3g}")
    return f"{rounded / 1e6:,g} M" if rounded >= 1e6 else f"{rounded:,g}"
