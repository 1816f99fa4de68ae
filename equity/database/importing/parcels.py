"""A settled hand as its rows. They are packed by the process that settled it."""

import hashlib
from functools import lru_cache, partial
from typing import NamedTuple

import msgspec
from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import DERIVED, IN_BLINDS, SEAT, SHARED, from_lines
from equity.histories.deal import Deal, cards_text
from equity.histories.hand import Hand
from equity.histories.record import REUSE_IDS, Skipped
from equity.judging.showdown import all_in_ev
from equity.reads.entries import Entry
from equity.reads.evidence import LAYOUT, Evidence
from equity.reads.habits import has_showdown, saw_flop, tells
from equity.review.settling import Origin, Other
from equity.stats.counting import count
from equity.stats.seats import holding, is_six_handed, known_players, rake_paid

_encode = msgspec.json.Encoder().encode


class Parcel(NamedTuple):
    twin: int
    id: str
    time: str
    tournament_id: str | None
    text: str
    settled: bytes  # the hand, as JSON
    row: bytes  # JSON too: the hand's other columns, and for each of the seats' a list

    def hand(self) -> Hand:
        return msgspec.json.decode(self.settled, type=Hand)


class Item(NamedTuple):
    """A hand, a summary or a skip, on its way into the database."""

    path: str  # of the file, or of the archive that it is in
    origin: Origin
    found: Parcel | Other
    number: int | None = None  # of its text, if that is stored already

    @property
    def text(self) -> str:
        return "" if isinstance(self.found, Skipped) else self.found.text


def digest(data: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(data, digest_size=8).digest(), signed=True)


def twin(hand: Hand) -> int:
    """The same for all copies of a hand, and for few others. Removed hands are known by it."""
    alike = hand.table.room, hand.id, hand.deal.boards[0], sorted(hand.players), len(hand.moves)
    return digest(_encode([*alike, float(sum(hand.stacks))]))


def mark(hand: Hand) -> int:
    """It tells a removed hand from its twins, where a site's ids do not."""
    is_named = hand.id and hand.table.room not in REUSE_IDS
    deeds, cards = [move.deed for move in hand.moves], () if hand.id else hand.deal.cards
    return 0 if is_named else digest(_encode([hand.time[:16], deeds, cards]))


def pack(hand: Hand, text: str) -> Parcel:
    table, deal, hero, seats = hand.table, hand.deal, hand.hero, len(hand.net)
    positions, (times, chances) = hand.positions, count(hand)
    cards, holdings = zip(*map(partial(_held, deal.game), deal.cards[:seats]), strict=True)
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
        "with_hero": hero is not None,
        "site": table.site,
        "id": hand.id,
        "file": hand.file,
        "tournament_id": table.tournament_id or None,
        "hero": hand.hero_name,
        "position": positions[hero] if positions and hero is not None else None,
        "board": cards_text(deal.boards[0]),
        "saw_flop": saw_flop(hand),
        "showdown": has_showdown(hand),
        "hero_seat": hero,
        "opponents": hand.opponents,
        "seats": {
            "name": hand.players[:seats],
            "player": known_players(hand),
            "position": positions,
            "cards": cards,
            "holding": holdings,
            "net": hand.net,
            "adjusted_net": all_in_ev(hand),
            "rake": rake_paid(hand) if hand.rake else (),
            "times": times,
            "chances": chances,
            **_entry_columns((found := tells(hand)).entries),
            **_evidence_columns(found.evidence, seats),
        },
    }
    return Parcel(key, hand.id, hand.time, table.tournament_id, text, _encode(hand), _encode(row))


@lru_cache(maxsize=1 << 12)
def _held(game: str, cards: bytes) -> tuple[str | None, str | None]:
    """A seat's cards, if its hole cards are known, and their name in the grid."""
    is_known = Deal(game, (cards,), (), ()).is_known(0, 0)
    return cards_text(cards) if is_known else None, holding(game, cards)


@lru_cache(maxsize=1 << 12)
def _entry_columns(found: tuple[Entry, ...]) -> dict[str, msgspec.Raw]:
    by_seat = {one.seat: one for one in found}
    seats = [by_seat.get(seat) for seat in range(max(by_seat, default=-1) + 1)]
    fields = {
        "entry": "action",
        "usually_enters": "usually_enters",
        "usually_raises": "usually_raises",
    }
    return {
        column: msgspec.Raw(_encode([one and getattr(one, field) for one in seats]))
        for column, field in fields.items()
    }


def _evidence_columns(found: tuple[Evidence, ...], seats: int) -> dict[str, list[object]]:
    actions = {one.seat: LAYOUT.unpack(one.of_actions) for one in found}
    cards = {one.seat: LAYOUT.unpack(one.of_cards) for one in found if one.of_cards}
    return {
        "of_actions": list(map(actions.get, range(seats))),
        "of_cards": list(map(cards.get, range(seats))),
    }


def insert_parcels(con: Connection, parcels: dict[int, Parcel]) -> None:
    """By their numbers. A list that is short of the seats is filled with nulls."""
    if not parcels:
        return
    numbered = sorted(parcels.items())
    rows = b"\n".join([b'{"number":%d,%s' % (number, one.row[1:]) for number, one in numbered])
    settled = b"\n".join([one.settled for _, one in numbered])
    lists = {
        name: [kind] for name, kind in SEAT.items() if name not in ("seat", "hero", "opponent")
    }
    columns = {name: kind for name, kind in DERIVED["hands"].items() if name != "settled"}
    more = {"hero_seat": "TINYINT", "opponents": ["TINYINT"], "seats": lists}
    con.execute(f"CREATE TEMP TABLE parcels AS {from_lines(columns | more)}", [rows.decode()])
    con.execute(
        f"INSERT INTO hands BY NAME SELECT * EXCLUDE ({', '.join(more)}) FROM parcels "
        "POSITIONAL JOIN (SELECT unnest(string_split(?, chr(10))) AS settled)",
        [settled.decode()],
    )
    seats = ", ".join(f'unnest(seats."{name}") AS "{name}"' for name in lists)
    blinds = ", ".join(f"{of}::DOUBLE / big_blind::DOUBLE AS {to}" for to, of in IN_BLINDS.items())
    con.execute(f"""
        INSERT INTO seat_rows BY NAME SELECT *, {blinds} FROM (
            SELECT * EXCLUDE (hero_seat, opponents)
                REPLACE (coalesce(adjusted_net, net) AS adjusted_net, coalesce(rake, 0) AS rake),
                seat IS NOT DISTINCT FROM hero_seat AS hero, seat IN opponents AS opponent
            FROM (
                SELECT {", ".join(SHARED)}, hero_seat, opponents, {seats},
                    unnest(range(len(seats.net))) AS seat
                FROM parcels));
        DROP TABLE parcels
    """)
