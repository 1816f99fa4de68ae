"""The latest few reports, each under a name that cannot be guessed."""

import secrets
import threading

from equity.review import Review
from equity.review.report import render_report

MAX_KEPT = 3


class Reports:
    def __init__(self) -> None:
        self.pages: dict[str, bytes] = {}
        self._changing = threading.Lock()

    def add(self, review: Review) -> str:
        name = secrets.token_urlsafe(16)
        page = b"".join(piece.encode() for piece in render_report(review, calculator_url="/"))
        with self._changing:
            self.pages[name] = page
            if len(self.pages) > MAX_KEPT:
                del self.pages[next(iter(self.pages))]
        return name
