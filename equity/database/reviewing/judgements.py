"""A hand is judged again only if the grounds of its verdicts have changed."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice
from typing import Any

import msgspec

from equity.database.importing.parcels import digest
from equity.database.loading import AT_ONCE
from equity.database.schema import as_json, delete, edition, fetch, insert
from equity.database.store import Store, Unavailable
from equity.judging.your_range import YourRange
from equity.ranges import saved
from equity.ranges.notation.formulas import saved_names
from equity.review.verdicts import Docket, Findings, judge_afresh

_DEEP_AT_ONCE = 20  # hands, which is the most that a deep review loses if it is killed


class StoredJudge:
    """It gives the findings that are stored, and makes and stores the rest.

    Findings that were solved more deeply than is asked serve as well.
    """

    def __init__(
        self,
        store: Store,
        numbers: list[int],
        your_range: YourRange,
        processes: int | None,
        warnings: list[str],
    ) -> None:
        self._store, self._numbers, self._your_range = store, numbers, your_range
        self._processes, self._warnings = processes, warnings
        self._range_in, self._text_of = cache(self._range_text), dict[int, str]()
        self._can_store = True

    def __call__(self, dockets: Iterable[Docket]) -> Iterator[tuple[int, Findings]]:
        due, grounds, decode = [], {}, msgspec.json.Decoder(Findings).decode
        waiting = iter(dockets)
        while some := list(islice(waiting, AT_ONCE)):
            numbers = [self._numbers[one.place] for one in some]
            with self._store.reading() as con:
                rows = fetch(con, "judgements", "grounds, depth, findings", numbers)
            known = {(number, key): (depth, text) for number, key, depth, text in rows}
            for number, docket in zip(numbers, some, strict=True):
                depth, text = known.get((number, key := self._grounds(docket)), (-1, ""))
                if depth >= docket.depth:
                    yield docket.place, decode(text)
                else:
                    due.append(docket)
                    grounds[docket.place] = key
        yield from self._afresh(due, grounds)

    def _afresh(self, due: list[Docket], grounds: dict[int, int]) -> Iterator[tuple[int, Findings]]:
        rows: list[dict[str, Any]] = []
        depths = {one.place: one.depth for one in due}
        judged = judge_afresh(self._your_range, self._processes, due)
        try:
            for place, found in judged:
                if not (depths[place] and found.fault):  # as for want of memory, which may pass
                    plays = as_json([play.to_dict() for play in found.plays])
                    about = {
                        "number": self._numbers[place],
                        "grounds": grounds[place],
                        "depth": depths[place],
                    }
                    rows.append(about | {"findings": as_json(found), "plays": plays})
                if len(rows) >= (_DEEP_AT_ONCE if depths[place] else AT_ONCE // 2):
                    self._save(rows)
                yield place, found
        finally:  # a review that is stopped keeps what it has judged
            judged.close()
            self._save(rows)

    def _save(self, rows: list[dict[str, Any]]) -> None:
        try:
            if rows and self._can_store:
                with self._store.writing() as con:
                    delete(con, "judgements", numbers := [row["number"] for row in rows])
                    still = {row[0] for row in fetch(con, "hands", "twin", numbers)}
                    insert(con, "judgements", [row for row in rows if row["number"] in still])
        except Unavailable as error:
            self._can_store = False
            self._warnings.append(f"the verdicts are not kept for the next review: {error}")
        rows.clear()

    def _grounds(self, docket: Docket) -> int:
        hand, reading = docket.hand, docket.reading
        read = reading and (reading.styles, list(map(self._start_text, reading.starts)))
        ranged = self._range_in(hand.deal.game)
        return digest(msgspec.json.encode([edition(), hand, docket.at_stake, read, ranged]))

    def _start_text(self, start: object) -> str:
        if id(start) not in self._text_of:
            self._text_of[id(start)] = str(digest(str(start).encode()))
        return self._text_of[id(start)]

    def _range_text(self, game: str) -> int:
        """With the saved ranges that it names, as they are now."""
        text = self._your_range.text_for(game)
        return digest(repr(text and (text, saved.snapshot(saved_names(text)))).encode())
