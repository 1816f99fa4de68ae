"""Winamax's summaries: one for each of their owner's entries, as things stood when it ended."""

import re
from decimal import Decimal

from equity.histories.record import ZERO
from equity.histories.sites.text import matched, timestamp
from equity.histories.summaries.summary import Finish, Summary
from equity.histories.summaries.text import PLACE, Cashier, labelled, needed

HEADER = re.compile(r"Winamax\sPoker\s[-–—]\sTournament\ssummary")

_TITLE = re.compile(rf"{HEADER.pattern} ?: (.*)\((\d+)\)(?: [^()]*)?")
_KNOWN = ("You played", "You finished", "You won")


def read(lines: list[str]) -> Summary:
    title = matched(_TITLE, lines[0])
    buy_in = needed(lines, "the buy-in", "Buy-In ?:")[1]
    pool = needed(lines, "the prize pool", "Prizepool ?:")[1]
    player = needed(lines, "the player", "Player ?:")[1]
    place = needed(lines, "your place", "You finished", rf"in {PLACE} place\.?")[2]
    start = timestamp(needed(lines, "the start", "Tournament started")[1])
    players = needed(lines, "the players", "Registered players ?:")[1]
    cashier = Cashier(pool, buy_in)
    summary = cashier.summary("winamax", title[2], title[1].strip(), start, players)
    summary.knockout = cashier.has_bounty_at(1) or "Type : knockout" in lines
    summary.one_entry, summary.owner = True, player
    summary.rebuys = _bought(lines, "rebuy", cashier) + _bought(lines, "addon", cashier)
    awards = []
    won = (line[8:] for line in dict.fromkeys(lines) if line.startswith("You won "))
    for award in (award.strip() for text in won for award in text.split("+")):
        if award.startswith("Bounty "):
            bounty = cashier.total(award[7:], "sum of bounties")
            summary.knockout, summary.bounties = True, (summary.bounties or ZERO) + bounty
        else:
            awards.append(award)
    if summary.knockout:
        summary.bounties = summary.bounties or ZERO
    summary.finishes = [_finish(player, int(place), awards, cashier)]
    for line in lines:
        if line.startswith("You ") and not line.startswith(_KNOWN):
            cashier.pass_over(line)
    summary.prizes = summary.proven_prizes("Mode : sng" in lines)
    return summary


def _bought(lines: list[str], what: str, cashier: Cashier) -> Decimal:
    count = labelled(lines, f"Your {what}s ?:", r"\d{1,4}")
    if not count or not int(count[1]):
        return ZERO
    cost = needed(lines, f"the cost of each {what}", f"{what} cost ?:")[1]
    return int(count[1]) * cashier.total(cost, f"cost of each {what}")


def _finish(player: str, place: int, awards: list[str], cashier: Cashier) -> Finish:
    amounts = list(map(cashier.amount, awards))
    if None in amounts:
        return Finish(player, place, None, " + ".join(awards))
    return Finish(player, place, sum(filter(None, amounts), ZERO))
