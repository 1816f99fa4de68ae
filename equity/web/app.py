"""The routes."""

import threading
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, FastAPI, Form, Request, Response, UploadFile
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import equity
from equity import theme
from equity.errors import InputError
from equity.web.forms import DrawForm, RangeForm, Refusal, ResultJson, SpotForm, StudyJson
from equity.web.guard import UPLOAD_ROUTE, Guard, refusal, reply
from equity.web.painting import describe_game, paint
from equity.web.reports import Reports, review_uploads
from equity.web.tasks import while_wanted
from evaluator.games import GAMES, find_game

_STATIC = Path(__file__).with_name("static")
_LIBRARIES = {"theme.css": theme.STYLESHEET, "theme.js": theme.SCRIPT}
# The report is one file with its scripts inline, and may be framed by the page alone.
_REPORT_POLICY = {"Content-Security-Policy": "frame-ancestors 'self'"}

api = APIRouter(responses={"4XX": {"model": Refusal, "description": "Refused, with the reason"}})
page = APIRouter(include_in_schema=False)  # the page's own routes, which are no interface


@api.post("/api/calculate", response_model=ResultJson)
async def calculate(form: SpotForm, request: Request) -> Response:
    """How often each hand or range wins and ties, and its equity."""
    return await while_wanted(
        request, lambda watch: reply(equity.calculate(**dict(form), progress=watch).to_dict())
    )


@api.post("/api/study", response_model=StudyJson)
async def study(form: SpotForm, request: Request) -> Response:
    """Each player's equity by combo, by next card and by holding, and how the hands end."""
    return await while_wanted(
        request, lambda watch: reply(equity.study_spot(**dict(form), progress=watch).to_dict())
    )


@api.post("/api/draw")
def draw(form: DrawForm) -> Response:
    """The odds of drawing cards from any deck, as `equity draw --json` prints them."""
    return reply(equity.draw_odds(**dict(form)).to_dict())


@page.post("/api/range")
def read_range(form: RangeForm) -> Response:
    return reply(paint(form.text, find_game(form.game), form.paint, form.weight))


@page.get("/api/games")
def games() -> Response:
    return reply(list(map(describe_game, GAMES.values())))


@page.get("/api/status")
async def status(request: Request) -> Response:
    return reply({"ready": request.app.state.ready.is_set(), "version": equity.__version__})


@page.post(UPLOAD_ROUTE)
async def review(
    request: Request,
    files: list[UploadFile],
    hero: Annotated[list[str] | None, Form()] = None,
    range: Annotated[str, Form()] = "",
) -> Response:
    def work(watch: Any) -> Response:
        heroes = [name for name in hero or () if name]
        found = review_uploads(list(files), heroes, range.strip() or None, watch)
        name = request.app.state.reports.add(found)
        return reply({"report": f"/reports/{name}", "hands": len(found.hands), **found._overview()})

    return await while_wanted(request, work)


@page.get("/reports/{name}")
async def report(name: str, request: Request) -> Response:
    if (text := request.app.state.reports.pages.get(name)) is None:
        raise HTTPException(404, "this report is no longer kept: drop the files in again")
    return HTMLResponse(text, headers=_REPORT_POLICY)


@page.get("/")
async def index() -> Response:
    return FileResponse(_STATIC / "index.html")


@page.get("/lib/{name}")
def library(name: str) -> Response:
    files = _LIBRARIES | {"plotly.js": theme.plotly_script()}
    if name not in files:
        raise HTTPException(404)
    return FileResponse(files[name])


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return refusal(error.detail, error.status_code)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        field = next((part for part in first["loc"][1:] if isinstance(part, str)), None)
        return refusal(f"{field or 'the request'}: {first['msg']}", 422, field)
    return refusal(str(error), 422, getattr(error, "field", None))


def make_app(ready: threading.Event) -> FastAPI:
    """`ready` is set once the kernels are compiled."""
    # The framework's own docs pages load scripts from the internet.
    app = FastAPI(
        title="Poker equity engine", version=equity.__version__, docs_url=None, redoc_url=None
    )
    app.state.ready, app.state.reports = ready, Reports()
    app.include_router(api)
    app.include_router(page)
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in InputError, HTTPException, RequestValidationError:
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(Guard)
    return app
