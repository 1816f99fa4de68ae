"""Which files an import must read. It needs no reader, so an unchanged folder costs little."""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from equity.database.schema import as_json, one_of, storable
from equity.database.selection import Where, load_skips
from equity.database.state import read_state
from equity.database.store import Store
from equity.errors import InputError, quote
from equity.histories.files import files_at, find_files, several_paths
from equity.histories.record import Skipped
from equity.histories.skips import causes
from equity.text.output import StrPath
from equity.text.paths import at_home
from equity.text.wording import listed, plural


@dataclass(slots=True)
class Imported:
    added: int = 0
    duplicates: int = 0  # hands that were there already, or came twice
    replaced: int = 0  # of those, the ones whose new copy shows more
    removed: int = 0  # that the user has removed, and that stay out
    summaries: int = 0  # new ones
    skipped: list[Skipped] = field(default_factory=list)  # all that these files have
    warnings: list[str] = field(default_factory=list)
    hands: int = 0  # in the database now
    any_summary: bool = False  # new or not

    @property
    def is_fruitless(self) -> bool:
        """Whether the files hold nothing that can be read."""
        return bool(self.skipped) and not (
            self.added or self.duplicates or self.removed or self.any_summary
        )

    def sentence(self) -> str:
        summaries = f" and {self.summaries:,} summar{'y' if self.summaries == 1 else 'ies'}"
        parts = [
            f"Added {plural(self.added, 'hand')}{summaries * bool(self.summaries)}",
            *[f"had {self.duplicates:,} already"] * bool(self.duplicates),
            *[f"took a fuller copy of {self.replaced:,}"] * bool(self.replaced),
            *[f"left out {self.removed:,} that you removed"] * bool(self.removed),
        ]
        return f"{', '.join(parts)}, skipped {len(self.skipped):,}."

    def to_dict(self) -> dict[str, Any]:
        found = {name: getattr(self, name) for name in self.__dataclass_fields__}
        del found["any_summary"]
        return found | {
            "skipped": [one.to_dict() for one in self.skipped],
            "skip_causes": [cause.to_dict() for cause in causes(self.skipped)],
        }


class Files:
    """Those of one import. `names` is for uploads, which are called by them and not remembered."""

    def __init__(
        self,
        store: Store,
        paths: StrPath | Iterable[StrPath] | None,
        names: Mapping[Path, str] | None = None,
    ) -> None:
        self.store, self.is_upload, self.warnings = store, names is not None, list[str]()
        self.folders: dict[str, bool] = {}  # to remember, each with whether it is one file
        self.gone: list[str] = []  # to forget
        self.were_named = False
        found = self._remembered() if paths is None else self._given(several_paths(paths))
        own = set(store.own_files)
        self.found = [one for one in found if not _is_among(one, own)]
        self.names = {
            one: storable((names or {}).get(one) or str(one))
            for one in self.found
            if isinstance(one, Path)
        }

    def _given(self, paths: list[StrPath]) -> list[Path | Skipped]:
        if not paths:
            return []
        if self.store.path and not self.is_upload:
            paths = [_absolute(path) for path in paths]
            names = [os.fspath(one) for one in paths if isinstance(one, str)]
            self.folders = {one: os.path.isfile(one) for one in names if one == storable(one)}
        return find_files(paths)

    def _remembered(self) -> list[Path | Skipped]:
        with self.store.reading() as con:
            folders = con.execute("FROM folders ORDER BY rowid").fetchall()
        found, missing, self.were_named = list[Path | Skipped](), [], bool(folders)
        for path, is_file in folders:
            try:
                found += files_at(path)
            except InputError:
                self.gone += [path] * is_file
                missing += [quote(path, 300)] * (not is_file)
        if missing:
            self.warnings.append(
                f"{listed(missing, 3)} cannot be found. The hands from there are kept, and "
                "`equity database forget` with the folder's name ends this warning"
            )
        return list({_path(one): one for one in found}.values())

    def name(self, one: Path | Skipped) -> str:
        return self.names[one] if isinstance(one, Path) else storable(one.file)

    def survey(self, again: bool) -> "Survey":
        with self.store.reading() as con:
            state = read_state(con)
            read = con.execute("SELECT path, stamp, hands FROM files").fetchall()
            known = {path: rest for path, *rest in read}
            folders = dict(con.execute("FROM folders").fetchall())
        changed, stamps, hands = [], [], 0
        for one in self.found:
            stamp = None if self.is_upload else _stamp(one)
            before, count = known.get(self.name(one), (None, 0))
            if stamp and stamp == before and not again:
                hands += count
            else:
                changed.append(one)
                stamps.append(stamp)
        is_known = self.folders.items() <= folders.items() and not self.gone
        return Survey(changed, stamps, hands, state.heroes, state.is_current and is_known)

    def outcome(self, found: Imported) -> Imported:
        own = f"path IN {one_of('VARCHAR')}"
        paths = (as_json(list(map(self.name, self.found))),)
        with self.store.reading() as con:
            found.skipped = load_skips(con, Where(own, paths))
            counts = "SELECT (SELECT count(*) FROM hands), (SELECT count(*) > 0 FROM summaries"
            ((found.hands, found.any_summary),) = con.execute(
                f"{counts} WHERE {own})", paths
            ).fetchall()
        found.warnings[:0] = self.warnings
        return found


@dataclass
class Survey:
    changed: list[Path | Skipped]
    stamps: list[str | None]  # of those, from before they are read
    unchanged_hands: int
    heroes: list[str]
    is_current: bool


def _absolute(path: StrPath) -> StrPath:
    is_path = isinstance(path, str | os.PathLike) and os.fspath(path)
    return os.path.abspath(at_home(path)) if is_path else path


def _path(one: Path | Skipped) -> str:
    return str(one) if isinstance(one, Path) else one.file


def _is_among(one: Path | Skipped, files: set[Path]) -> bool:
    is_alike = isinstance(one, Path) and any(one.name == file.name for file in files)
    return is_alike and Path(os.path.realpath(_path(one))) in files


def _stamp(one: Path | Skipped) -> str | None:
    with suppress(OSError):
        if isinstance(one, Path):
            found = one.stat()
            return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"
    return None
