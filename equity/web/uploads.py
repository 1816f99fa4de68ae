"""Uploaded hand histories, imported from a temporary folder. Their names are only ever shown."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from equity.database.database import Database
from equity.database.importing.survey import Files, Imported
from equity.engine import Progress
from equity.errors import InputError, quote
from equity.histories.files import is_litter, sources
from equity.histories.record import UnreadableError
from equity.review.assembly import Assumptions
from equity.review.result import Review
from equity.web.guard import MAX_UPLOAD
from evaluator.games import GAMES

MAX_FILES = 20_000

_RANGES = {"range": None} | {f"range.{name}": name for name in GAMES}  # games, by field


class Upload:
    """A form with `files` and, as text, any of these:

    hero: any number of names, which the database keeps
    names: "all" if those are to replace the names that it has
    range, range.GAME: one range for every game, and one for each
    who, starts: any number of pairs of an opponent or a position, and its starting range
    payout: a tournament's prizes, with spaces between
    """

    def __init__(self, form: FormData, folder: str) -> None:
        self._folder = folder
        self._names: dict[Path, str] = {}  # by the path of the copy
        fields = "hero", "names", "who", "starts", "payout", *_RANGES
        texts: dict[str, list[str]] = {field: [] for field in fields}
        for field, value in form.multi_items():
            if field == "files" and isinstance(value, UploadFile):
                if not is_litter(value.filename or ""):
                    self._save(value)
            elif field in texts and isinstance(value, str):
                texts[field].append(value.strip())
            else:
                raise InputError(
                    f"unexpected {quote(field)}: send files as files, and names and ranges as text",
                    field,
                )
        if form.getlist("files") and not self._names:
            raise InputError("there are no files to review", "files")
        self._heroes, self._are_all = list(filter(None, texts["hero"])), "all" in texts["names"]
        self._ranges, self._starts = _ranges(texts) or None, _starts(texts["who"], texts["starts"])
        self._prizes = " ".join(texts["payout"]).split() or None

    def _save(self, upload: UploadFile) -> None:
        path = Path(self._folder, f"{len(self._names):06}")
        self._names[path] = upload.filename or "upload"
        with upload.file, open(path, "wb") as copy:
            shutil.copyfileobj(upload.file, copy)

    def store(self, database: Database, progress: Progress) -> Imported:
        """The rest of the form is checked first, so that a fault in it leaves nothing stored."""
        try:
            Assumptions(self._ranges, self._starts, self._prizes)
        except InputError as error:
            error.field = "payout" if error.field == "prizes" else error.field
            raise
        self._check_unpacked(progress)
        files = Files(database.store, list(self._names), self._names)
        names, given = (self._heroes, []) if self._are_all else (None, self._heroes)
        return database.take(files, names, given, progress=progress)

    def review(self, database: Database, latest: int, progress: Progress) -> Review:
        settings: dict[str, Any] = {"range": self._ranges, "starts": self._starts}
        return database.review(latest=latest, prizes=self._prizes, progress=progress, **settings)

    def _check_unpacked(self, progress: Progress) -> None:
        """Zipping does not lift the limits."""
        count = size = 0
        for path in self._names:
            progress(0.0)
            with suppress(UnreadableError), sources(path) as files:
                count, size = count + len(files), size + sum(file.size for file in files)
            if count > MAX_FILES or size > MAX_UPLOAD:
                raise HTTPException(
                    413,
                    f"the upload unpacks to more than {MAX_FILES:,} files or {MAX_UPLOAD:,} bytes: "
                    "send less, or use `equity import`",
                )


def _ranges(texts: dict[str, list[str]]) -> dict[str | None, str]:
    found = {}
    for field, game in _RANGES.items():
        for text in filter(None, texts[field]):
            if game in found:
                raise InputError(f"{quote(field)} is given twice", field)
            found[game] = text
    return found


def _starts(names: list[str], texts: list[str]) -> dict[str, str]:
    found = {}
    for who, text in filter(any, zip_longest(names, texts, fillvalue="")):
        if not who:
            raise InputError(f"say which opponent or position starts with {quote(text)}", "starts")
        if not text or who in found:
            raise InputError(f"give {quote(who)} one starting range", "starts")
        found[who] = text
    return found


@asynccontextmanager
async def receive_upload(request: Request) -> AsyncIterator[Upload]:
    tail = b""

    async def receive() -> Message:
        nonlocal tail
        message = await request.receive()
        tail = (tail + message.get("body", b""))[-1000:]
        return message

    boundary = parse_options_header(request.headers.get("content-type"))[1].get(b"boundary")
    if not boundary:
        raise HTTPException(400, "send a multipart form")
    folder = TemporaryDirectory(prefix="equity-", ignore_cleanup_errors=True)
    try:
        async with Request(request.scope, receive).form(max_files=MAX_FILES) as form:
            if b"--%s--" % boundary not in tail:  # the parser drops the last file
                raise HTTPException(400, "the form is cut short")
            upload = await run_in_threadpool(Upload, form, folder.name)
        yield upload
    finally:
        await run_in_threadpool(folder.cleanup)
