"""Write a PokerStars hand from a line such as `BTN r2.5, BB c / BB b3, BTN f`.

Players are named by position, and amounts are in big blinds of $1. The letters are for fold, check
(`x`), call, bet, raise to and all-in. Before the flop, whoever is passed over folds.
"""

import re
from decimal import Decimal

from equity.betting.positions import position_names
from evaluator import evaluate
from tests.review.support import only_hand

_STREETS = [("FLOP", 3), ("TURN", 4), ("RIVER", 5)]


def _spaced(cards):
    return " ".join(cards[at : at + 2] for at in range(0, len(cards), 2))


class _Table:
    def __init__(self, stacks):
        self.behind, self.live, self.lines = dict(stacks), list(stacks), []
        self.bets = dict.fromkeys(stacks, Decimal(0))

    def put(self, seat, level):
        added = min(level - self.bets[seat], self.behind[seat])
        self.bets[seat] += added
        self.behind[seat] -= added
        return added

    def act(self, seat, move):
        high = max(self.bets.values())
        level = self.bets[seat] + self.behind[seat] if move == "a" else Decimal(move[1:] or high)
        if move in "fx":
            self.live = [other for other in self.live if move == "x" or other != seat]
            self.lines.append(f"{seat}: {'folds' if move == 'f' else 'checks'}")
            return
        added = self.put(seat, level)
        raised = f"raises ${level - high} to ${level}" if high else f"bets ${added}"
        words = raised if level > high else f"calls ${added}"
        self.lines.append(f"{seat}: {words}{'' if self.behind[seat] else ' and is all-in'}")

    def end_street(self):
        *_, second, first = sorted(self.bets, key=self.bets.get)
        if spare := self.bets[first] - self.bets[second]:
            self.behind[first] += spare
            self.lines.append(f"Uncalled bet (${spare}) returned to {first}")
        self.bets = dict.fromkeys(self.bets, Decimal(0))


def script(
    play, hero, cards, board="", *, seats=6, stacks=100, shown=(), number=1, names=(), ante=0
):
    """`stacks` is one for all, or some by position. The pot goes to the best of the hands shown."""
    order = position_names(seats, 2)
    given = stacks if isinstance(stacks, dict) else dict.fromkeys(order, stacks)
    start = {seat: Decimal(str(given.get(seat, 100))) for seat in order}
    table = _Table(start)
    table.behind = {seat: chips - Decimal(str(ante)) for seat, chips in start.items()}
    small, big = f"{table.put('SB', Decimal('0.5')):.2f}", table.put("BB", Decimal(1))
    preflop, *later = ([move.split() for move in part.split(",")] for part in play.split("/"))
    waiting = [seat for seat in order if table.behind[seat]]
    for seat, move in preflop:
        while waiting and (passed := waiting.pop(0)) != seat:
            table.act(passed, "f")
        table.act(seat, move)
    for seat in waiting if len(preflop) > 1 or preflop[0][1] != "f" else waiting[:-1]:
        table.act(seat, "f")
    for at, (street, size) in enumerate(_STREETS[: max(len(board) // 2 - 2, 0)]):
        table.end_street()
        before = f"[{_spaced(board[: 2 * size - 2])}] " if at else ""
        new = board[2 * size - 2 if at else 0 : 2 * size]
        table.lines.append(f"*** {street} *** {before}[{_spaced(new)}]")
        for seat, move in filter(None, later[at] if at < len(later) else []):
            table.act(seat, move)
    table.end_street()
    pot = sum(start.values()) - sum(table.behind.values())
    held = {seat: two for seat, two in {hero: cards, **dict(shown)}.items() if seat in table.live}
    winner = table.live[0]
    if len(table.live) > 1:
        winner = min(held, key=lambda seat: evaluate(held[seat] + board), default=winner)
        table.lines.append("*** SHOW DOWN ***")
        table.lines += [f"{seat}: shows [{_spaced(two)}]" for seat, two in held.items()]
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - "
        f"2026/03/01 {number // 3600:02}:{number // 60 % 60:02}:{number % 60:02} ET",
        f"Table 'Vega' {seats}-max Seat #{max(seats - 2, 1)} is the button",
        *(f"Seat {at}: {seat} (${start[seat]} in chips)" for at, seat in enumerate(order, 1)),
        *(f"{seat}: posts the ante ${ante}" for seat in order if ante),
        f"SB: posts small blind ${small}",
        f"BB: posts big blind ${big}",
        "*** HOLE CARDS ***",
        f"Dealt to {hero} [{_spaced(cards)}]",
        *table.lines,
        f"{winner} collected ${pot} from pot",
        "*** SUMMARY ***",
        f"Total pot ${pot} | Rake $0",
    ]
    text = "\n".join(lines) + "\n\n\n"
    for seat, name in dict(names).items():
        text = re.sub(rf"\b{seat}\b", name, text)
    return text


def in_tournament(text, number=77, table=None, finishes=()):
    """A scripted hand for chips. `table` is its size, and `finishes` has places by player."""
    title = f"Tournament #{number}, $9+$1 USD Hold'em No Limit - Level I (0.50/1)"
    chips = re.sub(r" Hold'em No Limit \(.*?\)", "TITLE", text).replace("$", "")
    lines = [
        f"{name} finished the tournament in {at}th place\n" for name, at in dict(finishes).items()
    ]
    chips = chips.replace("TITLE", title).replace("*** SUMMARY", f"{''.join(lines)}*** SUMMARY")
    return re.sub(r"\d+-max", f"{table}-max", chips) if table else chips


def played(*arguments, starts=None, **options):
    return only_hand(script(*arguments, **options), starts=starts)
