"""Imports flow one way, and jobs enter the engine by its front door."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from tests.support import ROOT

# Each part imports only from the lines above its own. `equity` is the package's front door.
ORDER = """
    evaluator version theme
    errors
    text
    ranges draws
    betting
    spot
    engine
    tournament solver
    histories
    reads
    judging stats
    review study arrays batch bench calculation pricing
    database
    equity
    compiling
    web
    cli
    __main__
"""
LEVELS = {part: level for level, line in enumerate(ORDER.splitlines()) for part in line.split()}
FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("equity", "evaluator")
    for file in (ROOT / package).rglob("*.py")
}


def imported(source):
    """Our modules that the source names, inside functions and for the type checker too."""
    names = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "a relative import would not be followed"
            wholes = (f"{node.module}.{alias.name}" for alias in node.names)
            names |= {whole if whole in FILES else node.module for whole in wholes}
    return names & FILES.keys()


IMPORTS = {module: imported(file.read_text("utf-8")) for module, file in FILES.items()}


def part_of(module):
    return module.removeprefix("equity.").partition(".")[0]


def used_by(modules):
    return {name for module in modules for name in IMPORTS[module]}


@pytest.mark.parametrize(
    "source",
    [
        "import os, equity.text.paths as paths",
        "from equity.text import paths",
        "def later():\n    from equity.text.paths import StrPath",
        "if TYPE_CHECKING:\n    import equity.text.paths",
    ],
)
def test_every_form_of_import_is_seen(source):
    assert imported(source) == {"equity.text.paths"}


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(IMPORTS).static_order()) == set(FILES)  # a cycle raises


def test_every_part_has_its_place_in_the_order():
    assert set(map(part_of, FILES)) == set(LEVELS)


@pytest.mark.parametrize("part", LEVELS)
def test_a_part_imports_only_from_those_before_it(part):
    assert not [
        f"{module} imports {name}"
        for module in FILES
        for name in IMPORTS[module]
        if part_of(module) == part != part_of(name) and LEVELS[part_of(name)] >= LEVELS[part]
    ]


def test_nothing_outside_the_engine_imports_from_inside_it():
    used = used_by(module for module in FILES if part_of(module) != "engine")
    inside = {name for name in used if part_of(name) == "engine"}
    assert inside == {"equity.engine", "equity.engine.costs"}


def test_only_the_dispatcher_chooses_by_what_a_request_asks():
    asks = re.compile(r"request\.(method [!=]=|patience)")
    found = [module for module, file in FILES.items() if asks.search(file.read_text("utf-8"))]
    assert found == ["equity.engine.dispatch"]


def test_the_compiler_knows_no_poker():
    compiler = {module for module in FILES if module.startswith("evaluator.compiler")}
    assert used_by(compiler) <= compiler
