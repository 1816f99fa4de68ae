"""PokerNow's JSON download: one table's hands, each a list of numbered events."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any

from equity.errors import quote
from equity.histories.faults import contained
from equity.histories.ledger import check_seats
from equity.histories.record import (
    BOARD_SIZES,
    ZERO,
    Record,
    Skipped,
    Unread,
    UnreadableError,
    Verb,
    pay,
)
from equity.histories.sites.json_hands import decode, named, shaped
from equity.histories.sites.reader import HandReader
from equity.histories.sites.text import cards, hold, omaha_by_cards, to_money, unsupported

_MARK = re.compile(r'"(?:handVersion|dealerSeat|sevenDeuceBounty|bombPot|gameId)"\s*:')
_HANDS = re.compile(r'"hands"\s*:\s*\[\s*')
_OWNER = re.compile(r'"playerId"\s*:\s*"([^"]{0,100})"')
_BETWEEN = re.compile(r"\s*,?\s*")

_ANTE, _DEAD_BLIND, _BOARD, _WIN, _SHOW, _END, _RETURN = 1, 5, 9, 10, 12, 15, 16
_VERBS = {
    0: Verb.CHECK,
    _ANTE: Verb.ANTE,
    2: Verb.POST,  # the big blind
    3: Verb.POST,  # the small blind
    4: Verb.POST_TO,  # a missed big blind
    _DEAD_BLIND: Verb.DEAD,
    6: Verb.POST_TO,  # a straddle
    7: Verb.ADD_TO,
    8: Verb.ADD_TO,
    11: Verb.FOLD,
}
_BOUNTY = 18  # for seven-deuce, which is no part of the pot


@dataclass
class _Player:
    id: str
    seat: int
    name: str
    stack: Decimal
    hand: list[str | None] | None = None


@dataclass
class _Payload:
    type: int
    seat: int | None = None
    value: Decimal | None = None
    cards: list[str | None] | None = None
    turn: int = 0
    run: int = 1
    bombPot: bool | None = None
    hiLo: str | None = None


@dataclass
class _Event:
    payload: _Payload


@dataclass
class _Record:
    number: str | int
    gameType: str
    bigBlind: Decimal
    players: list[_Player]
    events: list[_Event]
    cents: bool | None = None
    ante: Decimal | None = None
    startedAt: int | None = None  # in milliseconds
    doubleBoard: Any = None


def recognises(head: str) -> bool:
    return bool(_HANDS.search(head) and _MARK.search(head))


def hands(text: str) -> Iterator[Record | Unread | Skipped]:
    """Several downloads may be joined. A fault in the JSON loses the rest of one."""
    starts = [*_HANDS.finditer(text)]
    owners = _OWNER.findall(text)
    count = 0
    for number, start in enumerate(starts):
        owner = owners[number] if len(owners) == len(starts) else None
        at = start.end()
        while not text.startswith("]", at):
            count += 1
            try:
                value, end = decode(text, at)
            except UnreadableError as reason:
                yield Skipped(f"{reason}; any later hands of the download are lost", is_hand=False)
                break
            yield _hand_or_reason(value, owner, _alone(text[at:end], owner))
            at = _BETWEEN.match(text, end).end()  # type: ignore[union-attr]
    if not count:
        raise UnreadableError("the PokerNow download has no hands")


def _alone(hand: str, owner: str | None) -> str:
    """A download of one hand."""
    mark = "" if owner is None else f'"playerId": {json.dumps(owner)}, '
    return f'{{{mark}"hands": [{hand}]}}'


def _hand_or_reason(value: object, owner: str | None, text: str) -> Record | Unread:
    time, hero = "", None
    try:
        with contained():
            reader = _Reader(shaped(_Record, value), owner)
            reader.hand.text, time, hero = text, reader.hand.time, reader.hand.hero
            return reader.play()
    except UnreadableError as reason:
        return Unread(str(reason), named(value, "number"), "pokernow", text, time, hero)


def _game(record: _Record) -> str:
    kind = record.gameType.strip().lower()
    if kind == "th":
        return "holdem"
    if not kind.startswith(("omaha", "plo")):
        raise unsupported(record.gameType)
    pays_low = any(event.payload.hiLo == "l" for event in record.events)
    return "omaha-hilo" if pays_low or re.search("8|h.?.?lo?", kind[3:]) else "omaha"


def _time(milliseconds: int | None) -> str:
    if milliseconds is None or not 0 < milliseconds < 10**13:
        return ""
    return f"{datetime.fromtimestamp(milliseconds // 1000, UTC):%Y-%m-%d %H:%M:%S}"


class _Reader(HandReader):
    def __init__(self, record: _Record, owner: str | None) -> None:
        check_seats(len(record.players))
        self.record, game = record, _game(record)
        blind = self._money(record.bigBlind)
        hand = Record("pokernow", str(record.number), game, "chips", blind, rake=ZERO)
        super().__init__(hand)
        hand.time, hand.limit = _time(record.startedAt), "no" if game == "holdem" else "pot"
        self.names = {one.seat: f"{one.name} @ {one.id}" for one in record.players}
        for player in record.players:
            name = self.names[player.seat]
            hand.stacks[name] = self._money(player.stack)
            hand.hero = name if player.id == owner else hand.hero

    def _money(self, value: Decimal | None) -> Decimal:
        return to_money(value).scaleb(-2) if self.record.cents else to_money(value)

    def play(self) -> Record:
        hand, record = self.hand, self.record
        if len(hand.stacks) < len(record.players):
            raise UnreadableError("two players have one seat or one name")
        events = [event.payload for event in record.events]
        for player in record.players:
            self._show(self.names[player.seat], player.hand)
        if record.ante and all(event.type != _ANTE for event in events):
            ante = self._money(record.ante)
            for name, stack in hand.stacks.items():
                self.act(name, Verb.ANTE, min(ante, stack))
        ended = False
        for event in events:
            ended |= event.type == _END
            if event.type == _BOARD and not ended:
                self._deal(event)
            elif event.type in (*_VERBS, _WIN, _SHOW, _RETURN):
                self._act(event)
            elif event.value and event.type != _BOUNTY:
                raise UnreadableError(
                    f"an event of the unknown type {quote(event.type)} moves chips"
                )
        if not self.collected:  # a walk with no small blind has no pot
            hand.collected = dict.fromkeys(hand.returned, ZERO)
        hand.double_board |= bool(record.doubleBoard) and hand.boards > 1
        omaha_by_cards(hand)
        return hand

    def _act(self, event: _Payload) -> None:
        hand = self.hand
        if event.seat not in self.names:
            raise UnreadableError(f"the empty seat {quote(event.seat)} acts")
        name, verb = self.names[event.seat], _VERBS.get(event.type)
        self._show(name, event.cards)
        if event.type == _SHOW:
            return
        amount = ZERO if verb in (Verb.CHECK, Verb.FOLD) else self._money(event.value)
        if verb is None:
            pay(self.collected if event.type == _WIN else hand.returned, name, amount)
            return
        if verb is Verb.DEAD:  # the stack is given without it
            hand.stacks[name] += amount
        elif verb is Verb.ADD_TO and event.bombPot:
            verb = Verb.POST_TO
        self.act(name, verb, amount)

    def _show(self, name: str, shown: list[str | None] | None) -> None:
        if known := cards("".join(filter(None, shown or ()))):
            hold(self.hand, name, known)

    def _deal(self, event: _Payload) -> None:
        text = "".join(filter(None, event.cards or ()))
        if not (0 < event.turn < len(BOARD_SIZES) and 0 < event.run <= 4):
            raise UnreadableError(f"cannot tell the street and board of {quote(text)}")
        if event.run > 1:
            self.lay_again(event.run, event.turn, text)
        else:
            self.lay(self.hand.board + cards(text), text, event.turn)
