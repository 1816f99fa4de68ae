"""Imports flow one way, and jobs enter the engine by its front door."""

import ast
from graphlib import TopologicalSorter

from tests.support import ROOT

FILES = {
    ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): file
    for package in ("equity", "evaluator")
    for file in (ROOT / package).rglob("*.py")
}


def imports(module):
    """Those inside functions too."""
    for node in ast.walk(ast.parse(FILES[module].read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            for name in node.names:
                whole = f"{node.module}.{name.name}"
                yield whole if whole in FILES else node.module


def within(*packages):
    return [module for module in FILES if module.startswith(packages)]


def test_the_evaluator_the_ranges_and_the_engine_have_no_import_cycle():
    modules = within("evaluator.", "equity.ranges", "equity.engine", "equity.spot")
    order = TopologicalSorter({module: set(imports(module)) for module in modules}).static_order()
    assert set(order) >= set(modules)  # a cycle raises


def test_jobs_and_fronts_import_nothing_from_inside_the_engine():
    jobs = within(
        "equity.arrays",
        "equity.study",
        "equity.review",
        "equity.batch",
        "equity.tournament",
        "equity.web",
        "equity.cli",
    )
    used = {name for job in jobs for name in imports(job) if name.startswith("equity.engine")}
    assert used == {"equity.engine", "equity.engine.costs"}


def test_the_compiler_knows_no_poker():
    used = {name for module in within("evaluator.compiler") for name in imports(module)}
    assert {name for name in used if name in FILES} <= set(within("evaluator.compiler"))
