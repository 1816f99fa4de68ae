"""Ignition, Bovada and Bodog, where a player's name is their position."""

import re
from decimal import Decimal

from equity.errors import quote
from equity.histories.record import (
    ZERO,
    Action,
    BuyIn,
    Record,
    Uncalled,
    UnreadableError,
    Verb,
    pay,
)
from equity.histories.sites.notices import is_notice
from equity.histories.sites.text import (
    ODD_BLINDS,
    SPACED_AMOUNT,
    cards,
    currency,
    limit_named,
    money,
    timestamp,
    unreadable,
    unsupported,
)
from equity.histories.sites.tournament import number_in

HEADER = re.compile(r"(?:Ignition|Bovada|Bodog)[\w.]{0,8}(?: \w{2,8})? Hand #")

_ID = re.compile(r"Hand #(\w+)")
_GAME = re.compile(r" (HOLDEM|OMAHA)(?:ZonePoker)?([ _]HiLo|_HL)?(?:ZonePoker)? ")
_STAKES = re.compile(r"(?:Level \d+ \([^/()]+/|Stakes: [^-]+-)(.+?)(?:\)|, )")
_POSITION = r"(Dealer|Small Blind|Big Blind|UTG(?:\+\d)?)"
_SEAT = re.compile(rf"Seat \d+: {_POSITION} *(\[ME\])? *\(([^()]+) in chips\)$")
_PLAYER = re.compile(rf"{_POSITION} *(?:\[ME\] *)?: *")
_KNOCKOUT = re.compile(rf"{_PLAYER.pattern}(?:Ranking (\d{{1,7}})|(?i:Bounty))")
_CHIPS = re.compile(
    rf"(?P<words>[^\d$€£[]+) (?P<first>{SPACED_AMOUNT})(?: to (?P<to>{SPACED_AMOUNT}))?$"
)
_ASIDE = re.compile(r" ?\([^()]*\)| chip(?: info)?|/bring in|ante/|-side pot")
_VERBS = {
    **dict.fromkeys(("call", "calls", "bets", "double bets", "raises", "all-in"), Verb.ADD),
    **dict.fromkeys(("small blind", "big blind", "posts", "straddle"), Verb.POST),
    "posts dead": Verb.DEAD,
    "ante": Verb.ANTE,
}
_HELD = re.compile(r"(?:Card dealt to a spot|Mucks|Does not show|Folds & shows) \[([^][]*)\]")
_STREET = re.compile(r"(?:\*\*\* (?:FLOP|TURN|RIVER) \*\*\*|Card to the table) (\[.+\])$")
_CHATTER = re.compile(
    r"Showdown|Set dealer|Draw for dealer|Table deposit|Ranking|Prize|Bounty"
    r"|(?:\w+ )?(?:Re-?buy|Add-?on|Re-?entry)"
    r"|(?:Table|Seating|Player) Info:|Seat (?:sit|stand|re-join)|Time ?bank",
    re.I,
)
_PLAY = re.compile(r"\d|^(?:call|bet|raise|all-in|post|ante|hand res|return)", re.I)
_ACTS = re.compile(r":|blind|ante|hand res|^Seat", re.I)
_POT = re.compile(r"Total Pot ?\(([^()]+)\)(?: \| Rake ?\(([^()]+)\))?$")
_RESULT = re.compile(rf"Seat[+ ]\d+: {_POSITION}(?: *\[ME\])?(.*)")
_NO_RESULT = re.compile(r"^(?:Total|Board|\*\*\*)| : .*\d")
_WON = re.compile(rf"(?:^ +|HI |LOW? )({SPACED_AMOUNT}) +(?:with|\[)")
_SHOWN = re.compile(r"\[([^][-]+)-")
_MAX_RAKE = Decimal("0.1")  # twice what the site takes


def hand_id(lines: list[str]) -> str | None:
    found = _ID.search(lines[0])
    return found[1] if found else None


