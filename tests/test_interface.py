"""The interface that the manual shows. Lines may be added to interface.txt, but none may go.

`python -m tests.test_interface > tests/interface.txt` lists it afresh.
"""

import dataclasses
import inspect
import json
import re
import threading
from functools import cache
from itertools import chain, filterfalse
from pathlib import Path

import equity
import evaluator
from equity.arrays.flops import every_flop
from equity.bench.checking import Check, CounterExample, ShownHand
from equity.bench.race import Speed
from equity.bench.result import Bench, Failure
from equity.cli import _parsers
from equity.review.tournaments.record import Tournament
from equity.web.app import make_app
from tests.support import ROOT

PROMISED = Path(__file__).with_name("interface.txt")
WORD = re.compile(r"(?<![\w-])--?[a-z][a-z-]*|\w+")


def parameters(name, function):
    yield name
    for place, part in enumerate(inspect.signature(function).parameters.values()):
        if part.kind is part.VAR_KEYWORD:
            continue
        where = "keyword" if part.kind is part.KEYWORD_ONLY else place
        default = (
            "" if part.default is part.empty or callable(part.default) else f"={part.default!r}"
        )
        yield f"{name}({part.name}{default}): {where}"


def python_names():
    for package in equity, evaluator:
        for name in package.__all__:
            value, name = getattr(package, name), f"{package.__name__}.{name}"
            yield from parameters(name, value) if inspect.isfunction(value) else [name]
            if dataclasses.is_dataclass(value):
                yield from (f"{name}.{field.name}" for field in dataclasses.fields(value))
            elif not name.endswith("Evaluator"):
                continue
            for member, thing in inspect.getmembers(value):
                if not member.startswith("_"):
                    member = f"{name}.{member}"
                    yield from parameters(member, thing) if inspect.isfunction(thing) else [member]


def solver_names():
    node = (found := equity.solve("AA", "KK", "2c3d4h7s9s", 1, 1)).at()
    for thing in found, node, node.overall:
        for member in (name for name in dir(thing) if not name.startswith("_")):
            value, name = getattr(type(thing), member, None), f"{type(thing).__name__}.{member}"
            yield from parameters(name, value) if inspect.isfunction(value) else [name]


def database_names():
    for member, thing in inspect.getmembers(equity.Database, inspect.isfunction):
        if member == "__init__" or not member.startswith("_"):
            yield from parameters(f"equity.Database.{member}".removesuffix(".__init__"), thing)


def flags():
    for command, parser in _parsers()[1].items():
        for action in parser._actions:
            yield from (
                f"equity {command} {flag}" for flag in action.option_strings or [action.metavar]
            )


def keys(name, value):
    """Keys that are users' or cards' names are not listed."""
    yield name
    if isinstance(value, list):
        for item in value:
            yield from keys(name, item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key.islower() and key[0].isalpha():
                yield from keys(f"{name}.{key}", item)


def bench_with_every_part():
    """A real run takes seconds. The bench's own tests tie its output to these classes."""
    example = CounterExample("split_tie", [ShownHand("", "", "", "")])
    speeds = [Speed("", "", 1, 1.0, 1.0, True)]
    checks = [Check("", "", 1, 1, "lower", example)]
    return Bench("", "", 1, 1, {}, [], [Failure("", "")], checks, speeds, speeds)


def json_keys():
    skipped = [ROOT / "examples" / "night.txt", ROOT / "pyproject.toml"]
    answers = {
        "calc": equity.calculate(["AhKh", "QsQd"], "Kc7h2s"),
        "odds": equity.pot_odds(100, 50),
        "odds in prizes": equity.pot_odds(100, 50, stacks=[50, 0, 9], prizes=[2, 1]),
        "icm": equity.icm([2, 1], [1]),
        "shove": equity.shove("AhKh", "QQ+", "AA", pot=1, risk=1),
        "pushfold": equity.pushfold([2, 2]),
        "draw": equity.draw_odds(desired=4),
        "study": equity.study_spot(["AhKh", "QsQd"], "2h7h9c"),
        "solve": equity.solve("AA", "KK", "2c3d4h7s9s", 1, 1, []),
        "review": equity.review_hands(skipped),
    }
    answers["review"].tournaments.append(Tournament("", ""))
    in_prizes = equity.review_hands(ROOT / "examples" / "sit-and-go.txt").to_dict()
    yield from keys("json review", in_prizes)
    database = equity.Database(":memory:")
    answers["import"] = database.import_hands([*skipped, ROOT / "examples" / "sit-and-go.txt"])
    for stats in database.stats("position"), database.stats(player="Villain1"):
        repeats = re.compile(r"(experts|opponents|totals|six_handed)\.stats\.|shown\.")
        yield from filterfalse(repeats.search, keys("json stats", stats.to_dict()))
    yield from keys("json prizes", {"kinds": [one.to_dict() for one in database.prizes()]})
    answers["flops"] = every_flop(["AA", "KK"], game="shortdeck")
    for name, answer in answers.items():
        yield from keys(f"json {name}", json.loads(json.dumps(answer.to_dict())))
    yield from keys("json bench", dataclasses.asdict(bench_with_every_part()))
    columns = equity.calculate_many({"p1": [], "p2": []})
    yield from (f"batch column {place}: {name}" for place, name in enumerate(columns))


def routes():
    description = make_app(threading.Event()).openapi()
    for path, verbs in description["paths"].items():
        for verb, route in verbs.items():
            form = route["requestBody"]["content"]["application/json"]["schema"]["$ref"]
            for key in description["components"]["schemas"][form.rpartition("/")[2]]["properties"]:
                yield f"{verb.upper()} {path} {key}"


@cache
def words_shown():
    """The names and flags in the manual's code, within its sentences and in its examples."""
    pages = [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]
    code = (re.findall(r"```.*?```|`[^`]+`", page.read_text("utf-8"), re.S) for page in pages)
    return set(WORD.findall(" ".join(chain(*code))))


def is_shown(line):
    """A line's label, place and default do not count. Seat 2's column is shown by seat 1's."""
    names = re.sub(r"^json (odds in prizes|\w+)|^batch column \d+:|(=.*)?\): \w+$", "", line)
    names = re.sub(r"2$", "1", names) if line.startswith("batch column") else names
    return set(WORD.findall(names)) <= words_shown()


def interface():
    """An argument that has gained a default still keeps the promise of its place."""
    lines = set(
        filter(
            is_shown,
            {
                *python_names(),
                *solver_names(),
                *database_names(),
                *flags(),
                *json_keys(),
                *routes(),
            },
        )
    )
    places = {re.sub(r"=.*\): ", "): ", line) for line in lines}
    return sorted(lines | places.intersection(PROMISED.read_text().splitlines()))


def test_the_interface_is_as_promised():
    assert interface() == PROMISED.read_text().splitlines()


def test_only_what_the_manual_shows_is_promised():
    assert [line for line in PROMISED.read_text().splitlines() if not is_shown(line)] == []
    assert is_shown("equity calc --board") and is_shown("equity.calculate(board=''): 1")
    unshown = "equity calc --bored", "equity.calculate(bored=''): 1", "json calc.bored.equity"
    assert not any(map(is_shown, unshown))


if __name__ == "__main__":
    print(*interface(), sep="\n")
