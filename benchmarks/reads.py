"""How good the read is: `python -m benchmarks.reads HANDS`, on the hands that it was fitted to.

Each hand is read by the part of the model that was fitted without it, from each seat in turn. The
measure is the gap between the hero's equity against the read and against the true cards, over the
bets faced after the flop from one opponent.
"""

import sys
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

import equity
from benchmarks.tables import print_table
from equity.histories.deal import cards_text
from equity.histories.hand import Hand
from equity.histories.record import STREETS
from equity.judging.hands import judge_plays
from equity.judging.plays import Play
from equity.reads.model import PARTS, parts

ONE_RANGE = "22+,A2s+,K9s+,QTs+,JTs,ATo+,KQo"


class Gap(NamedTuple):
    street: str
    read: float
    one_range: float
    true: float


def unseen_decisions(path: str, heroes: Iterable[str]) -> Iterator[tuple[Hand, Play]]:
    """Those after the flop, judged again by a model that has not seen their hand."""
    models = parts()
    for hero in heroes:
        for one in equity.review_hands(path, hero=hero).hands:
            faced = [play for play in one.plays if play.price and play.street != "preflop"]
            if one.reading:
                model = models[int(one.id) % PARTS]
                plays, *_ = judge_plays(model, one.settled, tuple(faced), one.reading)
                yield from ((one.settled, play) for play in plays)


def gaps(decisions: Iterable[tuple[Hand, Play]]) -> list[Gap]:
    found = []
    for hand, play in decisions:
        assert play.price and play.read
        if len({*play.price.bettors, *play.price.waiting}) == 1:
            move, deal = hand.moves[play.at], hand.deal
            own, theirs = (cards_text(deal.cards[at]) for at in (move.seat, *play.price.bettors))
            board = deal.board_text(move.street)
            results = [equity.calculate([own, one], board) for one in (ONE_RANGE, theirs)]
            shares = [result.players[0].equity for result in results]
            found.append(Gap(play.street, play.read.equity, *shares))
    return found


def measure(found: list[Gap]) -> tuple[np.ndarray, np.ndarray]:
    """The mean gap and the mean squared gap, each of the read and of the one range."""
    shares = np.array([gap[1:] for gap in found])
    errors = shares[:, :2] - shares[:, 2:]
    return errors.mean(axis=0), (errors**2).mean(axis=0)


def main() -> None:
    path = sys.argv[1]
    players = {name for hand in equity.review_hands(path).hands for name in hand.stacks}
    decisions = list(unseen_decisions(path, sorted(players)))
    found = gaps(decisions)
    groups = {street: [gap for gap in found if gap.street == street] for street in STREETS[1:]}
    rows, calibration = [], []
    for name, some in (groups | {"all": found}).items():
        mean, squared = measure(some)
        plays = [play for _, play in decisions if name in (play.street, "all")]
        blamed = sum(play.verdict == "mistake" and not play.all_in for play in plays)
        rows.append(
            [name, f"{len(some):,}", *(f"{100 * one:+.1f}" for one in mean)]
            + [f"{one:.3f}" for one in squared]
            + [f"{squared[0] / squared[1]:.3f}", f"{blamed / len(plays):.1%}"]
        )
        fifths = [[gap for gap in some if min(int(5 * gap.read), 4) == at] for at in range(5)]
        means = [
            (np.mean([(gap.read, gap.true) for gap in one], axis=0), len(one)) for one in fifths
        ]
        calibration.append([name, *(f"{r:.0%}, {t:.0%} ({size})" for (r, t), size in means)])
    titles = ["Street", "Bets", "Gap", "One range's", "Squared", "One range's", "Ratio", "Mistakes"]
    print_table(titles, rows)
    print_table(
        ["Read, true (bets)", *(f"{20 * at}-{20 * at + 20}%" for at in range(5))], calibration
    )


if __name__ == "__main__":
    main()
