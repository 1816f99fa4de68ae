"""Uploaded hand histories in, a report out. An upload's name is only ever shown."""

import secrets
import shutil
import tempfile
from collections import OrderedDict
from pathlib import Path

from starlette.datastructures import UploadFile

from equity.engine.work import Progress
from equity.review import Review, review_hands
from equity.review.report import render_report

MAX_KEPT = 3


class Reports:
    """The latest few, by a name that cannot be guessed."""

    def __init__(self) -> None:
        self.pages: OrderedDict[str, bytes] = OrderedDict()

    def add(self, review: Review) -> str:
        name = secrets.token_urlsafe(16)
        self.pages[name] = "".join(render_report(review, calculator_url="/")).encode()
        while len(self.pages) > MAX_KEPT:
            self.pages.popitem(last=False)
        return name


def review_uploads(
    files: list[UploadFile], heroes: list[str], hands: str | None, progress: Progress
) -> Review:
    with tempfile.TemporaryDirectory() as folder:
        names = {}
        for number, upload in enumerate(files):
            path = Path(folder, f"{number:06}")
            names[str(path)] = upload.filename or "upload"
            with path.open("wb") as copy:
                shutil.copyfileobj(upload.file, copy)
        review = review_hands(list(names), hero=heroes, range=hands, progress=progress)

    def shown(file: str, length: int = len(str(Path(folder, "000000")))) -> str:
        return names[file[:length]] + file[length:]  # then a file's name within an archive

    for hand in review.hands:
        hand.file = shown(hand.file)
    review.skipped = [skipped._replace(file=shown(skipped.file)) for skipped in review.skipped]
    return review
