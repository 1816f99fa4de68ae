"""How true the verdicts are, on hands whose cards are all known.

Each hand is judged from each seat in turn, by the part of the model that was fitted without it.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import fmean, stdev
from typing import NamedTuple

from benchmarks.reads import from_every_seat, hands_of
from benchmarks.run import BOVADA, EXPERTS, Run
from benchmarks.tables import Table
from equity.histories.hand import Hand
from equity.histories.record import RIVER
from equity.judging.case import rake_of
from equity.judging.hands import judge_plays
from equity.judging.plays import Play
from equity.judging.prices import find_plays
from equity.judging.showdown import Showdown, all_in_ev
from equity.judging.your_range import YourRange
from equity.reads.equities import View, find_combo
from equity.reads.line import CALL, RAISE, story_before, trace
from equity.reads.model import Model
from equity.reads.ranges import Reading

_NO_HINDSIGHT = Showdown(doubt="not needed")


class Judged(NamedTuple):
    hand: Hand
    reading: Reading
    model: Model
    play: Play

    def result(self) -> float:
        """What the hero really won from this play on, in big blinds, with an all-in at its EV."""
        hand = self.hand
        net = (all_in_ev(hand) or hand.net)[hand.hero]
        return float((net + hand.put_in(hand.hero, self.play.at)) / hand.table.big_blind)

    def with_the_better(self) -> float:
        """What the better action would have won on a heads-up river, against the true hand.

        A check or a call goes to the showdown. The model answers a bet with the true cards, and a
        raise of it is called only by a bet for value.
        """
        hand, play, blind = self.hand, self.play, float(self.hand.table.big_blind)
        view = View(self.model, hand, trace(hand.script(play.at + 1)), self.reading)
        story, board, rake = story_before(hand, play.at), view.ranges.board(RIVER), rake_of(hand)
        (other,) = set(story.betting.live) - {hand.hero}
        combo, levels = find_combo(hand.deal.cards[other])[1], board.levels()
        share = (levels[view.combo] < levels[combo]) + (levels[view.combo] == levels[combo]) / 2
        call, pot = story.betting.price(hand.hero)

        def showdown(rise: float) -> float:
            return share * rake.leaves((pot + 2 * rise) * blind) / blind - call - rise

        if play.better not in ("bet", "raise"):
            return 0.0 if play.better == "fold" else showdown(0)
        added, before = float(play.better_amount) / blind, story.betting.bets[hand.hero]
        now = story.after(hand.hero, play.better, before + added).step(0, other, CALL, 0).situation
        chances = view.ranges.chances(other, board, view.ranges.weights(other, play.at), now)
        folds, calls = chances[:RAISE, board.kinds[combo]].tolist()
        most = min(3 * (before + added), story.betting.effective_stack(other)) - before
        raised = showdown(most - call) if play.judgement.is_for_value else -added
        won = rake.leaves(pot * blind) / blind - call
        return folds * won + calls * showdown(added - call) + (1 - folds - calls) * raised


def judged(seats: Iterable[tuple[Hand, Reading, Model]]) -> Iterator[Judged]:
    no_range = YourRange({})
    for hand, reading, model in seats:
        plays, reading, _ = judge_plays(
            model, hand, find_plays(hand, _NO_HINDSIGHT, no_range), reading
        )
        yield from (Judged(hand, reading, model, play) for play in plays)


def by_the_cards(found: list[Judged]) -> dict[str, list[float]]:
    """Big blinds, for each play of some groups."""
    entries = [one for one in found if one.play.street == "preflop" and one.play.amount]
    blamed = [one for one in found if one.play.verdict == "mistake"]
    rivers = [one for one in blamed if one.play.street == "river" and one.play.options]
    gains = [
        (one.play.better in ("bet", "raise"), one.with_the_better() - one.result())
        for one in rivers
    ]
    calls = [
        one for one in blamed if one.play.street in ("flop", "turn") and one.play.action == "call"
    ]
    return {
        "Good entries, against folding": [
            one.result() for one in entries if one.play.verdict == "good"
        ],
        "Blamed entries": [one.result() for one in entries if one.play.verdict == "mistake"],
        "Those that should fold": [one.result() for one in entries if one.play.better == "fold"],
        "Flop and turn calls that should fold": [
            one.result() for one in calls if one.play.better == "fold"
        ],
        "Blamed rivers: the better action's gain": [gain for _, gain in gains],
        "Where it is passive": [gain for is_bet, gain in gains if not is_bet],
        "Where it bets or raises": [gain for is_bet, gain in gains if is_bet],
    }


def _summary(run: Run, name: str) -> tuple[list[str], dict[str, list[float]]]:
    found = list(judged(from_every_seat(hands_of(run, name))))
    counts = Counter(one.play.verdict for one in found)
    shares = (f"{counts[word] / len(found):.2%}" for word in ("good", "close", "mistake"))
    return [f"{len(found):,}", *shares], by_the_cards(found)


def tables(run: Run) -> tuple[Table, Table]:
    with ProcessPoolExecutor(2) as pool:
        (ordinary, won), (experts, _) = pool.map(partial(_summary, run), (BOVADA, EXPERTS))
    titles = ["Players", "Plays", "`good`", "`close`", "`mistake`"]
    rows = [
        [name, f"{fmean(some):+.2f} ± {stdev(some) / len(some) ** 0.5:.2f}"]
        for name, some in won.items()
        if len(some) > 1
    ]
    shares = Table(titles, [["Bovada", *ordinary], ["Experts", *experts]])
    return shares, Table(["Plays", "Big blinds each"], rows)
