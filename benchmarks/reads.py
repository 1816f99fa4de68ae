"""How good the read is.

Each hand whose cards are all known is read from each seat, by the part of the model that was fitted
without it. The measure is the gap between the hero's equity against the read and against the true
cards, over the bets faced after the flop from one opponent. A second measure is how far that equity
moves when the read sees only a selection of a player's hands.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np
from msgspec.structs import replace

import equity
from benchmarks.run import BOVADA, EXPERTS, RUSH, Run
from benchmarks.tables import Table
from equity.betting.pots import Pot
from equity.histories.copies import Copies
from equity.histories.deal import cards_text
from equity.histories.files import find_files
from equity.histories.hand import Hand, exact_amount, time_order
from equity.histories.heroes import Heroes
from equity.histories.record import RIVER, STREETS
from equity.reads.entries import entries
from equity.reads.equities import Moment, View
from equity.reads.evidence import evidence
from equity.reads.habits import Habits, Tells, has_showdown, is_followed, saw_flop, tells
from equity.reads.line import Postflop, is_read, trace
from equity.reads.model import PARTS, Model, parts, shipped
from equity.reads.ranges import Reading
from equity.review import settling
from equity.review.intake import with_styles
from equity.review.processes import Crew

ONE_RANGE = "22+,A2s+,K9s+,QTs+,JTs,ATo+,KQo"
_SMALL = 0.2  # the most equity that a call of a small bet needs

Read: TypeAlias = tuple[Hand, Reading, Model]


class Bet(NamedTuple):
    """One that the hero faced, with the hero's equity against the read."""

    hand: Hand
    now: Postflop
    bettor: int
    read: float


class Gap(NamedTuple):
    now: Postflop
    read: float
    one_range: float
    true: float


def settled_hands(path: str) -> list[Hand]:
    """Those of Hold'em, each once and in the order of play."""
    copies, given, alone = Copies(), settling.parts(find_files(path)), Crew(None, 0)
    for _, found in settling.settle_all(given, Heroes(None), lambda hand, _: hand, alone, int):
        if isinstance(found, Hand) and is_read(found):
            copies.add(found)
    return sorted(copies.hands, key=time_order)


def part_of(hand: Hand) -> int:
    """The part of the model that is not fitted to this hand."""
    return int(hand.id) % PARTS


def from_every_seat(hands: Iterable[Hand]) -> Iterator[Read]:
    """Each hand with each seat as its hero, in order of play, and the model that never saw it.

    Each player has read the hands before that they sat in, as in a review with them as its hero.
    """
    habits: dict[str, Habits] = defaultdict(Habits)
    for hand in sorted(hands, key=time_order):
        model = parts()[part_of(hand)]
        found = Tells(entries(hand), evidence(hand, model))
        for seat, name in enumerate(hand.players[: hand.dealt_in]):
            own = replace(hand, hero=seat)
            yield own, Reading(habits[name].styles(own)), model
            habits[name].watch(own, found if is_followed(own) else Tells(found.entries, ()))


def bets_faced(reads: Iterable[Read]) -> Iterator[Bet]:
    for hand, reading, model in reads:
        if hand.hero is None or not hand.moves[hand.hero_out - 1].street:
            continue
        view = View(model, hand, trace(hand.script(hand.hero_out)), reading)
        for step in view.line.steps:
            now = step.situation
            if step.seat == hand.hero and type(now) is Postflop and now.raises:
                bettor, *others = (one for one in hand.betting(step.at).live if one != hand.hero)
                if not others:
                    pot = Pot(exact_amount("1"), (hand.hero, bettor))
                    yield Bet(hand, now, bettor, Moment(view, step.at).equity((pot,)).share)


def gaps(bets: Iterable[Bet]) -> list[Gap]:
    found = []
    for hand, now, bettor, read in bets:
        assert hand.hero is not None
        own, theirs = (cards_text(hand.deal.cards[seat]) for seat in (hand.hero, bettor))
        board = hand.deal.board_text(now.street)
        results = [equity.calculate([own, one], board, threads=1) for one in (ONE_RANGE, theirs)]
        found.append(Gap(now, read, *(result.players[0].equity for result in results)))
    return found


def measure(found: list[Gap]) -> tuple[np.ndarray, np.ndarray]:
    """The mean gap and the mean squared gap, each of the read and of the one range."""
    shares = np.array([gap[1:] for gap in found])
    errors = shares[:, :2] - shares[:, 2:]
    return errors.mean(axis=0), (errors**2).mean(axis=0)


def shift(hands: list[Hand], found: list[Tells], keeps: Callable[[Hand], bool]) -> float:
    """By how much the hero's equity in some hands rises, on average, if no others are read."""

    def mean(places: list[int]) -> float:
        some = [hands[place] for place in places]
        styles = with_styles(some, [found[place] for place in places])
        reads = ((some[at], Reading(seats), shipped()) for at, seats in styles if keeps(some[at]))
        return float(np.mean([bet.read for bet in bets_faced(reads)]))

    every = list(range(len(hands)))
    return mean([place for place in every if keeps(hands[place])]) - mean(every)


def hands_of(run: Run, name: str) -> list[Hand]:
    return settled_hands(str(run.real(name)))[: run.size(None, 400)]


def _gap_cells(run: Run, name: str) -> dict[str, list[str]]:
    found = gaps(bets_faced(from_every_seat(hands_of(run, name))))
    groups = {
        street.title(): [gap for gap in found if STREETS[gap.now.street] == street]
        for street in STREETS[1:]
    }
    small = [gap for gap in found if gap.now.street == RIVER and gap.now.price < _SMALL]
    fifths = [[gap for gap in found if min(int(5 * gap.read), 4) == at] for at in range(5)]
    worst = max(filter(None, fifths), key=lambda some: float(abs(measure(some)[0][0])))
    cells = {}
    for title, some in (groups | {"All": found, "Small river": small, "Worst band": worst}).items():
        (gap, _), (squared, fixed) = measure(some)
        error = ((squared - gap**2) / len(some)) ** 0.5
        cells[title] = [f"{100 * gap:+.1f} ± {100 * error:.1f}", f"{squared / fixed:.2f}"]
    return cells


def _shift_cells(run: Run, name: str) -> dict[str, list[str]]:
    hands = hands_of(run, name)
    found = list(map(tells, hands))
    selections = {"Flops seen": saw_flop, "Showdowns": has_showdown}
    return {title: [f"{100 * shift(hands, found, one):+z.1f}"] for title, one in selections.items()}


def _side_by_side(cells: Callable[[str], dict[str, list[str]]], *names: str) -> list[list[str]]:
    with ProcessPoolExecutor(2) as pool:
        left, right = pool.map(cells, names)
    return [[title, *left[title], *right[title]] for title in left]


def gap_table(run: Run) -> Table:
    rows = _side_by_side(partial(_gap_cells, run), BOVADA, EXPERTS)
    return Table(["Bets", "Bovada's gap", "Ratio", "Experts' gap", "Ratio"], rows)


def shift_table(run: Run) -> Table:
    return Table(
        ["Only", "Bovada", "GGPoker"], _side_by_side(partial(_shift_cells, run), BOVADA, RUSH)
    )
