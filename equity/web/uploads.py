"""Uploaded hand histories, reviewed from a temporary folder. Their names are only ever shown."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace
from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from equity.engine import Progress
from equity.errors import InputError, quote
from equity.histories.files import is_litter, sources
from equity.histories.record import UnreadableError
from equity.review.result import Review
from equity.review.run import review_hands
from equity.web.guard import MAX_UPLOAD
from evaluator.games import GAMES

MAX_FILES = 20_000

_RANGES = {"range": None} | {f"range.{name}": name for name in GAMES}  # games, by field


class Upload:
    """A form with `files` and, as text, any of these:

    hero: any number of names
    range, range.GAME: one range for every game, and one for each
    who, starts: any number of pairs of an opponent or a position, and its starting range
    payout: a tournament's prizes, with spaces between
    """

    def __init__(self, form: FormData, folder: str) -> None:
        self._folder = folder
        self._names: dict[str, str] = {}  # by the path of the copy
        fields = "hero", "who", "starts", "payout", *_RANGES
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
        if not self._names:
            raise InputError("there are no files to review", "files")
        self._heroes = list(filter(None, texts["hero"]))
        self._ranges, self._starts = _ranges(texts), _starts(texts["who"], texts["starts"])
        self._prizes = " ".join(texts["payout"]).split() or None

    def _path(self, number: int) -> str:
        return str(Path(self._folder, f"{number:06}"))

    def _save(self, upload: UploadFile) -> None:
        path = self._path(len(self._names))
        self._names[path] = upload.filename or "upload"
        with upload.file, open(path, "wb") as copy:
            shutil.copyfileobj(upload.file, copy)

    def _shown(self, file: str) -> str:
        length = len(self._path(0))
        return self._names[file[:length]] + file[length:]  # then a file's name within an archive

    def review(self, progress: Progress) -> Review:
        self._check_unpacked(progress)
        try:
            review = review_hands(
                list(self._names),
                hero=self._heroes,
                range=self._ranges or None,
                starts=self._starts,
                prizes=self._prizes,
                progress=progress,
            )
        except InputError as error:  # a file's own faults are listed, never raised
            error.field = "payout" if error.field == "prizes" else error.field or "hero"
            raise
        review.hands = [
            replace(hand, settled=replace(hand.settled, file=self._shown(hand.file)))
            for hand in review.hands
        ]
        review.skipped = [one._replace(file=self._shown(one.file)) for one in review.skipped]
        review.warnings = [
            self._shown(warning) if warning.startswith(self._folder) else warning
            for warning in review.warnings
        ]
        return review

    def _check_unpacked(self, progress: Progress) -> None:
        """Zipping does not lift the limits."""
        count = size = 0
        for path in self._names:
            progress(0.0)
            with suppress(UnreadableError), sources(Path(path)) as files:
                count, size = count + len(files), size + sum(file.size for file in files)
            if count > MAX_FILES or size > MAX_UPLOAD:
                raise HTTPException(
                    413,
                    f"the upload unpacks to more than {MAX_FILES:,} files or {MAX_UPLOAD:,} bytes: "
                    "send less, or use `equity review`",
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
    folder = TemporaryDirectory(prefix="equity-", ignore_cleanup_errors=True)
    try:
        async with Request(request.scope, receive).form(max_files=MAX_FILES) as form:
            if boundary and b"--%s--" % boundary not in tail:  # the parser drops the last file
                raise HTTPException(400, "the form is cut short")
            upload = await run_in_threadpool(Upload, form, folder.name)
        yield upload
    finally:
        await run_in_threadpool(folder.cleanup)
