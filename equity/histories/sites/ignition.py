"""Ignition, Bovada and Bodog, where a player's name is their position."""

import re
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from equity.errors import quote
from equity.histories.record import ZERO, BuyIn, Record, Uncalled, UnreadableError, Verb, pay
from equity.histories.sites.notices import is_notice
from equity.histories.sites.reader import new_action
from equity.histories.sites.text import (
    ODD_BLINDS,
    SPACED_AMOUNT,
    captured,
    cards,
    currency,
    limit_named,
    money,
    timestamp,
    unreadable,
    unsupported,
)
from equity.histories.sites.tournament import number_in, read_prize

HEADER = re.compile(r"(?:Ignition|Bovada|Bodog)[\w.]{0,8}(?: \w{2,8})? Hand #")

_ID = re.compile(r"Hand #(\w+)")
_NUMBER = re.compile(r"#\d+|\d\d[-:]\d\d[-:]\d\d")
_GAME = re.compile(r" (HOLDEM|OMAHA)(?:ZonePoker)?([ _]HiLo|_HL)?(?:ZonePoker)? ")
_STAKES = re.compile(r"(?:Level \d+ \([^/()]+/|Stakes: [^-]+-)(.+?)(?:\)|, )")
_POSITION = r"(Dealer|Small Blind|Big Blind|UTG(?:\+\d)?)"
_SEAT = re.compile(rf"Seat \d+: {_POSITION} *(\[ME\])? *\(([^()]+) in chips\)$")
_PLAYER = re.compile(rf"{_POSITION} *(?:\[ME\] *)?: *")
_KNOCKOUT = re.compile(rf"{_PLAYER.pattern}(?:Ranking (\d{{1,7}})|(?i:Bounty))")
_PRIZE = re.compile(rf"{_PLAYER.pattern}Prize(?: Cash \[([^][]+)\]$)?")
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
_POST, _FOLD, _CHECK, _ADD_TO = Verb.POST, Verb.FOLD, Verb.CHECK, Verb.ADD_TO  # quicker to look up


def hand_id(lines: list[str]) -> str | None:
    return captured(_ID, lines[0])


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
    hand.limit = limit_named(_NUMBER.sub("", head))  # which is then the same for many hands
    end = lines.index("*** SUMMARY ***")
    reader = _Reader(hand, lines[1:end])
    for method, arguments in filter(None, map(_meaning, lines[1:end])):
        method(reader, *arguments)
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
        if hand.places:
            _read_prizes(hand, lines)
    return hand


