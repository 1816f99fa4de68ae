"""Every benchmark, with the tables that it writes and what it needs."""

import shutil
from importlib.util import find_spec
from pkgutil import resolve_name
from typing import NamedTuple

from benchmarks.run import Run
from benchmarks.tables import Table

SPEED, ACCURACY, README = "docs/benchmarks.md", "docs/accuracy.md", "README.md"


class Benchmark(NamedTuple):
    name: str
    function: str  # by name, so that a process imports only what it measures
    needs: str = ""  # options, programs and packages
    page: str = SPEED
    more: tuple[str, ...] = ()  # its tables after the first, which has its own name
    picks_rows: bool = False

    @property
    def tables(self) -> tuple[str, ...]:
        return self.name, *self.more

    def lacks(self, run: Run) -> list[str]:
        def is_here(need: str) -> object:
            if need.startswith("--"):
                return getattr(run, need[2:])
            return shutil.which(need) if need == "valgrind" else find_spec(need)

        return [need for need in self.needs.split() if not is_here(need)]

    def measure(self, run: Run) -> dict[str, Table]:
        found = resolve_name(f"benchmarks.{self.function}")(run)
        return dict(zip(self.tables, found if self.more else [found], strict=True))


BENCHMARKS = {
    benchmark.name: benchmark
    for benchmark in [
        Benchmark("grid", "grid:table", "pokerfast"),
        Benchmark("holdem", "races:holdem", "pokerfast xiapl", picks_rows=True),
        Benchmark("games", "races:other_games", "poker_equity", picks_rows=True),
        Benchmark("ranking", "races:ranking", "treys phevaluator", picks_rows=True),
        Benchmark("evaluators", "evaluators:table", "treys phevaluator eval7 pkrbot"),
        Benchmark("cycles", "cycles:table", "valgrind"),
        Benchmark("omaha", "omaha:table"),
        Benchmark("solver", "solver:race", "--peer", picks_rows=True),
        Benchmark("solver-threads", "solver:threads", picks_rows=True),
        Benchmark("arrays", "arrays:table"),
        Benchmark("ranges", "ranges:table"),
        Benchmark("study", "study:table"),
        Benchmark("choices", "choices:table"),
        Benchmark("threads", "threads:table"),
        Benchmark("commands", "commands:table", picks_rows=True),
        Benchmark("review", "review:whole_command"),
        Benchmark("pokerkit", "review:against_pokerkit", "--hands pokerkit"),
        Benchmark("releases", "review:against_release", "--hands --release"),
        Benchmark("import", "database:against_release", "--hands --release"),
        Benchmark("database", "database:a_million"),
        Benchmark("tournaments", "tournaments:table", "pokerkit"),
        Benchmark("batch", "batch:against_loops", "pokerfast xiapl"),
        Benchmark("scaling", "batch:scaling"),
        Benchmark("cluster", "cluster:table", "distributed"),
        Benchmark("click", "click:table", "playwright pytest"),
        Benchmark("server", "server:table"),
        Benchmark("reads", "reads:gap_table", "--hands", ACCURACY),
        Benchmark("selections", "reads:shift_table", "--hands", ACCURACY),
        Benchmark("verdicts", "verdicts:tables", "--hands", ACCURACY, ("winnings",)),
        Benchmark("deviations", "deviations:tables", "", ACCURACY, ("estimates",)),
        Benchmark("differential", "differential:table", "poker_equity pokerfast xiapl", ACCURACY),
        Benchmark("headlines", "headlines:table", "", README),
    ]
}
