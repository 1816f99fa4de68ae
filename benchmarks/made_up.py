"""Made-up PokerStars histories: `python -m benchmarks.made_up HANDS [SEED]` prints some.

Six simple bots play for 50 cents and a dollar. Sums are done here in cents, apart from the ledger.
"""

import random
import sys
from collections.abc import Iterator
from datetime import datetime, timedelta

import evaluator
from evaluator.cards import NAMES

PLAYERS = ("Hero", "Villain1", "Villain2", "Villain3", "Villain4", "Villain5")
_STREETS = ("HOLE CARDS", "FLOP", "TURN", "RIVER")


def _dollars(cents: int) -> str:
    return f"${cents / 100:.2f}".removesuffix(".00")


def _cards(cards: list[int]) -> str:
    return f"[{' '.join(NAMES[card] for card in cards)}]"


class Table:
    """One hand of the cash game. `order` starts with the small blind."""

    big_blind, ante, is_raked = 100, 0, True
    money = staticmethod(_dollars)

    def __init__(self, rng: random.Random, order: list[str], daring: float) -> None:
        self.rng, self.order, self.daring = rng, order, daring
        *deck, a, b, c, d, e = rng.sample(range(52), 2 * len(order) + 5)
        self.board = [a, b, c, d, e]
        self.holes = {name: deck[2 * at : 2 * at + 2] for at, name in enumerate(order)}
        self.names, self.live, self.lines = sorted(order), list(order), list[str]()
        self.paid, self.bets = dict.fromkeys(self.names, 0), dict.fromkeys(self.names, 0)

    def sit(self, title: str, table: str, stacks: dict[str, int]) -> None:
        self.behind = dict(stacks)
        button = self.names.index(self.order[-1 if len(self.order) > 2 else 0]) + 1
        self.lines = [title, f"Table {table} Seat #{button} is the button"]
        for seat, name in enumerate(self.names, 1):
            self.lines.append(f"Seat {seat}: {name} ({self.money(stacks[name])} in chips)")

    def _put(self, name: str, cents: int, words: str = "") -> None:
        self.behind[name] -= cents
        self.paid[name] += cents
        self.bets[name] += cents
        if words:
            self.lines.append(f"{name}: {words}" + " and is all-in" * (not self.behind[name]))

    def _post(self, name: str, cents: int, what: str) -> None:
        if cents := min(cents, self.behind[name]):
            self._put(name, cents, f"posts {what} {self.money(cents)}")

    def _liking(self, name: str, board: list[int]) -> float:
        low, high = sorted(card // 4 for card in self.holes[name])
        liking = 0.62 + high / 28 if low == high else (2 * high + low) / 48
        if board:
            liking = 1.1 - evaluator.evaluate(self.holes[name], board) / 7462
        return liking + self.daring + self.rng.gauss(0, 0.1)

    def _bet_round(self, board: list[int]) -> None:
        first = int(len(self.order) == 2) if board else 2
        waiting = self.order[first:] + self.order[:first]
        raises, step = 0, self.big_blind
        while waiting and len(self.live) > 1:
            name, high = waiting.pop(0), max(self.bets.values())
            owed = min(high - self.bets[name], self.behind[name])
            rivals = [other for other in self.live if other != name and self.behind[other]]
            if name not in self.live or not self.behind[name] or not (owed or rivals):
                continue
            liking = self._liking(name, board)
            bar = (0.52 if not board else 0.34 + 0.03 * len(board)) + 0.07 * raises
            if liking > bar + 0.09 and rivals and self.behind[name] > owed:
                rise = max(step, (sum(self.paid.values()) + owed) * 3 // 4)
                if owed + rise > self.behind[name] * 0.45:
                    rise = self.behind[name] - owed
                words = f"raises {self.money(rise)} to" if high else "bets"
                self._put(name, owed + rise, f"{words} {self.money(high + rise)}")
                at = self.order.index(name)
                waiting, raises = self.order[at + 1 :] + self.order[:at], raises + 1
                step = max(step, rise)
            elif not owed:
                self.lines.append(f"{name}: checks")
            elif liking > bar:
                self._put(name, owed, f"calls {self.money(owed)}")
            else:
                self.lines.append(f"{name}: folds")
                self.live.remove(name)
        second, top = sorted(self.names, key=self.bets.__getitem__)[-2:]
        if spare := self.bets[top] - self.bets[second]:
            self._put(top, -spare)
            self.lines.append(f"Uncalled bet ({self.money(spare)}) returned to {top}")
        self.bets = dict.fromkeys(self.names, 0)

    def _winnings(self, rake: int) -> dict[str, int]:
        """Pay out a layer of stakes at a time. The rake comes off the first."""
        ranks = {name: evaluator.evaluate(self.holes[name], self.board) for name in self.live}
        won, below = dict.fromkeys(self.live, 0), 0
        for level in sorted({self.paid[name] for name in self.live}):
            pot = sum(min(paid, level) - min(paid, below) for paid in self.paid.values())
            pot -= 0 if below else rake
            best = min(ranks[name] for name in self.live if self.paid[name] >= level)
            winners = [n for n in self.live if self.paid[n] >= level and ranks[n] == best]
            for at, name in enumerate(winners):
                won[name] += (pot + len(winners) - 1 - at) // len(winners)
            below = level
        return {name: cents for name, cents in won.items() if cents}

    def play(self) -> tuple[str, dict[str, int]]:
        for name in self.names if self.ante else ():
            self._post(name, self.ante, "the ante")
        self.bets = dict.fromkeys(self.names, 0)
        self._post(self.order[0], self.big_blind // 2, "small blind")
        self._post(self.order[1], self.big_blind, "big blind")
        board: list[int] = []
        for street, size in zip(_STREETS, (0, 3, 4, 5), strict=True):
            if len(self.live) > 1:
                shown = [_cards(part) for part in (board, self.board[len(board) : size]) if part]
                board = self.board[:size]
                self.lines.append(" ".join([f"*** {street} ***", *shown]))
                self.lines += [f"Dealt to Hero {_cards(self.holes['Hero'])}"] * (not board)
                self._bet_round(board)
        if len(self.live) > 1:
            self.lines.append("*** SHOW DOWN ***")
            self.lines += [f"{name}: shows {_cards(self.holes[name])}" for name in self.live]
        pot = sum(self.paid.values())
        rake = min(pot // 20, 250) if board and self.is_raked else 0
        won = self._winnings(rake)
        self.lines += [f"{name} collected {self.money(won[name])} from pot" for name in won]
        self.lines += ["*** SUMMARY ***", f"Total pot {self.money(pot)} | Rake {self.money(rake)}"]
        self.lines += [f"Board {_cards(board)}"] * bool(board)
        for seat, name in enumerate(self.names, 1):
            fate = "lost" if name in self.live else "folded"
            fate = f"collected ({self.money(won[name])})" if name in won else fate
            self.lines.append(f"Seat {seat}: {name} {fate}")
        net = {name: won.get(name, 0) - self.paid[name] for name in self.names}
        return "\n".join(self.lines) + "\n\n\n", net


def deal(count: int, seed: int = 1, daring: float = 0.0) -> Iterator[tuple[str, dict[str, int]]]:
    """Each hand's text, and each player's net in cents. `daring` makes all-ins common."""
    rng = random.Random(seed)
    for number in range(count):
        table = Table(rng, [PLAYERS[(number + seat) % 6] for seat in range(6)], daring)
        time = datetime(2026, 3, 1, 20) + timedelta(seconds=50 * number)
        title = (
            f"PokerStars Hand #{1001 + number}:  Hold'em No Limit ($0.50/$1.00 USD) - "
            f"{time:%Y/%m/%d %H:%M:%S} ET"
        )
        stacks = {name: rng.choice([10_000, rng.randrange(2_000, 16_000)]) for name in PLAYERS}
        table.sit(title, "'Example' 6-max", stacks)
        yield table.play()


if __name__ == "__main__":
    sys.stdout.writelines(text for text, _ in deal(*map(int, sys.argv[1:])))
