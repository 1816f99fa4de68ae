"""Two ranges on every flop, and what each texture does for them."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import exp, fsum, inf
from typing import Any, NamedTuple, TypeAlias, cast

import numpy as np

from equity.arrays.boards import highest_first, live_cards, two_card_game
from equity.arrays.canonical import distinct_boards
from equity.arrays.players import RangeOnBoards
from equity.arrays.texture import TEXTURES, texture
from equity.engine import EXACT, Progress, Work, answer, check_work, weigh_deals
from equity.errors import InputError
from equity.ranges import Range
from equity.spot.spot import read_spot
from evaluator.cards import Cards, format_cards, from_mask, to_mask
from evaluator.games import Game
from evaluator.masks import subsets

_FLOPS_IN_A_TASK = 8

# The logarithm of the weight of the deals on a flop, and the two equities.
_Solved: TypeAlias = tuple[float, float | None, float | None]
_NO_DEAL = -inf, None, None


class Flop(NamedTuple):
    flop: str
    weight: int  # how many flops it stands for
    chance: float  # that one of those comes, given the two ranges
    p1_equity: float | None  # None if the ranges cannot be dealt beside it
    p2_equity: float | None
    paired: str
    suits: str
    connectedness: str
    high_card: str


class Group(NamedTuple):
    """The flops of one texture, with the equities of each weighed by its chance."""

    weight: int
    chance: float
    p1_equity: float | None
    p2_equity: float | None


@dataclass(frozen=True, slots=True)
class Flops:
    game: str
    ranges: list[str]
    dead: str
    flops: list[Flop]
    warnings: list[str]

    def overall(self) -> Group:
        return _group(self.flops)

    def textures(self) -> dict[str, dict[str, Group]]:
        """By each part of a texture, and each of its values that some flop has."""
        return {
            part: {
                value: _group(flops)
                for value in values
                if (flops := [flop for flop in self.flops if getattr(flop, part) == value])
            }
            for part, values in TEXTURES.items()
        }

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "ranges": self.ranges,
            "dead": self.dead,
            "overall": self.overall()._asdict(),
            "textures": [
                {"part": part, "value": value, **group._asdict()}
                for part, groups in self.textures().items()
                for value, group in groups.items()
            ],
            "flops": [flop._asdict() for flop in self.flops],
            "warnings": self.warnings,
        }


def _group(flops: list[Flop]) -> Group:
    weight, chance = sum(flop.weight for flop in flops), fsum(flop.chance for flop in flops)
    if not chance:
        return Group(weight, 0.0, None, None)
    first = fsum(flop.chance * (flop.p1_equity or 0) for flop in flops) / chance
    return Group(weight, min(chance, 1.0), first, 1 - first)


def every_flop(
    ranges: Iterable[object],
    dead: Cards = "",
    *,
    game: str = "holdem",
    threads: int | None = None,
    progress: Progress | None = None,
) -> Flops:
    """Flops that differ only by their suits are one row, unless something names a suit."""
    played, work = two_card_game(game), check_work(threads, progress)
    live = live_cards(dead, played)
    players = [RangeOnBoards(one, played, f"player {seat}") for seat, one in enumerate(ranges, 1)]
    if live != played.deck or any(player.names_suits() for player in players):
        cards = highest_first(subsets(live, 3)[::-1], 3)
        weights = np.ones(len(cards), np.int64)
    else:
        cards, weights = distinct_boards(3, game=game, threads=1)
    boards = cards.tolist()

    def solve(start: int) -> list[_Solved]:
        return _solve(played, boards[start : start + _FLOPS_IN_A_TASK], live, players)

    solved = []
    for part in work.map(solve, range(0, len(boards), _FLOPS_IN_A_TASK)):
        solved += part
        work.report(len(solved) / len(boards))
    if (heaviest := max(row[0] for row in solved)) == -inf:
        raise InputError("these ranges cannot be dealt together on any flop")
    counts = weights.tolist()
    chances = [exp(row[0] - heaviest) * count for row, count in zip(solved, counts, strict=True)]
    total = fsum(chances)
    flops = [
        Flop(format_cards(board), count, chance / total, *row[1:], *texture(board, played))
        for board, count, chance, row in zip(boards, counts, chances, solved, strict=True)
    ]
    shown = [player.text() for player in players]
    warnings = [
        f"player {seat}: {text}" for seat, one in enumerate(players, 1) for text in one.warnings
    ]
    return Flops(played.name, shown, format_cards(dead), flops, warnings)


def _solve(
    game: Game, boards: list[list[int]], live: int, players: list[RangeOnBoards]
) -> list[_Solved]:
    held = np.array([[player.on_or_zeros(board) for board in boards] for player in players])
    weights = weigh_deals(np.array(list(map(to_mask, boards))), live, *held).tolist()
    dead = from_mask(game.deck ^ live)

    def equities(at: int) -> tuple[float, float]:
        spot = read_spot(held[:, at], boards[at], dead, game)
        for seat in spot.ranged:
            players[seat].warnings |= dict.fromkeys(cast(Range, spot.players[seat]).warnings)
        one, two = answer(spot, EXACT, Work(1)).players
        return one.equity, two.equity

    return [(log, *equities(at)) if log > -inf else _NO_DEAL for at, log in enumerate(weights)]
