"""How far the database has got with its texts, and what the user has said of them."""

import os
from collections.abc import Iterable

import msgspec
from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import DERIVED, as_json, create, edition, one_of, views
from equity.histories.heroes import Met


class State(msgspec.Struct):
    heroes: list[str] = msgspec.field(default_factory=list)  # the names that the user gave
    payouts: dict[str, tuple[float, ...]] = msgspec.field(default_factory=dict)  # the user's
    met: Met = msgspec.field(default_factory=Met)
    edition: str = ""  # of the code that made the derived rows, or empty if they are outdated
    last: int = 0  # the highest number that a text has had
    derived: int = 0  # the texts up to this number have their rows
    matched: bool = True  # every tournament has its row
    revision: str = ""  # another after each change but those that a review makes

    @property
    def is_current(self) -> bool:
        return self.edition == edition() and self.derived == self.last and self.matched


def read_state(con: Connection) -> State:
    ((text,),) = con.execute("FROM state").fetchall()
    return msgspec.json.decode(text, type=State)


def write_state(con: Connection, state: State, is_news: bool = True) -> None:
    if is_news:
        state.revision = os.urandom(6).hex()
    con.execute("UPDATE state SET state = ?", [as_json(state)])


def start_afresh(con: Connection, state: State) -> None:
    """Empty the derived tables. The texts are then read again, a batch at a time."""
    con.execute(create(DERIVED) + views())
    state.edition, state.derived, state.matched = edition(), 0, True
    write_state(con, state)


def unmatch(con: Connection, state: State, ids: Iterable[object]) -> None:
    """These tournaments have other hands or summaries now, so their rows must be made again."""
    if ids := set(filter(None, ids)):
        con.execute(f"DELETE FROM tournaments WHERE id IN {one_of('VARCHAR')}", [as_json(ids)])
        state.matched = False
