"""Judge the hero's all-ins before the flop by the push-or-fold solution, with every caller."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from equity.betting.shoves import Outcome
from equity.errors import InputError
from equity.judging.case import Case, ShoveOutcomes
from equity.judging.plays import Judgement, Play, Price
from equity.ranges.starting_hands import HAND_OF_COMBO
from equity.reads.line import Preflop
from equity.reads.model import Floats
from equity.reads.ranges import LOOSE, NORMAL, TIGHT
from equity.reads.short_stacks import Solution, short_table, solve, table_at
from equity.tournament.all_ins.equilibrium import Game
from equity.tournament.all_ins.showdowns import MOST_PLAYERS
from equity.tournament.all_ins.table import Table

# A mistake loses over this share of the stack at risk, and over so many big blinds.
_MARGIN, _LEAST_MARGIN = 0.02, 0.1
_EACH_SEAT = 0.025  # big blinds more for each past two, whose cards the solution only estimates
_ROUNDING = 0.02  # big blinds: the solution's own mixed hands may seem to lose this much
_TOO_WEAK = 0.8  # of an even share of the equity: with less, no shove over a raise is missed


def _solutions(case: Case, at: int, table: Table, leans: Sequence[int]) -> list[Solution]:
    """By each read. The normal one serves for all if nobody else has acted."""
    if len(table.order) > MOST_PLAYERS:
        raise InputError("too many players are in the hand")
    solved = partial(solve, table, case.view.ranges, case.view.line, at)
    normal = case.solution if case.solution and case.solution.at == at else solved()
    has_reads = normal.game.table.ranges.keys() - {case.view.hero}
    return [solved(lean) if lean and has_reads else normal for lean in leans]


def outcomes(case: Case, play: Play, leans: Sequence[int]) -> list[ShoveOutcomes]:
    """Of going all-in, by each read."""
    table = table_at(case.view.hand, play.at, case.payout, case.rake)
    return [_outcomes(case, one) for one in _solutions(case, play.at, table, leans)]


def _by_ending(game: Game, by_leaf: Floats) -> Floats:
    return np.repeat(by_leaf, np.diff(game.leaves.firsts))


def _outcomes(case: Case, solution: Solution) -> ShoveOutcomes:
    _, game, (strategy, *_) = solution
    table, hero, held = game.table, case.view.hero, HAND_OF_COMBO[case.view.combo]
    chips, starts = game.stacks[:, hero] - table.posted.folded()[hero], game.leaves.firsts[:-1]
    least = _by_ending(game, np.minimum.reduceat(chips, starts))
    most = _by_ending(game, np.maximum.reduceat(chips, starts))
    is_called = _by_ending(game, game.leaves.sizes > 1 + len(table.all_in()))
    shares = is_called * (chips - least) / (most - least).clip(1e-12)
    figures = np.array([is_called, shares, chips, game.worth[:, hero] * table.big_blind])
    (*_, fold), (calls, equity, *played) = game.means(strategy, figures)[..., held].T.tolist()
    if table.all_in():
        unanswered = strategy * np.isin(game.tree.seats, table.all_in())[:, None]
        uncalled = game.means(unanswered, figures[2:])[:, 1, held]
    else:
        uncalled = figures[2:, starts[game.tree.masks[len(strategy) :] == 1 << hero][0]]
    calls = min(max(calls, 1e-9), 1.0)
    in_chips, judged = (
        Outcome(1 - calls, alone - base, alone - base + (mean - alone) / calls)
        for mean, alone, base in zip(played, uncalled.tolist(), (0, fold), strict=True)
    )
    return ShoveOutcomes(min(max(equity / calls, 0.0), 1.0), in_chips, judged)


def judge_short_stack(case: Case, play: Play) -> Judgement | None:
    """A shove or fold when first in, or a fold that passes up a shove over those who are in."""
    if not (play.street == "preflop" and play.price and (play.all_in or play.action == "fold")):
        return None
    view = case.view
    now = (step := view.line.step_at(play.at)).situation
    assert isinstance(now, Preflop)
    if not now.is_first_in:
        read = play.read.equity * len(play.read.pots[0].seats) if play.read else 0.0
        if play.all_in or now.all_in or play.price.closes or read < _TOO_WEAK:
            return None
    if not (table := short_table(view.hand, step, case.payout, case.rake)):
        return None
    leans = [NORMAL] if now.is_first_in else [NORMAL, TIGHT, LOOSE]
    solutions = _solutions(case, play.at, table, leans)
    found = _verdict(case, play, solutions[0], [_outcomes(case, one) for one in solutions])
    return found if now.is_first_in or found.verdict == "mistake" else None


def _verdict(case: Case, play: Play, solution: Solution, reads: list[ShoveOutcomes]) -> Judgement:
    table, blind = solution.game.table, case.big_blind
    gains, depth = [read.judged.ev / blind for read in reads], table.at_stake()
    losses = [-gain if play.all_in else gain for gain in gains]
    share = float(solution.play.strategy[0] @ solution.game.shares[0])
    worth = f", {case.measure}," * bool(case.measure)
    reason = (
        f"With {depth:.1f} big blinds at stake, the push-or-fold solution shoves {share:.0%} of "
        f"hands here. Shoving this one {'gains' if gains[0] >= 0 else 'loses'} "
        f"{abs(gains[0]):.2f} big blinds{worth} against folding."
    )
    value = case.value(reads[0])
    found = Judgement(
        "pushfold", "good" if losses[0] <= _ROUNDING else "close", reason, shove=value
    )
    least = _LEAST_MARGIN + _EACH_SEAT * (case.view.hand.dealt_in - 2)
    if min(losses) > max(_MARGIN * depth, least):
        found = case.blame(found, "fold" if play.all_in else "raise", losses[0] * blind)
    rivals, wins = table.order[1:] if play.all_in else (), (1 - value.fold_chance) * reads[0].equity
    return case.excuse_for_bounty(found, play, rivals, wins, losses[0] * blind)


def price_with_overcalls(case: Case, play: Play, price: Price) -> tuple[float, float, float]:
    """A call's gain and the pot's worth, in chips, and how often a player behind comes in.

    Neither play is blamed for what might follow a deep stack's call: one that was made is taken to
    see the showdown at no further cost, and one that was not to put in the whole stack.
    """
    view, hero = case.view, case.view.hero
    level = view.hand.betting(play.at).staked[hero] + price.call if play.action == "call" else None
    table = table_at(view.hand, play.at, case.payout, case.rake, level)
    _, game, solved = solve(table, view.ranges, view.line, play.at)
    masks, held = game.tree.masks[len(game.tree.seats) :], HAND_OF_COMBO[view.combo]
    is_joined = _by_ending(game, masks & ~sum(1 << seat for seat in (hero, *price.bettors)) > 0)
    swing = np.ptp(game.worth[_by_ending(game, masks >> hero & 1 > 0) & ~is_joined, hero])
    comes_in = game.means(solved.strategy, is_joined[None] * 1.0)[0, 1, held]
    gain = float(solved.gains[0, held]) * table.big_blind
    return gain, max(float(swing), 1e-9) * table.big_blind, min(max(float(comes_in), 0.0), 1.0)
