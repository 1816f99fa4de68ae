"""The file. DuckDB lets one process write it or several read it, so each holds it briefly."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb
import msgspec
from duckdb import DuckDBPyConnection as Connection

from equity.database.schema import FORMAT, KEPT, create, insert
from equity.database.state import State, read_state, start_afresh, write_state
from equity.errors import InputError, quote
from equity.text.output import StrPath
from equity.text.paths import at_home, data_folder

MAX_WAIT = 60  # seconds, for another program to let go of the file
_SETTINGS: dict[str, Any] = {  # no downloads, and no scratch files in the user's folder
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "temp_directory": "",
}
# Each write rewrites the last group of rows, so groups are small.
_WRITING = "ROW_GROUP_SIZE 16384"
_CREATING = f"{_WRITING}, STORAGE_VERSION 'v1.4.0'"  # which has zstd, and which older DuckDBs read
_IS_HELD = re.compile("set lock|used by another process|already open", re.I)
_IS_FULL = re.compile("no space|not enough space|too large|quota|could not write", re.I)
_IS_DENIED = re.compile("denied|read-only|not permitted", re.I)
_FAULTS = (
    duckdb.IOException,
    duckdb.FatalException,
    duckdb.InternalException,
    duckdb.SerializationException,
    duckdb.TransactionException,
    duckdb.CatalogException,
    msgspec.DecodeError,
    OSError,
)
_one_thread = threading.RLock()  # a process's locks on a file all end when it closes any one
_engines: list[Connection] = []
if hasattr(os, "register_at_fork"):  # a child has none of their threads
    os.register_at_fork(before=_engines.clear)


class Unavailable(InputError):
    """The file is sound, but cannot be read or written now."""


def default_path() -> Path:
    return Path(os.environ.get("EQUITY_DB") or data_folder() / "hands.duckdb")


class Store:
    """Without a path it is in memory. So is a file that is not there yet, until it is written."""

    def __init__(self, path: StrPath | None) -> None:
        self.path = None if path is None else _checked(path)
        self._memory: Connection | None = None
        self._sound: object = None  # the stamp that the file had when it was last known to be so

    @property
    def own_files(self) -> list[Path]:
        ends = "", ".wal", ".lock", ".new", ".new.wal"
        return [Path(f"{self.path}{end}") for end in ends] if self.path else []

    @property
    def exists(self) -> bool:
        return bool(self.path and self.path.is_file() and self.path.stat().st_size)

    def state(self) -> State:
        with self.reading() as con:
            return read_state(con)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with _one_thread, self._explained():
            if not self.exists:
                with self._in_memory().cursor() as con:
                    yield con
                return
            with self._attached("READ_ONLY") as con:
                self._check(con)
                yield con

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction. Before the first, all of the file is checked without touching it."""
        if self.exists and self._sound != self._stamp():
            self._verify()
        with _one_thread, self._explained(), ExitStack() as stack:
            if self.path:
                con = stack.enter_context(self._attached(_WRITING))
                self._check(con)
            else:
                con = stack.enter_context(self._in_memory().cursor())
            con.begin()
            yield con
            con.commit()
            stack.close()
            self._sound = self._stamp()

    @contextmanager
    def alone(self, waiting: Callable[[], object] = lambda: None) -> Iterator[None]:
        """Keep out others who would add or remove hands. It makes the file if there is none."""
        if not self.path:
            yield
            return
        from filelock import FileLock, Timeout

        with ExitStack() as stack:
            with self._explained():
                self.path.parent.mkdir(parents=True, exist_ok=True)
                while True:
                    with suppress(Timeout):
                        stack.enter_context(FileLock(f"{self.path}.lock", timeout=0.2))
                        break
                    waiting()
                if not self.exists:
                    self._create(self.path)
            yield

    def _verify(self) -> None:
        """Read every block, whose checksum DuckDB then checks."""
        with self.reading() as con:
            con.execute("SET memory_limit = '200MB'; SET threads = 2")  # or it keeps them all
            tables = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'"
            for (table,) in con.execute(tables).fetchall():
                name = table.replace('"', '""')
                con.execute(f'SELECT max(hash(COLUMNS(*))) FROM "{name}"').fetchall()
            con.execute("RESET memory_limit; RESET threads")

    def _stamp(self) -> object:
        return self.path and (self.path.stat().st_size, self.path.stat().st_mtime_ns)

    def copy_to(self, other: "Store") -> None:
        """Give an empty store the texts, tags and notes, from which it can make the rest."""
        with self.reading() as con, other.writing() as copy:
            for table in "texts", "tags", "notes", "removed":
                copy.from_arrow(con.table(table).to_arrow_table()).insert_into(table)
            write_state(copy, State(last=read_state(con).last))

    def _in_memory(self) -> Connection:
        if not self._memory:
            self._memory = duckdb.connect(config=_SETTINGS)
            _fill(self._memory)
        return self._memory

    def _create(self, path: Path) -> None:
        """Under another name until it is whole. An old log would be replayed into it."""
        _, log, _, draft, drafts_log = self.own_files
        for leftover in log, draft, drafts_log:
            leftover.unlink(missing_ok=True)
        with self._attached(_CREATING, draft) as con:
            _fill(con)
            con.execute("CHECKPOINT")
        os.replace(draft, path)

    @contextmanager
    def _attached(self, options: str, path: Path | None = None) -> Iterator[Connection]:
        """Starting DuckDB takes longer than most calls, so one is kept, unless it meets a fault."""
        engine = _engines.pop() if _engines else duckdb.connect(config=_SETTINGS)
        name, deadline = str(path or self.path).replace("'", "''"), time.monotonic() + MAX_WAIT
        with ExitStack() as on_fault:
            on_fault.callback(engine.close)
            while True:
                try:
                    engine.execute(f"ATTACH '{name}' AS store (TYPE duckdb, {options})")
                    break
                except duckdb.Error as fault:
                    if not _IS_HELD.search(str(fault)) or time.monotonic() > deadline:
                        raise self._refusal(fault) from None
                    time.sleep(0.02)
            with engine.cursor() as con:
                yield con.execute("USE store; SET enable_progress_bar = false")
            engine.execute("DETACH store")
            on_fault.pop_all()
        _engines.append(engine)

    def _check(self, con: Connection) -> None:
        try:
            version = con.execute("SELECT max(version) FROM format").fetchall()[0][0]
        except (duckdb.CatalogException, duckdb.BinderException):
            raise self._cannot_use("it is some other database, and is left as it is") from None
        if version != FORMAT:
            raise self._cannot_use(
                f"it has format {quote(version)}, and this release reads format {FORMAT}. "
                "It is left as it is: upgrade the program"
            )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except _FAULTS as fault:
            raise self._refusal(fault) from None
        except duckdb.Error as fault:
            if type(fault) is duckdb.Error:  # as for a wrong checksum
                raise self._refusal(fault) from None
            raise
        except RuntimeError as fault:
            if isinstance(fault.__cause__, KeyboardInterrupt):  # DuckDB wraps it
                raise fault.__cause__ from None
            raise

    def _refusal(self, fault: Exception) -> InputError:
        words = " ".join((getattr(fault, "strerror", None) or str(fault)).split())
        cause = words.replace(str(self.path), "")  # whose name might pass for a cause
        if _IS_HELD.search(cause):
            why = f"another program has held it for {MAX_WAIT} seconds"
        elif _IS_FULL.search(cause):
            why = "the disk is full. Nothing is lost: make room, and run this again"
        elif _IS_DENIED.search(cause) or isinstance(fault, OSError):
            why = words[:300]
        else:
            why = "it is damaged, too new or no database of hands, and is left as it is"
            return self._cannot_use(f"{why} ({words[:300]})")
        return self._cannot_use(why, Unavailable)

    def _cannot_use(self, why: str, kind: type[InputError] = InputError) -> InputError:
        name = quote(str(self.path), 300) if self.path else "in memory"
        return kind(f"cannot use the database {name}: {why}", "db")


def _checked(path: StrPath) -> Path:
    name = os.fspath(at_home(path)) if isinstance(path, str | os.PathLike) else ""
    if not name or not name.isprintable():
        raise InputError(f"the database must be a file's name, not {quote(path, 300)}", "db")
    if os.path.exists(name) and not os.path.isfile(name):
        raise InputError(f"the database {quote(name, 300)} is not an ordinary file", "db")
    return Path(os.path.realpath(name))


def _fill(con: Connection) -> None:
    con.execute(create(KEPT))
    insert(con, "format", [{"version": FORMAT}])
    insert(con, "state", [{"state": "{}"}])
    start_afresh(con, State())
