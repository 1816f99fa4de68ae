"""add equities to a table of spots"""

import argparse
import logging
import re
import sys
from contextlib import nullcontext
from dataclasses import asdict

import equity
from equity.cli.options import add_sampling, picked, sampling
from equity.cli.terminal import note, print_json, progress_bar, warn
from equity.errors import InputError, quote
from equity.text.wording import plural

EXAMPLES = """columns:
  p1 to p10 hold hands or ranges; board, dead, game, pot and call are optional. Others are kept.
  The board may be in three columns: flop, turn and river.
  Two boards are written Kc7h2s/9d8d3c, or map the second: --column board2=bottom.

examples:
  equity batch examples/spots.csv -o results.csv
  equity batch hands.csv.gz -o out.csv --column p1=hero,p2=villain --add class,streets
  equity batch results.csv -o again.csv --method exact --prefix exact_
  equity batch spots.xlsx -o results.parquet --seed 1 --target-error 0.001
  equity batch spots.parquet -o results.parquet --scheduler tcp://localhost:8786

If a job is stopped, the same command goes on from the finished work."""

# A header may hold a comma, so only one that comes before a role and `=` starts another pair.
_NEXT_PAIR = re.compile(r", *(?=(?:p\d+|board2?|flop|turn|river|dead|game|pot|call)=)")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="FILE",
        help="a table in CSV, TSV or JSON Lines (plain or .gz), Parquet (a file or a folder) or "
        "Excel, or - for the standard input",
    )
    parser.add_argument(
        "-o",
        "--output",
        default="-",
        metavar="FILE",
        help="the file to write (default: -, the standard output)",
    )
    parser.add_argument(
        "--format", help="the output's format, if its name does not say: csv, tsv, jsonl or parquet"
    )
    parser.add_argument("--sheet", help="the sheet to read, if several in a workbook hold spots")
    parser.add_argument(
        "--column",
        action="append",
        default=[],
        metavar="ROLE=NAME",
        help="say which of the table's columns has a role, as in p1=hero; may be repeated",
    )
    parser.add_argument(
        "--add",
        action="append",
        metavar="NAMES",
        help="more columns to write, with commas between: call_ev, verdict, hilo, class, streets, "
        "boards",
    )
    parser.add_argument("--prefix", default="", help="put this before each new column's name")
    parser.add_argument(
        "--game", default="holdem", help="the game of rows that name none (default: holdem)"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")
    add_sampling(parser)


def run(options: argparse.Namespace) -> int:
    if options.json and options.output == "-":
        raise InputError(
            "--json prints the summary, so the table needs -o FILE. "
            "For rows as JSON, use --format jsonl"
        )
    if options.scheduler:  # Dask would log tracebacks beside our one message
        logging.basicConfig(handlers=[logging.NullHandler()])
    rows_on_screen = options.output == "-" and sys.stdout.isatty()
    with nullcontext() if rows_on_screen else progress_bar("Calculating") as progress:
        summary = equity.run_batch(
            options.source,
            options.output,
            columns=_mapping(options.column),
            progress=progress,
            notify=note,
            **picked(options, "format", "sheet", "add", "prefix", "game", "scheduler"),
            **sampling(options),
        )
    warn(*summary.warnings)
    if options.json:
        print_json(asdict(summary))
    note(f"{plural(summary.rows, 'row')}, {summary.errors:,} with an error.")
    if summary.first_error:
        note(f"The first is {summary.first_error}")
    return int(summary.errors > 0)


def _mapping(pairs: list[str]) -> dict[str, str]:
    columns: dict[str, str] = {}
    for pair in (part for text in pairs for part in _NEXT_PAIR.split(text)):
        role, equals, name = pair.partition("=")
        if not equals:
            raise InputError(f"--column must be like p1=hero, not {quote(pair)}")
        if columns.setdefault(role, name) != name:
            raise InputError(f"{role} is mapped twice: to {quote(columns[role])} and {quote(name)}")
    return columns
