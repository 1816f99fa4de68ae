"""PokerStars' summaries, saved by the client or sent by e-mail. They list every player."""

import quopri
import re

from equity.errors import quote
from equity.histories.record import SPIN_PLAYERS, ZERO, UnreadableError
from equity.histories.sites.starslike import time_in
from equity.histories.sites.text import matched
from equity.histories.summaries.summary import Finish, Summary
from equity.histories.summaries.text import PLACE, Cashier, labelled, listed_players, needed
from equity.text.encoding import detect_encoding

HEADER = re.compile(r"PokerStars\sTournament\s#")

_TITLE = re.compile(r"PokerStars Tournament #(\d+), ?(.*)")
_ROW_START = re.compile(r"\d{1,7}: ")
# A name may hold anything. So may a town, whose brackets nearly always pair.
_ROWS = [
    re.compile(rf"(\d+): (.{{1,100}}) \({home}\),(.*)")
    for home in (r"(?:[^()]|\([^()]*\)){0,100}", ".{0,100}")
]
_ENTRY = re.compile(r" \[\d+\]$")
_SHARE = re.compile(r" ?\([\d.,]+ ?%\)$")
_TICKETS = re.compile(r"(\d{1,7}) tickets? to the target")
_FINISHED = re.compile(rf"You finished in {PLACE} place")
_TOTAL = re.compile(r"You (made|collected) \d+ (?:rebuy|add-?on|bount).* for a total of (.+?)\.?")
_MAY_BE_MONEY = re.compile(r"You .*(?:[$€£₹¥]|for a total|bount|rebuy|add-?on)")
_MAILED = re.compile(r"=20$|=E2=82=AC|^=C2=A0|^Buy-In: =", re.M)


def read(lines: list[str]) -> Summary:
    lines = _unquoted(lines)
    title = matched(_TITLE, lines[0])
    rows = list(filter(_ROW_START.match, lines))
    facts = [line for line in lines if not _ROW_START.match(line)]
    free = "Freeroll" in (line.partition(" ")[0] for line in facts)
    price = labelled(facts, "Buy-In:") if free else needed(facts, "the buy-in", "Buy-In:")
    buy_in = price[1] if price else "Freeroll"
    pool = found[1] if (found := labelled(facts, "Total Prize Pool:")) else ""
    players = listed_players(lines)
    start = time_in(needed(facts, "the start", "Tournament started")[1])
    cashier = Cashier(pool, buy_in)
    summary = cashier.summary("pokerstars", title[1], title[2], start, players)
    summary.knockout = cashier.has_bounty_at(1)
    if len(rows) < summary.entrants and not any(one.startswith("You finished") for one in facts):
        raise UnreadableError(f"it is cut off at {quote(lines[-1])}")
    tickets = next((int(found[1]) for found in map(_TICKETS.match, facts) if found), 0)
    summary.finishes = [_finish(row, cashier, tickets) for row in rows]
    # A Spin's pool is drawn by lot, and so is mostly short of the buy-ins.
    if cashier.buy_in and summary.prize_pool is not None and summary.entrants > SPIN_PLAYERS:
        summary.short_pool = summary.prize_pool < cashier.buy_in[0] * summary.entrants
    for line in facts:
        _read_own(summary, line, cashier)
    summary.prizes = summary.proven_prizes()
    return summary


def _unquoted(lines: list[str]) -> list[str]:
    """A saved e-mail writes `=20` for a space, and the like for any letter beyond ASCII.

    One that is joined after plain hands arrives so, since only a file's head shows it to be mail.
    """
    text = "\n".join(lines)
    if not text.isascii() or not _MAILED.search(text):
        return lines
    data = quopri.decodestring(text.encode("ascii"))
    text = data.decode(detect_encoding(data) or "ascii", "replace")
    return list(filter(None, map(str.strip, text.split("\n"))))


def _finish(row: str, cashier: Cashier, tickets: int) -> Finish:
    found = _ROWS[0].fullmatch(row) or matched(_ROWS[1], row)
    player, place = _ENTRY.sub("", found[2]), int(found[1])
    award = _SHARE.sub("", found[3].strip()) or "a ticket" * (place <= tickets)
    if award == "still playing":
        return Finish(player, None, None)
    prize = cashier.amount(award) if award else ZERO
    return Finish(player, place, prize, award * (prize is None))


def _read_own(summary: Summary, line: str, cashier: Cashier) -> None:
    """Take a line that speaks to the summary's owner, if this is one."""
    if found := _FINISHED.match(line):
        players = {one.player for one in summary.finishes if one.place == int(found[1])}
        summary.owner = players.pop() if len(players) == 1 else None
    elif found := _TOTAL.fullmatch(line):
        if found[1] == "made":
            summary.rebuys += cashier.total(found[2], "cost of rebuys")
        else:
            summary.knockout, summary.bounties = True, cashier.total(found[2], "sum of bounties")
    elif _MAY_BE_MONEY.match(line):
        cashier.pass_over(line)
