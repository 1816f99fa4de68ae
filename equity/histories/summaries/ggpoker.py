"""GGPoker's summaries, as PokerCraft exports them. They give only their owner's result."""

import re

from equity.errors import quote
from equity.histories.record import ZERO, UnreadableError
from equity.histories.sites.text import matched, timestamp
from equity.histories.sites.tournament import is_named_knockout
from equity.histories.summaries.summary import Finish, Summary
from equity.histories.summaries.text import PLACE, Cashier, listed_players, needed

HEADER = re.compile(r"Tournament\s#(?<!:\sTournament\s#)\d+,\s")  # but not inside a hand's header

_TITLE = re.compile(r"Tournament #(\d+), (.+?)(?:, [^,]+)?")  # the game comes last
_ROW = re.compile(rf"{PLACE} : (.+?), .*")
_RECEIVED = re.compile(
    r"You (?:made (\d{1,4}) re-entr(?:y|ies) and )?received a total of (.+?)\.?", re.I
)
_MOST_IN_A_SIT_AND_GO = 10


def read(lines: list[str]) -> Summary:
    title = matched(_TITLE, lines[0])
    buy_in = needed(lines, "the buy-in", "Buy-in:")[1]
    pool = needed(lines, "the prize pool", "Total Prize Pool:")[1]
    players = listed_players(lines)
    start = timestamp(needed(lines, "the start", "Tournament started")[1])
    cashier = Cashier(pool, buy_in)
    summary = cashier.summary("ggpoker", title[1], title[2], start, players)
    summary.knockout = cashier.has_bounty_at(2) or is_named_knockout(title[2])
    summary.prize_has_bounties = summary.knockout
    _read_result(summary, lines, cashier)
    summary.prizes = summary.proven_prizes(summary.entrants <= _MOST_IN_A_SIT_AND_GO)
    return summary


def _read_result(summary: Summary, lines: list[str], cashier: Cashier) -> None:
    row = next(filter(None, map(_ROW.fullmatch, lines)), None)
    summary.owner = row[2] if row else "Hero"
    for line in lines:
        if row and (received := _RECEIVED.fullmatch(line)):
            award, summary.re_entries = received[2], int(received[1] or 0)
            prize = ZERO if award == "0 chips" else cashier.amount(award)
            summary.finishes = [Finish(row[2], int(row[1]), prize, award * (prize is None))]
        elif "have advanced to" in line:
            summary.finishes = [Finish(summary.owner, None, None)]
        elif line.startswith("You ") and not line.startswith("You finished"):
            cashier.pass_over(line)
    if not summary.finishes:
        raise UnreadableError(f"it does not give your result, and ends at {quote(lines[-1])}")
