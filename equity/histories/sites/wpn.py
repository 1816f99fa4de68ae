"""The Winning Poker Network (ACR and its skins), in its formats before and since 2019."""

import re
from decimal import Decimal

from equity.errors import quote
from equity.histories.ledger import check_seats
from equity.histories.record import ZERO, BuyIn, Record, Uncalled, UnreadableError, Verb, pay
from equity.histories.sites.notices import is_notice
from equity.histories.sites.reader import HandReader
from equity.histories.sites.text import (
    SPACED_AMOUNT,
    STREET_NUMBERS,
    Names,
    captured,
    cards,
    currency,
    game_named,
    limit_named,
    money,
    timestamp,
    unreadable,
)
from equity.histories.sites.tournament import is_named_knockout, number_in, read_knockouts

HEADER = re.compile(r"(?:Game )?Hand #\d+ - |Game started at:")

_ID = re.compile(r"(?:Hand #|Game ID: )(\d+)")
_TITLE = re.compile(
    r" - (?P<game>[^()-]+)\([^()]+\) ?- (?:Level \w+ ?)?"
    r"\(?(?P<low>[^/()]+)/(?P<high>[^/()-]+)(?:/[^/()]+)?\)? ?-"
)
_OLD_TITLE = re.compile(
    r"Game ID: \d+ (?P<low>[^/]+)/(?P<high>\S+) (?P<table>.*)\((?P<game>[^()]+)\)(?: \d+-max)?$"
)
_SEAT = re.compile(r"Seat \d+: (.+) \(([^()]+)\)(?:\.| [a-z ]+)?$")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER)(?: (\d))? \*\*\*:? ((?:\[[^][]+\] ?)+)$")
_BOARD = re.compile(r"Board(?: (\d))?:? \[([^][]*)\]$")
_POT = re.compile(r"(?:Total pot|Pot:) (.+)")
_FEES = re.compile(r"(?: \||\.) (?:Rake|JP [Ff]ee) ")
_RETURN = re.compile(r"Uncalled bet \(([^()]+)\) returned to (.+)")
_VERBS = {
    **dict.fromkeys(("calls", "bets", "raises", "allin", "caps", "cap"), Verb.ADD),
    **dict.fromkeys(("posts the small blind", "has small blind", "posts"), Verb.POST),
    **dict.fromkeys(("posts the big blind", "has big blind"), Verb.POST),
    **dict.fromkeys(("straddle", "straddles", "posts straddle"), Verb.POST),
    **dict.fromkeys(("posts ante", "ante"), Verb.ANTE),
    "posts dead": Verb.DEAD,
}
_BET = re.compile(
    rf"({'|'.join(_VERBS)}) \(?({SPACED_AMOUNT})\)?(?: to {SPACED_AMOUNT})?"
    r"( as a dead bet)?(?: and is all-in)?$"
)
_BARE_ALL_IN = re.compile(r"all-?in(?: ?\( ?\))?\.?$")
_COLLECTED = re.compile(rf"collected ({SPACED_AMOUNT}) from (?:main |side )?pot")
_WON = re.compile(rf" and (?:won|collected) ({SPACED_AMOUNT})")
_OLD_RESULT = re.compile(
    rf"Bets: ({SPACED_AMOUNT})\. Collects: ({SPACED_AMOUNT})\. (?:Wins|Loses): "
)
_HELD = re.compile(r"(?:shows|showed|mucked|mucks|received card)[^[]{0,60}\[([^][]+)\]")
_CHATTER = re.compile(
    r"(?:Main|Side) pot\b|Seat \d+(?: is the button|: .+ (?:after the button|big blind|out)$)"
    r"|\*\*\* (?:SHOW DOWN|RUN IT)|Game ended|.+ \d+-max\b"
    r"|.*\b(?:(?:joins|leaves) the table|sits out|sitting out|timed out|waits for|said,|seconds"
    r"|(?:finished|wins) the tournament|bounty|re-?buys|add-?on)"
)
_PLAY = re.compile(
    r"^Seat ?\d|\b(?:folds|checks|posts|calls|bets|raises|allin|caps?|straddles?|ante|blind)\b"
)
_MAX_DROP = Decimal("0.50")  # what an old jackpot table may take without printing it


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, " ".join(lines[:2]))


