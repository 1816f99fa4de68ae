"""Uploaded hand histories, reviewed from a temporary folder. Their names are only ever shown."""

import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from python_multipart.multipart import parse_options_header
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import FormData, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import Message

from equity.engine import Progress
from equity.errors import InputError, quote
from equity.review import Review, review_hands
from equity.review.files import is_litter, sources
from equity.review.hand import UnreadableError
from equity.web.guard import MAX_UPLOAD

MAX_FILES = 20_000


class Upload:
    """A form with `files`, and optionally any number of `hero` and one `range`."""

    def __init__(self, form: FormData, folder: str) -> None:
        self._folder = folder
        self._names: dict[str, str] = {}  # by the path of the copy
        texts: dict[str, list[str]] = {"hero": [], "range": []}
        for field, value in form.multi_items():
            if field == "files" and isinstance(value, UploadFile):
                if not is_litter(value.filename or ""):
                    self._save(value)
            elif field in texts and isinstance(value, str):
                texts[field] += [value] if value.strip() else []
            else:
                raise InputError(
                    f"unexpected {quote(field)}: send files as files, and hero and range as text",
                    field,
                )
        if not self._names:
            raise InputError("there are no files to review", "files")
        if len(texts["range"]) > 1:
            raise InputError("'range' is given twice", "range")
        self._heroes, self._range = texts["hero"], next(iter(texts["range"]), None)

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
                list(self._names), hero=self._heroes, range=self._range, progress=progress
            )
        except InputError as error:  # a file's own faults are listed, never raised
            error.field = error.field or ("range" if str(error).startswith("range") else "hero")
            raise
        for hand in review.hands:
            hand.file = self._shown(hand.file)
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
