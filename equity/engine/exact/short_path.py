"""The commonest questions, each in a single call of a kernel, with nothing listed beforehand.

They are known hands, and after the flop those against one range or two narrow ones. In stud and
draw they are known hands with few cards to come.
"""

from typing import Any

import numpy as np

from equity.engine import costs
from equity.engine.exact.deals import NO_PICKS, ONCE
from equity.engine.exact.enumeration.against_range import DEALT, MET, PICKED, count_against
from equity.engine.exact.enumeration.method import meeting_seconds
from equity.engine.exact.known_hands.counting import count_known
from equity.engine.exact.stud_and_draw.finished_hands import count_known_draws
from equity.engine.tallies import ALL_WEIGHT, Totals
from equity.ranges.combos import COUNT, MASKS
from equity.spot.spot import Spot

_TWICE = np.tile(MASKS, 2)
_EACH_COMBO = np.arange(COUNT).reshape(-1, 1), np.ones(COUNT, np.int64)


def count_at_once(spot: Spot) -> tuple[list[int], Totals] | None:
    """How many hands each seat has, and the totals. None for any other spot, or with no deal."""
    players: list[Any] = spot.players
    ranged, sizes = spot.ranged, [1] * len(players)
    if spot.draws or spot.second_board is not None:
        is_known = spot.draws and not ranged and not spot.to_come
        is_quick = is_known and costs.draws_at_once(spot.live.bit_count(), *spot.draws)
        return (sizes, count_known_draws(spot)) if is_quick else None
    if not ranged:
        return sizes, count_known(spot.game, players, spot.shown, spot.live)
    if len(ranged) > 2 or not spot.shown or not spot.game.two_card:
        return None
    known = players.copy()
    first, last = ranged[0], ranged[-1]
    wide = known.pop(last)
    if first == last:
        start, hands, weights, (picks, times) = 0, MASKS, wide.weights(), (NO_PICKS, ONCE)
    else:
        narrow = known.pop(first)
        if len(narrow) > len(wide):
            narrow, wide, first, last = wide, narrow, last, first
        if len(narrow) * meeting_seconds(spot, len(wide)) > costs.SWEEP_START:
            return None
        start, hands, (picks, times) = COUNT, _TWICE, _EACH_COMBO
        # Joined as bytes, they are read-only like one range's, so the kernel compiles only once.
        weights = np.frombuffer(b"".join((narrow.weights(), wide.weights())))
    spots = np.array([[spot.shown, spot.live, start, start + COUNT, *known]], np.int64)
    (tally,) = count_against(spot.game.rules, spots, hands, weights, picks, times).tolist()
    overall, own = tally.pop(), {last: tally.pop()}
    if not overall[DEALT]:
        return None
    if first != last:
        own[first], sizes[first] = tally.pop(), int(overall[PICKED])
    sizes[last] = int(overall[MET])
    for seat in ranged:
        tally.insert(seat, own[seat])
    return sizes, Totals(tally, overall[ALL_WEIGHT], int(overall[DEALT]) * spot.runouts)
