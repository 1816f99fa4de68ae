"""Solve a real hand for push or fold, from one choice before the flop on."""

from decimal import Decimal
from typing import NamedTuple

import numpy as np

from equity.betting.rake import Rake
from equity.betting.turns import starting_at
from equity.histories.hand import Hand
from equity.ranges.starting_hands import COMBOS_IN
from equity.reads.line import FOLD, RAISE, SHORT_STACK, Line, Preflop, Step
from equity.reads.ranges import NORMAL, Ranges
from equity.reads.solved import Choice
from equity.tournament.all_ins.equilibrium import Game, Play
from equity.tournament.all_ins.posted import Posted
from equity.tournament.all_ins.quick import solve_quickly
from equity.tournament.all_ins.showdowns import MOST_PLAYERS
from equity.tournament.all_ins.table import Table
from equity.tournament.payout import Payout

SHORT_RESHOVE = 25  # big blinds: up to here a shove stands in for a raise over one who is in
_DEEPEST_IN_PRIZES = 30  # big blinds: on a bubble, even so deep a shove is made with many hands


class Solution(NamedTuple):
    at: int  # the place of the first seat's choice
    game: Game
    play: Play


def table_at(
    hand: Hand, at: int, payout: Payout | None, rake: Rake, level: Decimal | None = None
) -> Table:
    """It has no ranges yet. With a `level`, the seat that acts stakes no more than that."""
    now, seat = hand.betting(at), hand.moves[at].seat
    _, *able = starting_at(seat, sorted({seat, *now.turns.able}))
    all_in = [other for other in now.live if other != seat and other not in able]
    limits = [now.staked[one] if one in all_in else now.limit(one) for one in range(hand.dealt_in)]
    limits[seat] = level or limits[seat]
    spare = [now.limit(one) - limit for one, limit in enumerate(limits)]
    staked, most, kept, stacks = np.array([now.staked, limits, spare, hand.starting_stacks], float)
    posted, blind = Posted(staked, most, float(now.dead), kept), float(hand.table.big_blind)
    return Table(posted, (seat, *all_in, *able), payout or Payout.in_chips(stacks), blind, {}, rake)


def solve(table: Table, ranges: Ranges, line: Line, at: int, lean: int = NORMAL) -> Solution:
    """Those who have acted start with the read's ranges, and all but the first with this lean."""
    acted = {step.seat for step in line.steps if step.at < at}
    held = {
        seat: ranges.holding(seat, at, lean if turn else NORMAL).combos() / COMBOS_IN
        for turn, seat in enumerate(table.order)
        if seat in acted
    }
    return Solution(at, *solve_quickly(table._replace(ranges=held)))


def short_table(hand: Hand, step: Step, payout: Payout | None, rake: Rake) -> Table | None:
    """None unless going all-in is a usual play for the seat that has this choice."""
    now, rules = step.situation, hand.table
    if not isinstance(now, Preflop) or rules.limit != "no" or hand.house or not hand.blinds:
        return None
    deepest = SHORT_STACK if now.is_first_in else SHORT_RESHOVE
    if payout and not payout.has_one_prize and step.action == RAISE:
        deepest = _DEEPEST_IN_PRIZES
    if min(hand.starting_stacks) > deepest * rules.big_blind:
        return None
    table = table_at(hand, step.at, payout, rake)
    is_playable = 1 < len(table.order) <= MOST_PLAYERS
    could_isolate = step.action == FOLD and now.raises and table.all_in()
    return table if is_playable and (could_isolate or table.at_stake() <= deepest) else None


def first_short_all_in(
    hand: Hand, ranges: Ranges, line: Line, payout: Payout | None, rake: Rake
) -> Solution | None:
    for step in line.steps:
        if step.size and isinstance(step.situation, Preflop):
            table = short_table(hand, step, payout, rake)
            return table and solve(table, ranges, line, step.at)
    return None


def choices(line: Line, solution: Solution) -> tuple[Choice, ...]:
    """The solved ranges of an all-in and of its calls."""
    tree, play, node, found = solution.game.tree, solution.play, 0, []
    all_in = solution.game.table.all_in()
    for step in [step for step in line.steps if step.at >= solution.at]:
        while node < len(tree.seats) and tree.seats[node] in all_in:
            node = tree.after[node, 1]
        is_answer = isinstance(step.situation, Preflop) and node < len(tree.seats)
        if not is_answer or tree.seats[node] != step.seat:
            break
        if step.action != FOLD:
            chances, order = play.strategy[node].astype(np.float32), (-play.gains[node]).argsort()
            found.append(Choice(step.at, chances.tobytes(), order.astype(np.uint8).tobytes()))
        node = tree.after[node, int(step.action != FOLD)]
    return tuple(found)
