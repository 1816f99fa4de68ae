"""The user's tags and notes, on hands and on players."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import insert, storable
from equity.database.selection import choose, the_hand, where, with_number
from equity.errors import InputError, quote
from equity.review.filters import Filter, as_tag, meant, whole_names
from equity.text.wording import listed

MAX_TAG, MAX_TAGS, MAX_NOTE = 100, 100, 100_000
_ITS = "(number, room, player) IS NOT DISTINCT FROM (?::BIGINT, ?::VARCHAR, ?::VARCHAR)"


class About(NamedTuple):
    """A hand, or else a player."""

    number: int | None = None
    room: str | None = None
    player: str | None = None


class Notes(NamedTuple):
    tags: tuple[str, ...]
    note: str | None

    def to_dict(self) -> dict[str, Any]:
        return {"tags": list(self.tags), "note": self.note}


def find_player(con: Connection, given: object, sites: Iterable[str] = ()) -> list[About]:
    """The one player that the user means, at each of these sites, or at any, that has them."""
    if not isinstance(given, str) or not given.strip():
        raise InputError(f"a player must be a name, not {quote(given)}", "player")
    sites = set(sites)

    def met(test: str, *values: str) -> list[tuple[str, str]]:
        query = f"SELECT DISTINCT room, player FROM seat_rows WHERE {test} ORDER BY ALL"
        return [
            one for one in con.execute(query, values).fetchall() if one[0] in sites or not sites
        ]

    players = met("player = ?", storable(given)) or met("player IS NOT NULL")
    names = meant(given, sorted({name for _, name in players}))
    if names[1:]:
        either = listed(list(map(quote, names)), 5)
        raise InputError(f"{quote(given)} could be any of {either}: type it exactly", "player")
    if not names:
        hidden = con.execute("FROM seat_rows WHERE name = ? LIMIT 1", [storable(given)]).fetchall()
        why = ". That name is a site's stand-in, so there is only the pool" * bool(
            hidden and not sites
        )
        hints = whole_names(given, Counter(name for _, name in players))
        raise InputError(". ".join([f"there is no player {quote(given)}{why}", *hints]), "player")
    return [About(None, room, name) for room, name in players if name == names[0]]


def find_subject(
    con: Connection,
    hand: object = None,
    player: object = None,
    site: Any = None,
    number: int | None = None,
) -> About:
    if number is not None:
        return About(with_number(con, number))
    if (hand is None) == (player is None):
        raise InputError("name either a hand or a player", "hand")
    chosen = Filter(site=site)
    if hand is not None:
        return About(the_hand(con, hand, where(choose(con, chosen)[0])))
    first, *others = find_player(con, player, chosen.sites)
    if others:
        sites = " and ".join(str(one.room) for one in (first, *others))
        raise InputError(f"{quote(first.player)} plays on {sites}: name the site", "site")
    return first


def read_notes(con: Connection, about: About) -> Notes:
    tags = con.execute(f"SELECT DISTINCT tag FROM tags WHERE {_ITS} ORDER BY tag", about).fetchall()
    notes = con.execute(f"SELECT note FROM notes WHERE {_ITS} ORDER BY rowid", about).fetchall()
    return Notes(tuple(tag for (tag,) in tags), "\n".join(note for (note,) in notes) or None)


def write_notes(con: Connection, about: About, tags: Iterable[object], note: object) -> Notes:
    """They replace those that were there."""
    checked = sorted({storable(as_tag(tag)) for tag in tags})
    if len(checked) > MAX_TAGS or any(len(tag) > MAX_TAG for tag in checked):
        raise InputError(f"there may be {MAX_TAGS} tags, of {MAX_TAG} characters each", "tags")
    if not isinstance(note := note or "", str) or len(note) > MAX_NOTE:
        raise InputError(
            f"a note must be text of up to {MAX_NOTE:,} characters, not {quote(note)}", "note"
        )
    for table in "tags", "notes":
        con.execute(f"DELETE FROM {table} WHERE {_ITS}", about)
    insert(con, "tags", [about._asdict() | {"tag": tag} for tag in checked])
    insert(con, "notes", [about._asdict() | {"note": storable(note)}] * bool(note.strip()))
    return read_notes(con, about)


def hands_notes(con: Connection) -> dict[int, dict[str, Any]]:
    """By number, as a reviewed hand's fields."""
    found = defaultdict[int, dict[str, Any]](dict)
    each = "FROM {} WHERE number IS NOT NULL GROUP BY number"
    tags = f"SELECT number, list(DISTINCT tag ORDER BY tag) {each.format('tags')}"
    notes = f"SELECT number, string_agg(note, chr(10) ORDER BY rowid) {each.format('notes')}"
    for number, own in con.execute(tags).fetchall():
        found[number]["tags"] = tuple(own)
    for number, note in con.execute(notes).fetchall():
        found[number]["your_note"] = note
    return found
