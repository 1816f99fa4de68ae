"""Made-up sit-and-gos with their summaries: `python -m benchmarks.sit_and_gos COUNT [SEED]`.

Nine of the bots of `made_up` play fast levels, so that many hands are short-stacked all-ins.
"""

import random
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta

from benchmarks.made_up import Table

PLAYERS = ("Hero", *(f"Villain{number}" for number in range(1, 9)))
PRIZES = (45, 27, 18)
_HANDS_A_LEVEL = 6


class _ForChips(Table):
    is_raked = False
    money = staticmethod(str)  # type: ignore[assignment]


def _play(rng: random.Random, number: int) -> Iterator[str]:
    """The hands that the hero is dealt, and then the summary."""
    stacks, out, first = dict.fromkeys(PLAYERS, 1500), list[str](), rng.randrange(len(PLAYERS))
    order = [*PLAYERS[first:], *PLAYERS[:first]]
    start = datetime(2026, 3, 1, 20) + timedelta(hours=number)
    for hand in range(1000):
        table, level = _ForChips(rng, order, -0.08), hand // _HANDS_A_LEVEL
        table.big_blind, table.ante = 20 * round(2 * 1.4**level), 2 * round(2 * 1.4**level)
        title = (
            f"PokerStars Hand #{1000 * number + hand}: Tournament #{number}, $10+$1 USD "
            f"Hold'em No Limit - Level {level + 1} ({table.big_blind // 2}/{table.big_blind}) - "
            f"{start + timedelta(seconds=30 * hand):%Y/%m/%d %H:%M:%S} ET"
        )
        table.sit(title, f"'{number} 1' 9-max", stacks)
        text, net = table.play()
        if "Hero" in order:
            yield text
        out += sorted(
            (name for name in order if stacks[name] == -net[name]), key=stacks.__getitem__
        )
        stacks = {name: stacks[name] + net[name] for name in order if name not in out}
        order = [name for name in order[1:] + order[:1] if name in stacks]
        if len(order) == 1:
            break
        if "Hero" not in order:  # the rest is not seen
            order.sort(key=stacks.__getitem__)
            break
    yield _summary(number, start, (out + order)[::-1])


def _summary(number: int, start: datetime, places: list[str]) -> str:
    won = [f"${prize}.00" for prize in PRIZES] + [""] * 6
    lines = [
        f"PokerStars Tournament #{number}, No Limit Hold'em",
        "Buy-In: $10.00/$1.00 USD",
        "9 players",
        f"Total Prize Pool: ${sum(PRIZES)}.00 USD",
        f"Tournament started {start:%Y/%m/%d %H:%M:%S} ET",
        *(f"  {at + 1}: {name} (Malta), {won[at]}".rstrip() for at, name in enumerate(places)),
    ]
    return "\n".join(lines) + "\n\n\n"


def deal(count: int, seed: int = 1) -> Iterator[str]:
    rng = random.Random(seed)
    return (text for number in range(count) for text in _play(rng, 501 + number))


if __name__ == "__main__":
    sys.stdout.writelines(deal(*map(int, sys.argv[1:])))