def read(lines: list[str]) -> Record:
    reader = _Reader(lines)
    for at in range(1 + reader.old, len(lines)):
        if lines[at] in ("*** SUMMARY ***", "------ Summary ------"):
            reader.summary(lines[at + 1 :])
            if reader.hand.tournament:
                read_knockouts(reader.hand, lines)
            return reader.hand
        reader.line(lines[at])
    raise UnreadableError(f"the hand is cut off: it ends at {quote(lines[-1])}")


def _stake(text: str) -> Decimal:
    return money(text[:-1]) * 1000 if text.endswith("K") else money(text)


class _Reader(HandReader):
    def __init__(self, lines: list[str]) -> None:
        self.old = old = lines[0].startswith("Game started")
        head = lines[min(old, len(lines) - 1)]
        title = _OLD_TITLE.match(head) if old else _TITLE.search(head)
        if not title:
            raise unreadable(head)
        game = game_named(title["game"].strip()).replace("shortdeck", "shortdeck-trips")
        is_play_money = "(Play Money)" in "".join(lines[1:2])
        if old:
            table = title["table"].strip()
            tournament = not table or ", Table " in table
            unit = None if table.startswith("PM ") else "USD"
        else:
            tournament = "Tournament #" in head
            unit = None if is_play_money else currency(title["high"])
        self.low = _stake(title["low"])
        big_blind = self.low if "(Fixed" in head and not tournament else _stake(title["high"])
        unit = unit if unit and not tournament else "chips"
        super().__init__(Record("wpn", hand_id(lines) or "", game, unit, big_blind, tournament))
        self.hand.limit = "" if old else limit_named(title[0])
        if tournament:
            self.hand.tournament_id, self.hand.knockout = number_in(head), is_named_knockout(head)
            self.hand.buy_in = BuyIn("chips" if is_play_money else "USD")
        date = lines[0].partition(":")[2] if old else head[title.end() :]
        self.hand.time = timestamp(re.sub(r":(\d)\b", r":0\1", date))  # old: `8:7:5`
        self.hand.uncalled = Uncalled.USUALLY_INSIDE
        self.names: Names | None = None
        self.capped = False

    def line(self, line: str) -> None:
        """Read a line that comes before the summary."""
        hand = self.hand
        if not hand.actions and (seat := _SEAT.match(line)):
            hand.stacks[seat[1]] = money(seat[2])
            self.names = None
            return
        name, rest = self._split(line.removeprefix("Player ") if self.old else line)
        if name and self._act(name, rest):
            return
        if street := _STREET.match(line):
            self._deal(line, street)
        elif returned := _RETURN.match(line):
            pay(hand.returned, returned[2], money(returned[1]))
        elif line.startswith("Dealt to "):
            name, rest = self._split(line[9:])
            if name and rest.startswith("["):
                hand.hero, hand.cards[name] = name, cards(rest.strip("[]"))
        elif HEADER.search(line) or not (_CHATTER.match(rest) or self._is_notice(rest)):
            raise unreadable(line)

    def _is_notice(self, text: str) -> bool:
        return not _PLAY.search(text) and is_notice(text, self.hand.tournament)

    def _split(self, line: str) -> tuple[str | None, str]:
        if self.names is None:
            check_seats(len(self.hand.stacks))
            self.names = Names(self.hand.stacks)
        return self.names.split(line)

    def _act(self, name: str, rest: str) -> bool:
        hand = self.hand
        if rest in ("folds", "checks", "folds.", "checks."):
            self.act(name, Verb.FOLD if rest[0] == "f" else Verb.CHECK)
        elif bet := _BET.match(rest):
            word, amount = bet[1], money(bet[2])
            verb = Verb.DEAD if bet[3] else _VERBS[word]
            if word == "posts dead" and amount >= hand.big_blind:
                self.act(name, Verb.POST, hand.big_blind)
                amount -= hand.big_blind
            elif word.endswith("big blind") and amount == self.low < hand.stacks[name] / 2:
                hand.big_blind = amount  # a limit game's title gives its two bets
            elif word.startswith("cap"):
                self.capped = True
            if amount:
                self.act(name, verb, amount)
        elif _BARE_ALL_IN.match(rest):
            spent = sum(action.amount for action in hand.actions if action.player == name)
            self.act(name, Verb.ADD, hand.stacks[name] + hand.returned.get(name, ZERO) - spent)
        elif paid := _COLLECTED.match(rest):
            pay(self.collected, name, money(paid[1]))
        elif not (held := _HELD.match(rest)):
            return rest == "received a card."
        elif rest.startswith("received"):
            hand.hero = name
            hand.cards.setdefault(name, []).extend(cards(held[1]))
        else:
            self.show(name, held[1].replace("-", ""))
        return True

    def _deal(self, line: str, street: re.Match[str]) -> None:
        if (run := int(street[2] or 1)) > 1:
            self.lay_again(run, STREET_NUMBERS[street[1]], street[3])
        elif run:
            self.lay(cards(street[3].replace("[", "").replace("]", "")), line)

    def summary(self, lines: list[str]) -> None:
        hand = self.hand
        if not lines or not (pot := _POT.match(lines[0])):
            raise UnreadableError("the hand is cut off: its summary gives no pot")
        total, *fees = map(money, _FEES.split(pot[1].removesuffix(".")))
        hand.rake = sum(fees, ZERO)
        won: dict[str, Decimal] = {}
        staked = ZERO
        for line in lines[1:]:
            seat = line.removeprefix("*").removeprefix("Player ")
            name, rest = self._split(seat if self.old else line.partition(": ")[2])
            if HEADER.search(line):
                raise UnreadableError(f"two hands run together at {quote(line)}")
            if board := _BOARD.match(line):
                if board[1] in (None, "1") and sorted(cards(board[2])) != sorted(hand.board):
                    raise UnreadableError(f"the cards dealt are not the summary's {quote(line)}")
            elif name and not rest[1:].lstrip("$")[:1].isdigit():
                if held := _HELD.search(rest):
                    self.show(name, held[1].replace("-", ""))
                if result := _OLD_RESULT.search(rest):
                    staked += money(result[1])
                    pay(won, name, money(result[2]))
                elif prize := _WON.search(rest):
                    pay(won, name, money(prize[1]))
            elif _SEAT.match(line) or _BET.search(line) or line.startswith(("Board", "***")):
                raise unreadable(line)
        # No drop takes a whole pot, but a line that is cut short at `Pot: 0` would say so.
        if total and 0 < staked - total - hand.rake <= _MAX_DROP:
            hand.rake = staked - total
        # A hand that is run twice can have the wrong amounts in its summary.
        paid = self.collected if sum(self.collected.values()) == total else won
        hand.collected = {name: amount for name, amount in paid.items() if amount}
        if not total:  # a walk with no small blind, unless nobody played
            if not any(action.verb is Verb.FOLD for action in hand.actions):
                raise UnreadableError("the hand was cancelled: its pot is 0")
            hand.collected = dict.fromkeys(hand.returned, ZERO)
        if sum(hand.collected.values()) != total:
            raise UnreadableError(f"the winners do not collect the pot of {quote(lines[0])}")
        if self.capped:
            _cut_stacks(hand)


def _cut_stacks(hand: Record) -> None:
    """Cut each stack to the cap. It is not printed, but one player has bet up to it."""
    bets: dict[str, Decimal] = {}
    dead: dict[str, Decimal] = {}
    for _, name, verb, amount in hand.actions:
        pay(dead if verb is Verb.DEAD else bets, name, amount)
    cap = max(bets.values(), default=ZERO)
    for name, stack in hand.stacks.items():
        hand.stacks[name] = min(stack, cap + dead.get(name, ZERO))
