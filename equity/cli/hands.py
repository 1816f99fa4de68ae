"""how often each poker hand is dealt in five and in seven cards"""

import argparse
from fractions import Fraction

import equity
from equity.cli.options import add_two_card_game
from equity.cli.terminal import CHANCE_TITLES, chance_cells, print_json, show, table

EXAMPLES = """examples:
  equity hands
  equity hands --game shortdeck --json"""

_SIZES = {"five_cards": 5, "seven_cards": 7}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_two_card_game(parser)


def run(options: argparse.Namespace) -> None:
    found = {key: equity.hand_frequencies(size, game=options.game) for key, size in _SIZES.items()}
    if options.json:
        print_json(found)
        return
    for key, counts in found.items():
        total = sum(counts.values())
        rows = table(f"In {key}".replace("_", " "), "Hands", *CHANCE_TITLES)
        for name, count in counts.items():
            rows.add_row(
                name.replace("_", " "), f"{count:,}", *chance_cells(Fraction(count, total))
            )
        rows.add_row("all", f"{total:,}")
        show(rows, "")
