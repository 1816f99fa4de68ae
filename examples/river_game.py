"""Solve a small game on several rivers at once, by counterfactual regret minimisation.

The first player checks, for a showdown, or bets the pot. The second then folds or calls.
"""

import numpy as np

import equity
import evaluator

RIVERS, ROUNDS = equity.distinct_boards(5)[0][5_000::17_000], 200
RANGES = [equity.Range.parse(text).weights() for text in ("30%", "20%")]

# A hand that the river blocks meets no weight.
first, second = (hands * (equity.combo_values("random", RIVERS).weights > 0) for hands in RANGES)
checked, met = equity.combo_values(second, RIVERS)


def action_values(bets, calls):
    """By [player, action, river, combo], in pots. Action 0 checks or folds."""
    won, called = equity.combo_values(second * calls, RIVERS)
    caught, faced = equity.combo_values(first * bets, RIVERS)
    betting = (met - called) + 3 * won - called
    return np.array([[checked, betting], [0 * faced, 3 * caught - faced]])


regrets, average = np.zeros((2, 2, *first.shape)), np.zeros((2, *first.shape))
for done in range(1, ROUNDS + 1):
    for player in range(2):
        total = regrets.sum(axis=1)
        chances = np.divide(regrets[:, 1], total, out=np.full_like(total, 0.5), where=total > 0)
        values = action_values(*chances)[player]
        expected = values[0] + chances[player] * (values[1] - values[0])
        regrets[player] = np.maximum(regrets[player] + values - expected, 0)
    average += (chances - average) * 2 / (done + 1)  # later rounds count for more

ranges, values = np.array([first, second]), action_values(*average)
gains = values.max(axis=1) - values[:, 0] - average * (values[:, 1] - values[:, 0])
exploitable = (ranges * gains).sum(axis=(0, 2)) / (first * met).sum(axis=1) / 2
shares = (ranges * average).sum(axis=2) / ranges.sum(axis=2)
print("River        Bets  Calls  Exploitable")
for river, bets, calls, loss in zip(RIVERS, *shares, exploitable, strict=True):
    print(f"{evaluator.format_cards(river)}  {bets:5.1%}  {calls:5.1%}  {loss:11.3%}")
