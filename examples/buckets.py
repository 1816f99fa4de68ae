"""Bucket a flop's combos by their strength histograms, as a solver's abstraction does."""

import numpy as np

import equity
import evaluator

FLOP, BUCKETS = "Kh9h4c", 8

found = equity.strength_histograms(FLOP, bins=50)
live = ~np.isnan(found.mean)
combos, means = equity.COMBOS[live], found.mean[live]

# The earth mover's distance between two histograms is the gap between their running sums.
curves = found.histograms[live].cumsum(axis=1)
centres = curves[means.argsort()[np.linspace(0, len(means) - 1, BUCKETS, dtype=int)]]
for _ in range(30):
    distances = np.abs(curves[:, None] - centres).sum(axis=2)
    buckets = distances.argmin(axis=1)
    for bucket in np.unique(buckets):
        centres[bucket] = np.median(curves[buckets == bucket], axis=0)

spreads = np.sqrt(found.mean_square[live] - means**2)
print("Combos  Equity  Spread  Typical hand")
for bucket in sorted(np.unique(buckets), key=lambda bucket: -means[buckets == bucket].mean()):
    members = np.flatnonzero(buckets == bucket)
    typical = evaluator.format_cards(combos[members[distances[members, bucket].argmin()]])
    mean, spread = means[members].mean(), spreads[members].mean()
    print(f"{len(members):6}  {mean:6.1%}  {spread:6.1%}  {typical}")
