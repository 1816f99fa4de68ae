"""The latest few reports, each under a name that cannot be guessed."""

import secrets
import threading
from typing import NamedTuple

from starlette.exceptions import HTTPException

from equity.review.report import Spots, render_report
from equity.review.result import Review

MAX_KEPT = 3


class Report(NamedTuple):
    page: bytes
    spots: Spots


class Reports:
    def __init__(self) -> None:
        self._kept: dict[str, Report] = {}
        self._changing = threading.Lock()

    def add(self, review: Review, revision: str = "") -> str:
        """Its name starts with the database's revision, by which the page tells an old one."""
        name, spots = revision + secrets.token_urlsafe(16), Spots(review)
        pieces = render_report(review, f"/reports/{name}/spots")
        report = Report(b"".join(piece.encode() for piece in pieces), spots)
        with self._changing:
            self._kept[name] = report
            if len(self._kept) > MAX_KEPT:
                del self._kept[next(iter(self._kept))]
        return name

    def find(self, name: str) -> Report:
        if (report := self._kept.get(name)) is None:
            raise HTTPException(404, "this report is no longer kept: press Review")
        return report
