"""Betclic's own client, since 2025. Its older files are iPoker's."""

import re

from equity.errors import quote
from equity.histories.record import BuyIn, Record, Uncalled, UnreadableError, Verb, pay
from equity.histories.sites.notices import is_notice
from equity.histories.sites.reader import HandReader
from equity.histories.sites.starslike import ALL_IN, AMOUNT
from equity.histories.sites.text import (
    STREET_NUMBERS,
    Names,
    cards,
    currency,
    game_named,
    limit_named,
    money,
    omaha_by_cards,
    timestamp,
    unreadable,
)
from equity.histories.sites.tournament import money_in, read_head, read_prize, read_spin

HEADER = re.compile(r"\*\*\* HEADER \*\*\*")

_SEATS, _SUMMARY = "*** PLAYERS ***", "*** SUMMARY ***"
_SEAT = re.compile(
    rf"Seat \d+: (?P<name>.+) \((?P<stack>{AMOUNT})(?:, ([^()]*)bounty)?\)(?: \[([\w ]*)\])?"
)
_CLOCK = re.compile(r"\d\d?:\d\d:\d\d - ")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\* \[([^][]+)\]")
_VERBS = {
    **dict.fromkeys(("posts sb", "posts bb"), Verb.POST),
    **dict.fromkeys(("calls", "bets"), Verb.ADD),
    "posts ante": Verb.ANTE,
    "posts straddle": Verb.POST_TO,
    "raises to": Verb.ADD_TO,
}
_FREE_MOVES = {"folds": Verb.FOLD, "checks": Verb.CHECK}
_BET = re.compile(rf"({'|'.join(_VERBS)}) ({AMOUNT}){ALL_IN}")
_HELD = re.compile(r"(?:(?:shows|mucks) )?\[([^][]+)\]", re.I)
_WIN = re.compile(rf"wins [\w/ -]{{0,30}}pot[\w/ ()-]{{0,12}} of ({AMOUNT})")
_PLACE = re.compile(r"finished (\d{1,7})")
_PRIZE = re.compile(rf"finished \d+[a-z]{{2}}(?: and wins ({AMOUNT}) eur)?")
_ONE_WINNER_UP_TO = 10  # times the buy-in: a larger Spin pays every place


def hand_id(lines: list[str]) -> str | None:
    return _fields(lines).get("Hand ID")


def _fields(lines: list[str]) -> dict[str, str]:
    head = lines[1 : lines.index(_SEATS)] if _SEATS in lines else lines
    return {name: value.strip() for name, _, value in (line.partition(":") for line in head)}


def read(lines: list[str]) -> Record:
    fields = _fields(lines)
    if _SEATS not in lines or _SUMMARY not in lines:
        raise UnreadableError(f"the hand is cut off at {quote(lines[-1])}")
    for name in "Game Mode", "Game Type", "Hand ID", "Blinds", "Rake":
        if not fields.get(name):
            raise UnreadableError(f"the hand's header has no {quote(name)}")
    title, blinds = fields["Game Type"], fields["Blinds"]
    tournament = "cash" not in fields["Game Mode"].lower() and not currency(blinds)
    hand = Record(
        "betclic",
        fields["Hand ID"],
        game_named(title.replace("PLO", "Omaha ")),
        "chips" if tournament else currency(blinds) or "EUR",
        money(blinds.rpartition("/")[2]),
        tournament,
        timestamp(fields.get("Date & Time", "")),
        uncalled=Uncalled.USUALLY_INSIDE,
        rake=money(fields["Rake"]),
        limit=limit_named(title),
        tournament_id=fields.get("Game ID") if tournament else None,
    )
    if tournament:
        cost = money_in(price := fields.get("Buy In", ""))
        hand.buy_in = BuyIn(currency(price) or "EUR", () if cost is None else (cost,))
    _Reader(hand).read(lines[lines.index(_SEATS) + 1 :])
    if tournament and fields["Game Mode"].lower() == "spin":
        pool = money_in(fields.get("Prize pool", ""))
        read_spin(hand, pool, bool(pool and cost and pool <= _ONE_WINNER_UP_TO * cost))
    omaha_by_cards(hand)
    return hand


class _Reader(HandReader):
    def read(self, lines: list[str]) -> None:
        hand, seats = self.hand, self.take_seats(_SEAT, lines)
        for seat in seats:
            hand.hero = seat["name"] if "Hero" in (seat[4] or "") else hand.hero
            if seat[3]:
                read_head(hand, seat["name"], seat[3])
        self.speakers, self.names = Names(hand.stacks, after=": "), Names(hand.stacks)
        for line in lines[len(seats) :]:
            self._line(line)

    def _line(self, line: str) -> None:
        clock = _CLOCK.match(line)
        text = line[clock.end() :] if clock else line
        name, rest = self.speakers.split(text)
        if name is None:
            name, rest = self.names.split(text)
        if name and self._deed(name, rest):
            return
        if street := _STREET.fullmatch(line):
            self.lay(cards(street[2]), line, STREET_NUMBERS[street[1]])
            return
        if clock and not name:  # a newcomer
            rest = rest.rpartition(": ")[2]
        is_play = line.startswith("Seat") or " pot" in rest
        if is_play or not is_notice(rest, self.hand.tournament):
            raise unreadable(line)

    def _deed(self, name: str, text: str) -> bool:
        words = text.lower().removesuffix(".")
        if verb := _FREE_MOVES.get(words):
            self.act(name, verb)
        elif found := _BET.fullmatch(words):
            verb = self._small_blind(name) if found[1] == "posts sb" else _VERBS[found[1]]
            self.act(name, verb, money(found[2]))
        elif found := _HELD.match(text):
            self.show(name, found[1])
        elif found := _WIN.fullmatch(words):
            pay(self.collected, name, money(found[1]))
        elif found := _PLACE.match(words):
            self.hand.places[name] = int(found[1])
            # In a knockout, nothing says whether the sum includes bounties.
            if not self.hand.knockout and (prize := _PRIZE.fullmatch(words)):
                read_prize(self.hand, name, prize[1] or "0")
        return bool(verb or found)

    def _small_blind(self, name: str) -> Verb:
        """The one that is due comes first. Any other was missed in an earlier hand."""
        posted = [action.player for action in self.hand.actions if action.verb is Verb.POST]
        if posted[:1] == [name]:
            raise UnreadableError(f"{quote(name)} posts the small blind twice")
        return Verb.DEAD if posted else Verb.POST