def read(lines: list[str]) -> Record:
    head = lines[0]
    if "7CARD" in head:
        raise unsupported("7CARD")
    if not (title := _GAME.search(head)):
        raise UnreadableError(f"unknown game in {quote(head, 120)}")
    if "*** SUMMARY ***" not in lines:
        raise UnreadableError(f"the hand is cut off: it ends at {quote(lines[-1])}")
    game = "holdem" if title[1] == "HOLDEM" else "omaha-hilo" if title[2] else "omaha"
    hand = Record("ignition", hand_id(lines) or "", game, "chips", ZERO, "Tournament" in head)
    hand.time = timestamp(head.rpartition(" - ")[2])
    hand.limit = limit_named(head)
    end = lines.index("*** SUMMARY ***")
    reader = _Reader(hand, lines[1:end])
    for line in lines[1:end]:
        reader.line(line)
    if not hand.big_blind:  # it was posted all-in, or not at all
        stakes = "Fixed" not in head and _STAKES.search(" ".join(lines[:2]))
        hand.big_blind = money(stakes[1]) if stakes else reader.likely_big_blind()
    reader.summary(lines[end + 1 :])
    if hand.tournament:
        hand.tournament_id, hand.buy_in = number_in(head), BuyIn("USD")
        for found in filter(None, map(_KNOCKOUT.match, lines)):
            if found[2]:
                hand.places[found[1]] = int(found[2])
            else:
                hand.knockout = True
    return hand


