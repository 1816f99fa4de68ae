"""A settled hand as its rows. They are packed by the process that settled it."""

import hashlib
from decimal import Decimal
from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import DERIVED, IN_BLINDS, SEAT, SHARED, as_json, shape
from equity.histories.deal import cards_text
from equity.histories.hand import Hand
from equity.histories.record import REUSE_IDS
from equity.judging.showdown import all_in_ev
from equity.reads.habits import entries
from equity.stats.counting import count
from equity.stats.seats import holding, is_six_handed, known_players, rake_paid

_NO_ENTRY = (None, None, None)


class Parcel(NamedTuple):
    twin: int
    id: str
    time: str
    tournament_id: str | None
    text: str
    row: bytes  # JSON: the hand's columns, and for each of the seats' a list

    def hand(self) -> Hand:
        return msgspec.json.decode(msgspec.json.decode(self.row)["settled"], type=Hand)


def digest(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


def twin(hand: Hand) -> int:
    """The same for all copies of a hand, and for few others. Removed hands are known by it."""
    alike = hand.table.room, hand.id, hand.deal.boards[0], sorted(hand.players), len(hand.moves)
    return digest(msgspec.json.encode([*alike, float(sum(hand.stacks))]))


def mark(hand: Hand) -> int:
    """It tells a removed hand from its twins, where a site's ids do not."""
    is_named = hand.id and hand.table.room not in REUSE_IDS
    deeds, cards = [move.deed for move in hand.moves], () if hand.id else hand.deal.cards
    return 0 if is_named else digest(msgspec.json.encode([hand.time[:16], deeds, cards]))


def pack(hand: Hand, text: str) -> Parcel:
    table, deal, seats = hand.table, hand.deal, range(hand.dealt_in)
    positions, (times, chances), opponents = hand.positions, count(hand), hand.opponents
    cards = [deal.cards[at] if at in deal.shown and deal.is_known(at, 0) else b"" for at in seats]
    entered: list[tuple[object, ...]] = [_NO_ENTRY] * len(seats)
    for one in entries(hand):
        entered[one.seat] = one.action, one.expert_enters, one.expert_raises
    entry, expert_enters, expert_raises = zip(*entered, strict=True)
    adjusted: tuple[Decimal, ...] = all_in_ev(hand) or hand.net
    row = {
        "twin": (key := twin(hand)),
        "time": hand.time or None,
        "big_blind": table.big_blind,
        "room": table.room,
        "game": deal.game,
        "currency": table.currency,
        "unit": table.unit,
        "tournament": table.tournament,
        "six_handed": is_six_handed(hand),
        "site": table.site,
        "id": hand.id,
        "file": hand.file,
        "tournament_id": table.tournament_id or None,
        "hero": hand.hero_name,
        "position": positions[hand.hero] if positions and hand.hero is not None else None,
        "board": cards_text(deal.boards[0]),
        "settled": as_json(hand),
        "seats": {
            "seat": list(seats),
            "name": hand.players[: len(seats)],
            "player": known_players(hand),
            "position": positions,
            "cards": [cards_text(held) if held else None for held in cards],
            "holding": [holding(deal.game, held) if held else None for held in cards],
            "hero": [seat == hand.hero for seat in seats],
            "opponent": [seat in opponents for seat in seats],
            "net": hand.net,
            "adjusted_net": adjusted,
            "rake": rake_paid(hand),
            "times": times,
            "chances": chances,
            "entry": entry,
            "expert_enters": expert_enters,
            "expert_raises": expert_raises,
        },
    }
    return Parcel(key, hand.id, hand.time, table.tournament_id, text, msgspec.json.encode(row))


def insert_parcels(con: Connection, parcels: dict[int, Parcel]) -> None:
    """By their numbers."""
    if not parcels:
        return
    rows = b",".join(
        [b'{"number":%d,%s' % (at, one.row[1:]) for at, one in sorted(parcels.items())]
    )
    columns = DERIVED["hands"] | {"seats": {name: [kind] for name, kind in SEAT.items()}}
    seats = ", ".join(f'unnest(seats."{name}") AS "{name}"' for name in SEAT)
    blinds = ", ".join(f"{of}::DOUBLE / big_blind::DOUBLE AS {to}" for to, of in IN_BLINDS.items())
    con.execute(
        "CREATE OR REPLACE TEMP TABLE parcels AS SELECT unnest(row) "
        f"FROM (SELECT unnest(from_json(?, '{shape([columns])}')) AS row)",
        [f"[{rows.decode()}]"],
    )
    con.execute(f"""
        INSERT INTO hands BY NAME SELECT * EXCLUDE (seats) FROM parcels;
        INSERT INTO seat_rows BY NAME
        SELECT *, {blinds} FROM (SELECT {", ".join(SHARED)}, {seats} FROM parcels);
        DROP TABLE parcels
    """)
