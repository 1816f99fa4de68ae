"""The job of `equity batch` on heads-up rows, as a plain loop over xiapl: `SPOTS OUTPUT`."""

import csv
import sys

from xiapl.card import Card
from xiapl.simulation import SimulationOptions, calculate_equity
from xiapl.utils import cards_to_mask

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
MASKS = {name: cards_to_mask([Card.from_string(name)]) for name in NAMES}
ADDED = "method deals equity1 equity2 win1 win2 tie1 tie2 std_error1 std_error2 break_even error"


def mask(text: str) -> int:
    return sum([MASKS[text[at : at + 2]] for at in range(0, len(text), 2)])


def main(source: str, output: str) -> None:
    options = SimulationOptions.exact()
    options.threads = 1
    with open(source, newline="") as spots, open(output, "w", newline="") as results:
        reader, writer = csv.reader(spots), csv.writer(results)
        writer.writerow([*next(reader), *ADDED.split()])
        for row in reader:
            _, first, second, board = row
            result = calculate_equity([mask(first), mask(second)], mask(board), options)
            one, two = result.players
            tie = result.chop_rate
            figures = one.equity, two.equity, one.winrate, two.winrate, tie, tie, 0.0, 0.0
            writer.writerow([*row, "exact", result.trials, *figures, "", ""])


if __name__ == "__main__":
    main(*sys.argv[1:])
