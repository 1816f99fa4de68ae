"""Count the experts' statistics by position: `python -m tools.experts PATH`.

PATH holds the hands that Pluribus played against professionals, with every seat counted.
"""

import json
import sys
from collections import Counter, defaultdict

import equity
from equity.stats.comparison import EXPERTS
from equity.stats.counting import count
from equity.stats.definitions import STATISTICS
from equity.stats.tally import unpacked

SOURCE = (
    "Counted from Data File S1 of Noam Brown and Tuomas Sandholm, "
    "'Superhuman AI for multiplayer poker', Science 365 (2019)"
)


def table(path: str) -> str:
    seats = defaultdict[str, Counter[tuple[int, int]]](Counter)
    for hand in equity.review_hands(path).hands:
        for position, *pair in zip(hand.settled.positions, *count(hand.settled), strict=True):
            seats[position][pair[0], pair[1]] += 1
    lines = []
    for position, counts in zip(seats, map(unpacked, seats.values()), strict=True):
        row = {"hands": counts.hands} | {name: counts.rate(name) for name in STATISTICS}
        lines.append(f'  "{position}": {json.dumps(row)}')
    return f'{{"source": "{SOURCE}", "positions": {{\n' + ",\n".join(lines) + "\n}}\n"


if __name__ == "__main__":
    EXPERTS.write_text(table(sys.argv[1]), "utf-8")