class _Reader:
    def __init__(self, hand: Record, lines: list[str]) -> None:
        self.hand = hand
        text = "\n".join(lines)
        self.has_antes = "Ante chip" in text
        self.has_streets = "*** FLOP" in text or "Card to the table" in text
        self.dealt = False
        self.street = 0
        self.small_blind = ZERO
        self.behind: dict[str, Decimal] = {}
        self.bets: dict[str, Decimal] = {}  # on this street
        self.acted: set[str] = set()
        self.collected: dict[str, Decimal] = {}

    def line(self, line: str) -> None:
        """Read a line that comes before the summary."""
        hand = self.hand
        if player := _PLAYER.match(line):
            self._player(player[1], line[player.end() :], line)
        elif (seat := _SEAT.match(line)) and seat[1] not in hand.stacks:
            hand.stacks[seat[1]] = self.behind[seat[1]] = money(seat[3])
            hand.hero = seat[1] if seat[2] else hand.hero
            if not hand.tournament:
                hand.currency = currency(seat[3]) or "chips"
        elif street := _STREET.match(line):
            new = cards(street[1].replace("[", "").replace("]", ""))
            board = new if new[: len(hand.board)] == hand.board else hand.board + new
            if board != hand.board:
                self._next_street()
            if len(board) != self.street + 2:
                raise UnreadableError(f"the streets are out of order at {quote(line)}")
            hand.board = board
        elif line == "*** HOLE CARDS ***":
            self.dealt = True
        elif _PLAY.search(line) and not (_CHATTER.match(line) or self._is_notice(line)):
            raise unreadable(line)

    def _player(self, name: str, rest: str, line: str) -> None:
        hand = self.hand
        if held := _HELD.match(rest):
            hand.cards.setdefault(name, cards(held[1]))
        if rest.startswith(("Fold", "Check")):
            self._add(name, Verb.FOLD if rest[0] == "F" else Verb.CHECK, ZERO, line)
        elif held or _CHATTER.match(rest):
            return
        elif chips := _CHIPS.match(rest):
            words, amount = _ASIDE.sub("", chips["words"].lower()).strip(), money(chips["first"])
            if words == "hand result":
                pay(self.collected, name, amount)
            elif words == "return uncalled portion of bet":
                pay(hand.returned, name, amount)
            elif words in _VERBS and name in self.behind:
                self._bet(name, words, amount, chips)
            elif not self._is_notice(rest):
                raise unreadable(line)
        elif _PLAY.search(rest) and not self._is_notice(rest):
            raise unreadable(line)

    def _is_notice(self, text: str) -> bool:
        return not _ACTS.search(text) and is_notice(text, self.hand.tournament)

    def _bet(self, name: str, words: str, amount: Decimal, chips: re.Match[str]) -> None:
        hand, verb, line = self.hand, _VERBS[words], f"{name} : {chips.string}"
        if words == "big blind":
            hand.big_blind = amount
        elif words == "small blind":
            self.small_blind = amount
        elif words == "all-in" and not self.dealt:
            owes_ante = self.has_antes and self.behind[name] == hand.stacks[name]
            verb = Verb.ANTE if owes_ante else Verb.POST
        elif words == "posts dead" and 0 < hand.big_blind < amount:
            self._add(name, Verb.DEAD, amount - hand.big_blind, line)
            verb, amount = Verb.POST, hand.big_blind
        elif "raise" in chips["words"].lower() and not chips["to"]:
            verb = Verb.ADD if amount == self.behind[name] and words == "all-in" else Verb.ADD_TO
        self._add(name, verb, amount, line)
        if chips["to"] and money(chips["to"]) != self.bets.get(name):
            raise UnreadableError(f"the earlier bets do not lead up to {quote(line)}")

    def _add(self, name: str, verb: Verb, amount: Decimal, line: str) -> None:
        actions = self.hand.actions
        if verb is not Verb.CHECK and actions[-1:] == [(self.street, name, verb, amount)]:
            return  # the site sometimes writes a line twice
        if name in self.acted and self.bets.get(name, ZERO) == max(self.bets.values(), default=0):
            if not self.has_streets and self.street < 3:
                self._next_street()
            elif verb is Verb.CHECK and actions[-1] == (self.street, name, verb, amount):
                return
            elif verb is not Verb.FOLD:
                raise UnreadableError(f"a line is missing before {quote(line)}")
        actions.append(Action(self.street, name, verb, amount))
        if verb is Verb.ADD_TO:
            amount -= self.bets.get(name, ZERO)
        if amount:
            self.behind[name] -= amount
        if verb >= Verb.POST:
            pay(self.bets, name, amount)
        if verb > Verb.FOLD:
            self.acted.add(name)

    def _next_street(self) -> None:
        self.street, self.bets, self.acted = self.street + 1, {}, set()

    def likely_big_blind(self) -> Decimal:
        posts = [action.amount for action in self.hand.actions if action.verb is Verb.POST]
        return max([ODD_BLINDS.get(self.small_blind, 2 * self.small_blind), *posts])

    def summary(self, lines: list[str]) -> None:
        """Read the summary, which Zone Poker often leaves empty."""
        hand, total = self.hand, None
        won: dict[str, Decimal] = {}
        for line in lines:
            if HEADER.search(line) or _SEAT.match(line):
                raise UnreadableError(f"two hands run together at {quote(line)}")
            if pot := _POT.match(line):
                total, hand.rake = money(pot[1]), money(pot[2]) if pot[2] else None
            elif line.startswith("Board [") and line.endswith("]"):
                board = cards(line[7:-1])
                if self.has_streets and board[: len(hand.board)] != hand.board:
                    raise UnreadableError(f"the cards dealt are not the summary's {quote(line)}")
                hand.board = board
            elif result := _RESULT.match(line):
                for amount in _WON.findall(result[2]):
                    pay(won, result[1], money(amount))
                if shown := _SHOWN.search(result[2]):
                    hand.cards.setdefault(result[1], cards(shown[1]))
            elif _NO_RESULT.search(line) and not _CHATTER.search(line):
                raise unreadable(line)
        hand.collected = collected = self.collected or won
        for name, amount in won.items():
            if amount > collected.get(name, ZERO):
                raise UnreadableError(f"the summary and the play differ on what {name} won")
        if not collected and sum(hand.returned.values()) == sum(a.amount for a in hand.actions):
            hand.collected = dict.fromkeys(hand.returned, ZERO)  # a walk with no small blind
        bet = any(action.verb >= Verb.ADD for action in hand.actions)
        hand.uncalled = Uncalled.USUALLY_APART if bet else Uncalled.USUALLY_INSIDE
        if total is not None and hand.rake is None and collected:
            hand.rake = total - sum(collected.values())
            if not 0 <= hand.rake <= (0 if hand.tournament else total * _MAX_RAKE):
                raise UnreadableError(f"the winners do not collect the pot of {total}")
