"""Store what has been read, one batch to a transaction, and each hand once."""

from collections import Counter, defaultdict
from typing import Any

from duckdb import DuckDBPyConnection as Connection

from equity.database.importing import outgrown
from equity.database.importing.parcels import Item, Parcel, insert_parcels, mark
from equity.database.loading import hands_in
from equity.database.schema import as_json, delete, fetch, insert, one_of
from equity.database.state import State, unmatch
from equity.histories.copies import Copies, shows_more
from equity.histories.hand import Hand
from equity.histories.record import Skipped, Unread
from equity.histories.summaries.summary import Summary


class _Twins:
    """The hands that a new one might be a copy of. One that is alone is never unpacked."""

    def __init__(self) -> None:
        self.waiting: list[tuple[int, Hand | Parcel]] = []
        self._copies, self._numbers = Copies(), list[int]()

    def rival(self, parcel: Parcel) -> tuple[int | None, bool]:
        """The number of an earlier copy, if any, and whether this one is to be kept."""
        if not (self.waiting or self._numbers):
            return None, True
        for number, one in self.waiting:
            place = self._copies.add(one.hand() if isinstance(one, Parcel) else one)
            if place is not None:
                self._numbers[place : place + 1] = [number]
        self.waiting.clear()
        if (place := self._copies.place_for(hand := parcel.hand())) == len(self._numbers):
            return None, True
        return self._numbers[place], shows_more(hand, self._copies.hands[place])


class Batch:
    """`earlier` is the last number from before this import. It `restores` removed hands, or not."""

    def __init__(self, con: Connection, state: State, earlier: int, restores: bool) -> None:
        self.con, self.state, self.earlier, self.restores = con, state, earlier, restores
        self.counts = Counter[str]()
        self.texts: dict[int, dict[str, Any]] = {}
        self.parcels: dict[int, Parcel] = {}
        self.claimed: set[int] = set()

    def save(self, items: list[Item]) -> Counter[str]:
        con, before, summaries, skips = self.con, self.state.last, [], []
        by_file = outgrown.by_file(items)
        grown = outgrown.take_grown(con, self.state, by_file, self.earlier)
        items = [
            self._in_place_of(one, grown.pop((one.origin.file, one.text), None)) for one in items
        ]
        twins, removed = self._twins({one.found.twin for one in items if type(one.found) is Parcel})
        met = self._summaries(items) | outgrown.drop_skips(con, by_file, self.earlier)
        for item in items:
            if isinstance(found := item.found, Parcel):
                if found.twin not in removed or self._is_let_in(found, removed[found.twin]):
                    self._take(item, found, twins[found.twin])
            elif (key := _key(item)) not in met:
                met.add(key)
                number = self._keep(item) if item.text or item.number else None
                if isinstance(found, Summary):
                    about = {"site": found.site, "id": found.id, "owner": found.owner}
                    summaries.append({"number": number, "path": item.path, **about})
                else:
                    where = {"number": number, "path": item.path, "file": item.origin.file}
                    skips.append(found._asdict() | where | {"text": None})
        delete(con, "texts hands seat_rows judgements", [at for at in self.texts if at <= before])
        insert(con, "texts", map(self.texts.get, sorted(self.texts)))
        insert_parcels(con, self.parcels)
        insert(con, "summaries", summaries)
        insert(con, "skips", skips)
        played = [one.tournament_id for one in self.parcels.values()]
        unmatch(con, self.state, [*played, *(row["id"] for row in summaries)])
        return self.counts + Counter(summaries=len(summaries))

    def _in_place_of(self, item: Item, number: int | None) -> Item:
        if number is None:
            return item
        self._write(item, number)
        return item._replace(number=number)

    def _is_let_in(self, parcel: Parcel, marks: set[int]) -> bool:
        if (own := mark(parcel.hand())) not in marks:
            return True
        if self.restores:
            self.con.execute("DELETE FROM removed WHERE twin = ? AND mark = ?", [parcel.twin, own])
            marks.remove(own)
        self.counts["removed"] += not self.restores
        return self.restores

    def _take(self, item: Item, parcel: Parcel, twins: _Twins) -> None:
        number, is_kept = twins.rival(parcel)
        has_grown = item.number in self.texts and item.number not in self.claimed
        self.counts["added" if number is None and not has_grown else "duplicates"] += 1
        self.counts["replaced"] += is_kept and (has_grown or number is not None)
        if number is None:
            number = self._keep(item)
        elif is_kept:
            self._write(item, number)
        if item.number not in (None, number) and item.number not in self.claimed:
            self._move_notes(item.number, number)  # this release takes two hands for one
        if is_kept:
            self.parcels[number] = parcel
            twins.waiting.append((number, parcel))

    def _keep(self, item: Item) -> int:
        """The number of the item's text, which is stored if it is new."""
        if item.number is not None and item.number not in self.claimed:
            self.claimed.add(item.number)
            return item.number
        self.state.last += 1
        self._write(item, self.state.last)
        return self.state.last

    def _write(self, item: Item, number: int) -> None:
        source = {"reader": item.origin.reader, "path": item.path, "file": item.origin.file}
        self.texts[number] = {"number": number, **source, "text": item.text}

    def _move_notes(self, old: int | None, new: int) -> None:
        for table in "tags", "notes":
            self.con.execute(f"UPDATE {table} SET number = ? WHERE number = ?", [new, old])

    def _twins(self, keys: set[int]) -> tuple[dict[int, _Twins], dict[int, set[int]]]:
        """Those that are stored, and the marks of those that the user has removed."""
        twins, removed = defaultdict[int, _Twins](_Twins), defaultdict[int, set[int]](set)

        def among(query: str) -> list[Any]:
            query += f" WHERE twin IN {one_of('BIGINT')}"
            return self.con.execute(query, [as_json(keys)]).fetchall()

        stored = dict(among("SELECT number, twin FROM hands"))
        for number, hand in hands_in(self.con, list(stored)).items():
            twins[stored[number]].waiting.append((number, hand))
        for key, one in among("FROM removed"):
            removed[key].add(one)
        return twins, removed

    def _summaries(self, items: list[Item]) -> set[tuple[str, ...]]:
        """The keys of the stored summaries of these items' tournaments."""
        if not (ids := {one.found.id for one in items if isinstance(one.found, Summary)}):
            return set()
        query = f"SELECT number FROM summaries WHERE id IN {one_of('VARCHAR')}"
        numbers = [row[0] for row in self.con.execute(query, [as_json(ids)]).fetchall()]
        return {(text,) for _, text in fetch(self.con, "texts", "text", numbers)}


def _key(item: Item) -> tuple[str, ...]:
    if isinstance(item.found, Unread | Skipped):
        return item.text, item.origin.file, item.found.reason
    return (item.text,)
