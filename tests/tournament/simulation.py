"""Play a `PushFold` as it is printed, deal by deal, with pots and prizes of its own."""

from typing import NamedTuple

import numpy as np
from numba import njit

from equity import Range
from equity.betting.positions import position_names
from equity.ranges.combos import COMBOS
from equity.ranges.starting_hands import HAND_OF_COMBO, NAMES, ONE_OF_EACH
from evaluator import evaluate
from evaluator.compiler.jit import step

HAND_OF = np.zeros((52, 52), np.int64)
HAND_OF[*COMBOS.T] = HAND_OF[*COMBOS.T[::-1]] = HAND_OF_COMBO


class Rules(NamedTuple):
    stacks: np.ndarray
    staked: np.ndarray
    dead: np.ndarray
    prizes: np.ndarray  # none for chips
    heads: np.ndarray
    paid: float  # of a head
    order: np.ndarray
    opener: int
    opens: np.ndarray
    chances: np.ndarray  # by [seat, who is in before it, hand]


@njit
def prize_values(after, rules):
    seats, values = len(after), np.zeros(len(after))
    chances = np.zeros(1 << seats)  # that these players have the best places
    chances[0] = 1
    for placed in range(1 << seats):
        left = [seat for seat in range(seats) if after[seat] and not placed >> seat & 1]
        place, chips = np.count_nonzero(after) - len(left), sum([after[seat] for seat in left])
        for seat in left:
            chance = chances[placed] * after[seat] / chips
            values[seat] += chance * rules.prizes[place]
            chances[placed | 1 << seat] += chance
    for seat in np.flatnonzero(after == 0):
        first = np.sum((after > 0) | (rules.stacks > rules.stacks[seat]))
        equals = np.sum((after == 0) & (rules.stacks == rules.stacks[seat]))
        values[seat] = rules.prizes[first : first + equals].mean()
    return values


@step
def showdown(rules, players, ranks, rows):
    """Pay one layer of chips at a time. The rows are the stakes, the stacks and the bounties."""
    seats, (stakes, after, won) = range(len(ranks)), rows
    for seat in seats:
        whole = rules.stacks[seat] - rules.dead[seat]
        stakes[seat] = whole if players >> seat & 1 else rules.staked[seat]
        after[seat], won[seat] = whole - stakes[seat], 0
    below, extra, most = 0.0, rules.dead[-1], 0.0
    for stake in stakes:
        most = max(most, stake)
    while below < most:
        level, best, count, winners = np.inf, 10_000, 0, 0
        for seat in seats:
            if stakes[seat] > below:
                level, count = min(level, stakes[seat]), count + 1
                best = min(best, ranks[seat] if players >> seat & 1 else 10_000)
        for seat in seats:
            winners += stakes[seat] > below and (players >> seat & 1 and ranks[seat] == best) != 0
        heads = 0.0
        for seat in seats:
            if players >> seat & 1 and stakes[seat] == level and ranks[seat] != best:
                heads += rules.heads[seat] * rules.paid
        for seat in seats:
            if stakes[seat] > below and players >> seat & 1 and ranks[seat] == best:
                after[seat] += ((level - below) * count + extra) / winners
                won[seat] += heads / winners
            elif stakes[seat] > below and not winners:
                after[seat] += level - below
        below, extra = level, 0.0


@njit(inline="always")
def worth(rules, players, ranks, seat, rows, known):
    showdown(rules, players, ranks, rows)
    _, after, won = rows
    value, key, to_come, chips = after[seat], seat, 0.0, 0.0
    if len(rules.prizes):
        for other in range(len(after)):
            key = key * 1_000_003 + round(after[other] * 1e4)
            to_come, chips = to_come + rules.heads[other] - won[other], chips + after[other]
        if key not in known:
            known[key] = prize_values(after, rules)[seat]
        value = known[key] + to_come * after[seat] / chips
    return value + won[seat]


@step
def play_on(rules, hands, luck, turn, players):
    for seat in rules.order[turn:]:
        players |= (luck[seat] < rules.chances[seat, players, hands[seat]]) << seat
    return players or 1 << rules.order[-1]


