"""Heads-up betting by the rule book, with a matrix of every two hands. It shares no product code.

It grows its own tree, and asks a solution only for its actions and frequencies along a line.
"""

import numpy as np

from tests import naive

CARDS = naive.deck()
COMBOS = [high + low for at, high in enumerate(CARDS) for low in CARDS[:at]]
PLACES = {combo: place for place, combo in enumerate(COMBOS)}


class Table:
    """`ranges` are dicts of weights by combo, and `bets` is a list, or lists by street."""

    def __init__(
        self, ranges, board, pot, stack, bets, raises, rake=0, rake_cap=None, game="holdem"
    ):
        self.board, self.pot, self.stack, self.game = naive.split(board), pot, stack, game
        self.bets, self.raises, self.rake, self.cap = bets, raises, rake, rake_cap
        self.hands = [[one for one in hands if self._fits(one, self.board)] for hands in ranges]
        self.weights = [
            np.array([hands[one] for one in own])
            for hands, own in zip(ranges, self.hands, strict=False)
        ]
        oop, ip = self.hands
        self.apart = np.array([[self._fits(a, naive.split(b)) for b in ip] for a in oop], float)
        self._free = {
            card: [np.array([self._fits(one, [card]) for one in own]) for own in self.hands]
            for card in CARDS
        }
        self._shares, self._asked = {}, {}

    @staticmethod
    def _fits(hand, cards):
        return not set(naive.split(hand)) & set(cards)

    def _taken(self, pot):
        return pot - min(self.rake * pot, pot if self.cap is None else self.cap)

    def _sizes(self, board, pot, own, other, behind):
        street = {3: "flop", 4: "turn", 5: "river"}[len(board)]
        bets = self.bets[street] if isinstance(self.bets, dict) else self.bets
        found = set()
        for size in (self.raises if other else bets) if other < behind else []:
            if size == "allin":
                to = behind
            elif size.endswith("x"):
                to = other * float(size[:-1])
            else:
                to = other + (pot + 2 * other) * float(size[:-1]) / 100
            found.add(min(max(to, other + other - own), behind))
        return sorted(found)

    def _showdown(self, board):
        """Oop's share of the pot against each of ip's hands."""
        if (key := frozenset(board)) not in self._shares:
            oop, ip = (
                [
                    naive.high([one], board, self.game) if self._fits(one, board) else ()
                    for one in hands
                ]
                for hands in self.hands
            )
            self._shares[key] = np.array([[(a > b) + (a >= b) for b in ip] for a in oop]) / 2
        return self._shares[key]

    def values(self, found, hero, best, at=None, bounds=None):
        """What each of the hero's hands takes less what it adds, summed over the other's hands.

        `best` plays the best action, or the one that `bounds(line, hand, values)` finds.
        `at(line, values, met)` hears of each of the hero's decisions.
        """
        apart = self.apart if hero == 0 else self.apart.T
        places = [[PLACES[one] for one in hands] for hands in self.hands]

        def next_street(line, board, pot, behind, reach):
            if len(board) == 5:
                share = self._showdown(board) if hero == 0 else 1 - self._showdown(board).T
                return (share * apart) @ reach * self._taken(pot)
            cards, total = [card for card in naive.deck(self.game) if card not in board], 0
            for card in cards:
                free = self._free[card]
                now = [*line, card], [*board, card], pot, behind, reach * free[1 - hero]
                total += free[hero] * (act(*now, 0, 0, 0) if behind else next_street(*now))
            return total / (len(cards) - 4)

        def act(line, board, pot, behind, reach, player, own, other):
            """`pot` is without this street's bets."""
            sizes = self._sizes(board, pot, own, other, behind)
            plays = [("fold", own), ("call", other)] if other else [("check", 0)]
            plays += [(f"{'raise' if other else 'bet'} {to:.6g}", to) for to in sizes]
            if (key := (found, *line)) not in self._asked:
                node = found.at(line)
                self._asked[key] = node.player, list(node.actions), node.strategy[:, places[player]]
            (*seen, strategy), results = self._asked[key], []
            assert seen == [player, [name for name, _ in plays]], line
            for (name, to), often in zip(plays, strategy, strict=True):
                after, left = [*line, name], reach if player == hero else reach * often
                if name == "fold":
                    value = (
                        apart @ left * (player != hero) * (self._taken(pot + 2 * own) + other - own)
                    )
                elif name == "call" or (name == "check" and player):
                    value = next_street(after, board, pot + 2 * to, behind - to, left)
                else:
                    value = act(after, board, pot, behind, left, 1 - player, other, to)
                results.append(value - apart @ left * (to - own) * (player == hero))
            results = np.array(results)
            if player != hero:
                return results.sum(axis=0)
            if at:
                at(line, results, apart @ reach)
            if best and bounds:
                return np.array(
                    [bounds(line, *one) for one in zip(self.hands[hero], results.T, strict=True)]
                )
            return results.max(axis=0) if best else (results * strategy).sum(axis=0)

        return act([], self.board, self.pot, self.stack, self.weights[1 - hero], 0, 0, 0)

    def ev(self, found, hero, best=False, bounds=None):
        dealt = self.weights[0] @ self.apart @ self.weights[1]
        return self.values(found, hero, best, bounds=bounds) @ self.weights[hero] / dealt

    def judge(self, found, bounds=None):
        """Both EVs, and the exploitability."""
        evs = [self.ev(found, hero) for hero in (0, 1)]
        gains = [self.ev(found, hero, True, bounds) - evs[hero] for hero in (0, 1)]
        return evs, sum(gains) / 2 / self.pot
