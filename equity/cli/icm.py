"""what each stack is worth in a tournament's prize money"""

import argparse
from math import fsum

import equity
from equity.cli.options import add_prizes
from equity.cli.prize_notes import note_paid
from equity.cli.terminal import print_json, progress_bar, show, table
from equity.text.wording import plural, prize_text

EXAMPLES = """examples:
  equity icm 5000 3000 2000 --prizes 50 30 20
  equity icm 10000 0 0 --prizes 50 30 20 --before 5000 3000 2000     two bust in one hand"""

_MOST_ROWS = 1000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "stacks", nargs="+", metavar="STACK", help="the chips of each player who is left"
    )
    add_prizes(parser, required=True)
    parser.add_argument(
        "--before",
        nargs="+",
        metavar="STACK",
        help="the stacks before the hand, which decide the places of those who now have 0",
    )


def run(options: argparse.Namespace) -> None:
    from equity.tournament.field import amounts  # which loads Numba

    with progress_bar("Sampling") as progress:
        values = equity.icm(
            options.stacks, options.prizes, before=options.before, progress=progress
        )
    note_paid(len(values), options.prizes)
    if options.json:
        print_json(values.to_dict())
        return
    sampled, stacks = values.method != "exact", amounts("stacks", options.stacks).tolist()
    rows = table("", "Stack", "Of the chips", "Value", "Of the prizes", *["Std error"] * sampled)
    rows.columns[3].style = "bold"
    chips, pool = fsum(stacks), fsum(values)
    for seat, (stack, value) in enumerate(zip(stacks[:_MOST_ROWS], values, strict=False)):
        error = [prize_text(values.std_errors[seat])] * sampled
        figures = f"{stack / chips:.2%}", prize_text(value), f"{value / pool:.2%}", *error
        rows.add_row(str(seat + 1), f"{stack:,.15g}", *figures)
    method = "Monte Carlo" if sampled else "Exact"
    more = f" --json has all {len(values):,} rows." * (len(values) > _MOST_ROWS)
    show(rows, "", f"{method}: {prize_text(pool)} among {plural(len(values), 'player')}.{more}")