def _read_prizes(hand: Record, lines: list[str]) -> None:
    """A player who finishes with no line for a prize has won none."""
    printed = [found for found in map(_PRIZE.match, lines) if found]
    for name in hand.places:
        own = [found[2] for found in printed if found[1] == name] or ["0"]
        if len(own) == 1 and own[0]:
            read_prize(hand, name, own[0])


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

    def seat(self, line: str, name: str, is_hero: bool, stack: Decimal, unit: str) -> None:
        hand = self.hand
        if name in hand.stacks:
            raise unreadable(line)
        hand.stacks[name] = self.behind[name] = stack
        hand.hero = name if is_hero else hand.hero
        if not hand.tournament:
            hand.currency = unit

    def doubt(self, line: str, text: str) -> None:
        if _ACTS.search(text) or not is_notice(text, self.hand.tournament):
            raise unreadable(line)

    def deal(self) -> None:
        self.dealt = True

    def lay(self, line: str, new: list[int]) -> None:
        hand = self.hand
        board = new.copy() if new[: len(hand.board)] == hand.board else hand.board + new
        if board != hand.board:
            self._next_street()
        if len(board) != self.street + 2:
            raise UnreadableError(f"the streets are out of order at {quote(line)}")
        hand.board = board

    def show(self, line: str, name: str, held: list[int], folds: bool) -> None:
        if name not in self.hand.cards:
            self.hand.cards[name] = held.copy()
        if folds:
            self.add(line, name, Verb.FOLD)

    def take(self, name: str, amount: Decimal, is_won: bool) -> None:
        pay(self.collected if is_won else self.hand.returned, name, amount)

    def bet(self, line: str, name: str, words: str, amount: Decimal, chips: re.Match[str]) -> None:
        hand, verb = self.hand, _VERBS[words]
        if name not in self.behind:
            raise unreadable(line)
        line = f"{name} : {chips.string}"
        if words == "big blind":
            hand.big_blind = amount
        elif words == "small blind":
            self.small_blind = amount
        elif words == "all-in" and not self.dealt:
            owes_ante = self.has_antes and self.behind[name] == hand.stacks[name]
            verb = Verb.ANTE if owes_ante else Verb.POST
        elif words == "posts dead" and 0 < hand.big_blind < amount:
            self.add(line, name, Verb.DEAD, amount - hand.big_blind)
            verb, amount = Verb.POST, hand.big_blind
        elif not chips["to"] and "raise" in chips["words"].lower():
            verb = Verb.ADD if amount == self.behind[name] and words == "all-in" else Verb.ADD_TO
        self.add(line, name, verb, amount)
        if chips["to"] and money(chips["to"]) != self.bets.get(name):
            raise UnreadableError(f"the earlier bets do not lead up to {quote(line)}")

    def add(self, line: str, name: str, verb: Verb, amount: Decimal = ZERO) -> None:
        actions, action = self.hand.actions, (self.street, name, verb, amount)
        is_repeated = bool(actions) and actions[-1] == action  # the site writes some lines twice
        if is_repeated and verb is not _CHECK:
            return
        if name in self.acted and self.bets.get(name, ZERO) == max(self.bets.values(), default=0):
            if not self.has_streets and self.street < 3:
                self._next_street()
            elif is_repeated:
                return
            elif verb is not _FOLD:
                raise UnreadableError(f"a line is missing before {quote(line)}")
        actions.append(new_action((self.street, name, verb, amount)))
        if verb is _ADD_TO:
            amount -= self.bets.get(name, ZERO)
        if amount:
            self.behind[name] -= amount
            if verb >= _POST:
                pay(self.bets, name, amount)
        if verb > _FOLD:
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
            if result := _result(line):
                name, amounts, shown = result
                for amount in amounts:
                    pay(won, name, amount)
                if shown is not None and name not in hand.cards:
                    hand.cards[name] = shown.copy()
            elif pot := _POT.match(line):
                total, hand.rake = money(pot[1]), money(pot[2]) if pot[2] else None
            elif line.startswith("Board [") and line.endswith("]"):
                board = cards(line[7:-1])
                if self.has_streets and board[: len(hand.board)] != hand.board:
                    raise UnreadableError(f"the cards dealt are not the summary's {quote(line)}")
                hand.board = board
            elif _NO_RESULT.search(line) and not _CHATTER.search(line):
                raise unreadable(line)
        hand.collected = collected = self.collected or won
        for name, amount in won.items():
            if amount > collected.get(name, ZERO):
                raise UnreadableError(f"the summary and the play differ on what {name} won")
        if not collected and sum(hand.returned.values()) == sum(a.amount for a in hand.actions):
            hand.collected = dict.fromkeys(hand.returned, ZERO)  # a walk with no small blind
        bet = bool(hand.actions) and max([action[2] for action in hand.actions]) >= Verb.ADD
        hand.uncalled = Uncalled.USUALLY_APART if bet else Uncalled.USUALLY_INSIDE
        if total is not None and hand.rake is None and collected:
            hand.rake = total - sum(collected.values())
            if not 0 <= hand.rake <= (0 if hand.tournament else total * _MAX_RAKE):
                raise UnreadableError(f"the winners do not collect the pot of {total}")


@lru_cache(maxsize=1 << 15)  # players have no names here, so most lines come again and again
def _meaning(line: str) -> tuple[Callable[..., None], tuple[object, ...]] | None:
    """For a line before the summary, the reader's method and its arguments. None if it is talk."""
    text = line
    if player := _PLAYER.match(line):
        name, text = player[1], line[player.end() :]
        if held := _HELD.match(text):
            return _Reader.show, (line, name, cards(held[1]), text.startswith("Fold"))
        if text.startswith(("Fold", "Check")):
            return _Reader.add, (line, name, _FOLD if text[0] == "F" else _CHECK)
        if not _CHATTER.match(text) and (chips := _CHIPS.match(text)):
            words, amount = _ASIDE.sub("", chips["words"].lower()).strip(), money(chips["first"])
            if words in ("hand result", "return uncalled portion of bet"):
                return _Reader.take, (name, amount, words == "hand result")
            if words in _VERBS:
                return _Reader.bet, (line, name, words, amount, chips)
    elif seat := _SEAT.match(line):
        unit = currency(seat[3]) or "chips"
        return _Reader.seat, (line, seat[1], bool(seat[2]), money(seat[3]), unit)
    elif street := _STREET.match(line):
        return _Reader.lay, (line, cards(street[1].replace("[", "").replace("]", "")))
    elif line == "*** HOLE CARDS ***":
        return _Reader.deal, ()
    return (
        (_Reader.doubt, (line, text)) if _PLAY.search(text) and not _CHATTER.match(text) else None
    )


@lru_cache(maxsize=1 << 13)
def _result(line: str) -> tuple[str, list[Decimal], list[int] | None] | None:
    """The player, the winnings and any cards, if a line of the summary is a seat's."""
    if HEADER.search(line) or _SEAT.match(line):
        raise UnreadableError(f"two hands run together at {quote(line)}")
    if not (result := _RESULT.match(line)):
        return None
    shown = _SHOWN.search(result[2])
    return result[1], list(map(money, _WON.findall(result[2]))), shown and cards(shown[1])
