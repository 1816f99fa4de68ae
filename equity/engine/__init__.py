"""The engine's front door. Jobs import these names, and nothing from further in.

`answer` and `break_down` take a checked `Spot`, a `Request` and the `Work` to run on.
"""

from equity.engine import costs
from equity.engine.breakdown import Outcomes, SeatBreakdown
from equity.engine.dispatch import (
    answer,
    break_down,
    count_by_hand,
    is_counted,
    is_quick_against,
    may_count,
)
from equity.engine.endings import Endings, count_endings, heads_up_endings, sample_endings
from equity.engine.exact.by_combo.against_range import ByCombo, by_combo, weigh_deals
from equity.engine.exact.by_combo.every_matchup import every_matchup
from equity.engine.exact.matchups.method import equity_before_flop, starting_matchups
from equity.engine.exact.suits import fold_boards, renamed_combos
from equity.engine.memory import check_combos_fit, usable_memory
from equity.engine.recording import MOST_HANDS, NO_CLASSES, Classes, Wanted
from equity.engine.request import DEFAULT_ERROR, EXACT, Request, check_request
from equity.engine.showdowns import share_against, share_many, share_pots
from equity.engine.tallies import Share
from equity.engine.threads import Progress, Work, all_cores, check_work
