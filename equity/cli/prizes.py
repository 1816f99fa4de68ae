"""list, set or forget the payouts of your stored tournaments"""

import argparse

import equity
from equity.cli.review.options import add_database
from equity.cli.terminal import print_json, progress_bar, show, table
from equity.errors import InputError, quote
from equity.text.wording import payout_text

EXAMPLES = """examples:
  equity prizes
  equity prizes pokerstars-11usd-9max-13500chips 50 30 20
  equity prizes pokerstars-11usd-9max-13500chips --forget"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("kind", nargs="?", metavar="KIND", help="a kind of tournament, as listed")
    parser.add_argument(
        "prizes", nargs="*", metavar="PRIZE", help="its payout, from first place down"
    )
    parser.add_argument("--forget", action="store_true", help="forget the kind's payout")
    add_database(parser)


def run(options: argparse.Namespace) -> None:
    database, kind = equity.Database(options.db), options.kind
    if kind is None and options.forget:
        raise InputError("name the kind whose payout to forget, as `equity prizes` lists it")
    if kind is not None and bool(options.prizes) == options.forget:
        raise InputError(f"after the kind {quote(kind, 200)}, give either its prizes or --forget")
    with progress_bar("Reading") as progress:
        if kind is None:
            kinds = database.prizes(progress)
        else:
            kinds = database.set_prizes(kind, options.prizes or None, progress)
    if options.json:
        return print_json({"kinds": [one.to_dict() for one in kinds]})
    if not kinds:
        return show("No stored tournament has a hand with the whole field at the table.")
    rows = table("Kind", "Tournaments", "Payout in the files", "Your payout")
    rows.columns[0].no_wrap = True  # it is there to be copied
    for one in kinds:
        payout = payout_text(one.prizes) if one.prizes else "-"
        rows.add_row(one.kind, f"{one.tournaments:,}", f"{one.proven:,}", payout)
    show(rows)
