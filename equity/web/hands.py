"""The page's routes to the database: the review of its hands, their statistics, and notes."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from equity.database.database import Database
from equity.database.schema import fetch
from equity.database.statistics.details import running_totals
from equity.engine import Progress
from equity.ranges.combos import GRID
from equity.review.report.titles import GAME_TITLES, SITE_TITLES
from equity.stats.definitions import legend
from equity.text.fronts import asked_from
from equity.web import forms
from equity.web.guard import UPLOAD_ROUTE
from equity.web.messages import JsonRoute, reply
from equity.web.tasks import while_wanted
from equity.web.uploads import receive_upload

MAX_SECONDS = 600
MAX_REVIEWED = 50_000  # hands: a browser holds a report whole
_MOST_ROWS, _LISTED = 200, 50

hands = APIRouter(route_class=JsonRoute, include_in_schema=False)


async def _answer(request: Request, work: Callable[[Database, Progress], Any]) -> Response:
    database = request.app.state.database
    return await while_wanted(
        request, lambda watch: reply(work(database, watch)), limit=MAX_SECONDS
    )


@hands.get("/api/database")
async def info(request: Request) -> Response:
    def work(database: Database, watch: Progress) -> dict[str, Any]:
        return database.info(watch) | {"revision": database.store.state().revision}

    return await _answer(request, work)


@hands.post(UPLOAD_ROUTE)
async def review(request: Request) -> Response:
    """Add any files to the database, and review what it holds."""

    def work(database: Database, watch: Progress) -> dict[str, Any]:
        imported = upload.store(database, lambda done: watch(done / 2))
        revision = database.store.state().revision
        found = upload.review(database, MAX_REVIEWED, lambda done: watch((1 + done) / 2))
        found.warnings[:0] = imported.warnings
        if found.filtered_out:
            found.filters.append(f"the latest {MAX_REVIEWED:,} hands")
        return {
            "report": f"/reports/{request.app.state.reports.add(found, revision)}",
            "hands": len(found.hands),
            "imported": imported.to_dict(),
            "said": imported.sentence(),
            "fruitless": imported.is_fruitless,
            **found.overview(),
        }

    async with receive_upload(request) as upload:
        return await _answer(request, work)


@hands.get("/hands/{number:int}")
@asked_from("page")
def one_hand(number: int, request: Request) -> Response:
    found = request.app.state.database.review(number=number)
    return RedirectResponse(f"/reports/{request.app.state.reports.add(found)}#hand")


@hands.get("/api/legend")
def statistics() -> Response:
    return reply(legend() | {"grid": GRID, "games": GAME_TITLES, "sites": SITE_TITLES})


@hands.post("/api/stats")
async def stats(form: forms.StatsForm, request: Request) -> Response:
    def work(database: Database, watch: Progress) -> dict[str, Any]:
        return database.stats(limit=_MOST_ROWS, progress=watch, **dict(form)).to_dict()

    return await _answer(request, work)


@hands.post("/api/stats/graph")
async def graph(form: forms.GraphForm, request: Request) -> Response:
    def work(database: Database, watch: Progress) -> dict[str, Any]:
        with database.answering(**form.model_dump(exclude={"unit"})) as answer:
            return running_totals(answer, form.unit)

    return await _answer(request, work)


@hands.post("/api/stats/hands")
async def listed(form: forms.ListForm, request: Request) -> Response:
    return await _answer(request, lambda database, _: database.hands(limit=_LISTED, **dict(form)))


@hands.post("/api/notes")
async def notes(form: forms.NotesForm, request: Request) -> Response:
    """Those of a hand, which comes with its text, or of a player. Any that are given are stored."""

    def work(database: Database, watch: Progress) -> dict[str, Any]:
        about = form.model_dump(include={"number", "player", "site"})
        if form.tags is not None:
            return database.annotate(about, lambda _: (form.tags or (), form.note)).to_dict()
        found = database.notes(**about).to_dict()
        with database.store.reading() as con:
            texts = fetch(con, "texts", "text", [form.number] if form.number else [])
        return found | {"text": "".join(text for _, text in texts)}

    return await _answer(request, work)
