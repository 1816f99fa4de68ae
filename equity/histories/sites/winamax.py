"""Winamax: cash games, Go Fast, Hold-Up, Expresso and tournaments."""

import re

from equity.histories.record import Record, Uncalled
from equity.histories.sites.starslike import AMOUNT, Reader, listed_game, time_in
from equity.histories.sites.text import captured, currency, matched, money, unreadable
from equity.histories.sites.tournament import read_buy_in, read_knockouts

HEADER = re.compile(r"Winamax Poker - (?!Tournament summary)")

_GAMES = {
    "holdem": "holdem",
    "omaha": "omaha",
    "omaha8": "omaha-hilo",
    "omaha hi/lo": "omaha-hilo",
    "omaha5": "omaha5",
    "5 card omaha": "omaha5",
    "5 card omaha hi/lo": "omaha5-hilo",
}
_ID = re.compile(r" - HandId: #([\d-]+) - ")
# An ante may come before the blinds.
_GAME = re.compile(rf"([^(]+?) (no|pot|fixed) limit \((?:{AMOUNT}/)?({AMOUNT})/({AMOUNT})\)")
_TABLE = re.compile(r"Table: '.*\((\d+)\)#\d+'")
_TOTAL = re.compile(rf"Total pot [^|]+\| (?:No rake|Rake ({AMOUNT}))")


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, lines[0])


def read(lines: list[str]) -> Record:
    header = lines[0]
    number = _ID.search(header)
    found = number and _GAME.match(header, number.end())
    if not number or not found or header.count("Winamax Poker - ") > 1:
        raise unreadable(header)
    title, limit, small, big = found.groups()
    tournament = header.startswith("Winamax Poker - Tournament")
    real = len(lines) > 1 and "(real money)" in lines[1]
    hand = Record(
        "winamax",
        number[1],
        listed_game(title, _GAMES),
        "chips" if tournament else currency(big) or ("EUR" if real else "chips"),
        money(small if limit == "fixed" else big),  # a fixed-limit game is named for its bets
        tournament,
        time_in(header[found.end() :]),
        uncalled=Uncalled.INSIDE,
        limit=limit,
    )
    _Winamax(hand).read(lines)
    if tournament:
        hand.tournament_id = table[1] if (table := _TABLE.match(lines[1])) else None
        read_knockouts(hand, lines)
        hand.buy_in = read_buy_in(" ".join(lines[:2]).rpartition("buyIn:")[2], "EUR")
    return hand


class _Winamax(Reader):
    SEAT = re.compile(rf"Seat (\d+): (.+) \(({AMOUNT})(?:, [^()]*)?\)")
    AFTER_NAME = " "

    def finish(self, total: str) -> None:
        self.hand.rake = money(matched(_TOTAL, total)[1] or "0")
