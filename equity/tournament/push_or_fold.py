"""`pushfold`: from a user's table to the ranges of its equilibrium."""

from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

import numpy as np

from equity.betting.odds import Amount
from equity.betting.positions import position_names
from equity.engine import Progress, check_work
from equity.ranges import Range
from equity.ranges.given_ranges import range_on
from equity.ranges.starting_hands import DEALT, HAND_OF_COMBO, NAMES
from equity.tournament.all_ins.equilibrium import Game
from equity.tournament.all_ins.refining import Refined, refine
from equity.tournament.all_ins.table import Table
from equity.tournament.field import Amounts, Floats
from equity.tournament.seating import (
    after_opening,
    check_payout,
    check_seats,
    check_table,
)
from evaluator.games import GAMES

_CAVEAT = (
    "Each player goes all-in or folds. Limps, small raises and the next hands' blinds are left out."
)
_AFTER_A_RAISE = (
    "After the raise each player goes all-in or folds, and the opener acts last. "
    "Flat calls, small raises and the next hands' blinds are left out."
)
_DEEP = 25, 40  # big blinds: first in, and over a raise
_DECIMALS = 5  # of a big blind, past which a value is only the rounding of its sums


@dataclass(slots=True)
class Overcall:
    """A seat's play when two or more before it have chosen to go all-in."""

    seat: str
    after: list[str]  # those seats. All others before it have folded, if they could
    chance: float  # that a hand comes to this choice
    range: str
    share: float
    weights: dict[str, float]
    gains: dict[str, float]
    std_error: float


@dataclass(slots=True)
class PushFold:
    """Lists follow the order of play. `push[i]` is for seat i when all before it fold, and
    `call[i][j]` is for the jth seat after it when that shove reaches it with no caller."""

    positions: list[str]
    stacks: list[float]
    opener: str | None
    all_in: list[str]  # who are in with no choice
    unit: str  # of every gain and value: "big blinds" or "prizes"
    push: list[str]  # empty text for no hand
    call: list[list[str]]
    push_share: list[float]  # of all hands
    call_share: list[list[float]]
    push_weights: list[dict[str, float]]  # how often each starting hand plays
    call_weights: list[list[dict[str, float]]]
    push_gains: list[dict[str, float]]  # and what it gains over folding
    call_gains: list[list[dict[str, float]]]
    push_std_error: list[float]  # the largest among those gains
    call_std_error: list[list[float]]
    overcalls: list[Overcall]
    values: list[float]  # each seat's mean stack or prize after the hand
    exploitability: float  # the most that one seat could gain a hand by other ranges
    deals: int  # that were sampled, or 0 if the figures are exact
    warnings: list[str]
    caveat: str

    def to_dict(self) -> dict[str, Any]:
        """The same names, ready for JSON."""
        return asdict(self)


class _Choice(NamedTuple):
    range: str
    share: float
    weights: dict[str, float]
    gains: dict[str, float]
    std_error: float


def pushfold(
    stacks: Amounts,
    blinds: Amounts = (0.5, 1),
    *,
    ante: Amount = 0,
    bb_ante: Amount = 0,
    prizes: Amounts | None = None,
    bounties: Amount | Amounts | None = None,
    progressive: bool = False,
    opener: str | None = None,
    open_to: Amount | None = None,
    open_range: str | Range | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> PushFold:
    """The Hold'em equilibrium when 2 to 9 seats may only go all-in or fold, in chips or in prizes.

    `stacks` are before posting and in the order of play, with the big blind last. Everyone pays
    `ante`, and the big blind alone `bb_ante`. With `prizes`, the table is the whole field.
    `bounties` has one for each seat or one for all, in the unit of any prizes, or else in chips.
    If they are `progressive`, a knockout pays half. With an `opener` such as "CO", that seat has
    raised with `open_range`, to `open_to` or else to two big blinds.
    """
    payout = check_payout(check_seats(stacks), prizes, bounties, progressive)
    table = check_table(payout, blinds, ante, bb_ante)
    opens = None if open_range is None else range_on(open_range, [], GAMES["holdem"], "open_range")
    table = after_opening(table, ante, opener, open_to, opens)
    game = Game(table, len(table.order), len(table.order))
    solved = _described(game, refine(game, check_work(threads, progress)), prizes is not None)
    solved.warnings += opens.warnings if opens else ()
    if progress:
        progress(1.0)
    return solved


def _described(game: Game, found: Refined, in_prizes: bool) -> PushFold:
    table, tree, strategy = game.table, game.tree, found.play.strategy
    order, names = list(table.order), position_names(len(table.payout.stacks), 2)
    unit = table.big_blind * table.payout.per_chip if in_prizes else 1.0
    nodes = {situation: node for node, situation in enumerate(game.situations())}

    def choice(node: int) -> _Choice:
        weights = strategy[node] * table.ranges.get(int(tree.seats[node]), 1)
        return _Choice(
            str(Range.from_weights(weights[HAND_OF_COMBO])),
            round(float(weights @ DEALT), 10),
            _by_name(weights),
            _by_name(found.play.gains[node] * unit),
            float(found.errors[node].max()) * unit,
        )

    pushes, calls = [], []
    for turn, seat in enumerate(order[:-1]):
        shove = () if table.posted.is_all_in(seat) else (seat,)
        pushes.append(choice(nodes[seat, ()]))
        calls.append([choice(nodes[later, shove]) for later in order[turn + 1 :]])
    columns: dict[str, Any] = {}
    for at, ending in enumerate(("", "_share", "_weights", "_gains", "_std_error")):
        columns[f"push{ending}"] = [one[at] for one in pushes]
        columns[f"call{ending}"] = [[one[at] for one in row] for row in calls]
    chances = _chances(game, strategy)
    overcalls = [
        Overcall(names[seat], [names[one] for one in chosen], float(chances[node]), *choice(node))
        for (seat, chosen), node in nodes.items()
        if len(chosen) > 1
    ]
    return PushFold(
        positions=[names[seat] for seat in order],
        stacks=table.payout.stacks[order].tolist(),
        opener=next((names[seat] for seat in table.ranges), None),
        all_in=[names[seat] for seat in table.all_in()],
        unit="prizes" if in_prizes else "big blinds",
        **columns,
        overcalls=overcalls,
        values=(found.values[order].round(_DECIMALS) * unit).tolist(),
        exploitability=found.exploitability * unit,
        deals=found.deals,
        warnings=_doubts(table),
        caveat=_AFTER_A_RAISE if table.ranges else _CAVEAT,
    )


def _chances(game: Game, strategy: Floats) -> Floats:
    """Of coming to each point, if the seats' cards were independent."""
    chances = np.zeros(len(game.tree.masks))
    chances[0] = 1
    for node, plays in enumerate((strategy * game.shares).sum(axis=1).clip(0, 1)):
        folded, played = game.tree.after[node]
        chances[folded] += chances[node] * (1 - plays)
        chances[played] += chances[node] * plays
    return chances


def _doubts(table: Table) -> list[str]:
    stacks, deep = np.sort(table.payout.stacks[list(table.order)]), _DEEP[len(table.ranges)]
    if min(stacks[-2], np.median(stacks)) <= deep * table.big_blind:
        return []
    return [f"with stacks over {deep} big blinds, smaller raises do better than shoves"]


def _by_name(figures: Floats) -> dict[str, float]:
    return dict(zip(NAMES, figures.tolist(), strict=True))
