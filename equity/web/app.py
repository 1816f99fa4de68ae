"""The application, and the routes that only the page uses."""

import threading
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse, RedirectResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

import equity
from equity import stats, theme
from equity.engine import Progress
from equity.ranges import saved
from equity.spot.boards import read_boards
from equity.web import forms
from equity.web.api import api
from equity.web.guard import Guard
from equity.web.hands import hands
from equity.web.messages import REFUSED, JsonRoute, refuse, reply
from equity.web.painting import describe_game, paint, read_field
from equity.web.reports import Reports
from equity.web.solutions import Solutions
from equity.web.tasks import progress_by_name, while_wanted
from evaluator.games import GAMES, find_game

_STATIC = Path(__file__).with_name("static")
_LIBRARIES = {"theme.css": theme.STYLESHEET, "theme.js": theme.SCRIPT}
_LIBRARIES |= {"stats.css": stats.STYLESHEET, "stats.js": stats.SCRIPT}
# The report is one file with its scripts inline, and may be framed by the page alone.
_REPORT_POLICY = {"Content-Security-Policy": "frame-ancestors 'self'"}

page = APIRouter(route_class=JsonRoute, include_in_schema=False)  # no interface: the page's own


@page.post("/api/range")
async def paint_range(form: forms.RangeForm, request: Request) -> Response:
    game = find_game(form.game)
    boards = read_boards(form.board, game)
    return await while_wanted(
        request, lambda _: reply(paint(form.text, game, boards, form.paint, form.weight))
    )


@page.get("/api/saved")
def saved_ranges() -> Response:
    """A long range is loaded by its name, since the page's address could not hold its text."""
    own = saved.snapshot()
    found = own | {name: one for name, one in saved.built_in().items() if name not in own}
    return reply(
        [
            {
                "name": name,
                "game": one.game,
                "text": one.text if len(one.text) < 5000 else f"@{name}",
                "built_in": name not in own,
            }
            for name, one in found.items()
            if isinstance(one, saved.SavedRange)
        ]
    )


@page.post("/api/saved")
async def save_range(form: forms.SaveForm, request: Request) -> Response:
    def work(watch: Progress) -> Response:
        name, game = saved.check_name(form.name), find_game(form.game)
        hands = read_field("text", form.text, game, read_boards(form.board, game))
        saved.store(name, saved.SavedRange(game.name, str(hands)))
        return reply({"name": name})

    return await while_wanted(request, work)


@page.get("/api/games")
def games() -> Response:
    return reply(list(map(describe_game, GAMES.values())))


@page.get("/api/status")
async def status(request: Request) -> Response:
    ready = request.app.state.ready.is_set()
    return reply({"ready": ready, "version": equity.__version__, "progress": progress_by_name()})


@page.get("/reports/{name}")
async def report(name: str, request: Request) -> Response:
    return HTMLResponse(request.app.state.reports.find(name).page, headers=_REPORT_POLICY)


@page.get("/reports/{name}/spots/{hand:int}/{play:int}/{source}")
def spot(name: str, hand: int, play: int, source: str, request: Request) -> Response:
    """On to the spot's tab. The report asks for the address instead, so as not to be reloaded."""
    address = request.app.state.reports.find(name).spots.address(hand, play, source)
    if address is None:
        raise HTTPException(404, "the report has no such figure")
    if request.headers.get("accept") == "application/json":
        return reply({"address": f"/{address}"})
    return RedirectResponse(f"/{address}")


@page.get("/")
async def index() -> Response:
    return FileResponse(_STATIC / "index.html")


@page.get("/lib/{name}")
def library(name: str) -> Response:
    files = _LIBRARIES | {"plotly.js": theme.plotly_script()}
    if name not in files:
        raise HTTPException(404)
    return FileResponse(files[name])


def make_app(ready: threading.Event, database: "equity.Database | None" = None) -> FastAPI:
    """`ready` is set once the kernels are compiled."""
    # The framework's own docs pages load scripts from the internet.
    app = FastAPI(
        title="Poker equity engine", version=equity.__version__, docs_url=None, redoc_url=None
    )
    app.state.ready, app.state.reports, app.state.solutions = ready, Reports(), Solutions()
    app.state.database = database or equity.Database()
    app.include_router(api)
    app.include_router(hands)
    app.include_router(page)
    app.mount("/static", StaticFiles(directory=_STATIC))
    for kind in REFUSED:
        app.add_exception_handler(kind, refuse)
    app.add_middleware(Guard)
    return app
