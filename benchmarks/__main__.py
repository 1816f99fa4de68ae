"""Run benchmarks in turn, each in a process of its own, and print their tables."""

import argparse
import shlex
import shutil
import sys
from pathlib import Path
from time import perf_counter

from benchmarks import tables
from benchmarks.catalog import BENCHMARKS, SPEED, Benchmark
from benchmarks.processes import apart
from benchmarks.run import EXPERTS, POKERSTARS, POOLS, Run
from equity.errors import InputError

_REAL = *POOLS, EXPERTS, POKERSTARS


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="NAME", help=f"{', '.join(BENCHMARKS)} (default: all)")
    add("--write", action="store_true", help="replace the tables in the manual")
    add("--release", type=Path, metavar="FOLDER", help="a checkout of the release to race")
    add("--hands", type=Path, metavar="FOLDER", help=f"real hands: {', '.join(_REAL)}")
    add("--peer", metavar="COMMAND", help="a solver to race, as benchmarks/solver.py describes")
    add("--only", action="append", default=[], metavar="WORD", help="just the rows with this word")
    add("--trial", action="store_true", help="tiny sizes, only to see that each benchmark works")
    return parser


def _fault(options: argparse.Namespace) -> str | None:
    if unknown := [name for name in options.names if name not in BENCHMARKS]:
        return f"no benchmark is called {unknown[0]!r}"
    if options.write and (options.only or options.trial):
        return "--write needs whole tables at full size, so it cannot go with --only or --trial"
    picking = [name for name, benchmark in BENCHMARKS.items() if benchmark.picks_rows]
    if options.only and not set(options.names or BENCHMARKS) <= set(picking):
        return f"--only goes with these names alone: {', '.join(picking)}"
    for folder, names in (options.release, ["equity/__main__.py"]), (options.hands, _REAL):
        if folder and (absent := [name for name in names if not (folder / name).exists()]):
            return f"{str(folder)!r} has no {absent[0]}"
    if options.peer is not None and not shutil.which("".join(shlex.split(options.peer)[:1])):
        return f"--peer {options.peer!r} is not a command"
    return None


def _run_one(benchmark: Benchmark, run: Run, write: bool) -> None:
    page = run.manual / benchmark.page
    if write and (unmarked := set(benchmark.tables) - set(tables.marked(page))):
        raise LookupError(f"{benchmark.page} has no <!-- table:{min(unmarked)} -->")
    for name, found in apart(benchmark.measure, run).items():
        table = found._replace(cpu=found.cpu or tables.this_cpu())
        print(f"\n{table.markdown()}", flush=True)
        if not table.rows:
            raise LookupError(f"no row has {' or '.join(map(repr, run.only))}")
        if write:
            tables.write(page, name, table)


def run_all(names: list[str], run: Run, write: bool) -> int:
    """The exit status is 1 if a benchmark fails, or if one that was named is left out."""
    chosen = [BENCHMARKS[name] for name in dict.fromkeys(names or BENCHMARKS)]
    if write and any(benchmark.page == SPEED for benchmark in chosen):
        chosen = [one for one in chosen if one.name != "headlines"] + [BENCHMARKS["headlines"]]
    outcomes, status = [], 0
    for benchmark in chosen:
        if lacking := benchmark.lacks(run):
            outcome = f"left out, for want of {' and '.join(lacking)}"
            status |= bool(names)
        else:
            print(f"## {benchmark.name}", flush=True)
            start = perf_counter()
            try:
                _run_one(benchmark, run, write)
                outcome = f"{'written' if write else 'done'} in {perf_counter() - start:.0f} s"
            except (OSError, LookupError, ValueError, InputError) as fault:
                outcome, status = f"FAILED: {fault}", 1
        outcomes.append(f"{', '.join(benchmark.tables)}: {outcome}")
    print(*outcomes, sep="\n")
    return status


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_intermixed_args(arguments)
    if fault := _fault(options):
        parser.error(fault)
    release, hands = (folder and folder.resolve() for folder in (options.release, options.hands))
    run = Run(release, hands, options.peer, tuple(options.only), options.trial)
    return run_all(options.names, run, options.write)


if __name__ == "__main__":
    sys.exit(main())
