"""two ranges' equities on every flop, summed up by texture"""

from __future__ import annotations

import argparse
import csv
import os
import sys
from contextlib import nullcontext
from typing import TYPE_CHECKING

from equity.cli.options import add_cards, add_threads, add_two_card_game
from equity.cli.range_files import range_text
from equity.cli.terminal import bar, print_json, progress_bar, show, table, warn
from equity.errors import InputError
from equity.text.output import check_writable, refusal, whole_file
from equity.text.paths import at_home
from equity.text.wording import plural

if TYPE_CHECKING:
    from equity.arrays.flops import Flops, Group

EXAMPLES = """examples:
  equity flops "QQ+,AK" "22+,A2s+,KQo"
  equity flops "3%" "6% ! 2%" -o flops.csv
  equity flops AKs "JJ+" --game shortdeck --json"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "ranges",
        nargs=2,
        metavar="RANGE",
        help="two hands or ranges, such as AhKh, 'QQ+, AKs', @saved-name or a file",
    )
    parser.add_argument(
        "-o",
        "--output",
        metavar="FILE",
        help="write a row for each flop to this CSV file, or with - to the standard output",
    )
    add_cards(parser, "--dead", "cards out of play")
    add_two_card_game(parser)
    add_threads(parser)


def run(options: argparse.Namespace) -> None:
    from equity.arrays.flops import Flop, every_flop

    output = options.output and at_home(options.output)
    if output == "-" and options.json:
        raise InputError("--json and -o - would both go to the standard output: choose one")
    if output not in (None, "-"):
        check_writable(output, options.ranges)
        if os.path.splitext(output)[1].lower() != ".csv":
            raise refusal(output, "the table is CSV, so its name must end in .csv")
    with progress_bar("Counting flops") as progress:
        found = every_flop(
            map(range_text, options.ranges),
            " ".join(options.dead),
            game=options.game,
            threads=options.threads,
            progress=progress,
        )
    warn(*found.warnings)
    if output is not None:
        with nullcontext(sys.stdout) if output == "-" else whole_file(output) as stream:
            csv.writer(stream, lineterminator="\n").writerows([Flop._fields, *found.flops])
    if options.json:
        print_json(found.to_dict())
    elif output != "-":
        _show_summary(found)


def _show_summary(found: Flops) -> None:
    rows = table("Texture", "Flops", "Chance", "Player 1", "Player 2", "")

    def add(name: str, group: Group) -> None:
        shares = (f"{share:.2%}" if share is not None else "" for share in group[1:])
        rows.add_row(name, f"{group.weight:,}", *shares, bar(group.p1_equity or 0, 20))

    add("all", found.overall())
    for part, groups in found.textures().items():
        rows.add_row()
        for value, group in groups.items():
            add(f"{value} high" if part == "high_card" else value, group)
    players = [f"Player {seat}: {text}" for seat, text in enumerate(found.ranges, 1)]
    counted = plural(len(found.flops), "flop")
    if len(found.flops) < found.overall().weight:
        counted += ", which stand for all the others"
    show(*players, *[f"Dead {found.dead}"] * bool(found.dead), "", rows, "", f"Exact: {counted}.")
