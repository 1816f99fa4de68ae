"""the odds of drawing cards from any deck"""

import argparse
from functools import partial
from typing import Any

from equity.cli.options import picked
from equity.cli.terminal import CHANCE_TITLES, bar, chance_cells, print_json, show, table, warn
from equity.draws import DrawOdds, draw_odds

EXAMPLES = """examples:
  equity draw --desired 4 --seen 2 --seen-desired 1 --draw 3     another ace on the flop
  equity draw --desired 13 --seen 2 --seen-desired 2 --draw 5 --hits 3     a flush by the river
  equity draw --desired 4 16 --draw 2     an ace and a ten-value card: a blackjack
  equity draw --deck 312 --desired 24 --seen 1 --seen-desired 1 --up-to 10"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = partial(parser.add_argument, metavar="N")
    each: dict[str, Any] = {"nargs": "+", "action": "extend"}
    add("--deck", help="cards in the whole deck (default: 52)", default=52)
    add(
        "--desired",
        help="desired cards in it; a number for each kind, if there are several",
        required=True,
        **each,
    )
    add("--seen", help="cards that are already out (default: 0)", default=0)
    add("--seen-desired", help="desired cards among them, of each kind (default: 0)", **each)
    add("--draw", help="cards to draw (default: 1)", default=1)
    add("--hits", help="how many are wanted, of each kind (default: 1)", **each)
    add("--up-to", help="draws in the table (default: 5, or --draw if that is more)")


def run(options: argparse.Namespace) -> None:
    names = "deck", "desired", "seen", "seen_desired", "draw", "hits", "up_to"
    odds = draw_odds(**picked(options, *names))
    warn(*odds.warnings)
    if options.json:
        print_json(odds.to_dict())
    else:
        _show(odds)


def _show(odds: DrawOdds) -> None:
    several = len(odds.hits) > 1
    figures = {"At least one": "at_least_one", "Exactly one": "exactly_one", "None": "none"}
    if odds.hits != [1]:
        hits = " and ".join(map(str, odds.hits))
        figures |= {f"Exactly {hits}": "exactly_hits", f"At least {hits}": "at_least_hits"}
    chances = table(f"Drawing {odds.draw}", *CHANCE_TITLES)
    chances.add_row("First draw", *chance_cells(odds.first_draw))
    for title, name in figures.items():
        chances.add_row(title, *chance_cells(getattr(odds, name)))
    goal = "At least one" if odds.hits == [1] else list(figures)[-1]
    by_draws = table("Draws", goal, *CHANCE_TITLES[1:], "")
    for row in odds.table:
        chance = row.at_least_hits
        by_draws.add_row(str(row.draw), *chance_cells(chance), bar(float(chance), width=24))
    kinds = f" ({' and '.join(map(str, odds.remaining_by_kind))})" * several
    show(f"{odds.remaining:,} cards remain, {odds.remaining_desired:,} of them desired{kinds}.")
    if odds.expected_draws:
        show(f"The first hit comes after {float(odds.expected_draws):,.4g} draws on average.")
    show("", chances, "", by_draws)