@njit
def play(rules, deals, seed):
    """The count and the sum of the gains by [half, seat, who is in, hand], and the seats' worth."""
    np.random.seed(seed)
    seats, deck, known = len(rules.stacks), np.arange(52), {-1: 0.0}
    found, values = np.zeros((2, 2, seats, 1 << seats, 169)), np.zeros(seats)
    hands, ranks, luck = np.zeros(seats, np.int64), np.zeros(seats, np.int64), np.zeros(seats)
    rows, dealt = (np.zeros(seats), np.zeros(seats), np.zeros(seats)), 0
    while dealt < deals:
        for at in range(2 * seats + 5):
            other = at + int(np.random.random() * (52 - at))
            deck[at], deck[other] = deck[other], deck[at]
        for seat in range(seats):
            hands[seat] = HAND_OF[deck[5 + 2 * seat], deck[6 + 2 * seat]]
        if np.random.random() >= rules.opens[hands[rules.opener]]:
            continue
        for seat in range(seats):
            ranks[seat] = evaluate(deck[5 + 2 * seat : 7 + 2 * seat], deck[:5])
            luck[seat] = np.random.random()
        dealt, final, before = dealt + 1, play_on(rules, hands, luck, 0, 0), 0
        for turn, seat in enumerate(rules.order):
            played = play_on(rules, hands, luck, turn + 1, before | 1 << seat)
            folded = play_on(rules, hands, luck, turn + 1, before)
            playing = worth(rules, played, ranks, seat, rows, known)
            folding = worth(rules, folded, ranks, seat, rows, known)
            found[0, dealt & 1, seat, before, hands[seat]] += 1
            found[1, dealt & 1, seat, before, hands[seat]] += playing - folding
            values[seat] += playing if final >> seat & 1 else folding
            before |= final & 1 << seat
    return found, values / deals


def _weights(text):
    return Range.parse(text).weights()[ONE_OF_EACH] if text else np.zeros(169)


class Simulation:
    """Give it the arguments that were solved, with stacks in big blinds."""

    def __init__(self, solved, deals, stacks, ante=0, bb_ante=0, prizes=(), bounties=(0,), **more):
        stacks, names = np.array(stacks, float), position_names(len(stacks), 2)
        staked = np.minimum(stacks, ante + np.append(np.zeros(len(stacks) - 2), [0.5, 1]))
        dead = np.append(np.zeros(len(stacks) - 1), min(bb_ante, stacks[-1] - staked[-1]))
        opener, opens = 0, np.ones(169)
        if "opener" in more:
            opener, opens = names.index(more["opener"]), _weights(more["open_range"])
            staked[opener] = min(ante + more.get("open_to", 2), stacks[opener])
        self.names, self.order = names, [names.index(name) for name in solved.positions]
        self.opener, self.opens = names[opener], opens
        self.all_in = [seat for seat in self.order if staked[seat] + dead[seat] >= stacks[seat]]
        self.chances = np.ones((len(stacks), 1 << len(stacks), 169))
        for seat, after, text in self.ranges(solved):
            weights = _weights(text) / self.held(seat).clip(1e-9)
            self.chances[self.place(seat, after)] = weights
        heads = np.resize(np.array(bounties, float), len(stacks))
        paid = np.append(prizes, [0.0] * len(stacks))[: len(stacks) * bool(prizes)]
        share, order = 0.5 if more.get("progressive") else 1.0, np.array(self.order)
        rules = Rules(stacks, staked, dead, paid, heads, share, order, opener, opens, self.chances)
        (self.counts, self.sums), values = play(rules, deals, 1)
        self.values, self.deals = values[self.order], deals
        self.big_blind = ((paid - paid[-1]).sum() + heads.sum()) / stacks.sum() if prizes else 1

    @staticmethod
    def ranges(solved):
        for at, (shover, *later) in enumerate(
            solved.positions[n:] for n in range(len(solved.push))
        ):
            yield shover, [], solved.push[at]
            yield from zip(later, [[shover]] * len(later), solved.call[at], strict=True)
        yield from ((one.seat, one.after, one.range) for one in solved.overcalls)

    def place(self, name, after):
        seat = self.names.index(name)
        posted = {one for one in self.order[: self.order.index(seat)] if one in self.all_in}
        return seat, sum(1 << one for one in posted.union(map(self.names.index, after)))

    def held(self, name):
        return self.opens if name == self.opener else np.ones(169)

    def gain(self, name, after, hands):
        """The mean of these starting hands'."""
        at = (*self.place(name, after), [NAMES.index(hand) for hand in hands])
        return (self.sums.sum(axis=0)[at] / self.counts.sum(axis=0)[at]).mean()

    def best_deviations(self):
        """What a seat gains at most, in big blinds a hand, by playing each hand as it did best.

        The first figure is too high, by the luck of those hands. The second is too low: it learns
        from half of the deals, and is tried on the rest.
        """
        able = [seat for seat in self.order if seat not in self.all_in]
        whole, halves = self.sums.sum(axis=0), self.sums
        hopeful = ((whole > 0) - self.chances) * whole
        tried = (((halves[::-1] > 0) - self.chances) * halves * (self.counts[::-1] > 0)).sum(axis=0)
        scale = self.deals * self.big_blind
        return tuple(one.sum(axis=(1, 2))[able].max() / scale for one in (hopeful, tried))
