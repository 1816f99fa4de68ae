"""One point of a solved tree: what each hand does there, and what that is worth."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np

from equity.errors import EmptyRange
from equity.ranges import Range
from equity.ranges.combos import COUNT, MASKS, NAMES, left_by
from equity.ranges.given_ranges import range_on
from equity.ranges.holdings.names import draws, made_hands
from equity.ranges.holdings.two_card import classify
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.ranges.starting_hands import NAMES as STARTING_HANDS
from equity.solver.kernels.records import FOLLOW, Job
from equity.solver.notation.lines import Line
from equity.solver.runouts import RENAMED
from equity.solver.setup import LEAST_UNBLOCKED, Floats, unblocked
from equity.solver.strategies import Strategies
from equity.solver.walker import Walker
from equity.spot.players import Player
from evaluator import cards


@dataclass(frozen=True, slots=True)
class Play:
    """How some hands play, each counted by its chance of being here."""

    combos: float  # the sum of their weights
    share: float  # of the range
    frequencies: dict[str, float]  # by action
    ev: float | None

    def __str__(self) -> str:
        shown = (item for item in self.frequencies.items() if item[1] >= 0.005)
        return ", ".join(f"{action} {often:.0%}" for action, often in shown)


class Node:
    """Arrays are read-only, by action and then in the order of `COMBOS`.

    `player` is 0 for oop and 1 for ip. It is None where a card comes next or the betting is over.
    """

    def __init__(self, strategies: Strategies, line: Line) -> None:
        self._strategies, self._line, setup = strategies, line, strategies.setup
        needs_card = line.needs_card(setup)
        self._decision = decision = None if needs_card else line.ahead
        self._board = [*setup.board, *line.dealt]
        self.line, self.board = str(line), cards.format_cards(self._board)
        self.player = decision.point.player if decision else None
        self.actions = tuple(map(str, decision.branches)) if decision else ()
        all_in = decision.all_in if decision else None
        self.all_in = None if all_in is None else self.actions[all_in]
        to_come = strategies.runouts.next_cards(line.dealt) if needs_card else []
        self.next_cards = tuple([cards.NAMES[card] for card in to_come])
        added = [0.0, 0.0]
        for earlier, _, action in line.steps:
            added[earlier.point.player] += earlier.branches[action].to - earlier.point.bet
        self.pot, self.to_call = setup.pot + sum(added), decision.point.to_call if decision else 0.0
        self.stacks = max(setup.stack - added[0], 0.0), max(setup.stack - added[1], 0.0)

    def __repr__(self) -> str:
        return f"<Node {self.line!r}: {', '.join(self.actions) or 'nobody acts'}>"

    @cached_property
    def _weights(self) -> Floats:
        weights = np.where(MASKS & cards.to_mask(self._board), 0.0, self._strategies.setup.weights)
        for decision, dealt, action in self._line.steps:
            weights[decision.point.player] *= self._strategies.read(decision, dealt)[action]
        return weights

    @cached_property
    def ranges(self) -> tuple[Range, Range]:
        """Each combo's first weight, times how often it plays this line."""
        oop, ip = map(self._strategies.setup.range, self._weights)
        return oop, ip

    @cached_property
    def strategy(self) -> Floats:
        """How often each combo takes each action. All are 0 for one that was never in the range."""
        if not self._decision:
            return _frozen(np.zeros((0, COUNT)))
        return _frozen(self._strategies.read(self._decision, self._line.dealt))

    @cached_property
    def action_ev(self) -> Floats:
        """What a combo takes from here on, less what it adds. NaN if it can meet no hand."""
        if not self._decision:
            return self.strategy
        strategies, hero = self._strategies, self._decision.point.player
        number, renaming = strategies.runouts.find(self._line.dealt)
        weights, renamed = np.zeros((2, COUNT)), RENAMED[renaming]
        weights[:, renamed] = self._weights
        spot = strategies.setup, strategies.tables, self._decision, number, weights
        with Walker(*spot, heroes=[hero]) as walker:
            walker.run([Job(hero, FOLLOW)])
        met = walker.met[hero][renamed]
        is_known = (met > LEAST_UNBLOCKED * walker.all_met[hero]) & self.strategy.any(axis=0)
        return _frozen(walker.action_values(hero)[:, renamed] / np.where(is_known, met, np.nan))

    @cached_property
    def _chances(self) -> Floats:
        """Of the acting player's combos, up to a factor. They allow for the other's blockers."""
        assert self.player is not None
        own, other = self._weights[self.player], self._weights[1 - self.player]
        chances: Floats = own * unblocked(other / (other.max() or 1))
        return chances if chances.any() else own

    def _plays(self, names: Sequence[str], members: Any) -> dict[str, Play]:
        """`members` has a row of 1,326 weights for each name."""
        if self.player is None:
            return {}
        evs = (self.strategy * self.action_ev).sum(axis=0)
        known = self._chances * ~np.isnan(evs)
        columns = [self._weights[self.player], known, np.nan_to_num(evs) * known]
        sums = np.einsum("nc,kc->nk", members, np.vstack([*columns, self.strategy * self._chances]))
        whole = float(self._chances.sum())
        return {
            name: Play(
                combos,
                sum(taken) / whole,
                {
                    action: part / sum(taken)
                    for action, part in zip(self.actions, taken, strict=True)
                },
                ev / weight if weight else None,
            )
            for name, (combos, weight, ev, *taken) in zip(names, sums.tolist(), strict=True)
            if any(taken)
        }

    def play(self, hands: Player = "random") -> Play | None:
        """How those of the player's hands that are in a range play. None if there are none."""
        with suppress(EmptyRange):
            found = range_on(hands, self._board, self._strategies.setup.game, "hands")
            return self._plays([""], [found.weights()]).get("")
        return None

    @cached_property
    def overall(self) -> Play | None:
        return self.play()

    @cached_property
    def by_class(self) -> dict[str, Play]:
        """By made hand from the best, and then by draw, under the names that a study gives them."""
        game = self._strategies.setup.game
        free, held = left_by(self._board, game)
        names, flags = classify(held, self._board, game)
        members = np.zeros((len(names), COUNT))
        members[:, free] = flags
        found = self._plays(names, members)
        return {name: found[name] for name in (*made_hands(game), *draws(game)) if name in found}

    @cached_property
    def by_hand(self) -> dict[str, Play]:
        """By starting hand, such as `AKs`."""
        return self._plays(STARTING_HANDS, np.arange(len(STARTING_HANDS))[:, None] == HAND_OF_COMBO)

    def to_dict(self) -> dict[str, Any]:
        """Ready for JSON. `combos` holds the arrays, for each combo that the player began with."""
        names = "line", "board", "player", "pot", "to_call", "all_in"
        found = {name: getattr(self, name) for name in names}
        found |= {name: list(getattr(self, name)) for name in ("stacks", "actions", "next_cards")}
        combos = {}
        for combo in np.flatnonzero(self.strategy.any(axis=0)).tolist():
            evs = self.action_ev[:, combo]
            combos[NAMES[combo]] = {
                "weight": float(self._weights[self.player, combo]),
                "strategy": self.strategy[:, combo].tolist(),
                "action_ev": None if np.isnan(evs).any() else evs.tolist(),
            }
        return found | {
            "ranges": list(map(str, self.ranges)),
            "overall": self.overall and asdict(self.overall),
            "by_class": {name: asdict(play) for name, play in self.by_class.items()},
            "by_hand": {name: asdict(play) for name, play in self.by_hand.items()},
            "combos": combos,
        }


def _frozen(array: Floats) -> Floats:
    array.flags.writeable = False
    return array
